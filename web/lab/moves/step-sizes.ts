// A step size that the page chooses is a function of the method's present problem, and of nothing else.
import { type Catalog, freshKind, named } from "../document/catalog.ts";
import { computedPart, type DataReference, type Experiment, type Kinded, type Method } from "../document/document.ts";
import { type MethodView, viewOf, withView } from "../document/view.ts";
import { designOf } from "../runs/regression.ts";
import type { Pool } from "../workers/pool.ts";
import { isNoisy, isRandom, REPLICATES_UNDER_NOISE } from "./randomness.ts";

type Chooser = MethodView["stepSizeBy"];

/** A search costs about as much as this many runs for each replicate that it tries. */
const RUNS_OF_A_SEARCH = 30;

/** A network is searched on no more rows than make this many weights × rows, unless they would be too few. */
const [MOST_WEIGHTS_BY_ROWS, FEWEST_ROWS] = [1e6, 200];

/** A generated set's seed and scatter leave its pattern as it is, so they do not sway the choice. */
function withoutScatter(objective: Kinded): Kinded {
  const data = objective.data as DataReference | undefined;
  return data && "name" in data ? { ...objective, data: { name: data.name } } : objective;
}

/** A large network on a part of its training rows. A greater share holds out the same rows, and more. */
function affordable(pool: Pool, problem: Experiment): Experiment {
  const { objective, dimension } = problem;
  if (objective.kind !== "network") return problem;
  const { rowsUsed, rowsHeldOut } = designOf(pool.core, computedPart(problem));
  const rows = Math.max(MOST_WEIGHTS_BY_ROWS / dimension, FEWEST_ROWS);
  if (rows >= rowsUsed) return problem;
  const holdout = 1 - rows / (rowsUsed + rowsHeldOut);
  return { ...problem, objective: { ...objective, holdout }, replicates: 1 };
}

/** The document that is searched for this method, without all that may not sway the choice. */
function problemOf(catalog: Catalog, experiment: Experiment, method: Method): Experiment {
  const noise = method.noise ?? experiment.noise;
  const stepSize = freshKind(named(catalog.method, method.kind)).stepSize as number;
  const problem = {
    ...experiment,
    objective: withoutScatter(experiment.objective),
    noise: isNoisy(noise) && named(catalog.method, method.kind).noisyGradients !== "none" ? noise : { kind: "none" },
    methods: [{ ...method, stepSize, noise: undefined }],
    // The seed is part of the problem where it places the start.
    seed: [experiment.start, experiment.startMomentum].some(({ kind }) => kind === "random") ? experiment.seed : 1,
    targetGap: named(catalog.document, "targetGap").fallback as number,
  };
  return { ...problem, replicates: isRandom(problem) ? REPLICATES_UNDER_NOISE : 1 };
}

/** Frank–Wolfe has none. */
const hasStepSize = ({ methods }: Experiment, index: number): boolean => methods[index]?.stepSize !== undefined;

/** The experiment with each method's `stepSizeBy` as `choose` says. */
export function withChoosers(experiment: Experiment, choose: (by: Chooser, index: number) => Chooser): Experiment {
  const views = viewOf(experiment).methods;
  const methods = views.map((view, index) => ({
    ...view,
    stepSizeBy: hasStepSize(experiment, index) ? choose(view.stepSizeBy, index) : undefined,
  }));
  const isSame = methods.every(({ stepSizeBy }, index) => stepSizeBy === views[index]?.stepSizeBy);
  return isSame ? experiment : withView(experiment, { methods });
}

/** Asks for a search for these methods, by default all, except where the user has set the step size. */
export function withSearchFor(experiment: Experiment, methods?: number[]): Experiment {
  return withChoosers(experiment, (by, index) => (by === "user" || methods?.includes(index) === false ? by : "search"));
}

/** The experiment with its step sizes as they stand, and no search left to do. */
export function withoutSearch(experiment: Experiment): Experiment {
  return withChoosers(experiment, (by) => (by === "search" ? "page" : by));
}

export function awaitingSearch(experiment: Experiment): number[] {
  return viewOf(experiment).methods.flatMap(({ stepSizeBy }, index) =>
    stepSizeBy === "search" && hasStepSize(experiment, index) ? [index] : [],
  );
}

/** `next`, with a search asked for wherever the page's step size was chosen for another problem. */
export function withStaleStepSizesMarked(catalog: Catalog, before: Experiment, next: Experiment): Experiment {
  const functionOf = ({ objective, penalty }: Experiment): string =>
    JSON.stringify({ ...withoutScatter(objective), penalty, minimum: undefined, minimizer: undefined });
  if (viewOf(next).example && functionOf(next) !== functionOf(before)) return withSearchFor(next);
  const choiceOf = (experiment: Experiment, index: number): string => {
    const method = experiment.methods[index] as Method;
    return method.stepSize + computedPart(problemOf(catalog, experiment, method));
  };
  const made = viewOf(before).methods.map(({ stepSizeBy }, index) => stepSizeBy === "page" && choiceOf(before, index));
  return withChoosers(next, (by, index) => (by === "page" && !made.includes(choiceOf(next, index)) ? "search" : by));
}

/** The step size for one method. Where none lowers f, it is the one that a new method starts with. */
export async function findStepSize(
  pool: Pool,
  experiment: Experiment,
  index: number,
  signal?: AbortSignal,
): Promise<number> {
  const problem = problemOf(pool.core.catalog, experiment, experiment.methods[index] as Method);
  const text = computedPart(affordable(pool, problem));
  const seconds = RUNS_OF_A_SEARCH * pool.core.estimateSeconds(text);
  return (
    (await pool.run("stepSize", { method: 0 }, { text, seconds, signal })) || (problem.methods[0] as Method).stepSize
  );
}

/** The same key means the same step size. */
export function searchKeyOf(catalog: Catalog, experiment: Experiment, index: number): string {
  return computedPart(problemOf(catalog, experiment, experiment.methods[index] as Method));
}

export function withStepSizes(experiment: Experiment, found: Map<number, number>): Experiment {
  const methods = experiment.methods.map((method, index) => ({
    ...method,
    stepSize: found.get(index) ?? method.stepSize,
  }));
  return withChoosers({ ...experiment, methods }, (by, index) => (found.has(index) ? "page" : by));
}
