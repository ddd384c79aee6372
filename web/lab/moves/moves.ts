// What the page's controls do to a document. Each move gives a document that the core accepts, and says
// what else it had to change for that.
import { type Catalog, type Dimensions, freshKind, named } from "../document/catalog.ts";
import type { Experiment, Kinded, Method } from "../document/document.ts";
import { hasRows } from "../document/problems.ts";
import { type MethodView, type View, viewOf, withView } from "../document/view.ts";
import { formatCount } from "../document/wording.ts";
import { isOpening, OPENING_START } from "../examples/opening.ts";
import { isRandom, REPLICATES_UNDER_NOISE } from "./randomness.ts";
import { withChoosers, withSearchFor } from "./step-sizes.ts";

export interface Move {
  experiment: Experiment;
  changes?: string[];
  /** The step sizes are part of what is asked for, so none is chosen anew. */
  keepsStepSizes?: boolean;
}

/** Each field that can hold a point, where the view keeps the point as it was given, and its name. */
export const POINTS = [
  ["start", "givenStart", "start"],
  ["startMomentum", "givenMomentum", "start momentum"],
] as const;

export function nearestDimension({ least, most, multipleOf }: Dimensions, wanted: number): number {
  return Math.min(most, Math.max(least, Math.ceil(wanted / multipleOf) * multipleOf));
}

/** The point that was given, if `x` is still that point cut or repeated; otherwise `x`. */
export function givenPoint(x: number[], given: number[] | undefined): number[] {
  return given && x.every((value, i) => value === given[i % given.length]) ? given : x;
}

function withFittingPoints(before: Experiment): Move {
  const { dimension } = before;
  const changes = [];
  let experiment = before;
  for (const [field, note, name] of POINTS) {
    const x = before[field].x as number[] | undefined;
    if (!x || x.length === dimension) continue;
    const given = givenPoint(x, viewOf(before)[note]);
    const fitted = Array.from({ length: dimension }, (_, i) => given[i % given.length] as number);
    const isWhole = given.length === dimension;
    experiment = withView(
      { ...experiment, [field]: { kind: "point", x: fitted } },
      { [note]: isWhole ? undefined : given },
    );
    const how = given.length < dimension ? "repeated" : "cut";
    if (!isWhole) changes.push(`The ${name} was ${how} to fit d = ${formatCount(dimension)}.`);
  }
  return { experiment, changes };
}

function dimensionsText({ least, most, multipleOf }: Dimensions, wanted: number): string {
  if (least === most) return `exists only at d = ${formatCount(least)}`;
  if (wanted > most) return `allows a dimension of at most ${formatCount(most)}`;
  if (wanted % multipleOf === 0 || multipleOf === 1) return `needs a dimension of at least ${formatCount(least)}`;
  return multipleOf === 2 ? "needs an even dimension" : `needs a dimension that is a multiple of ${multipleOf}`;
}

/** Why the experiment has this dimension and not the wanted one. */
function whyNotDimension(
  catalog: Catalog,
  { objective, methods }: Experiment,
  wanted: number,
  dimension: number,
): string {
  const { title, dimensions, needsData } = named(catalog.objective, objective.kind);
  if (needsData) return "The table's columns fix the dimension";
  if (nearestDimension(dimensions, wanted) === dimension) return `${title} ${dimensionsText(dimensions, wanted)}`;
  const limited = methods
    .map(({ kind }) => named(catalog.method, kind))
    .find(({ mostDimensions }) => mostDimensions < wanted);
  if (limited) return `${limited.title} allows a dimension of at most ${formatCount(limited.mostDimensions)}`;
  return "The formula fixes the number of coordinates";
}

/** `allowed` is for the limits of a formula or a table. */
export function withDimension(catalog: Catalog, before: Experiment, wanted: number, allowed = wanted): Move {
  const { dimensions } = named(catalog.objective, before.objective.kind);
  const most = Math.min(
    dimensions.most,
    ...before.methods.map(({ kind }) => named(catalog.method, kind).mostDimensions),
  );
  const dimension = nearestDimension({ ...dimensions, most }, allowed);
  const isForced = dimension !== wanted;
  // In one dimension the landscape is a graph, and a frame means something else.
  const frame = (dimension === 1) === (before.dimension === 1) ? viewOf(before).frame : undefined;
  const experiment = withView({ ...before, dimension }, { wantedDimension: isForced ? wanted : undefined, frame });
  const changes = isForced
    ? [
        `${whyNotDimension(catalog, before, wanted, dimension)}, so d is ${formatCount(dimension)}, not ${formatCount(wanted)}.`,
      ]
    : [];
  if ((before.objective.minimizer as Kinded | undefined)?.x && dimension !== before.dimension) {
    experiment.objective = { ...before.objective, minimum: undefined, minimizer: undefined };
    changes.push("The stated minimum was for another dimension, so it was cleared.");
  }
  const fitted = withFittingPoints(experiment);
  return { experiment: fitted.experiment, changes: [...changes, ...(fitted.changes ?? [])] };
}

/**
 * The energy that takes the place of a matched one. A regression's minimum is in the table's units, which may put it
 * far beyond the reach of a speed limit, so its energy grows as its loss asks: by the conjugate power, or else by 2.
 */
export function standInFor({ kind, loss, power }: Kinded): Kinded {
  if (kind === "network") return { kind: "nuclear", smoothing: 1e-8 };
  if (kind !== "regression") return { kind: "relativistic" };
  const growth = loss === "power" ? (power as number) : 2;
  return growth > 2 ? { kind: "power-tails", near: 2, far: growth / (growth - 1), norm: 2 } : { kind: "quadratic" };
}

export function withFittingEnergies(catalog: Catalog, experiment: Experiment): Move {
  const { title, matchedTex } = named(catalog.objective, experiment.objective.kind);
  const kinetic = matchedTex ? { kind: "matched" } : standInFor(experiment.objective);
  const views = viewOf(experiment).methods;
  let changes: string[] = [];
  const methods = experiment.methods.map((method, index) => {
    const view = views[index] as MethodView;
    if (!view.standsIn && (matchedTex || method.kinetic?.kind !== "matched")) return method;
    view.standsIn = !matchedTex;
    if (method.kinetic?.kind !== kinetic.kind) {
      changes = [
        matchedTex
          ? "The kinetic energy is matched to the function again."
          : `${title} has no matched kinetic energy, so the ${kinetic.kind} one is used.`,
      ];
    }
    return { ...method, kinetic };
  });
  return { experiment: withView({ ...experiment, methods }, { methods: views }), changes };
}

function withFittingNoise(catalog: Catalog, before: Experiment): Move {
  const needsData = (noise?: Kinded): boolean => noise !== undefined && named(catalog.noise, noise.kind).needsData;
  const isUsed = [before.noise, ...before.methods.map(({ noise }) => noise)].some(needsData);
  if (!isUsed || hasRows(catalog, before.objective)) return { experiment: before };
  const methods = before.methods.map((method) => (needsData(method.noise) ? { ...method, noise: undefined } : method));
  const { experiment } = withFittingReplicates(before, {
    ...before,
    methods,
    noise: needsData(before.noise) ? { kind: "none" } : before.noise,
  });
  const lacking = before.objective.kind === "problem" ? "a call of sample" : "a table of data";
  return { experiment, changes: [`Minibatch noise needs ${lacking}, so it was turned off.`] };
}

/** `wanted` is the dimension to take if the function has it. */
export function withObjective(
  catalog: Catalog,
  before: Experiment,
  objective: Kinded,
  wanted = before.dimension,
): Move {
  // An example's caption is about its own function.
  const { example, exampleNotes } = viewOf(before);
  const caption = {
    title: example ? undefined : before.title,
    notes: example || exampleNotes ? undefined : before.notes,
  };
  const switched = withView(
    { ...before, ...caption, objective },
    { example: undefined, exampleNotes: undefined, zoom: undefined, frame: undefined },
  );
  const resized = withDimension(catalog, switched, wanted);
  const quieted = withFittingNoise(catalog, resized.experiment);
  const fitted = withFittingEnergies(catalog, quieted.experiment);
  return {
    experiment: withSearchFor(fitted.experiment),
    changes: [resized, quieted, fitted].flatMap(({ changes = [] }) => changes),
  };
}

/** A function from the list, with the dimension and the points that earlier functions had to take away. */
export function withFunction(catalog: Catalog, before: Experiment, name: string): Move {
  const view = viewOf(before);
  const restored = { ...before };
  // The opening race's start was chosen for its own function.
  const x = before.start.x as number[] | undefined;
  const isOpeningStart = x && givenPoint(x, OPENING_START) === OPENING_START;
  if (isOpening(view.example, before.title) && isOpeningStart) restored.start = { kind: "default" };
  for (const [field, note] of before.objective.data ? POINTS : []) {
    if (view[note]) restored[field] = { kind: "point", x: view[note] };
    // A point, or an example's own start, was meant for the table's coefficients.
    else if (before[field].x || view.example) restored[field] = { kind: "default" };
  }
  const move = withObjective(catalog, restored, freshKind(named(catalog.objective, name)), view.wantedDimension);
  const { dimension } = move.experiment;
  const isBack = dimension === view.wantedDimension;
  return {
    ...move,
    changes: [...(isBack ? [`The dimension is ${formatCount(dimension)} again.`] : []), ...(move.changes ?? [])],
  };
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
      : `Each method now runs ${to} times: the line is the median, and the band spans the 10% to 90% quantiles.`;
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

/** The methods that the views look at stay the same ones, likewise. */
function shiftedChoices(experiment: Experiment, index: number, shift: 1 | -1): Partial<View> {
  const { focus, pair } = viewOf(experiment);
  const isGone = (method: number): boolean => shift < 0 && method === index;
  const shifted = (method: number): number => (method >= index ? method + shift : method);
  return {
    focus: focus === undefined || isGone(focus) ? undefined : shifted(focus),
    pair: pair?.some(isGone) ? undefined : pair?.map(shifted),
  };
}

function withMethodAt(experiment: Experiment, index: number, method: Method, view: Partial<MethodView>): Experiment {
  const views = viewOf(experiment).methods;
  let colour = 0;
  while (views.some((other) => other.colour === colour)) colour++;
  const methods = experiment.methods.toSpliced(index, 0, method);
  return withView(
    { ...experiment, methods, sweep: shiftedSweep(experiment, index, 1) },
    { ...shiftedChoices(experiment, index, 1), methods: views.toSpliced(index, 0, { ...view, colour }) },
  );
}

export function withNewMethod(catalog: Catalog, before: Experiment, kindName: string): Move {
  const kind = named(catalog.method, kindName);
  const standsIn =
    kind.hamiltonian &&
    kind.parameters.some(({ name }) => name === "kinetic") &&
    !named(catalog.objective, before.objective.kind).matchedTex;
  const index = before.methods.length;
  const method = { ...freshKind(kind), ...(standsIn && { kinetic: standInFor(before.objective) }) } as Method;
  return { experiment: withMethodAt(before, index, method, { standsIn, stepSizeBy: "search" }) };
}

export function withDuplicate(experiment: Experiment, index: number): Move {
  const view = { ...viewOf(experiment).methods[index], hidden: false };
  return { experiment: withMethodAt(experiment, index + 1, experiment.methods[index] as Method, view) };
}

export function withoutMethod(experiment: Experiment, index: number): Move {
  const methods = experiment.methods.toSpliced(index, 1);
  return withFittingReplicates(
    experiment,
    withView(
      { ...experiment, methods, sweep: shiftedSweep(experiment, index, -1) },
      { ...shiftedChoices(experiment, index, -1), methods: viewOf(experiment).methods.toSpliced(index, 1) },
    ),
  );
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
  return { experiment: withSearchFor(experiment, takers) };
}

export function withMethod(before: Experiment, index: number, method: Method): Move {
  const old = before.methods[index] as Method;
  const views = viewOf(before).methods;
  const view = views[index] as MethodView;
  if (method.kinetic !== old.kinetic) view.standsIn = false;
  return withFittingReplicates(
    before,
    withSetStepSizes(before, withView({ ...before, methods: before.methods.with(index, method) }, { methods: views })),
  );
}

/** `next` has the same methods as `before`; a step size that differs there is one that the user has set. */
export function withSetStepSizes(before: Experiment, next: Experiment): Experiment {
  return withChoosers(next, (by, index) =>
    next.methods[index]?.stepSize === before.methods[index]?.stepSize ? by : "user",
  );
}
