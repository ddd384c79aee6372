// Curves and paths at every step, for files and programs. Past a limit on their size they are thinned evenly.
import type { Curve, Experiment, Path } from "../document/document.ts";
import type { Core, MethodResult } from "../workers/core.ts";
import type { Pool } from "../workers/pool.ts";
import type { JobOptions } from "./job.ts";
import { indicesOf } from "./stream.ts";
import { type SummaryOptions, summarize } from "./summarize.ts";

const MOST_POINTS = 100_000;
/** Exact quantiles keep every replicate's value at every recorded step. */
const MOST_KEPT_VALUES = 20_000_000;
const MOST_COORDINATES = 5_000_000;
/** All the cells of a sweep share this many points. */
const MOST_SWEPT_POINTS = 2_000_000;

/** One cell of the experiment's sweep, as an experiment of its own. */
export function cellOf(core: Core, experiment: Experiment, cell: number): Experiment {
  return JSON.parse(core.api.cellText(core.open(JSON.stringify(experiment)), cell));
}

const pointsWithin = (...limits: number[]): number => Math.max(1, Math.floor(Math.min(MOST_POINTS, ...limits)));

/** `cells` is the number of such recordings that are held at once. */
export function recordCurves(
  pool: Pool,
  experiment: Experiment,
  options: SummaryOptions = {},
  cells = 1,
): Promise<MethodResult[]> {
  const { replicates, methods } = experiment;
  const fitting = MOST_KEPT_VALUES / methods.length / (replicates > 1024 ? 8192 : replicates);
  const points = pointsWithin(fitting, MOST_SWEPT_POINTS / methods.length / cells);
  return summarize(pool, experiment, { ...options, points });
}

/** The path of each method's first replicate. */
async function recordPaths(pool: Pool, experiment: Experiment, options: JobOptions = {}, cells = 1): Promise<Path[]> {
  const width = experiment.dimension + 1;
  const points = pointsWithin(MOST_COORDINATES / experiment.methods.length / width / cells);
  const results = await summarize(pool, { ...experiment, replicates: 1 }, { ...options, path: "position", points });
  return results.map(({ path }, method) => {
    const rows = Array.from({ length: path.length / width }, (_, at) => path.subarray(at * width, (at + 1) * width));
    return { method, steps: rows.map((row) => row[0] as number), x: rows.map((row) => Array.from(row.subarray(1))) };
  });
}

/** What `record` gives for the experiment, or for each cell of its sweep in turn. */
async function inEveryCell<Entry>(
  { core }: Pool,
  experiment: Experiment,
  record: (one: Experiment, cells: number) => Promise<Entry[]>,
): Promise<Entry[]> {
  if (!experiment.sweep) return record(experiment, 1);
  const grid = core.api.sweepGrid(core.open(JSON.stringify(experiment)));
  const entries: Entry[] = [];
  for (const cell of grid.replicates.keys()) {
    const own = await record(cellOf(core, experiment, cell), grid.replicates.length);
    entries.push(...own.map((entry) => ({ cell: indicesOf(grid, cell), ...entry })));
  }
  return entries;
}

export function allCurves(pool: Pool, experiment: Experiment, signal?: AbortSignal): Promise<Curve[]> {
  return inEveryCell(pool, experiment, async (one, cells) =>
    (await recordCurves(pool, one, { signal }, cells)).map(({ steps, gradients, values, low, high }, method) => ({
      method,
      steps: [...steps],
      gradientEvaluations: [...gradients],
      gap: [...values],
      ...(low.length > 0 && { low: [...low], high: [...high] }),
    })),
  );
}

export function allPaths(pool: Pool, experiment: Experiment, options: JobOptions = {}): Promise<Path[]> {
  return inEveryCell(pool, experiment, (one, cells) => recordPaths(pool, one, options, cells));
}
