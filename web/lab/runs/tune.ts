// Fair tuning: every method's search on the pool, and its results in words. The search is in wasm/analysis/tune.
import { type Catalog, named, type Parameter } from "../document/catalog.ts";
import { computedPart, type Experiment, type Method, Refusal } from "../document/document.ts";
import { valueAt, withValue } from "../document/paths.ts";
import {
  counted,
  formatCount,
  formatGap,
  formatNumber,
  formatShare,
  methodNames,
  type Reference,
  raisedTargetNote,
} from "../document/wording.ts";
import type { MethodTuning } from "../workers/core.ts";
import type { Pool } from "../workers/pool.ts";

/** Runs for each method. */
export const BUDGET = { least: 40, usual: 1000, most: 100_000 };

export type Goal = "target" | "late-gap";

export interface Plan {
  goal: Goal;
  budget: number;
  byGradients: boolean;
}

export type { MethodTuning };
export type Candidate = MethodTuning["candidates"][number];
export type SearchedRange = MethodTuning["ranges"][number];

export interface Tuning {
  plan: Plan;
  reference: Reference;
  methods: MethodTuning[];
}

/** The goals that make sense here, the usual one first. */
export function goalsFor({ minimum }: Reference): [Goal, ...Goal[]] {
  return Number.isNaN(minimum) ? ["late-gap"] : ["target", "late-gap"];
}

export async function tune(
  pool: Pool,
  experiment: Experiment,
  plan: Plan,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?(share: number, soFar: Tuning): void } = {},
): Promise<Tuning> {
  const text = computedPart(experiment);
  await pool.data.solve(text);
  const reference = pool.core.reference(text);
  if (!goalsFor(reference).includes(plan.goal))
    throw new Refusal('goal: "target" needs a gap, and the objective states no minimum. State one, or use "late-gap".');
  const methods = experiment.methods.map(
    (): MethodTuning => ({ progress: 0, seeds: 1, ranges: [], candidates: [], best: 0, turnedDown: false }),
  );
  const tuning = { plan, reference, methods };
  const input = { toTarget: plan.goal === "target", byGradients: plan.byGradients, budget: plan.budget };
  await Promise.all(
    methods.map((own, method) => {
      const onSlice = (report: MethodTuning): void => {
        const isNews = report.candidates.length > 0;
        Object.assign(own, report, { candidates: isNews ? own.candidates.concat(report.candidates) : own.candidates });
        onProgress?.(methods.reduce((sum, { progress }) => sum + progress, 0) / methods.length, tuning);
      };
      // Only the workers' module can tune, so even a short search goes to them.
      return pool.run("tuning", { ...input, method }, { text, seconds: Number.POSITIVE_INFINITY, signal, onSlice });
    }),
  );
  return tuning;
}

export function withTunedValues(experiment: Experiment, { methods }: Tuning): Experiment {
  const tuned = methods.map(({ ranges, candidates, best }, index) =>
    ranges.reduce(
      (method, { name }, at) => withValue(method, name, candidates[best]?.values[at]),
      experiment.methods[index] as Method,
    ),
  );
  return { ...experiment, methods: tuned };
}

export function describeGoal({ goal, byGradients }: Plan, { minimum, target }: Reference): string {
  if (goal === "target") return `fewest ${byGradients ? "gradients" : "steps"} to a gap of ${formatNumber(target)}`;
  return `lowest late ${Number.isNaN(minimum) ? "f" : "gap"}`;
}

/** What was asked, with the terms that the scores use. */
export function describePlan(experiment: Experiment, { plan, reference }: Tuning): string {
  const gap = Number.isNaN(reference.minimum) ? "f" : "gap";
  return [
    `Each method had ${counted(plan.budget, "run")} to find the ${describeGoal(plan, reference)}.`,
    `The late ${gap} is the highest ${gap} over the last tenth of the steps.`,
    plan.goal === "target" && raisedTargetNote(experiment, reference),
  ]
    .filter(Boolean)
    .join(" ");
}

function describeScore(score: Candidate["score"] | undefined, { plan, reference }: Tuning): string {
  if (!score) return "…";
  const { toTarget, toConverge, lateGap, diverged } = score;
  if (diverged === 1) return "diverged or failed";
  const lost = `${formatShare(diverged, 1)} diverged or failed`;
  if (!Number.isFinite(lateGap)) return lost;
  const cost = (count: number): string => counted(count, plan.byGradients ? "gradient" : "step");
  const late = `late ${Number.isNaN(reference.minimum) ? "f" : "gap"} ${formatGap(lateGap, reference)}`;
  const ending = Number.isFinite(toConverge) ? `converged in ${cost(toConverge)}` : late;
  const toGoal = Number.isFinite(toTarget) ? cost(toTarget) : `missed the target; ${ending}`;
  return (plan.goal === "target" ? toGoal : ending) + (diverged > 0 ? `, ${lost}` : "");
}

type Naming = Pick<Parameter, "label" | "symbol">;

/** A range's name is its path within the method. */
export function parameterOf(catalog: Catalog, method: Method, { name }: SearchedRange): Naming {
  const [, ofRule] = name.split("parameters.");
  if (ofRule) return { label: ofRule, symbol: "" };
  return named(named(catalog.method, method.kind).parameters, name);
}

function noteOn({ now, widenings, edge }: SearchedRange, { label }: Naming): string[] {
  const widened = `widened ${widenings === 1 ? "once" : "twice"}`;
  const range = `${formatNumber(now[0], 9)} to ${formatNumber(now[1], 9)}`;
  if (edge === 0) return widenings === 0 ? [] : [`${label}: the range was ${widened}, and is ${range}.`];
  const where = `${widenings === 0 ? "" : "still "}on the ${edge < 0 ? "lower" : "upper"} edge of ${range}`;
  return [`${label} is ${where}${widenings === 0 ? "" : ` (${widened})`}; better values may lie beyond.`];
}

export interface TuningRow {
  name: string;
  values: string[];
  before: string;
  /** The best candidate's score on the seeds that chose it; empty where those are the document's. */
  onTuningSeeds: string;
  after: string;
  notes: string[];
}

export function tuningRows(catalog: Catalog, experiment: Experiment, tuning: Tuning): TuningRow[] {
  // Twins are told apart by the values that they had before.
  const names = methodNames(catalog, experiment);
  return tuning.methods.map(({ ranges, candidates, best, turnedDown, seeds, before, after }, index) => {
    const method = experiment.methods[index] as Method;
    const winner = candidates[best];
    const values = ranges.map((range, at) => {
      const { symbol, label } = parameterOf(catalog, method, range);
      const [old, found] = [valueAt(method, range.name) as number, winner?.values[at] ?? Number.NaN];
      return `${symbol || label} ${formatNumber(old, 9)}${winner && found !== old ? ` → ${formatNumber(found, 9)}` : ""}`;
    });
    const edges = ranges.flatMap((range) => noteOn(range, parameterOf(catalog, method, range)));
    const isLost = after && !Number.isFinite(after.lateGap) && winner?.score.diverged === 1;
    if (after && ranges.length === 0) edges.push("This method has no number to tune.");
    const verdict = turnedDown
      ? "The best values found did worse on the experiment's own seed, so the given ones are kept."
      : isLost && "Every candidate diverged or failed.";
    return {
      name: names[index] as string,
      values,
      before: describeScore(before, tuning),
      onTuningSeeds: seeds > 1 ? describeScore(winner?.score, tuning) : "",
      after: describeScore(after, tuning),
      notes: verdict ? [verdict] : edges,
    };
  });
}

/** Which draws the figures are from, if that matters. */
export function seedsNote({ seed, replicates }: Experiment, { methods }: Tuning): string | undefined {
  const seeds = Math.max(...methods.map((method) => method.seeds));
  if (seeds === 1) return undefined;
  const own = replicates > 1 ? `medians of ${formatCount(replicates)} replicates` : "single runs";
  return `Values were chosen by the median over ${seeds} other seeds. The figures before and after tuning are ${own} on seed ${seed}.`;
}
