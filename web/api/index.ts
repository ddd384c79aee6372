// The package's API, for Node and for bundlers. See docs/reference/api.md.

import { openPool } from "#host";
import { computedPart, type Experiment, Refusal } from "../lab/document/document.ts";
import { documentIn } from "../lab/links/file.ts";
import { encodeFragment, linkTo } from "../lab/links/link.ts";
import { allCurves, allPaths } from "../lab/runs/record.ts";
import { indicesOf, streamRuns } from "../lab/runs/stream.ts";
import { runSweep } from "../lab/runs/sweep.ts";
import type { Pool } from "../lab/workers/pool.ts";
import { BASE_RULE, baseIn, MOST_WORKERS } from "./limits.ts";
import type { LinkOptions, Options, Run, RunOptions, RunResult, Source, SweepResult } from "./types.ts";

export type * from "./types.ts";
export { Refusal };

/** Each call has a pool of its own, so it leaves no worker or table behind. */
async function withExperiment<T>(
  source: Source,
  { workers }: Options,
  use: (pool: Pool, experiment: Experiment) => Promise<T>,
): Promise<T> {
  if (workers !== undefined && !(Number.isInteger(workers) && workers >= 1 && workers <= MOST_WORKERS))
    throw new Refusal(`workers: must be a whole number from 1 up to ${MOST_WORKERS}.`);
  const text = typeof source === "string" ? await documentIn(source) : JSON.stringify(source ?? null);
  const pool = await openPool(workers);
  try {
    return await use(pool, pool.core.read(await pool.data.detach(text)));
  } finally {
    pool.close();
  }
}

/** Every run's end, as `hdlab run --json` gives it. Rejects bad input with a `Refusal`. */
export function run(source: Source, options: RunOptions = {}): Promise<RunResult> {
  return withExperiment(source, options, async (pool, experiment) => {
    const batches: Run[][] = [];
    for await (const batch of streamRuns(pool, experiment, options)) batches.push(batch);
    const { version, engine } = pool.core.catalog;
    const text = computedPart(experiment);
    await pool.data.solve(text, options.signal);
    const { signal } = options;
    return {
      version,
      engine,
      minimum: pool.core.open(text).minimum(),
      runs: batches.flat(),
      ...(options.curves && { curves: await allCurves(pool, experiment, signal) }),
      ...(options.paths && { paths: await allPaths(pool, experiment, { signal }) }),
    };
  });
}

/** The figures of each cell of the document's `sweep`. Rejects bad input with a `Refusal`. */
export function sweep(source: Source, options: Options = {}): Promise<SweepResult> {
  return withExperiment(source, options, async (pool, experiment) => {
    if (!experiment.sweep) throw new Refusal("sweep: is missing. Add one, or call run.");
    const { signal, onProgress } = options;
    const { grid, methods } = await runSweep(pool, experiment, { signal, onProgress: (share) => onProgress?.(share) });
    const axes = experiment.sweep.map(({ path }, axis) => ({ path, values: [...(axis ? grid.second : grid.first)] }));
    const cells = [...grid.replicates.keys()].flatMap((at) =>
      methods.map((figures, method) => {
        const cell = indicesOf(grid, at) as number[];
        const read = (name: keyof typeof figures): number => figures[name][at] as number;
        return {
          cell,
          values: cell.map((index, axis) => axes[axis]?.values[index] as number),
          method,
          gap: read("gap"),
          low: read("low"),
          high: read("high"),
          stepsToTarget: read("stepsToTarget"),
          rate: read("rate"),
          diverged: read("diverged"),
        };
      }),
    );
    return { axes, cells };
  });
}

/** The link that opens the experiment in the lab at `base`. Rejects bad input with a `Refusal`. */
export function link(source: Source, options: LinkOptions): Promise<string> {
  return withExperiment(source, {}, async (pool, experiment) => {
    const base = baseIn(options?.base);
    if (!base) throw new Refusal(`base: ${BASE_RULE}`);
    const shared = options.includeData ? pool.data.attach(experiment) : experiment;
    return linkTo(base, await encodeFragment(shared));
  });
}
