// What a text takes from its task, so that it follows a change. The numbers of a student's variant come later, by `textFor`.

import { valueAt } from "../document/paths.ts";
import { exactText } from "../document/typed-numbers.ts";
import type { Assignment, Measure, NumberTask, Task } from "./assignment.ts";
import { valueText } from "./wording.ts";

export const PLACEHOLDER = /\{\{([\w.-]{1,200})\}\}/g;

const MEASURE_WORDS: Record<Measure, string> = {
  finalGap: "final gap",
  stepsToTarget: "number of steps to the target",
  endStep: "step at which the run ends",
  rate: "linear rate",
  percentDiverged: "percentage of runs that diverge",
};

export const percentText = (share: number): string => `${Number((100 * share).toPrecision(12))}%`;

/** What the solution leaves alone is asked about as the student's variant has it. */
function askedValue({ solution = {} }: NumberTask, path: string): unknown {
  const owner = Object.keys(solution).find((free) => `${path}.`.startsWith(`${free}.`));
  if (owner === undefined) return `{{${path}}}`;
  return valueAt({ value: solution[owner] }, `value${path.slice(owner.length)}`);
}

function ownValues(task: Task): Record<string, unknown> {
  const { gap, f, within, diverged, gradients } = task.kind === "goal" ? task.goal : {};
  return {
    "task.points": task.points,
    "task.measure": task.kind === "number" && task.measure ? MEASURE_WORDS[task.measure] : undefined,
    "task.tolerance": task.kind === "number" ? percentText(task.tolerance) : undefined,
    "goal.gap": gap,
    "goal.f": f,
    "goal.gradients": gradients,
    "goal.within": within ?? (task.kind === "goal" ? "{{steps}}" : undefined),
    "goal.diverged": diverged === undefined ? undefined : percentText(diverged),
  };
}

function valueOfName({ tasks }: Assignment, task: Task | undefined, name: string): unknown {
  const [head, ...tail] = name.split(".");
  const rest = tail.join(".");
  if (head === "number") return tasks.findIndex(({ id }) => id === rest) + 1 || undefined;
  if (!task) return undefined;
  // Only a number task's settings are for students to read: a goal's are its solution.
  if (head === "asked") return task.kind === "number" ? askedValue(task, rest) : undefined;
  if (head === "task" || head === "goal") return ownValues(task)[name];
  const value = valueAt(task.experiment, name);
  if (typeof value !== "string") return undefined;
  return name.endsWith(".kind") ? value.replaceAll("-", " ") : value;
}

/** A text of this task, or of the whole assignment, with all that is the same for every student filled in. */
export function writtenOut(text: string, assignment: Assignment, task?: Task): string {
  return text.replace(PLACEHOLDER, (whole, name: string) => {
    const value = valueOfName(assignment, task, name);
    return value === undefined ? whole : valueText(value);
  });
}

/** The text with a placeholder wherever it sets something to this value in digits, as in "ε = 0.03" or "to 0.03". */
export function withPlaceholder(text: string, value: number, name: string): string {
  const digits = exactText(value).replaceAll(".", "\\.");
  const setting = new RegExp(`(?<=(?:=|\\bto|\\bof)[ $]{0,3})${digits}(?![\\w/^\\\\]|[.,]\\d)`, "g");
  // Of several, some may be about something else.
  return text.match(setting)?.length === 1 && !text.includes(`{{${name}}}`)
    ? text.replace(setting, `{{${name}}}`)
    : text;
}
