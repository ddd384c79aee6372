import { computedPart, type Experiment } from "../document/document.ts";
import type { MethodResult, Recording } from "../workers/core.ts";
import type { Share } from "../workers/executor.ts";
import type { Pool } from "../workers/pool.ts";
import { Job, NOTHING_RECORDED } from "./job.ts";

export interface SummaryOptions extends Partial<Recording> {
  signal?: AbortSignal;
  /** `soFar` takes some time to compute, and may be called until the job settles. */
  onProgress?(share: number, soFar: () => MethodResult[]): void;
}

/** The first batch is split into its tasks so that every curve appears early, and the last ones so that no thread idles. */
function* splitAtTheEnds(job: Job): Generator<Share[]> {
  const batches = [...job.batches([0])];
  for (const [at, batch] of batches.entries())
    yield* at === 0 || at >= batches.length - job.inFlight ? batch.map((share) => [share]) : [batch];
}

/** Each method's curve and final figures. A sweep in the document is left out. */
export async function summarize(
  pool: Pool,
  experiment: Experiment,
  options: SummaryOptions = {},
): Promise<MethodResult[]> {
  const { signal, onProgress, ...wanted } = options;
  const recording = { ...NOTHING_RECORDED, curves: true, ...wanted };
  const text = computedPart(experiment);
  const { core } = pool;
  await pool.data.solve(text, signal);
  const { floor } = core.reference(text);
  const summaries = experiment.methods.map(() => new core.api.Summary(core.open(text), recording, floor));
  const results: (MethodResult | undefined)[] = [];
  const soFar = (): MethodResult[] => summaries.map((summary, method) => (results[method] ??= summary.result()));
  try {
    const job = new Job(pool, text, [...summaries.keys()], recording, {
      signal,
      onProgress: (share) => onProgress?.(share, soFar),
    });
    await job.runAll(splitAtTheEnds(job), ({ method }, report) => {
      summaries[method]?.add(report);
      results[method] = undefined;
    });
    return soFar();
  } finally {
    for (const summary of summaries) summary.delete();
  }
}
