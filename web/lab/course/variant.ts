// A student's id, and the experiment that it picks.

import { type Experiment, Refusal, type SweepAxis } from "../document/document.ts";
import { valueAt, withValue } from "../document/paths.ts";
import { formatNumber } from "../document/wording.ts";
import type { Core } from "../workers/core.ts";
import type { Assignment, Task } from "./assignment.ts";

const LONGEST_ID = 100;

/** Case, spaces around it and invisible characters make no difference. Variants depend on this, so it never changes. */
export function plainId(typed: string): string {
  return typed
    .normalize("NFKC")
    .replace(/\s+/g, " ")
    .replace(/[\p{Cc}\p{Cf}]/gu, "")
    .trim()
    .toLowerCase();
}

/** Throws a Refusal. */
export function studentId(typed: string): string {
  const id = plainId(typed);
  if (id === "" || id.length > LONGEST_ID) throw new Refusal(`student: an id has 1 to ${LONGEST_ID} characters.`);
  return id;
}

const grids = new WeakMap<SweepAxis, Float64Array>();

/** The values that students can get: those that a sweep along this axis would try. */
export function valuesOf(core: Core, { experiment }: Task, axis: SweepAxis): Float64Array {
  const values =
    grids.get(axis) ?? core.api.sweepGrid(core.open(JSON.stringify({ ...experiment, sweep: [axis] }))).first;
  grids.set(axis, values);
  return values;
}

/** The task plays no part in the choice, so a student meets the same start or exponent throughout. */
export function variantOf(core: Core, { id }: Assignment, task: Task, student: string): Experiment {
  // A task means the very gap that it names, even below the rounding floor.
  const base = { ...task.experiment, exactTarget: true };
  return task.vary.reduce<Experiment>((experiment, axis) => {
    const values = valuesOf(core, task, axis);
    const index = core.api.variantIndex([id, student, axis.path].join("\n"), values.length);
    return withValue(experiment, axis.path, values[index]);
  }, base);
}

/** Replaces each {{path}} in a task's text with that number of the student's variant. */
export function textFor(text: string, variant: Experiment): string {
  return text.replace(/\{\{([\w.]{1,200})\}\}/g, (whole, path: string) => {
    const value = valueAt(variant, path);
    return typeof value === "number" ? formatNumber(value, 6) : whole;
  });
}
