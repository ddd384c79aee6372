// A task's two lists of paths: what students may set, and what differs between them.
import type { ComponentChildren, JSX } from "preact";
import { isSolvedBySettings, type Task } from "../../../lab/course/assignment.ts";
import { type Control, freePaths } from "../../../lab/course/settings.ts";
import { titleOf, valueText } from "../../../lab/course/wording.ts";
import type { SweepAxis } from "../../../lab/document/document.ts";
import { valueAt, withValue } from "../../../lab/document/paths.ts";
import { exactText, parseList, parseNumber } from "../../../lab/document/typed-numbers.ts";
import { BoxField, CheckField, NumberField, Options } from "../../controls/fields.tsx";
import { useLab } from "../../state/lab.ts";
import { focusNeighbour } from "../../ui/focus.ts";
import { IconButton } from "../../ui/icon.tsx";
import { rangeAround } from "./presets.ts";

export interface TaskProps {
  task: Task;
  onChange(task: Task): undefined;
}

export function Adder({
  label,
  controls,
  onAdd,
}: {
  label: string;
  controls: Control[];
  onAdd(path: string): void;
}): JSX.Element {
  return (
    <select
      class="add"
      aria-label={label}
      value=""
      onChange={({ currentTarget }) => {
        onAdd(currentTarget.value);
        currentTarget.value = "";
      }}
    >
      <option value="" disabled>
        + {label}
      </option>
      <Options choices={controls.map(({ path, title, group }) => ({ name: path, title, group }))} />
    </select>
  );
}

export function Item({
  title,
  onRemove,
  children,
}: {
  title: string;
  onRemove(): void;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <fieldset class="path" aria-label={title}>
      <b>{title}</b>
      <IconButton
        icon="close"
        label={`Remove ${title}`}
        onClick={() => {
          focusNeighbour();
          onRemove();
        }}
      />
      <div class="pair">{children}</div>
    </fieldset>
  );
}

function numberOrText(typed: string): number | string {
  try {
    return parseNumber(typed);
  } catch (error) {
    if (!/\p{L}/u.test(typed)) throw error;
    return typed.trim();
  }
}

const overlap = (a: string, b: string): boolean => `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);

export function withFree(task: Task, free: string[]): Task {
  if (!isSolvedBySettings(task)) return { ...task, free };
  const solution = Object.fromEntries(Object.entries(task.solution ?? {}).filter(([path]) => free.includes(path)));
  return { ...task, free, solution };
}

export function FreeList({ task, onChange }: TaskProps): JSX.Element {
  const { catalog } = useLab();
  const { experiment, free } = task;
  const solutionLabel = task.kind === "goal" ? "Solution" : "Asked at";
  const add = (path: string): void => {
    // A whole method takes over the solution's values for its parts.
    const solved = Object.entries(isSolvedBySettings(task) ? (task.solution ?? {}) : {}).reduce(
      (all, [other, value]) => withValue(all, other, value),
      experiment,
    );
    const next = withFree(task, [...free.filter((other) => !overlap(path, other)), path]);
    onChange(
      !isSolvedBySettings(next)
        ? next
        : { ...next, solution: { ...next.solution, [path]: valueAt(solved, path) ?? valueAt(experiment, path) } },
    );
  };
  return (
    <section class="stack" aria-label="Students may set">
      <h3>Students may set</h3>
      {free.map((path) => {
        const start = valueAt(experiment, path);
        const solution = isSolvedBySettings(task) ? (task.solution?.[path] ?? start) : undefined;
        return (
          <Item
            key={path}
            title={titleOf(catalog, experiment, path)}
            onRemove={() =>
              onChange(
                withFree(
                  task,
                  free.filter((other) => other !== path),
                ),
              )
            }
          >
            {typeof start === "number" ? (
              <>
                <NumberField
                  label="Starts at"
                  value={start}
                  onChange={(value) => onChange({ ...task, experiment: withValue(experiment, path, value) })}
                />
                {isSolvedBySettings(task) && (
                  <BoxField
                    label={solutionLabel}
                    help="A number, or an expression in the problem's constants and parameters."
                    text={valueText(solution)}
                    onEnter={(typed) =>
                      onChange({ ...task, solution: { ...task.solution, [path]: numberOrText(typed) } })
                    }
                  />
                )}
              </>
            ) : (
              <p class="hint">
                Starts at {valueText(start)}. {solution !== undefined && `${solutionLabel}: ${valueText(solution)}.`}
              </p>
            )}
          </Item>
        );
      })}
      <Adder
        label="Free a control"
        controls={freePaths(catalog, experiment).filter(({ path }) => !free.includes(path))}
        onAdd={add}
      />
    </section>
  );
}

function Range({ axis, onChange }: { axis: SweepAxis; onChange(axis: SweepAxis): undefined }): JSX.Element {
  const { path, values, from = 0, to = 0, scale } = axis;
  if (values)
    return (
      <BoxField
        wide
        label="One of"
        text={values.map(exactText).join(", ")}
        onEnter={(text) => onChange({ path, values: parseList(text) })}
      />
    );
  return (
    <>
      <NumberField label="From" value={from} onChange={(value) => onChange({ ...axis, from: value })} />
      <NumberField label="To" value={to} onChange={(value) => onChange({ ...axis, to: value })} />
      <CheckField
        label="Log scale"
        checked={scale === "log"}
        onChange={(isLog) => onChange({ ...axis, scale: isLog ? "log" : "linear" })}
      />
      <button type="button" class="link hint" onClick={() => onChange({ path, values: [from, to] })}>
        List the values
      </button>
    </>
  );
}

export function VaryList({ task, onChange }: TaskProps): JSX.Element {
  const { catalog } = useLab();
  const { experiment, vary } = task;
  const unused = freePaths(catalog, experiment).filter(
    ({ path }) => typeof valueAt(experiment, path) === "number" && vary.every((axis) => axis.path !== path),
  );
  return (
    <section class="stack" aria-label="Differs by student">
      <h3>Differs by student</h3>
      {vary.map((axis, at) => (
        <Item
          key={axis.path}
          title={titleOf(catalog, experiment, axis.path)}
          onRemove={() => onChange({ ...task, vary: vary.toSpliced(at, 1) })}
        >
          <Range axis={axis} onChange={(changed) => onChange({ ...task, vary: vary.with(at, changed) })} />
        </Item>
      ))}
      <Adder
        label="Vary a number"
        controls={unused}
        onAdd={(path) => onChange({ ...task, vary: [...vary, rangeAround(path, valueAt(experiment, path) as number)] })}
      />
    </section>
  );
}
