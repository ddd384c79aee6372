// Tidy tables at full precision: one observation a row.

import { max, range } from "d3-array";
import Papa from "papaparse";
import { computedPart, type Experiment } from "../document/document.ts";
import { withoutPowers } from "../document/powers.ts";
import { scoreOf } from "../document/scores.ts";
import { measureOf, viewOf } from "../document/view.ts";
import { formatNumber } from "../document/wording.ts";
import { asViewed, shownMethods } from "../figures/convergence.ts";
import type { CurveFigure } from "../figures/curves.ts";
import type { PlaneFigure } from "../figures/plane-svg.tsx";
import type { SweepData } from "../figures/sweep.ts";
import type { JobOptions } from "../runs/job.ts";
import { type Constant, describeProblem } from "../runs/problem.ts";
import { allPaths, recordCurves } from "../runs/record.ts";
import { type Coefficient, passesPerGradient } from "../runs/regression.ts";
import { indicesOf } from "../runs/stream.ts";
import type { MethodCells } from "../runs/sweep.ts";
import type { Core, MethodResult } from "../workers/core.ts";
import type { Pool } from "../workers/pool.ts";

type Cell = string | number | undefined;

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

/** The convergence chart's methods and axes. It runs the experiment again, recording every step. */
export async function curvesCsv(
  pool: Pool,
  experiment: Experiment,
  options: JobOptions = {},
): Promise<Iterable<string>> {
  const { replicates } = experiment;
  const view = viewOf(experiment);
  const { measure, cost, best } = view;
  const hasBand = replicates > 1 && !best;
  const results = await recordCurves(pool, experiment, { ...options, ...measureOf(view) });
  const hasMinimum = !Number.isNaN(pool.core.open(JSON.stringify(experiment)).minimum());
  const columns: Record<string, string | undefined> = { gradientNorm: "gradient_norm", number: `rule_${view.number}` };
  const value = measure ? (columns[measure] ?? scoreOf(measure)?.column ?? measure) : hasMinimum ? "gap" : "f";
  function* rows(): Generator<Cell[]> {
    for (const { index, name } of shownMethods(pool.core.catalog, experiment, formatNumber)) {
      const result = results[index] as MethodResult;
      if (measure === "number" && result.values.every(Number.isNaN)) continue;
      const { steps, gradients, values, low, high } = asViewed(result, view);
      const perGradient = cost === "passes" ? [passesPerGradient(pool.core, experiment, index)] : [];
      for (const [at, step] of steps.entries()) {
        const passes = perGradient.map((share) => share * (gradients[at] as number));
        yield [name, step, gradients[at], values[at], ...(hasBand ? [low[at], high[at]] : []), ...passes];
      }
    }
  }
  const line = `${best ? (scoreOf(measure)?.isAccuracy ? "highest_" : "lowest_") : ""}${replicates > 1 ? "median_" : ""}${value}`;
  const figures = hasBand ? [line, `${value}_10`, `${value}_90`] : [line];
  return csvOf(["method", "step", "gradient_evaluations", ...figures, ...(cost === "passes" ? [cost] : [])], rows());
}

/** Every coordinate of the first replicate of each method that is shown; with a sweep, in each of its cells. */
export async function pathsCsv(
  pool: Pool,
  experiment: Experiment,
  options: JobOptions = {},
): Promise<Iterable<string>> {
  const paths = await allPaths(pool, experiment, options);
  const { first, second } = pool.core.api.sweepGrid(pool.core.open(JSON.stringify(experiment)));
  const names = new Map(
    shownMethods(pool.core.catalog, experiment, formatNumber).map(({ index, name }) => [index, name]),
  );
  const coordinates = range(max(paths, ({ x }) => x[0]?.length) ?? 0);
  function* rows(): Generator<Cell[]> {
    for (const { cell = [], method, steps, x } of paths.filter((path) => names.has(path.method))) {
      const place = cell.map((index, axis) => (axis === 0 ? first : second)[index]);
      for (const [at, step] of steps.entries())
        yield [...place, names.get(method), step, ...coordinates.map((i) => x[at]?.[i])];
    }
  }
  const swept = (experiment.sweep ?? []).map(({ path }) => path);
  return csvOf([...swept, "method", "step", ...coordinates.map((i) => `x${i + 1}`)], rows());
}

/** The paths of a plane, as drawn. */
export function trailsCsv({ trails, axisNames = ["a", "b"] }: PlaneFigure): Iterable<string> {
  return csvOf(
    ["path", "step", ...axisNames.map((name) => name.normalize("NFKC"))],
    trails.flatMap(({ name, path }) =>
      range(0, path.length, 3).map((at) => [name, path[at], path[at + 1], path[at + 2]]),
    ),
  );
}

export function sweepCsv({ catalog, experiment, reference, grid, methods }: SweepData): Iterable<string> {
  const shown = shownMethods(catalog, experiment, formatNumber);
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
      Array.from(curve.x, (value, at) => [
        withoutPowers(curve.name),
        value,
        curve.y[at],
        ...ends.map((end) => curve.band?.[end][at]),
      ]),
    ),
  );
}

/** One constant of a problem, with no header: a row for each row of a matrix, or for each entry of a vector. */
export function constantCsv(core: Core, experiment: Experiment, { name, rows, columns }: Constant): string {
  const values = core.api.problemConstant(core.open(computedPart(experiment)), name);
  return range(rows)
    .map((row) => `${values.subarray(row * columns, (row + 1) * columns).join(",")}\n`)
    .join("");
}

/** Every constant of a problem, by the name of its file. `pool.data.solve` should have come first. */
export function constantFiles(core: Core, experiment: Experiment): Record<string, string> {
  const { constants } = describeProblem(core, experiment);
  const sameName = (a: Constant, b: Constant): boolean => a.name.toLowerCase() === b.name.toLowerCase();
  // Most file systems take A.csv and a.csv for one file.
  const fileOf = (own: Constant, at: number): string =>
    `${own.name}${constants.findIndex((other) => sameName(own, other)) < at ? `-${at + 1}` : ""}.csv`;
  return Object.fromEntries(constants.map((own, at) => [fileOf(own, at), constantCsv(core, experiment, own)]));
}

export function coefficientsCsv(coefficients: Coefficient[], method: string, step: number): Iterable<string> {
  return csvOf(
    ["method", "step", "column", "coefficient", "at_minimum"],
    coefficients.map(({ name, value, best }) => [method, step, name, value, best]),
  );
}
