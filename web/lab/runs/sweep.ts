import { type Experiment, sweptPart } from "../document/document.ts";
import type { CellFigures, SweepGrid } from "../workers/core.ts";
import type { Share } from "../workers/executor.ts";
import type { Pool } from "../workers/pool.ts";
import { Job, NOTHING_RECORDED } from "./job.ts";

const FIGURES = ["gap", "low", "high", "stepsToTarget", "rate", "rise", "diverged"] as const;

/** One method's figures, by cell; NaN where a cell is not done. */
export type MethodCells = Omit<CellFigures, "cell">;

export interface SweepResult {
  grid: SweepGrid;
  methods: MethodCells[];
}

export interface SweepOptions {
  signal?: AbortSignal;
  /** `soFar` is one object that fills in as the sweep goes. */
  onProgress?(share: number, soFar: SweepResult): void;
}

/** The first pass takes every cell this far apart that gives about a dozen along the longer axis. */
export function coarsestStride({ first, second }: SweepGrid): number {
  return 2 ** Math.max(0, Math.ceil(Math.log2(Math.max(first.length, second.length) / 16)));
}

/** The cells that a pass with this stride adds to the coarser ones. */
function* cellsOfPass(grid: SweepGrid, stride: number): Generator<number> {
  const height = Math.max(1, grid.second.length);
  const isFirstPass = stride === coarsestStride(grid);
  for (let i = 0; i < grid.first.length; i += stride) {
    for (let j = 0; j < height; j += stride) {
      if (isFirstPass || i % (2 * stride) !== 0 || j % (2 * stride) !== 0) yield i * height + j;
    }
  }
}

/** The runs that diverge end first, so until this holds a map shows little else. */
export function hasFirstPass({ grid, methods }: SweepResult): boolean {
  const cells = [...cellsOfPass(grid, coarsestStride(grid))];
  return methods.every(({ diverged }) => cells.every((cell) => !Number.isNaN(diverged[cell])));
}

function* coarseToFine(job: Job): Generator<Share[]> {
  for (let stride = coarsestStride(job.grid); stride >= 1; stride /= 2) {
    for (const batch of job.batches(cellsOfPass(job.grid, stride))) yield* batch.map((share) => [share]);
  }
}

export async function runSweep(
  pool: Pool,
  experiment: Experiment,
  { signal, onProgress }: SweepOptions = {},
): Promise<SweepResult> {
  const text = sweptPart(experiment);
  const job = new Job(pool, text, [...experiment.methods.keys()], NOTHING_RECORDED, {
    signal,
    onProgress: (share) => onProgress?.(share, result),
  });
  const blank = (): MethodCells =>
    Object.fromEntries(
      FIGURES.map((name) => [name, new Float64Array(job.grid.replicates.length).fill(Number.NaN)]),
    ) as MethodCells;
  const result: SweepResult = { grid: job.grid, methods: experiment.methods.map(blank) };
  const summaries = experiment.methods.map(() => new pool.core.api.SweepSummary(pool.core.open(text)));
  try {
    await job.runAll(coarseToFine(job), ({ method }, report) => {
      const done = summaries[method]?.add(report) as CellFigures;
      for (const name of FIGURES) {
        const figures = (result.methods[method] as MethodCells)[name];
        const [cells, values] = [done.cell, done[name]];
        for (let at = 0; at < cells.length; at++) figures[cells[at] as number] = values[at] as number;
      }
    });
    return result;
  } finally {
    for (const summary of summaries) summary.delete();
  }
}
