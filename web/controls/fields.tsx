import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { exactText, nearestStop, parseNumber, TypingError } from "./numbers.ts";

/** Takes a new value, or returns why not. */
export type Change<T> = (value: T) => string | undefined;

interface Labelled {
  label: string;
  symbol?: string;
  help?: string;
}

function Label({ id, label, symbol, help }: Labelled & { id: string }): JSX.Element {
  return (
    <label for={id} title={help}>
      {label} {symbol && <var>{symbol}</var>}
    </label>
  );
}

export function Problem({ id, text }: { id?: string; text?: string }): JSX.Element | null {
  return text ? (
    <p id={id} class="problem" role="alert">
      {text}
    </p>
  ) : null;
}

interface BoxProps extends Labelled {
  text: string;
  wide?: boolean;
  longest?: number;
  /** May throw a TypingError. */
  onEnter: Change<string>;
  children?: ComponentChildren;
}

/** A box whose text counts on Enter or on leaving it. Text that is refused stays, with the reason under it. */
export function BoxField({ text, wide, longest, onEnter, children, ...labelled }: BoxProps): JSX.Element {
  const id = useId();
  const [draft, setDraft] = useState<{ text: string; problem?: string }>();
  // A plain effect comes a frame late, and would wipe what was typed in between.
  useLayoutEffect(() => setDraft(undefined), [text]);
  const enter = (typed: string): void => {
    let problem: string | undefined;
    try {
      // The field's path means nothing on the page; its label does.
      problem = onEnter(typed)?.replace(/^[\w.]+: (?=must)/, `${labelled.label} `);
    } catch (error) {
      if (!(error instanceof TypingError)) throw error;
      problem = error.message;
    }
    setDraft(problem ? { text: typed, problem } : undefined);
  };
  return (
    <div class={wide ? "field wide" : "field"}>
      <Label id={id} {...labelled} />
      {children}
      <input
        id={id}
        type="text"
        autocomplete="off"
        spellcheck={false}
        maxLength={longest}
        value={draft?.text ?? text}
        aria-invalid={draft?.problem !== undefined}
        aria-describedby={draft?.problem && `${id}-problem`}
        onInput={({ currentTarget }) => setDraft({ text: currentTarget.value })}
        onChange={({ currentTarget }) => enter(currentTarget.value)}
        onKeyDown={({ key }) => key === "Escape" && setDraft(undefined)}
      />
      <Problem id={`${id}-problem`} text={draft?.problem} />
    </div>
  );
}

interface NumberProps extends Labelled {
  value: number;
  whole?: boolean;
  /** The slider's values; without them there is only the box. */
  stops?: number[];
  onChange: Change<number>;
  children?: ComponentChildren;
}

export function NumberField({ value, whole, stops, onChange, children, ...labelled }: NumberProps): JSX.Element {
  const [refusal, setRefusal] = useState<string>();
  useLayoutEffect(() => setRefusal(undefined), [value]);
  return (
    <>
      <BoxField {...labelled} text={exactText(value)} onEnter={(typed) => onChange(parseNumber(typed, whole))}>
        {stops ? (
          <input
            type="range"
            min={0}
            max={stops.length - 1}
            value={nearestStop(stops, value)}
            disabled={stops.length < 2}
            aria-label={labelled.label}
            aria-valuetext={exactText(value)}
            onInput={({ currentTarget }) => setRefusal(onChange(stops[currentTarget.valueAsNumber] as number))}
          />
        ) : (
          <span>{children}</span>
        )}
      </BoxField>
      <Problem text={refusal} />
    </>
  );
}

export interface Choice {
  name: string;
  title: string;
  group?: string;
}

export function Options({ choices }: { choices: Choice[] }): JSX.Element[] {
  return [...new Set(choices.map(({ group }) => group))].flatMap((label) => {
    const options = choices
      .filter(({ group }) => group === label)
      .map(({ name, title }) => (
        <option key={name} value={name}>
          {title}
        </option>
      ));
    return label ? (
      <optgroup key={label} label={label}>
        {options}
      </optgroup>
    ) : (
      options
    );
  });
}

interface SelectProps extends Labelled {
  value: string;
  choices: Choice[];
  onChange(name: string): unknown;
}

export function SelectField({ value, choices, onChange, ...labelled }: SelectProps): JSX.Element {
  const id = useId();
  const [refusal, setRefusal] = useState<{ text?: string }>({});
  useLayoutEffect(() => setRefusal({}), [value]);
  const choose = (name: string): void => {
    const answer = onChange(name);
    // A new object even for the same text, so that the list goes back to the value in force.
    setRefusal({ text: typeof answer === "string" ? answer : undefined });
  };
  return (
    <div class="field wide">
      <Label id={id} {...labelled} />
      <select id={id} value={value} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        <Options choices={choices} />
      </select>
      <Problem text={refusal.text} />
    </div>
  );
}

interface CheckProps extends Labelled {
  checked: boolean;
  onChange(checked: boolean): unknown;
}

export function CheckField({ label, help, checked, onChange }: CheckProps): JSX.Element {
  return (
    <label class="check" title={help}>
      <input type="checkbox" checked={checked} onChange={({ currentTarget }) => onChange(currentTarget.checked)} />
      {label}
    </label>
  );
}
