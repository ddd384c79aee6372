import type { Catalog } from "../engine/catalog.ts";
import type { Core, MethodResult } from "../engine/core.ts";
import type { Experiment } from "../engine/document.ts";
import { passesPerGradient } from "../engine/regression.ts";
import { formatCount, methodNames, type Reference } from "../engine/wording.ts";
import { viewOf } from "../state/view.ts";
import type { Axis, Curve, CurveFigure } from "./curves.ts";

const COSTS = { gradients: "gradient evaluations", passes: "passes over the data" };

export interface ShownMethod {
  index: number;
  name: string;
  colour: number;
}

/** The methods that are not hidden. */
export function shownMethods(catalog: Catalog, experiment: Experiment): ShownMethod[] {
  const names = methodNames(catalog, experiment);
  return viewOf(experiment).methods.flatMap(({ hidden, colour }, index) =>
    hidden ? [] : [{ index, name: names[index] as string, colour }],
  );
}

export function divergenceOf(
  { finalGap, diverged, failed, endStep }: MethodResult,
  replicates: number,
): string | undefined {
  if (finalGap.median !== Number.POSITIVE_INFINITY) return undefined;
  const word = failed > diverged ? "failed" : "diverged";
  if (replicates === 1) return `${word} at step ${formatCount(endStep)}`;
  return `${formatCount(diverged + failed)} of ${formatCount(replicates)} ${word}`;
}

/** The axis for a gap, or with no stated minimum for f itself. It is logarithmic where the values allow. */
export function gapAxis({ minimum, floor }: Reference, lists: ArrayLike<number>[], prefix = ""): Axis {
  let [lowest, highest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const list of lists) {
    // A plain loop, as a sweep's lists are long. NaN passes neither test.
    for (let at = 0; at < list.length; at++) {
      if ((list[at] as number) < lowest) lowest = list[at] as number;
      if ((list[at] as number) > highest) highest = list[at] as number;
    }
  }
  if (lowest > highest) [lowest, highest] = [1, 1];
  const title = prefix + (Number.isNaN(minimum) ? "f(x), as no minimum is stated" : "gap  f(x) − f*");
  return lowest >= -floor && Math.max(highest, floor) > 0
    ? { title, logarithmic: true, floor }
    : { title, logarithmic: false };
}

function singlesOf({ singles, steps }: MethodResult): Float64Array[] {
  return Array.from({ length: singles.length / steps.length }, (_, at) =>
    singles.subarray(at * steps.length, (at + 1) * steps.length),
  );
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
    const [result, curve] = [results[index], recorded[index]];
    if (!result || !curve) return [];
    const { steps, values, low, high } = curve;
    const isEnsemble = low.length > 0;
    return [
      {
        name,
        colour,
        steps,
        x: costOf(curve, index),
        y: values,
        band: isEnsemble ? { low, high } : undefined,
        singles: isEnsemble && view.singles ? singlesOf(curve) : undefined,
        divergence: divergenceOf(result, experiment.replicates),
      },
    ];
  });
  const ended =
    results.length > 0 &&
    results.every(({ converged, diverged, failed }) => converged + diverged + failed === experiment.replicates);
  const reached = Math.max(1, ...results.map((result, method) => costOf(result, method).at(-1) ?? 0));
  const last = ended || view.cost ? reached : Math.max(1, experiment.steps);
  const titles = { gradientNorm: "gradient  ‖∇f(x)‖", distance: "distance  ‖x − x*‖" };
  return {
    x: {
      title: view.cost ? COSTS[view.cost] : "step",
      logarithmic: view.logSteps === true,
      range: [0, view.logSteps ? Math.log10(Math.max(last, 10)) : last],
    },
    y: view.measure
      ? { title: titles[view.measure], logarithmic: true }
      : gapAxis(
          reference,
          curves.map(({ y, band }) => (band?.low ?? y) as Float64Array),
        ),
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
    .map(({ name, band: _band, singles: _singles, ...curve }) => ({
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
