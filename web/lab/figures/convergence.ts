import type { Catalog } from "../document/catalog.ts";
import type { Experiment, Kinded } from "../document/document.ts";
import { showNumber } from "../document/powers.ts";
import { isScore, SCORES, scoreOf } from "../document/scores.ts";
import { type View, viewOf } from "../document/view.ts";
import { formatCount, methodNames, type Reference, statusShares } from "../document/wording.ts";
import { passesPerGradient } from "../runs/regression.ts";
import type { Core, MethodResult } from "../workers/core.ts";
import { type Axis, type Curve, type CurveFigure, extentOf, scaleSetters } from "./curves.ts";
import { referenceCurves } from "./references.ts";

const COSTS = { gradients: "gradient evaluations", passes: "passes over the data" };

export interface ShownMethod {
  index: number;
  name: string;
  colour: number;
}

/** The methods that are not hidden. */
export function shownMethods(catalog: Catalog, experiment: Experiment, format = showNumber): ShownMethod[] {
  const names = methodNames(catalog, experiment, format);
  return viewOf(experiment).methods.flatMap(({ hidden, colour }, index) =>
    hidden ? [] : [{ index, name: names[index] as string, colour }],
  );
}

/** A run that ends this many times above its start is on its way to overflow. */
const RUNAWAY_FACTOR = 1e6;
/** Past this ratio to the start, a linear axis would show a flat line and a cliff. */
const WIDEST_LINEAR_RATIO = 1e9;

/** What a chart says of runs that diverged: of the median run, or of only some. */
export function remarksOf(result: MethodResult, replicates: number): Pick<Curve, "divergence" | "note"> {
  const { finalGap, diverged, failed, endStep, values } = result;
  const word = failed > diverged ? "failed" : "diverged";
  const lost = statusShares(result, replicates).filter(({ status }) => status === "diverged" || status === "failed");
  const note = lost.map(({ text }) => text).join(", ") || undefined;
  if (note && Math.abs(finalGap.median) === Number.POSITIVE_INFINITY)
    return { divergence: replicates === 1 ? `${word} at step ${formatCount(endStep)}` : note };
  const [first = 0, last = 0] = [values[0], values.at(-1)];
  if (last > RUNAWAY_FACTOR * Math.max(Math.abs(first), 1))
    return { divergence: `grew to ${showNumber(last, 1)}${note ? `, ${note}` : ""}` };
  return { note };
}

/** An axis for these curves' values: logarithmic if none is negative, else linear if that can show them. */
export function valueAxis(title: string, floor: number, curves: Curve[]): Axis {
  const linear = { title, logarithmic: false };
  const lists = curves.flatMap(({ y, band }) => (band ? [y, band.low] : [y]));
  const [lowest, highest] = extentOf(linear, lists);
  if (Number.isNaN(lowest) || (lowest >= -floor && Math.max(highest, floor) > 0))
    return { title, logarithmic: true, floor };
  const lines = scaleSetters(curves).map(({ y }) => y);
  const ends = lines.flatMap((y) => [y[0], y[y.length - 1]] as number[]).filter(Number.isFinite);
  const modest = Math.max(1, Math.min(...ends.map(Math.abs)));
  const largest = Math.max(...extentOf(linear, lines).map(Math.abs));
  return largest > Math.min(WIDEST_LINEAR_RATIO * modest, 1e300) ? { ...linear, signed: true } : linear;
}

/** The axis for a gap, or with no stated minimum for f itself. */
export function gapAxis({ minimum, floor }: Reference, curves: Curve[], prefix = ""): Axis {
  const title = Number.isNaN(minimum) ? "f(x), as no minimum is stated" : "gap  f(x) − f*";
  return valueAxis(prefix + title, floor, curves);
}

/** The core counts every diverged run as +∞. Where f fell without bound, its curve ends at −∞ instead. */
function withFall(result: MethodResult): MethodResult {
  if (result.signedGap.median !== Number.NEGATIVE_INFINITY) return result;
  const [values, low, high, singles] = [result.values, result.low, result.high, result.singles].map((list) =>
    list.map((value) => (value === Number.POSITIVE_INFINITY ? Number.NEGATIVE_INFINITY : value)),
  );
  return { ...result, values, low, high, singles } as MethodResult;
}

/** `sign` is −1 where higher is better. */
function runningBest(values: Float64Array, sign: number): Float64Array {
  let lowest = Number.POSITIVE_INFINITY;
  return values.map((value) => {
    if (sign * value < lowest) lowest = sign * value;
    return sign * lowest;
  });
}

/** The curve as the view shows it. The lowest median so far has no band: that of the runs' own bests is not recorded. */
export function asViewed(result: MethodResult, { measure, best }: View): MethodResult {
  const curve = measure ? result : withFall(result);
  const none = new Float64Array();
  return best
    ? { ...curve, values: runningBest(curve.values, scoreOf(measure)?.isAccuracy ? -1 : 1), low: none, high: none }
    : curve;
}

function singlesOf({ singles, steps }: MethodResult): Float64Array[] {
  return Array.from({ length: singles.length / steps.length }, (_, at) =>
    singles.subarray(at * steps.length, (at + 1) * steps.length),
  );
}

/** Undefined for the gap, or f itself. A network's f is called what it is. */
function measureAxis({ kind, ridge }: Kinded, measure: View["measure"]): Axis | undefined {
  if (isScore(measure)) return { title: SCORES[measure].title, logarithmic: !SCORES[measure].isAccuracy };
  const titles = { gradientNorm: "gradient  ‖∇f(x)‖", distance: "distance  ‖x − x*‖" };
  if (measure && measure !== "number") return { title: titles[measure], logarithmic: true };
  return kind === "network"
    ? { title: ridge ? "training loss + ridge" : "training loss", logarithmic: true }
    : undefined;
}

/** `recorded` holds the curves, where they are of another measure than the gap or of fewer steps. */
export function convergenceFigure(
  core: Core,
  experiment: Experiment,
  reference: Reference,
  results: MethodResult[],
  recorded = results,
): CurveFigure {
  const view = viewOf(experiment);
  const costOf = ({ steps, gradients }: MethodResult, method: number): Float64Array => {
    if (!view.cost) return steps;
    const each = view.cost === "passes" ? passesPerGradient(core, experiment, method) : 1;
    return gradients.map((count) => count * each);
  };
  const curves = shownMethods(core.catalog, experiment).flatMap(({ index, name, colour }): Curve[] => {
    const [result, own] = [results[index], recorded[index]];
    if (!result || !own) return [];
    const curve = asViewed(own, view);
    const { steps, values, low, high } = curve;
    if (view.measure === "number" && own.values.every(Number.isNaN)) return [];
    const isEnsemble = low.length > 0;
    const { divergence, note } = remarksOf(result, experiment.replicates);
    return [
      {
        name,
        colour,
        steps,
        x: costOf(curve, index),
        y: values,
        band: isEnsemble ? { low, high } : undefined,
        singles: isEnsemble && view.singles ? singlesOf(curve) : undefined,
        // The best so far stays in sight, even if the run blew up later.
        ...(view.best ? { note: divergence ?? note } : { divergence, note }),
      },
    ];
  });
  const ended =
    results.length > 0 &&
    results.every(({ converged, diverged, failed }) => converged + diverged + failed === experiment.replicates);
  const reached = Math.max(1, ...results.map((result, method) => costOf(result, method).at(-1) ?? 0));
  const last = ended || view.cost ? reached : Math.max(1, experiment.steps);
  const y =
    view.measure === "number"
      ? valueAxis(view.number as string, 0, curves)
      : (measureAxis(experiment.objective, view.measure) ?? gapAxis(reference, curves));
  const lowest = `${scoreOf(view.measure)?.isAccuracy ? "highest" : "lowest"} ${experiment.replicates > 1 ? "median " : ""}${y.title.replace(/ {2}.*|, .*/, "")} so far`;
  return {
    x: {
      title: view.cost ? COSTS[view.cost] : "step",
      logarithmic: view.logSteps === true,
      range: [0, view.logSteps ? Math.log10(Math.max(last, 10)) : last],
    },
    y: view.best ? { ...y, title: lowest } : y,
    curves,
  };
}

/** The figure with the curves of a pinned one behind it: those that differ, and only if the axes mean the same. */
export function withPinned(figure: CurveFigure, pinned: CurveFigure): CurveFigure {
  if (figure.x.title !== pinned.x.title || figure.y.title !== pinned.y.title) return figure;
  const isSame = (a: ArrayLike<number>, b: ArrayLike<number>): boolean =>
    a.length === b.length && Array.from(a).every((value, at) => Object.is(value, b[at]));
  const earlier = pinned.curves
    .filter((curve) => !figure.curves.some(({ x, y }) => isSame(y, curve.y) && isSame(x, curve.x)))
    .map(({ name, band: _band, singles: _singles, note: _note, ...curve }) => ({
      ...curve,
      y: pinned.y.floor ? Array.from(curve.y, (value) => Math.max(value, pinned.y.floor ?? 0)) : curve.y,
      name: `${name}, pinned`,
      isPinned: true,
    }));
  return {
    x: { ...figure.x, range: [0, Math.max(figure.x.range?.[1] ?? 0, pinned.x.range?.[1] ?? 0)] },
    y: pinned.y.logarithmic ? figure.y : pinned.y,
    curves: [...figure.curves, ...earlier],
  };
}

/** The figure with the view's reference curves. */
export function withReferences(core: Core, figure: CurveFigure, { references = [], zoom }: Partial<View>): CurveFigure {
  return { ...figure, curves: [...figure.curves, ...referenceCurves(core, references, figure.x, figure.y, zoom?.x)] };
}
