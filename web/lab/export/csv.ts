// Tidy tables at full precision: one observation a row.
import Papa from "papaparse";
import type { Experiment } from "../document/document.ts";
import { viewOf } from "../document/view.ts";
import { shownMethods, withFall } from "../figures/convergence.ts";
import type { CurveFigure } from "../figures/curves.ts";
import type { SweepData } from "../figures/sweep.ts";
import { type Coefficient, passesPerGradient } from "../runs/regression.ts";
import { indicesOf } from "../runs/stream.ts";
import { type SummaryOptions, summarize } from "../runs/summarize.ts";
import type { MethodCells } from "../runs/sweep.ts";
import type { MethodResult } from "../workers/core.ts";
import type { Pool } from "../workers/pool.ts";

type Cell = string | number | undefined;

/** Runs of up to this many steps are written step by step. */
const MOST_ROWS_OF_A_METHOD = 100_000;
/** Exact quantiles keep every replicate's value at every written step. */
const MOST_KEPT_VALUES = 20_000_000;
const ROWS_PER_PIECE = 5000;

/** The file's text, in pieces. A spreadsheet would run text that starts like a formula, so that gets an apostrophe. */
function* csvOf(heads: string[], rows: Iterable<Cell[]>): Generator<string> {
  let piece: Cell[][] = [heads];
  const written = (): string => `${Papa.unparse(piece, { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/, newline: "\n" })}\n`;
  for (const row of rows) {
    if (piece.length >= ROWS_PER_PIECE) {
      yield written();
      piece = [];
    }
    piece.push(row.map((cell) => (Number.isNaN(cell) ? undefined : cell)));
  }
  yield written();
}

/** The convergence chart's methods and axes. It runs the experiment again, recording as finely as the limits above allow. */
export async function curvesCsv(
  pool: Pool,
  experiment: Experiment,
  options: Pick<SummaryOptions, "signal" | "onProgress"> = {},
): Promise<Iterable<string>> {
  const { replicates, methods } = experiment;
  const { measure, cost } = viewOf(experiment);
  const fitting = Math.floor(MOST_KEPT_VALUES / methods.length / (replicates > 1024 ? 8192 : replicates));
  const points = Math.min(MOST_ROWS_OF_A_METHOD, fitting);
  const results = await summarize(pool, experiment, { ...options, measure: measure ?? "gap", points });
  const hasMinimum = !Number.isNaN(pool.core.open(JSON.stringify(experiment)).minimum());
  const value = measure === "gradientNorm" ? "gradient_norm" : (measure ?? (hasMinimum ? "gap" : "f"));
  function* rows(): Generator<Cell[]> {
    for (const { index, name } of shownMethods(pool.core.catalog, experiment)) {
      const result = results[index] as MethodResult;
      const { steps, gradients, values, low, high } = measure ? result : withFall(result);
      const perGradient = cost === "passes" ? [passesPerGradient(pool.core, experiment, index)] : [];
      for (const [at, step] of steps.entries()) {
        const passes = perGradient.map((share) => share * (gradients[at] as number));
        yield [name, step, gradients[at], values[at], ...(replicates > 1 ? [low[at], high[at]] : []), ...passes];
      }
    }
  }
  const figures = replicates > 1 ? [`median_${value}`, `${value}_10`, `${value}_90`] : [value];
  return csvOf(["method", "step", "gradient_evaluations", ...figures, ...(cost === "passes" ? [cost] : [])], rows());
}

export function sweepCsv({ catalog, experiment, reference, grid, methods }: SweepData): Iterable<string> {
  const shown = shownMethods(catalog, experiment);
  function* rows(): Generator<Cell[]> {
    for (const [cell, replicates] of grid.replicates.entries()) {
      const place = indicesOf(grid, cell)?.map((index, axis) => (axis === 0 ? grid.first : grid.second)[index]) ?? [];
      for (const { index, name } of shown) {
        const { gap, low, high, stepsToTarget, rate, diverged } = methods[index] as MethodCells;
        const steps = Number.isFinite(stepsToTarget[cell]) ? stepsToTarget[cell] : undefined;
        if (!Number.isNaN(gap[cell]))
          yield [...place, name, replicates, gap[cell], low[cell], high[cell], steps, rate[cell], diverged[cell]];
      }
    }
  }
  const value = Number.isNaN(reference.minimum) ? "f" : "gap";
  const figures = [
    `median_${value}`,
    `${value}_10`,
    `${value}_90`,
    "steps_to_target",
    "digits_per_step",
    "share_diverged",
  ];
  return csvOf([...(experiment.sweep ?? []).map(({ path }) => path), "method", "runs", ...figures], rows());
}

/** The points of any other chart of curves, as drawn. */
export function figureCsv({ x, y, curves }: CurveFigure): Iterable<string> {
  const ends = curves.some(({ band }) => band) ? (["low", "high"] as const) : [];
  return csvOf(
    ["curve", x.title, y.title, ...ends.map((end) => `band_${end}`)],
    curves.flatMap((curve) =>
      Array.from(curve.x, (value, at) => [curve.name, value, curve.y[at], ...ends.map((end) => curve.band?.[end][at])]),
    ),
  );
}

export function coefficientsCsv(coefficients: Coefficient[], method: string, step: number): Iterable<string> {
  return csvOf(
    ["method", "step", "column", "coefficient", "at_minimum"],
    coefficients.map(({ name, value, best }) => [method, step, name, value, best]),
  );
}
