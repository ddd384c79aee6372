// The fields of the tasks in which students write a rule.
import type { JSX } from "preact";
import type { GoalTask, RulePart, RuleTask, Settings, Task } from "../../../lab/course/assignment.ts";
import { freeRuleOf } from "../../../lab/course/rule-limits.ts";
import { titleOf, valueText } from "../../../lab/course/wording.ts";
import { numbersOf } from "../../../lab/document/numbers-of.ts";
import { valueAt, withValue } from "../../../lab/document/paths.ts";
import { parseNumber } from "../../../lab/document/typed-numbers.ts";
import { BoxField, NumberField } from "../../controls/fields.tsx";
import { useLab } from "../../state/lab.ts";
import { RuleBox } from "../common/rule-box.tsx";
import { Adder, Item, type TaskProps } from "./path-lists.tsx";
import { hiddenSeed } from "./presets.ts";
import { TitleField } from "./text-field.tsx";

interface Of<T> {
  label: string;
  value: T;
  onChange(value: T): undefined;
}

function NamesField({ label, value = [], onChange }: Of<string[] | undefined>): JSX.Element {
  const enter = (typed: string): undefined => onChange(typed.split(/[\s,;]+/).filter(Boolean));
  return <BoxField wide label={label} placeholder="none" text={value.join(", ")} onEnter={enter} />;
}

/** A whole number that may be left out. */
export function LimitField({ label, value, onChange }: Of<number | undefined>): JSX.Element {
  const enter = (typed: string): undefined => onChange(typed.trim() ? parseNumber(typed, true) : undefined);
  return <BoxField label={label} placeholder="any" text={String(value ?? "")} onEnter={enter} />;
}

/** Changes to the task's experiment. Those that are no numbers come from the file. */
function Changes({ task, label, value: changes, onChange }: Of<Settings> & { task: Task }): JSX.Element {
  const { catalog } = useLab();
  const { experiment } = task;
  const numbers = numbersOf(catalog, experiment).filter(({ path }) => !path.includes("*") && !(path in changes));
  return (
    <>
      {Object.entries(changes).map(([path, value]) => {
        const title = titleOf(catalog, experiment, path);
        return typeof value === "number" ? (
          <NumberField
            key={path}
            label={title}
            value={value}
            onChange={(next) => onChange({ ...changes, [path]: next })}
          />
        ) : (
          <p key={path} class="hint">
            {title}: {valueText(value)}
          </p>
        );
      })}
      <Adder
        label={label}
        controls={numbers}
        onAdd={(path) => onChange({ ...changes, [path]: valueAt(experiment, path) })}
      />
    </>
  );
}

function HiddenList({ task, onChange }: TaskProps & { task: RuleTask | GoalTask }): JSX.Element {
  const { hidden = [] } = task;
  const put = (changed: Settings[]): undefined => onChange({ ...task, hidden: changed });
  const seed = task.experiment.objective.kind === "problem" ? "objective.seed" : "seed";
  return (
    <section class="stack" aria-label="Hidden problems">
      <h3>Hidden problems, which students never get</h3>
      {hidden.length === 0 && (
        <p class="hint">
          {task.kind === "rule"
            ? "Without any of yours, the lab uses one with other draws and another step size."
            : "Without one, a rule can meet the goal by jumping to a minimizer that the student has found."}
        </p>
      )}
      {hidden.map((changes, at) => (
        <Item key={at} title={`Hidden problem ${at + 1}`} onRemove={() => put(hidden.toSpliced(at, 1))}>
          <Changes
            task={task}
            label="Change a number"
            value={changes}
            onChange={(next) => put(hidden.with(at, next))}
          />
        </Item>
      ))}
      <p>
        <button type="button" class="small" onClick={() => put([...hidden, { [seed]: hiddenSeed() }])}>
          + Add a hidden problem
        </button>
      </p>
    </section>
  );
}

function PartList({ task, onChange }: TaskProps & { task: RuleTask }): JSX.Element {
  const { parts } = task;
  const put = (changed: RulePart[]): undefined => onChange({ ...task, parts: changed });
  return (
    <section class="stack" aria-label="Parts">
      <h3>Parts: special cases that earn some of the points</h3>
      {parts.map((part, at) => {
        const change = (fields: Partial<RulePart>): undefined => put(parts.with(at, { ...part, ...fields }));
        return (
          <Item key={at} title={`Part ${at + 1}`} onRemove={() => put(parts.toSpliced(at, 1))}>
            <TitleField label="Part's title" text={part.title} onChange={(title) => change({ title })} />
            <NumberField label="Part's points" value={part.points} onChange={(points) => change({ points })} />
            <NumberField
              label="Its steps"
              whole
              value={part.compared ?? task.compared}
              onChange={(compared) => change({ compared })}
            />
            <LimitField label="Its gradients" value={part.gradients} onChange={(gradients) => change({ gradients })} />
            <Changes task={task} label="Change a number" value={part.set ?? {}} onChange={(set) => change({ set })} />
          </Item>
        );
      })}
      <p>
        <button
          type="button"
          class="small"
          onClick={() => put([...parts, { title: "The first step", points: task.points / 4, compared: 1 }])}
        >
          + Add a part
        </button>
      </p>
    </section>
  );
}

export function RuleFields({ task, onChange }: TaskProps & { task: RuleTask }): JSX.Element {
  const change = (fields: Partial<RuleTask>): undefined => onChange({ ...task, ...fields });
  return (
    <>
      <RuleBox
        label="Your rule, which students never get"
        text={task.solution ?? ""}
        onChange={(solution) => change({ solution })}
      />
      <RuleBox
        label="The text that students start from"
        text={task.starter}
        onChange={(starter) => change({ starter })}
      />
      <NumberField label="Steps compared" whole value={task.compared} onChange={(compared) => change({ compared })} />
      <NumberField label="Steps worked" whole value={task.shown} onChange={(shown) => change({ shown })} />
      <NumberField label="Tolerance" value={task.tolerance} onChange={(tolerance) => change({ tolerance })} />
      <LimitField label="Gradients at most" value={task.gradients} onChange={(gradients) => change({ gradients })} />
      <NamesField label="Forbidden names" value={task.forbid} onChange={(forbid) => change({ forbid })} />
      <HiddenList {...{ task, onChange }} />
      <PartList {...{ task, onChange }} />
    </>
  );
}

export function FreeRuleFields({ task, onChange }: TaskProps & { task: GoalTask }): JSX.Element | null {
  const path = freeRuleOf(task);
  if (!path) return null;
  const change = (fields: Partial<GoalTask>): undefined => onChange({ ...task, ...fields });
  const start = String(valueAt(task.experiment, path));
  return (
    <>
      <RuleBox
        label="Your rule, which students never get"
        text={String(task.solution?.[path] ?? start)}
        onChange={(text) => change({ solution: { ...task.solution, [path]: text } })}
      />
      <RuleBox
        label="The rule that students start from"
        text={start}
        onChange={(text) => change({ experiment: withValue(task.experiment, path, text) })}
      />
      <NamesField label="Forbidden names" value={task.forbid} onChange={(forbid) => change({ forbid })} />
      <NamesField label="Constants allowed" value={task.given} onChange={(given) => change({ given })} />
      <HiddenList {...{ task, onChange }} />
    </>
  );
}
