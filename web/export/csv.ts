// Tidy tables at full precision: one observation a row.
import Papa from "papaparse";
import type { Experiment } from "../engine/document.ts";
import type { Pool } from "../engine/pool.ts";
import type { Coefficient } from "../engine/regression.ts";
import { indicesOf } from "../engine/stream.ts";
import { type SummaryOptions, summarize } from "../engine/summarize.ts";
import { methodNames } from "../engine/wording.ts";
import type { CurveFigure } from "../figures/curves.ts";
import type { SweepData } from "../figures/sweep.ts";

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

/** Runs the experiment again, recording as finely as the limits above allow. */
export async function curvesCsv(
  pool: Pool,
  experiment: Experiment,
  options: SummaryOptions = {},
): Promise<Iterable<string>> {
  const { replicates, methods } = experiment;
  const fitting = Math.floor(MOST_KEPT_VALUES / methods.length / (replicates > 1024 ? 8192 : replicates));
  const results = await summarize(pool, experiment, { ...options, points: Math.min(MOST_ROWS_OF_A_METHOD, fitting) });
  const names = methodNames(pool.core.catalog, experiment);
  const hasMinimum = !Number.isNaN(pool.core.open(JSON.stringify(experiment)).minimum());
  const value = options.measure === "gradientNorm" ? "gradient_norm" : (options.measure ?? (hasMinimum ? "gap" : "f"));
  function* rows(): Generator<Cell[]> {
    for (const [method, { steps, gradients, values, low, high }] of results.entries()) {
      for (const [at, step] of steps.entries())
        yield [names[method], step, gradients[at], values[at], ...(replicates > 1 ? [low[at], high[at]] : [])];
    }
  }
  return csvOf(
    [
      "method",
      "step",
      "gradient_evaluations",
      ...(replicates > 1 ? [`median_${value}`, `${value}_10`, `${value}_90`] : [value]),
    ],
    rows(),
  );
}

export function sweepCsv({ catalog, experiment, reference, grid, methods }: SweepData): Iterable<string> {
  const names = methodNames(catalog, experiment);
  function* rows(): Generator<Cell[]> {
    for (const [cell, replicates] of grid.replicates.entries()) {
      const place = indicesOf(grid, cell)?.map((index, axis) => (axis === 0 ? grid.first : grid.second)[index]) ?? [];
      for (const [method, { gap, low, high, stepsToTarget, rate, diverged }] of methods.entries()) {
        const steps = Number.isFinite(stepsToTarget[cell]) ? stepsToTarget[cell] : undefined;
        if (!Number.isNaN(gap[cell]))
          yield [
            ...place,
            names[method],
            replicates,
            gap[cell],
            low[cell],
            high[cell],
            steps,
            rate[cell],
            diverged[cell],
          ];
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
  return csvOf(
    ["curve", x.title, y.title],
    curves.flatMap((curve) => Array.from(curve.x, (value, at) => [curve.name, value, curve.y[at]])),
  );
}

export function coefficientsCsv(coefficients: Coefficient[], method: string, step: number): Iterable<string> {
  return csvOf(
    ["method", "step", "column", "coefficient", "at_minimum"],
    coefficients.map(({ name, value, best }) => [method, step, name, value, best]),
  );
}
