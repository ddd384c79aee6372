// A sweep's results as a figure: curves for one axis, a map for two.

import type { Catalog } from "../document/catalog.ts";
import type { Experiment, SweepAxis } from "../document/document.ts";
import { titleOfPath } from "../document/numbers-of.ts";
import { withPowers } from "../document/powers.ts";
import { type Reference, sweptTarget } from "../document/wording.ts";
import type { MethodCells, SweepResult } from "../runs/sweep.ts";
import { gapAxis, shownMethods } from "./convergence.ts";
import { type Axis, type CurveFigure, wholeOf } from "./curves.ts";

export const SWEEP_FIGURES = {
  gap: "Final gap",
  stepsToTarget: "Steps to target",
  rate: "Rate",
  diverged: "Share diverged",
  curves: "Convergence at each value",
  winner: "Which method wins",
} as const;

export type SweepFigureName = keyof typeof SWEEP_FIGURES;
export type Quantity = Exclude<SweepFigureName, "winner" | "curves">;

export interface SweepData extends SweepResult {
  catalog: Catalog;
  experiment: Experiment;
  reference: Reference;
}

/** A cell's own f can have a minimum where the experiment's has none, as with a ridge on separable labels. */
export function hasGaps({ reference, methods }: SweepData): boolean {
  return !Number.isNaN(reference.minimum) || methods.some(({ rate }) => rate.some(Number.isFinite));
}

/** The figure that the view asks for, if this sweep can show it. A rate and a target need a gap. */
export function figureNameOf({ sweep = [], methods }: Experiment, wanted = "gap", hasGap = true): SweepFigureName {
  const canShow: Record<SweepFigureName, boolean> = {
    gap: true,
    stepsToTarget: hasGap,
    rate: hasGap,
    diverged: true,
    curves: sweep.length === 1,
    winner: sweep.length === 2 && methods.length > 1,
  };
  return canShow[wanted as SweepFigureName] === true ? (wanted as SweepFigureName) : "gap";
}

export function quantityAxis({ experiment, reference, methods }: SweepData, quantity: Quantity): Axis {
  const median = experiment.replicates > 1 ? "median " : "";
  switch (quantity) {
    case "gap":
      return gapAxis(
        reference,
        methods.map(({ gap, low, high }, colour) => ({ name: "", colour, x: [], y: gap, band: { low, high } })),
        median || "final ",
      );
    case "stepsToTarget":
      return { title: `${median}steps to ${withPowers(sweptTarget(experiment, reference))}`, logarithmic: true };
    case "rate":
      return { title: `${median}digits gained in a step`, logarithmic: false };
    case "diverged":
      return { title: "share diverged", logarithmic: false, range: [-0.04, 1.04] };
  }
}

export function sweptAxis({ catalog, experiment, grid }: SweepData, index: 0 | 1): Axis & { values: Float64Array } {
  const { path, scale } = (experiment.sweep as SweepAxis[])[index] as SweepAxis;
  const values = index === 0 ? grid.first : grid.second;
  const spansDecades = Math.min(...values) > 0 && Math.max(...values) >= 30 * Math.min(...values);
  return { title: titleOfPath(catalog, experiment, path), logarithmic: scale ? scale === "log" : spansDecades, values };
}

export function sweepCurves(data: SweepData, quantity: Quantity): CurveFigure {
  const { values, ...x } = sweptAxis(data, 0);
  const rising = [...values.keys()].sort((a, b) => (values[a] as number) - (values[b] as number));
  const curves = shownMethods(data.catalog, data.experiment).map(({ index, name, colour }) => {
    const cells = data.methods[index] as MethodCells;
    const done = rising.filter((cell) => !Number.isNaN(cells.gap[cell]));
    const pick = (column: Float64Array): number[] => done.map((cell) => column[cell] as number);
    const hasBand = quantity === "gap" && data.grid.replicates.some((count) => count > 1);
    const diverged = pick(cells.gap).filter((gap) => gap === Number.POSITIVE_INFINITY).length;
    return {
      name,
      colour,
      x: pick(values),
      y: pick(cells[quantity]),
      band: hasBand ? { low: pick(cells.low), high: pick(cells.high) } : undefined,
      note: diverged > 0 && quantity !== "diverged" ? `diverged at ${diverged} of ${values.length} values` : undefined,
    };
  });
  const y = quantityAxis(data, quantity);
  if (quantity !== "gap") return { x, y, curves };
  // Runs on their way to overflow do not set the scale.
  const sound = shownMethods(data.catalog, data.experiment).map(({ index, name, colour }) => {
    const { gap, rise } = data.methods[index] as MethodCells;
    return { name, colour, x: [], y: gap.filter((_, cell) => !((rise[cell] as number) > 0)) };
  });
  const range = wholeOf({ x, y, curves: [...sound, ...curves.map((curve) => ({ ...curve, divergence: "grew" }))] }).y;
  return { x, y: { ...y, range }, curves };
}
