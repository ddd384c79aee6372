import type { Catalog } from "../engine/catalog.ts";
import type { MethodResult } from "../engine/core.ts";
import type { Experiment } from "../engine/document.ts";
import { formatCount, methodNames } from "../engine/wording.ts";
import { viewOf } from "../state/view.ts";
import type { Curve, CurveFigure } from "./curves.ts";

export interface ShownMethod {
  index: number;
  name: string;
  colour: number;
  result: MethodResult;
}

/** The methods that are not hidden. */
export function shownMethods(catalog: Catalog, experiment: Experiment, results: MethodResult[]): ShownMethod[] {
  const names = methodNames(catalog, experiment);
  return viewOf(experiment).methods.flatMap(({ hidden, colour }, index) => {
    const result = results[index];
    return hidden || !result ? [] : [{ index, name: names[index] as string, colour, result }];
  });
}

function divergenceOf({ finalGap, diverged, failed, endStep }: MethodResult, replicates: number): string | undefined {
  if (finalGap.median !== Number.POSITIVE_INFINITY) return undefined;
  const word = failed > diverged ? "failed" : "diverged";
  if (replicates === 1) return `${word} at step ${formatCount(endStep)}`;
  return `${formatCount(diverged + failed)} of ${formatCount(replicates)} ${word}`;
}

/** `closer` holds a finer recording of the steps in view, where there is one. */
export function convergenceFigure(
  catalog: Catalog,
  experiment: Experiment,
  results: MethodResult[],
  closer?: MethodResult[],
): CurveFigure {
  const curves = shownMethods(catalog, experiment, results).map(({ index, name, colour, result }): Curve => {
    const { steps, gap, low, high } = closer?.[index] ?? result;
    const band = low.length > 0 ? { low, high } : undefined;
    return { name, colour, x: steps, y: gap, band, divergence: divergenceOf(result, experiment.replicates) };
  });
  const ended =
    results.length > 0 &&
    results.every(({ converged, diverged, failed }) => converged + diverged + failed === experiment.replicates);
  const lastStep = ended ? Math.max(...results.map(({ steps }) => steps.at(-1) ?? 0)) : experiment.steps;
  return {
    x: { title: "step", logarithmic: false, range: [0, Math.max(1, lastStep)] },
    y: { title: "gap  f(x) − f*", logarithmic: true },
    curves,
  };
}
