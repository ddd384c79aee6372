// A rule's text, and the sliders of the numbers that it reads. This loads on demand, with the editor.
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Method } from "../../lab/document/document.ts";
import { valueAt } from "../../lab/document/paths.ts";
import { faultIn, type RuleNumber, type TextReading } from "../../lab/document/texts.ts";
import { exactText, parseList, stopsOf } from "../../lab/document/typed-numbers.ts";
import { STARTING_POINTS, type StartingPoint } from "../../lab/examples/rules.ts";
import { withMethod } from "../../lab/moves/moves.ts";
import {
  constantsOf,
  factsOf,
  type Settings,
  withRuleNumber,
  withRuleRange,
  withRuleText,
  withStartingPoint,
} from "../../lab/moves/rule-moves.ts";
import { useLab } from "../state/lab.ts";
import { Fold } from "../ui/fold.tsx";
import { BoxField, type Change, List, NumberField, SelectField } from "./fields.tsx";
import { TextEditor } from "./text-editor.tsx";

/** More would hold up the page. */
const MOST_SLIDERS = 50;
const OF_PENALTY = ["prox", "vertex", "penalty"];

interface RuleProps {
  index: number;
  takesFocus?: boolean;
}

export function RuleText({ index, takesFocus }: RuleProps): JSX.Element {
  const lab = useLab();
  const { core } = lab.pool;
  const { objective, methods } = lab.experiment.value;
  const given = useMemo(() => constantsOf(core, lab.experiment.value), [objective.text]);
  const known = useRef<Settings>({});
  /** The values that the page has made up. They are not kept, or every half-typed name would be. */
  const guessed = useRef<Record<string, number>>({});
  const change = (text: string, reading: TextReading): string | undefined => {
    const before = lab.experiment.value;
    const { parameters = {}, ranges, kinetic } = before.methods[index] as Method;
    const chosen = Object.entries(parameters).filter(([name, value]) => guessed.current[name] !== value);
    const kept = { ...known.current.parameters, ...Object.fromEntries(chosen) };
    known.current = {
      parameters: kept,
      ranges: { ...known.current.ranges, ...ranges },
      kinetic: kinetic ?? known.current.kinetic,
    };
    const refusal = lab.edit(withRuleText(core, before, index, text, reading, known.current));
    const now = Object.entries(lab.experiment.value.methods[index]?.parameters ?? {});
    guessed.current = Object.fromEntries(now.filter(([name]) => !Object.hasOwn(kept, name)));
    return refusal;
  };
  const text = methods[index]?.text as string;
  const { penalty } = lab.experiment.value;
  const called = useMemo(() => core.api.readText(text, false).called, [text]);
  const ignoresPenalty = penalty && penalty.kind !== "none" && !called.some((name) => OF_PENALTY.includes(name));
  return (
    <>
      <TextEditor genre="rule" label="The rule" {...{ text, given, takesFocus }} onChange={change} />
      {ignoresPenalty && (
        <p class="hint" role="note">
          This rule ignores the penalty, because grad is the gradient of f alone. End it with x = prox(x, eps).
        </p>
      )}
    </>
  );
}

interface NumberProps {
  rule: Method;
  number: RuleNumber;
  onChange: Change<Method>;
}

function Slider({ rule, number, onChange }: NumberProps): JSX.Element {
  const { name, path, slider, isFixed } = number;
  const stops = useMemo(() => stopsOf({ ...slider, reachesZero: false }, isFixed), [slider.low, slider.high, isFixed]);
  return (
    <NumberField
      label={name === "eps" ? "Step size" : name}
      symbol={name === "eps" ? "ε" : undefined}
      value={valueAt(rule, path) as number}
      stops={stops}
      onChange={(value) => onChange(withRuleNumber(rule, number, value))}
    />
  );
}

function Range({ rule, number, onChange }: NumberProps): JSX.Element {
  const enter = (typed: string): string | undefined => {
    const ends = parseList(typed.replace(/^\s*from/, "").replace(/to|\.\.+|–/, ";"));
    if (ends.length !== 2) return "Type the two ends, as in 0 to 1.";
    return onChange(withRuleRange(rule, number, ends as [number, number]));
  };
  const { low, high } = number.slider;
  return (
    <BoxField wide label={`Range of ${number.name}`} text={`${exactText(low)} to ${exactText(high)}`} onEnter={enter} />
  );
}

export function RuleEditor({ index, takesFocus }: RuleProps): JSX.Element {
  const lab = useLab();
  const { core } = lab.pool;
  const experiment = lab.experiment.value;
  const rule = experiment.methods[index] as Method;
  const { read, assigned } = factsOf(core, experiment, index);
  const shown = read.slice(0, MOST_SLIDERS);
  const onChange: Change<Method> = (changed) => lab.edit(withMethod(experiment, index, changed));
  const startFrom = (id: string): void => {
    const point = STARTING_POINTS.find((other) => other.id === id) as StartingPoint;
    const refusal = lab.edit(withStartingPoint(core, experiment, index, point));
    if (refusal) lab.say(`${point.title} cannot run here. ${faultIn("", refusal).message}`, true);
  };
  const { measure, number } = lab.view.value;
  const plotted = measure === "number" && assigned.includes(number as string) ? (number as string) : "";
  return (
    <>
      <List
        aria-label="Start from"
        prompt="Start from…"
        value=""
        choices={STARTING_POINTS.map(({ id, title }) => ({ name: id, title, waitsForEnter: true }))}
        onChoose={startFrom}
      />
      <RuleText {...{ index, takesFocus }} />
      {shown.map((number) => (
        <Slider key={number.name} {...{ rule, number, onChange }} />
      ))}
      {read.length > shown.length && <p class="hint">Only the first {MOST_SLIDERS} numbers have sliders.</p>}
      {shown.length > 0 && (
        <Fold summary="Ranges of the sliders">
          {shown.map((number) => (
            <Range key={number.name} {...{ rule, number, onChange }} />
          ))}
          <p class="hint">The tuner keeps to these ranges. To have it leave a number alone, make both ends the same.</p>
        </Fold>
      )}
      {assigned.some((name) => name !== "stored") && (
        <SelectField
          label="Plot"
          help="The chart can show any number that the rule assigns."
          value={plotted}
          choices={[{ name: "", title: "None of its numbers" }, ...assigned.map((name) => ({ name, title: name }))]}
          onChange={(name) =>
            lab.look({ measure: name ? "number" : undefined, number: name || undefined, zoom: undefined })
          }
        />
      )}
    </>
  );
}
