// What the page's controls do to a document. Each move gives a document that the core accepts, and says
// what else it had to change for that.
import { type Catalog, type Dimensions, freshKind, named } from "../engine/catalog.ts";
import type { Experiment, Kinded, Method } from "../engine/document.ts";
import { formatCount } from "../engine/wording.ts";
import { type MethodView, viewOf, withView } from "./view.ts";

export interface Move {
  experiment: Experiment;
  changes?: string[];
  /** Methods that need a step size found for them. */
  retune?: number[];
  /** Step sizes that the user has not set may be replaced if they turn out to diverge. */
  mayRescue?: boolean;
}

const REPLICATES_UNDER_NOISE = 32;

export function nearestDimension({ least, most, multipleOf }: Dimensions, wanted: number): number {
  return Math.min(most, Math.max(least, Math.ceil(wanted / multipleOf) * multipleOf));
}

/** `allowed` is for limits other than the objective's own. */
export function withDimension(catalog: Catalog, before: Experiment, wanted: number, allowed = wanted): Move {
  const dimension = nearestDimension(named(catalog.objective, before.objective.kind).dimensions, allowed);
  const experiment = { ...before, dimension };
  const changes =
    dimension === wanted ? [] : [`d = ${formatCount(wanted)} is not possible here, so d is ${formatCount(dimension)}.`];
  if ((before.objective.minimizer as Kinded | undefined)?.x && dimension !== before.dimension) {
    experiment.objective = { ...before.objective, minimum: undefined, minimizer: undefined };
    changes.push("The stated minimum was for another dimension, so it was cleared.");
  }
  for (const [field, name] of [
    ["start", "start"],
    ["startMomentum", "start momentum"],
  ] as const) {
    const x = before[field].x as number[] | undefined;
    if (!x || x.length === dimension) continue;
    experiment[field] = { kind: "point", x: Array.from({ length: dimension }, (_, i) => x[i % x.length] as number) };
    changes.push(`The ${name} was ${x.length < dimension ? "repeated" : "cut"} to fit d = ${formatCount(dimension)}.`);
  }
  return { experiment, changes, mayRescue: true };
}

function withFittingEnergies(catalog: Catalog, experiment: Experiment): Move {
  const { title, matchedTex } = named(catalog.objective, experiment.objective.kind);
  const views = viewOf(experiment).methods;
  let changes: string[] = [];
  const methods = experiment.methods.map((method, index) => {
    const view = views[index] as MethodView;
    if (matchedTex ? !view.standsIn : method.kinetic?.kind !== "matched") return method;
    view.standsIn = !matchedTex;
    changes = [
      matchedTex
        ? "The kinetic energy is matched again."
        : `${title} has no matched kinetic energy, so it is relativistic.`,
    ];
    return { ...method, kinetic: { kind: matchedTex ? "matched" : "relativistic" } };
  });
  return { experiment: withView({ ...experiment, methods }, { methods: views }), changes };
}

function withFittingNoise(catalog: Catalog, before: Experiment): Move {
  const needsData = (noise?: Kinded): boolean => noise !== undefined && named(catalog.noise, noise.kind).needsData;
  const isUsed = [before.noise, ...before.methods.map(({ noise }) => noise)].some(needsData);
  if (!isUsed || named(catalog.objective, before.objective.kind).needsData) return { experiment: before };
  const methods = before.methods.map((method) => (needsData(method.noise) ? { ...method, noise: undefined } : method));
  const { experiment } = withFittingReplicates(before, {
    ...before,
    methods,
    noise: needsData(before.noise) ? { kind: "none" } : before.noise,
  });
  return { experiment, changes: ["Minibatches need data, so that noise is off."] };
}

export function withObjective(catalog: Catalog, before: Experiment, objective: Kinded): Move {
  const view = viewOf(before);
  // An example's caption is about its own function.
  const caption = view.example ? { title: undefined, notes: undefined } : {};
  const switched = withView({ ...before, ...caption, objective }, { example: undefined, zoom: undefined });
  const resized = withDimension(catalog, switched, before.dimension);
  const quieted = withFittingNoise(catalog, resized.experiment);
  const fitted = withFittingEnergies(catalog, quieted.experiment);
  return {
    experiment: fitted.experiment,
    changes: [resized, quieted, fitted].flatMap(({ changes = [] }) => changes),
    retune: view.methods.flatMap(({ stepSizeBy }, index) => (stepSizeBy === "user" ? [] : [index])),
  };
}

function isNoisy(noise: Kinded | undefined): boolean {
  return Number(noise?.variance) > 0 || Number(noise?.kineticVariance) > 0 || noise?.size !== undefined;
}

function isRandom({ noise, methods, start, startMomentum }: Experiment): boolean {
  return (
    methods.some((method) => isNoisy(method.noise ?? noise)) ||
    [start, startMomentum].some(({ kind }) => kind === "random")
  );
}

/** Brings replicates in with the first randomness and takes them out with the last, unless the user chose a number. */
export function withFittingReplicates(before: Experiment, experiment: Experiment): Move {
  const [from, to] = isRandom(experiment) ? [1, REPLICATES_UNDER_NOISE] : [REPLICATES_UNDER_NOISE, 1];
  if (
    isRandom(before) === isRandom(experiment) ||
    experiment.replicates !== from ||
    viewOf(experiment).replicatesChosen
  ) {
    return { experiment };
  }
  const change =
    to === 1
      ? "Nothing is random now, so each method runs once."
      : `Each method now runs ${to} times: the line is the median, the band 10% to 90%.`;
  return { experiment: { ...experiment, replicates: to }, changes: [change] };
}

/** The experiment's noise with some fields changed. With no noise so far, it is the paper's kind. */
export function withNoise(catalog: Catalog, before: Experiment, change: Partial<Kinded>): Move {
  const present: Kinded = before.noise.kind === "none" ? { kind: "multiplicative", variance: 0 } : before.noise;
  const kind = named(catalog.noise, change.kind ?? present.kind);
  const kept = kind.parameters.filter(({ name }) => name in present).map(({ name }) => [name, present[name]]);
  return withFittingReplicates(before, {
    ...before,
    noise: { ...freshKind(kind), ...Object.fromEntries(kept), ...change },
  });
}

/** The sweep, with its paths following their methods when one is put in (+1) or taken out (-1) at `index`. */
function shiftedSweep({ sweep }: Experiment, index: number, shift: 1 | -1): Experiment["sweep"] {
  const methodOf = (path: string): number => Number(/^methods\.(\d+)\./.exec(path)?.[1]);
  const axes = sweep
    ?.filter(({ path }) => shift > 0 || methodOf(path) !== index)
    .map((axis) =>
      methodOf(axis.path) >= index
        ? { ...axis, path: axis.path.replace(/\d+/, String(methodOf(axis.path) + shift)) }
        : axis,
    );
  if (axes?.length === 0) return undefined;
  return JSON.stringify(axes) === JSON.stringify(sweep) ? sweep : axes;
}

function withMethodAt(experiment: Experiment, index: number, method: Method, view: Partial<MethodView>): Experiment {
  const views = viewOf(experiment).methods;
  let colour = 0;
  while (views.some((other) => other.colour === colour)) colour++;
  const methods = experiment.methods.toSpliced(index, 0, method);
  return withView(
    { ...experiment, methods, sweep: shiftedSweep(experiment, index, 1) },
    { methods: views.toSpliced(index, 0, { ...view, colour }) },
  );
}

export function withNewMethod(catalog: Catalog, before: Experiment, kindName: string): Move {
  const kind = named(catalog.method, kindName);
  const standsIn =
    kind.parameters.some(({ name }) => name === "kinetic") &&
    !named(catalog.objective, before.objective.kind).matchedTex;
  const index = before.methods.length;
  return { experiment: withMethodAt(before, index, freshKind(kind) as Method, { standsIn }), retune: [index] };
}

export function withDuplicate(experiment: Experiment, index: number): Move {
  const view = { ...viewOf(experiment).methods[index], hidden: false };
  return { experiment: withMethodAt(experiment, index + 1, experiment.methods[index] as Method, view) };
}

export function withoutMethod(experiment: Experiment, index: number): Move {
  const methods = experiment.methods.toSpliced(index, 1);
  return {
    experiment: withView(
      { ...experiment, methods, sweep: shiftedSweep(experiment, index, -1) },
      { methods: viewOf(experiment).methods.toSpliced(index, 1) },
    ),
  };
}

/** This energy in every method that takes one, or in a new method if none does. */
export function withKineticEnergy(catalog: Catalog, before: Experiment, kinetic: Kinded): Move {
  let { experiment } = before.methods.some((method) => method.kinetic)
    ? { experiment: before }
    : withNewMethod(catalog, before, "first-explicit");
  const takers = experiment.methods.flatMap((method, index) =>
    method.kinetic || index >= before.methods.length ? [index] : [],
  );
  for (const index of takers)
    ({ experiment } = withMethod(experiment, index, { ...(experiment.methods[index] as Method), kinetic }));
  return { experiment, retune: takers };
}

export function withMethod(before: Experiment, index: number, method: Method): Move {
  const old = before.methods[index] as Method;
  const views = viewOf(before).methods;
  const view = views[index] as MethodView;
  if (method.stepSize !== old.stepSize) view.stepSizeBy = "user";
  if (method.kinetic !== old.kinetic) view.standsIn = false;
  return withFittingReplicates(
    before,
    withView({ ...before, methods: before.methods.with(index, method) }, { methods: views }),
  );
}
