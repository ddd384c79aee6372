// Tries an assignment on many variants before students do.

import { counted } from "../data/cells.ts";
import type { Core, MethodResult } from "../engine/core.ts";
import { type Experiment, type Method, Refusal } from "../engine/document.ts";
import type { Pool } from "../engine/pool.ts";
import { tune } from "../engine/tune.ts";
import { describeResult, formatNumber } from "../engine/wording.ts";
import type { Assignment, GoalTask, NumberTask, Task } from "./assignment.ts";
import { isWithin, judgeGoal, measures, type RunOptions, runTask, typedNumber, Unfinished } from "./judge.ts";
import { valueAt, withValue } from "./paths.ts";
import { followsVariant, settingsOf, withSettings, withSolution } from "./settings.ts";
import { valuesOf, variantOf } from "./variant.ts";

export const USUAL_VARIANTS = 200;
const TUNING_BUDGET = 400;
/** The tuner also moves locked parameters, so its best few are tried with the free ones alone. */
const CANDIDATES_TRIED = 24;
/** A task is left after this many variants with one fault, as each may cost a search. */
const ENOUGH_EXAMPLES = 5;
const AT_ONCE = 8;

export type Fault = "unsolved" | "already-passed" | "fragile" | "given-away";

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

type Judged = GoalTask | NumberTask;
type Outcome = { tuned?: boolean; faults: [Fault, string][] };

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

/** The experiment with its start moved out, and in, by a last bit. */
function nudged(core: Core, experiment: Experiment): Experiment[] {
  const ownStart = (): number[] => Array.from(core.open(JSON.stringify(experiment)).ownStart());
  const start = experiment.start.kind === "default" ? { kind: "point", x: ownStart() } : experiment.start;
  return [1 + Number.EPSILON, 1 - Number.EPSILON / 2].map((factor) => ({
    ...experiment,
    start: JSON.parse(JSON.stringify(start), (_, value) => (typeof value === "number" ? value * factor : value)),
  }));
}

class Trial {
  constructor(
    private readonly pool: Pool,
    private readonly assignment: Assignment,
    private readonly options: RunOptions,
  ) {}

  async of(task: Judged, variant: Experiment): Promise<Outcome> {
    try {
      await this.pool.data.solve(JSON.stringify(variant));
      const solved = withSolution(this.pool.core, this.assignment, task, variant);
      return await (task.kind === "goal" ? this.ofGoal(task, variant, solved) : this.ofNumber(task, solved));
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Unfinished)) throw error;
      return { faults: [["unsolved", error.message]] };
    }
  }

  private run(task: Task, experiment: Experiment): Promise<MethodResult> {
    return runTask(this.pool, task, experiment, this.options);
  }

  private runNudged(task: Task, experiment: Experiment): Promise<MethodResult[]> {
    return Promise.all(nudged(this.pool.core, experiment).map((moved) => this.run(task, moved)));
  }

  private async ofNumber(task: NumberTask, solved: Experiment): Promise<Outcome> {
    const measure = (result: MethodResult): number => measures[task.measure].of(result, solved.replicates);
    const result = await this.run(task, solved);
    const expected = measure(result);
    if (!Number.isFinite(expected)) return { faults: [["unsolved", "The run gives no such number."]] };
    const row = describeResult(result, solved.replicates, this.pool.core.reference(JSON.stringify(solved)));
    const shown = { finalGap: row.finalGap, rate: /[\d.e-]+(?= a step)/.exec(row.rate)?.[0] }[task.measure as string];
    if (shown?.startsWith("≤")) return { faults: [["unsolved", "The gap is below the rounding floor."]] };
    const read = shown === undefined ? Math.round(expected) : typedNumber(task, shown);
    if (!isWithin(task, read, expected))
      return { faults: [["unsolved", `The page shows ${read}, which is not within the tolerance of ${expected}.`]] };
    const other = (await this.runNudged(task, solved)).map(measure).find((value) => !isWithin(task, value, expected));
    if (other === undefined) return { faults: [] };
    return { faults: [["fragile", `The answer moves from ${formatNumber(expected)} to ${formatNumber(other)}.`]] };
  }

  private async verdictOn(task: GoalTask, experiment: Experiment) {
    const verdict = judgeGoal(task.goal, await this.run(task, experiment), experiment);
    const others = await this.runNudged(task, experiment);
    const isFirm = others.every((result) => judgeGoal(task.goal, result, experiment).passed === verdict.passed);
    return { ...verdict, isFirm };
  }

  private async ofGoal(task: GoalTask, variant: Experiment, solved: Experiment): Promise<Outcome> {
    const faults: Outcome["faults"] = [];
    const untouched = await this.verdictOn(task, variant);
    const solution = await this.verdictOn(task, solved);
    if (untouched.passed) faults.push(["already-passed", untouched.text]);
    if (!untouched.isFirm) faults.push(["fragile", "With the untouched settings."]);
    else if (!solution.isFirm) faults.push(["fragile", "With the solution."]);
    if (solution.passed) return { faults };
    for (const candidate of await this.tunedFrom(task, variant, solved)) {
      if (!judgeGoal(task.goal, await this.run(task, candidate), candidate).passed) continue;
      if ((await this.verdictOn(task, candidate)).isFirm) return { tuned: true, faults };
    }
    return { faults: [...faults, ["unsolved", `With the solution: ${solution.text} The tuner did no better.`]] };
  }

  /** Settings that a student could enter, the tuner's best first. */
  private async tunedFrom(task: GoalTask, variant: Experiment, solved: Experiment): Promise<Experiment[]> {
    const method = solved.methods[task.method] as Method;
    const goal = task.goal.within === undefined ? "late-gap" : "target";
    const plan = { goal, budget: TUNING_BUDGET * Math.min(solved.replicates, 8), byGradients: false } as const;
    const { methods } = await tune(this.pool, { ...solved, methods: [method] }, plan, this.options);
    const { ranges = [], candidates = [] } = methods[0] ?? {};
    const byRank = candidates.toSorted(
      (a, b) => a.rank.map((rank, at) => rank - Number(b.rank[at])).find(Boolean) ?? 0,
    );
    const settings = byRank.map(({ values }) => {
      const tuned = { ...method, ...Object.fromEntries(ranges.map(({ name }, at) => [name, values[at]])) };
      return JSON.stringify(settingsOf(task, withValue(solved, `methods.${task.method}`, tuned)));
    });
    return [...new Set(settings)]
      .slice(0, CANDIDATES_TRIED)
      .map((text) => withSettings(this.pool.core.catalog, this.assignment, task, variant, JSON.parse(text)));
  }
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
