// Tries an assignment on many variants before students do.

import type { Experiment } from "../document/document.ts";
import { valueAt, withValue } from "../document/paths.ts";
import { formatNumber } from "../document/wording.ts";
import { counted } from "../tables/cells.ts";
import type { Core } from "../workers/core.ts";
import type { Pool } from "../workers/pool.ts";
import { type Assignment, isSolvedBySettings, type NumberTask, type Task } from "./assignment.ts";
import type { RunOptions } from "./clock.ts";
import { isWithin } from "./judge.ts";
import { Copier } from "./leaks.ts";
import { RuleTrial } from "./rule-trial.ts";
import { followsVariant } from "./settings.ts";
import { percentText } from "./task-text.ts";
import { textFaults } from "./text-faults.ts";
import { type Fault, Trial } from "./trial.ts";
import { valuesOf, variantOf } from "./variant.ts";
import { titleOf } from "./wording.ts";

const USUAL_VARIANTS = 200;
/** A task is left after this many variants with one fault, as each may cost a search. */
const ENOUGH_EXAMPLES = 5;
const AT_ONCE = 8;
/** Of the pairs of students: those in which one's derived number is right for the other. */
const MOST_ALIKE = 0.05;
/** Fewer students say too little about that share. */
const LEAST_COMPARED = 20;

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
  "already-passed": "is already passed by the starting settings",
  fragile: "is so sensitive that a rounding error in the start changes whether an answer passes",
  "given-away": "has its solution in the students' copy",
  "no-gap": "asks for a gap that cannot be measured",
  "wrong-text": "has a text that does not agree with it",
  rounding: "could fail a right rule that is written another way",
  alike: "has answers that are too alike between students",
};

/** One student's variant of each task. */
type Variants = Experiment[];

/** The corners of the task's first ranges, where trouble is likeliest, and then the ids. */
function variantsToTry(core: Core, assignment: Assignment, task: Task, students: string[]): Variants[] {
  const variantsOf = (student: string): Variants =>
    assignment.tasks.map((other) => variantOf(core, assignment, other, student));
  const corners = task.vary.slice(0, 5).reduce(
    (found, axis) => {
      const values = valuesOf(core, task, axis);
      // Tasks that share a range give a student the same value.
      const sharesIt = assignment.tasks.map(({ vary }) =>
        vary.some((other) => JSON.stringify(other) === JSON.stringify(axis)),
      );
      return found.flatMap((variants) =>
        [Math.min(...values), Math.max(...values)].map((end) =>
          variants.map((variant, at) => (sharesIt[at] ? withValue(variant, axis.path, end) : variant)),
        ),
      );
    },
    [variantsOf("corner")],
  );
  return [...corners, ...students.map(variantsOf)];
}

const variedValues = ({ vary }: Task, variant: Experiment): number[] =>
  vary.map(({ path }) => valueAt(variant, path) as number);

function describeVariant({ catalog }: Core, task: Task, variant: Experiment): string {
  const values = variedValues(task, variant);
  const parts = task.vary.map(
    ({ path }, at) => `${titleOf(catalog, variant, path)} = ${formatNumber(Number(values[at]), 4)}`,
  );
  return parts.length > 0 ? `With ${parts.join(", ")}. ` : "";
}

export interface CheckOptions extends RunOptions {
  variants?: number;
  /** Real ids, whose variants are tried too. */
  students?: string[];
  onProgress?(share: number): void;
}

function tooAlike(task: NumberTask, answers: number[]): Finding[] {
  const { length } = answers;
  const matches = answers.reduce(
    (sum, own) => sum + answers.filter((other) => isWithin(task, other, own)).length - 1,
    0,
  );
  const share = matches / (length * (length - 1));
  if (length < LEAST_COMPARED || share < MOST_ALIKE) return [];
  const example = `A classmate's number is right in ${percentText(Number(share.toFixed(2)))} of the pairs. Vary a scale that the answer depends on over a wider range, or lower the tolerance.`;
  return [{ task, fault: "alike", examples: [example] }];
}

/** Tries a task on its variants, until one fault has enough examples. */
async function checkTask(
  pool: Pool,
  assignment: Assignment,
  task: Task,
  students: string[],
  { onProgress, ...options }: CheckOptions,
): Promise<{ findings: Finding[]; variants: number; tuned: number }> {
  const { core } = pool;
  const trial = new Trial(pool, assignment, options);
  const copier = task.kind === "goal" ? new Copier(pool, assignment, task, options) : undefined;
  const ruleTrial = task.kind === "rule" ? new RuleTrial(pool, assignment, task, options) : undefined;
  const tried = new Set<string>();
  const derived = new Map<string, number>();
  const examples = new Map<Fault, Map<string, string>>();
  let tuned = 0;
  const faultsOf = async (variants: Variants, variant: Experiment): Promise<[Fault, string][]> => {
    const key = variedValues(task, variant).join();
    const faults: [Fault, string][] = [];
    // Students with one variant of this task may still see different ones of the others.
    if (!tried.has(key)) {
      tried.add(key);
      for (const text of textFaults(core.catalog, assignment, task, variant)) faults.push(["wrong-text", text]);
      const outcome = isSolvedBySettings(task) ? await trial.of(task, variant) : undefined;
      faults.push(...(outcome?.faults ?? (await ruleTrial?.of(variant)) ?? []));
      if (outcome?.derived !== undefined) derived.set(key, outcome.derived);
      tuned += Number(outcome?.tuned !== undefined);
    }
    const leak = await copier?.leak(variants);
    return leak ? [...faults, ["given-away", leak]] : faults;
  };
  const all = variantsToTry(core, assignment, task, students);
  for (
    let at = 0;
    at < all.length && [...examples.values()].every(({ size }) => size < ENOUGH_EXAMPLES);
    at += AT_ONCE
  ) {
    const outcomes = all.slice(at, at + AT_ONCE).map(async (variants) => {
      const variant = variants[assignment.tasks.indexOf(task)] as Experiment;
      return { variant, faults: await faultsOf(variants, variant) };
    });
    for (const { variant, faults } of await Promise.all(outcomes)) {
      for (const [fault, text] of faults) {
        const example = (fault === "wrong-text" ? "" : describeVariant(core, task, variant)) + text;
        // These say the same for most variants, and once is enough.
        const key = ["wrong-text", "no-gap", "given-away"].includes(fault) ? text : example;
        const found = examples.get(fault) ?? new Map<string, string>();
        examples.set(fault, found.set(key, found.get(key) ?? example));
      }
    }
    onProgress?.(Math.min(1, (at + AT_ONCE) / all.length));
    // Small runs stay on this thread, which the page needs too.
    await new Promise((resume) => setTimeout(resume));
    options.signal?.throwIfAborted();
  }
  const findings = [...examples].map(([fault, found]) => ({
    task,
    fault,
    examples: [...found.values()].slice(0, ENOUGH_EXAMPLES),
  }));
  if (task.kind === "number") {
    const keys = students.map((student) => variedValues(task, variantOf(core, assignment, task, student)).join());
    findings.push(
      ...tooAlike(
        task,
        keys.flatMap((key) => derived.get(key) ?? []),
      ),
    );
  }
  return { findings, variants: tried.size, tuned };
}

export async function checkAssignment(
  pool: Pool,
  assignment: Assignment,
  options: CheckOptions = {},
): Promise<CheckReport> {
  const { variants: count = USUAL_VARIANTS, students = [], onProgress, signal, clockSeconds } = options;
  const ids = [...students, ...Array.from({ length: count }, (_, at) => `check ${at}`)];
  const report: CheckReport = { findings: [], tasks: [] };
  for (const [at, task] of assignment.tasks.entries()) {
    // Of a written task or a choice only the text is checked, which needs no ids.
    const isRun = task.kind !== "written" && task.kind !== "choice";
    const { findings, ...row } = await checkTask(pool, assignment, task, isRun ? ids : [], {
      signal,
      clockSeconds,
      onProgress: (share) => onProgress?.((at + share) / assignment.tasks.length),
    });
    if (isRun || findings.length > 0) report.tasks.push({ task, ...row });
    report.findings.push(...findings);
  }
  return report;
}

export function describeTried(
  { task, variants, tuned }: CheckReport["tasks"][number],
  { findings }: CheckReport,
): string {
  const isSound = findings.every((finding) => finding.task !== task);
  const isOneForAll =
    task.kind === "goal" && tuned === 0 && !Object.values(task.solution ?? {}).some(followsVariant) && isSound;
  const copying = isOneForAll ? " One solution fits them all, so students can copy it." : "";
  return `${counted(variants, "variant")} tried${tuned > 0 ? `; ${tuned} needed the tuner` : ""}.${copying}`;
}
