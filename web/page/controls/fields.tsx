import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { withoutParserText } from "../../lab/document/control-names.ts";
import { exactText, nearestStop, parseNumber, TypingError } from "../../lab/document/typed-numbers.ts";
import { plainLabel } from "../../lab/figures/label.ts";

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
      {withoutParserText(text)}
    </p>
  ) : null;
}

interface BoxProps extends Labelled {
  text: string;
  wide?: boolean;
  longest?: number;
  placeholder?: string;
  /** May throw a TypingError. */
  onEnter: Change<string>;
  children?: ComponentChildren;
}

/** A box whose text counts on Enter or on leaving it. Text that is refused stays, with the reason under it. */
export function BoxField({ text, wide, longest, placeholder, onEnter, children, ...labelled }: BoxProps): JSX.Element {
  const id = useId();
  const [draft, setDraft] = useState<{ text: string; problem?: string }>();
  // A plain effect comes a frame late, and would wipe what was typed in between.
  useLayoutEffect(() => setDraft(undefined), [text]);
  const enter = (typed: string): void => {
    let problem: string | undefined;
    try {
      problem = onEnter(typed);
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
        placeholder={placeholder}
        value={draft?.text ?? text}
        data-entered={(draft?.text ?? text) === text || undefined}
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
  /** Choosing it does more than the next key could take back, so the keyboard can pass over it. */
  waitsForEnter?: boolean;
}

export function Options({ choices }: { choices: Choice[] }): JSX.Element[] {
  return [...new Set(choices.map(({ group }) => group))].flatMap((label) => {
    const options = choices
      .filter(({ group }) => group === label)
      .map(({ name, title }) => (
        <option key={name} value={name}>
          {plainLabel(title)}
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

interface ListProps extends Pick<JSX.IntrinsicElements["select"], "id" | "class" | "aria-label" | "disabled"> {
  value: string;
  choices: Choice[];
  /** A first entry that cannot be chosen. */
  prompt?: string;
  onChoose(name: string): void;
}

/**
 * A closed list reports a change at every arrow key and every letter. A choice that `waitsForEnter` is then only
 * shown, and counts on Enter or on leaving the list, as the text in a box does.
 */
export function List({ value, choices, prompt, onChoose, ...attributes }: ListProps): JSX.Element {
  // A new object even for the same choice, so that the list goes back to the value in force.
  const [{ shown }, setState] = useState<{ shown?: Choice }>({});
  const isByKey = useRef(false);
  const choose = (name?: string): void => {
    setState({});
    if (name !== undefined) onChoose(name);
  };
  const onChange = (name: string): void => {
    const choice = choices.find((other) => other.name === name);
    if (isByKey.current && choice?.waitsForEnter && name !== value) setState({ shown: choice });
    else choose(name === value && shown ? undefined : name);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    // What is picked from an open list counts at once. A space opens it, unless it is within a typed name.
    isByKey.current = !event.altKey && !["Enter", "Tab", "F4", shown ? "" : " "].includes(event.key);
    if (!shown || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    choose(event.key === "Enter" ? shown.name : undefined);
  };
  const endKey = (): void => void Object.assign(isByKey, { current: false });
  return (
    <>
      <select
        {...attributes}
        value={shown?.name ?? value}
        onChange={({ currentTarget }) => onChange(currentTarget.value)}
        onKeyDown={onKeyDown}
        onKeyUp={endKey}
        onPointerDown={endKey}
        onBlur={() => shown && choose(shown.name)}
      >
        {prompt && (
          <option value="" disabled>
            {prompt}
          </option>
        )}
        <Options choices={choices} />
      </select>
      {shown && (
        <p class="hint list-hint" role="status">
          Press Enter to choose it, or Escape to cancel.
        </p>
      )}
    </>
  );
}

interface SelectProps extends Labelled {
  value: string;
  choices: Choice[];
  onChange(name: string): unknown;
}

export function SelectField({ value, choices, onChange, ...labelled }: SelectProps): JSX.Element {
  const id = useId();
  const [refusal, setRefusal] = useState<string>();
  useLayoutEffect(() => setRefusal(undefined), [value]);
  const choose = (name: string): void => {
    const answer = onChange(name);
    setRefusal(typeof answer === "string" ? answer : undefined);
  };
  return (
    <div class="field wide">
      <Label id={id} {...labelled} />
      <List {...{ id, value, choices }} onChoose={choose} />
      <Problem text={refusal} />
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
