// Tries an assignment on many variants before students do.

import { counted } from "../data/cells.ts";
import type { Core } from "../engine/core.ts";
import type { Experiment } from "../engine/document.ts";
import { valueAt, withValue } from "../engine/paths.ts";
import type { Pool } from "../engine/pool.ts";
import { formatNumber } from "../engine/wording.ts";
import type { Assignment, Task } from "./assignment.ts";
import type { RunOptions } from "./judge.ts";
import { followsVariant } from "./settings.ts";
import { type Fault, Trial } from "./trial.ts";
import { valuesOf, variantOf } from "./variant.ts";

export const USUAL_VARIANTS = 200;
/** A task is left after this many variants with one fault, as each may cost a search. */
const ENOUGH_EXAMPLES = 5;
const AT_ONCE = 8;

export interface Finding {
  task: Task;
  fault: Fault;
  /** The variant's values, and what happened. */
  examples: string[];
}

export interface CheckReport {
  findings: Finding[];
  tasks: { task: Task; variants: number; tuned: number }[];
}

export const FAULTS: Record<Fault, string> = {
  unsolved: "cannot be solved",
  "already-passed": "is passed by the untouched settings",
  fragile: "has a verdict that turns on the last bit of the start",
  "given-away": "has its solution in the students' copy",
};

/** The corners of the first ranges, where trouble is likeliest, and then made-up ids. No two are alike. */
function variantsToTry(core: Core, assignment: Assignment, task: Task, count: number, ids: string[]): Experiment[] {
  const corners = task.vary.slice(0, 5).reduce(
    (found, axis) => {
      const values = valuesOf(core, task, axis);
      const ends = [Math.min(...values), Math.max(...values)];
      return found.flatMap((experiment) => ends.map((end) => withValue(experiment, axis.path, end)));
    },
    [variantOf(core, assignment, task, "corner")],
  );
  const students = [...ids, ...Array.from({ length: count }, (_, at) => `check ${at}`)];
  const all = [...corners, ...students.map((student) => variantOf(core, assignment, task, student))];
  return [...new Map(all.map((variant) => [describeVariant(task, variant, 17), variant])).values()];
}

function describeVariant({ vary }: Task, variant: Experiment, digits = 4): string {
  const values = vary.map(({ path }) => `${path} = ${formatNumber(valueAt(variant, path) as number, digits)}`);
  return values.join(", ") || "the only variant";
}

/** A task made from the same experiment easily starts at another's solution. */
function givenAway({ tasks }: Assignment, task: Task): Finding[] {
  const solution = Object.entries((task.kind === "goal" && task.solution) || {});
  const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
  const holdsIt = ({ experiment }: Task): boolean =>
    same(experiment.objective, task.experiment.objective) &&
    solution.every(([path, value]) => same(valueAt(experiment, path), value));
  const examples = tasks
    .filter((other) => other !== task && holdsIt(other))
    .map(({ title }) => `"${title}" starts from it.`);
  return solution.length > 0 && examples.length > 0 ? [{ task, fault: "given-away", examples }] : [];
}

export interface CheckOptions extends RunOptions {
  variants?: number;
  /** Real ids, whose variants are tried too. */
  students?: string[];
  onProgress?(share: number): void;
}

export async function checkAssignment(
  pool: Pool,
  assignment: Assignment,
  options: CheckOptions = {},
): Promise<CheckReport> {
  const { variants: count = USUAL_VARIANTS, students = [], onProgress, signal, clockSeconds } = options;
  const trial = new Trial(pool, assignment, { signal, clockSeconds });
  const judged = assignment.tasks.filter((task) => task.kind !== "written");
  const report: CheckReport = { findings: [], tasks: [] };
  for (const [at, task] of judged.entries()) {
    const variants = variantsToTry(pool.core, assignment, task, count, students);
    const examples = new Map<Fault, string[]>();
    const row = { task, variants: 0, tuned: 0 };
    while (row.variants < variants.length && [...examples.values()].every(({ length }) => length < ENOUGH_EXAMPLES)) {
      const some = variants.slice(row.variants, row.variants + AT_ONCE);
      const outcomes = await Promise.all(some.map((variant) => trial.of(task, variant)));
      for (const [index, { tuned, faults }] of outcomes.entries()) {
        const where = describeVariant(task, some[index] as Experiment);
        for (const [fault, text] of faults) examples.set(fault, [...(examples.get(fault) ?? []), `${where}. ${text}`]);
        row.tuned += Number(tuned === true);
      }
      row.variants += some.length;
      onProgress?.((at + row.variants / variants.length) / judged.length);
      // Small runs stay on this thread, which the page needs too.
      await new Promise((resume) => setTimeout(resume));
    }
    report.tasks.push(row);
    report.findings.push(...givenAway(assignment, task));
    report.findings.push(
      ...[...examples].map(([fault, some]) => ({ task, fault, examples: some.slice(0, ENOUGH_EXAMPLES) })),
    );
  }
  return report;
}

export function describeTried(
  { task, variants, tuned }: CheckReport["tasks"][number],
  { findings }: CheckReport,
): string {
  const isSound = findings.every((finding) => finding.task !== task);
  const isOneForAll = task.kind === "goal" && tuned === 0 && !followsVariant(task.solution) && isSound;
  const copying = isOneForAll ? " One solution fits them all, so students can copy it." : "";
  return `${counted(variants, "variant")} tried${tuned > 0 ? `; ${tuned} needed the tuner` : ""}.${copying}`;
}
