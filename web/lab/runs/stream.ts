import pLimit, { type LimitFunction } from "p-limit";
import { type Experiment, type Run, sweptPart } from "../document/document.ts";
import type { Report, SweepGrid } from "../workers/core.ts";
import type { Share } from "../workers/executor.ts";
import type { Pool } from "../workers/pool.ts";
import { Job, type JobOptions, NOTHING_RECORDED } from "./job.ts";

/** Work may get this many rounds of tasks ahead of the reader, so that one slow task leaves no thread idle. */
const ROUNDS_AHEAD = 3;

export function indicesOf({ first, second }: SweepGrid, cell: number): number[] | undefined {
  if (second.length > 0) return [Math.floor(cell / second.length), cell % second.length];
  return first.length > 0 ? [cell] : undefined;
}

function runsOf(report: Report, method: number, { grid, pool }: Job): { cell: number; run: Run }[] {
  const statuses: Run["status"][] = pool.core.api.statuses();
  let offset = 0;
  return Array.from(report.cell, (cell, at) => {
    const read = (column: Float64Array): number => column[at] as number;
    const status = statuses[read(report.status)] as Run["status"];
    const indices = indicesOf(grid, cell);
    offset += read(report.dimension);
    const run = {
      cell: indices,
      minimum: indices && read(report.minimum),
      method,
      replicate: read(report.replicate),
      status,
      reason: report.reasons[read(report.reason)],
      steps: read(report.steps),
      f: read(report.f),
      stepsToTarget: read(report.stepsToTarget),
      gradientEvaluations: read(report.gradients),
      functionEvaluations: read(report.values) || undefined,
      x: report.x.length > 0 ? Array.from(report.x.subarray(offset - read(report.dimension), offset)) : undefined,
    };
    return { cell, run };
  });
}

async function runBatch(job: Job, batch: Share[], limit: LimitFunction): Promise<Run[]> {
  const found: ReturnType<typeof runsOf>[] = [];
  await Promise.all(
    batch.map((share) =>
      limit(() => job.run(share, (report) => report.cell.length > 0 && found.push(runsOf(report, share.method, job)))),
    ),
  );
  const inOrder = found
    .flat()
    .sort((a, b) => a.cell - b.cell || a.run.method - b.run.method || a.run.replicate - b.run.replicate);
  return inOrder.map(({ run }) => run);
}

/** Every run's end, by cell, method and replicate. Only a few tasks run ahead of the reader. */
export async function* streamRuns(
  pool: Pool,
  experiment: Experiment,
  options: JobOptions & { finalPoints?: boolean } = {},
): AsyncGenerator<Run[]> {
  const recording = { ...NOTHING_RECORDED, finalPoints: options.finalPoints ?? true };
  const job = new Job(pool, sweptPart(experiment), [...experiment.methods.keys()], recording, options);
  const limit = pLimit(job.inFlight);
  const ahead: { tasks: number; runs: Promise<Run[]> }[] = [];
  for (const batch of job.batches(job.grid.replicates.keys(), true)) {
    const runs = runBatch(job, batch, limit);
    // A failure is reported when its turn comes.
    runs.catch(() => {});
    ahead.push({ tasks: batch.length, runs });
    while (ahead.slice(1).reduce((sum, { tasks }) => sum + tasks, 0) >= ROUNDS_AHEAD * job.inFlight)
      yield await (ahead.shift()?.runs as Promise<Run[]>);
  }
  for (const { runs } of ahead) yield await runs;
}
