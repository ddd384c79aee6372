// Tries one task on one variant: can it be solved, does it need solving, and is the verdict firm?

import { type Experiment, type Method, Refusal } from "../document/document.ts";
import { valueAt, withValue } from "../document/paths.ts";
import { describeResult, formatNumber } from "../document/wording.ts";
import { summarize } from "../runs/summarize.ts";
import { tune } from "../runs/tune.ts";
import type { Core, MethodResult } from "../workers/core.ts";
import type { Pool } from "../workers/pool.ts";
import type { Assignment, GoalTask, Measure, NumberTask, Settings, Task } from "./assignment.ts";
import { type RunOptions, Unfinished } from "./clock.ts";
import { evaluated } from "./expressions.ts";
import { isWithin, judgeGoal, measures, runTask, typedNumber, type Verdict } from "./judge.ts";
import { freeRuleOf } from "./rule-limits.ts";
import { meetsHidden } from "./rule-task.ts";
import { judgedAlone, settingsOf, withSettings, withSolution } from "./settings.ts";

const TUNING_BUDGET = 400;
/** The tuner also moves locked parameters, so its best few are tried with the free ones alone. */
const CANDIDATES_TRIED = 24;
/** A search costs hundreds of runs, so what it found for the most alike variants is tried first. */
const NEIGHBOURS_TRIED = 3;
const JUMP =
  "A rule that only sets x to the minimizer meets the goal. Add a hidden problem that has another minimizer.";
const NO_MINIMUM =
  "The function has no stated minimum, so f itself would be taken for the gap. State the minimum, or ask for a value of f.";

export type Fault =
  "unsolved" | "already-passed" | "fragile" | "given-away" | "no-gap" | "wrong-text" | "rounding" | "alike";
type Judged = GoalTask | NumberTask;
/** `tuned` meets a goal that the solution misses. */
type Outcome = { tuned?: Settings; derived?: number; faults: [Fault, string][] };

/** The experiment with its start moved out, and in, by a last bit. Where each run draws its own start, the step sizes move. */
function nudged(core: Core, experiment: Experiment): Experiment[] {
  const factors = [1 + Number.EPSILON, 1 - Number.EPSILON / 2];
  if (experiment.objective.kind === "network" && experiment.start.kind === "default") {
    return factors.map((factor) => ({
      ...experiment,
      methods: experiment.methods.map((method) =>
        method.stepSize ? { ...method, stepSize: method.stepSize * factor } : method,
      ),
    }));
  }
  const ownStart = (): number[] => Array.from(core.open(JSON.stringify(experiment)).ownStart());
  const start = experiment.start.kind === "default" ? { kind: "point", x: ownStart() } : experiment.start;
  return factors.map((factor) => ({
    ...experiment,
    start: JSON.parse(JSON.stringify(start), (_, value) => (typeof value === "number" ? value * factor : value)),
  }));
}

/** Settings that the tuner found for a variant. */
interface Found {
  variant: Experiment;
  settings: Settings;
}

/** The sum of the relative differences in what varies. Near seeds are no more alike than far ones. */
function distance({ vary }: Task, one: Experiment, other: Experiment): number {
  return vary.reduce((sum, { path }) => {
    const [a, b] = [valueAt(one, path), valueAt(other, path)] as [number, number];
    return a === b || path === "seed" ? sum : sum + Math.abs(a - b) / (Math.abs(a) + Math.abs(b));
  }, 0);
}

/** Tries the variants of one task. */
export class Trial {
  /** In the order in which the trials began, so that the report does not depend on which of them ends first. */
  private readonly found: Partial<Found>[] = [];

  constructor(
    private readonly pool: Pool,
    private readonly assignment: Assignment,
    private readonly options: RunOptions,
  ) {}

  async of(task: Judged, variant: Experiment): Promise<Outcome> {
    const earlier = this.found.filter((one): one is Found => one.settings !== undefined);
    const own: Partial<Found> = { variant };
    this.found.push(own);
    try {
      await this.pool.data.solve(JSON.stringify(variant));
      const solved = withSolution(this.pool.core, this.assignment, task, variant);
      if (task.kind === "number")
        return task.measure
          ? await this.ofNumber(task, task.measure, solved)
          : { faults: [], derived: evaluated(this.pool.core, solved, task.method, task.answer ?? "") };
      const outcome = await this.ofGoal(task, variant, solved, earlier);
      own.settings = outcome.tuned;
      return outcome;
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

  private async ofNumber(task: NumberTask, name: Measure, solved: Experiment): Promise<Outcome> {
    const measure = (result: MethodResult): number => measures[name].of(result, solved.replicates);
    const result = await this.run(task, solved);
    const expected = measure(result);
    if (!Number.isFinite(expected))
      return { faults: [["unsolved", "The run does not produce the number that the task asks for."]] };
    const row = describeResult(result, solved.replicates, this.pool.core.reference(JSON.stringify(solved)));
    const shown = { finalGap: row.finalGap, rate: /[\d.e-]+(?= a step)/.exec(row.rate)?.[0] }[name as string];
    if (shown?.startsWith("≤")) return { faults: [["unsolved", "The gap is below the rounding floor."]] };
    const read = shown === undefined ? Math.round(expected) : typedNumber(this.pool.core, task, shown);
    if (!isWithin(task, read, expected))
      return { faults: [["unsolved", `The page shows ${read}, which is not within the tolerance of ${expected}.`]] };
    const other = (await this.runNudged(task, solved)).map(measure).find((value) => !isWithin(task, value, expected));
    if (other === undefined) return { faults: [] };
    return { faults: [["fragile", `The answer moves from ${formatNumber(expected)} to ${formatNumber(other)}.`]] };
  }

  private async verdictOn(task: GoalTask, experiment: Experiment): Promise<Verdict & { isFirm: boolean }> {
    const verdict = judgeGoal(task.goal, await this.run(task, experiment), experiment);
    const others = await this.runNudged(task, experiment);
    const isFirm = others.every((other) => judgeGoal(task.goal, other, experiment).passed === verdict.passed);
    return { ...verdict, isFirm };
  }

  private async ofGoal(task: GoalTask, variant: Experiment, solved: Experiment, earlier: Found[]): Promise<Outcome> {
    const { minimum } = this.pool.core.reference(JSON.stringify(solved));
    if (task.goal.gap !== undefined && Number.isNaN(minimum)) return { faults: [["no-gap", NO_MINIMUM]] };
    const faults: Outcome["faults"] = [];
    const untouched = await this.verdictOn(task, variant);
    const solution = await this.verdictOn(task, solved);
    if (untouched.passed) faults.push(["already-passed", untouched.text]);
    if (!untouched.isFirm) faults.push(["fragile", "This happens with the starting settings."]);
    else if (!solution.isFirm) faults.push(["fragile", "This happens with the solution."]);
    if (solution.passed && !(await meetsHidden(this.pool, task, solved, this.options)))
      faults.push(["unsolved", "The solution misses the goal on a hidden problem."]);
    if (solution.passed && (await this.isMetByJumping(task, solved))) faults.push(["given-away", JUMP]);
    if (solution.passed) return { faults };
    const nearest = earlier
      .toSorted((a, b) => distance(task, a.variant, variant) - distance(task, b.variant, variant))
      .map(({ settings }) => settings);
    const tuned =
      (await this.firstToMeet(task, variant, [...new Set(nearest)].slice(0, NEIGHBOURS_TRIED))) ??
      (await this.firstToMeet(task, variant, await this.tunedFrom(task, solved)));
    if (tuned) return { tuned, faults };
    return { faults: [...faults, ["unsolved", `With the solution: ${solution.text} The tuner did no better.`]] };
  }

  /** A student can find a minimizer by any slow means, and write a rule that goes straight there. */
  private async isMetByJumping(task: GoalTask, solved: Experiment): Promise<boolean> {
    const path = freeRuleOf(task);
    if (!path) return false;
    const alone = { ...judgedAlone(task, solved), replicates: 1 };
    const [run] = await summarize(this.pool, alone, { curves: false, path: "position", signal: this.options.signal });
    const jump = withValue(solved, path, `x = [${run?.path.slice(-solved.dimension).join(", ")}]`);
    try {
      const { passed } = judgeGoal(task.goal, await this.run(task, jump), jump);
      return passed && (await meetsHidden(this.pool, task, jump, this.options));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return false;
    }
  }

  private async firstToMeet(
    task: GoalTask,
    variant: Experiment,
    candidates: Settings[],
  ): Promise<Settings | undefined> {
    for (const settings of candidates) {
      const entered = withSettings(this.pool.core.catalog, this.assignment, task, variant, settings);
      if (!judgeGoal(task.goal, await this.run(task, entered), entered).passed) continue;
      if ((await this.verdictOn(task, entered)).isFirm) return settings;
    }
  }

  /** Settings that a student could enter, the tuner's best first. */
  private async tunedFrom(task: GoalTask, solved: Experiment): Promise<Settings[]> {
    const method = solved.methods[task.method] as Method;
    if (task.free.every((path) => path.endsWith(".text"))) return [];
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
    return [...new Set(settings)].slice(0, CANDIDATES_TRIED).map((text) => JSON.parse(text));
  }
}
