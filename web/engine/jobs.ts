// Whole experiments: cut into tasks, spread over the pool, and gathered.
import type { MethodResult, Recording, Report } from "./core.ts";
import { computedPart, type Experiment } from "./document.ts";
import type { Pool } from "./pool.ts";

interface Share {
  method: number;
  first: number;
  count: number;
}

export interface JobOptions {
  signal?: AbortSignal;
  /** The share of the work that is done, from 0 to 1. */
  onProgress?(share: number): void;
}

class Job {
  /** Two tasks for each thread, so that it never waits for a message. */
  readonly inFlight: number;
  private readonly text: string;
  private readonly seconds: number;
  private readonly perTask: number;
  private runsDone = 0;

  constructor(
    private readonly pool: Pool,
    private readonly experiment: Experiment,
    private readonly recording: Recording,
    private readonly options: JobOptions,
  ) {
    this.text = computedPart(experiment);
    this.seconds = pool.core.estimateSeconds(this.text);
    const threads = pool.threadsFor(this.seconds);
    this.perTask = pool.core.api.replicatesPerTask(pool.core.open(this.text), recording, threads);
    this.inFlight = 2 * threads;
  }

  /** Method by method, the tasks whose first replicate is in [from, to). */
  *shares(from = 0, to = this.experiment.replicates): Generator<Share> {
    const { methods, replicates } = this.experiment;
    for (const method of methods.keys()) {
      for (let first = from; first < to; first += this.perTask) {
        yield { method, first, count: Math.min(this.perTask, replicates - first) };
      }
    }
  }

  /** One task of each method first, so that every curve appears early. */
  *sharesForViewing(): Generator<Share> {
    yield* this.shares(0, 1);
    yield* this.shares(this.perTask);
  }

  async run(share: Share, onReport: (report: Report) => void): Promise<void> {
    const { text, seconds, recording, experiment, options } = this;
    let counted = 0;
    const onSlice = ({ report, progress }: { report: Report; progress: number }): void => {
      onReport(report);
      this.runsDone += (progress - counted) * share.count;
      counted = progress;
      options.onProgress?.(this.runsDone / (experiment.methods.length * experiment.replicates));
    };
    await this.pool.run("runs", { ...share, recording }, { text, seconds, signal: options.signal, onSlice });
  }
}

export interface SummaryOptions extends Omit<JobOptions, "onProgress"> {
  /** `soFar` takes some time to compute, and may be called until the job settles. */
  onProgress?(share: number, soFar: () => MethodResult[]): void;
  /** The steps to record, if not all. */
  window?: [number, number];
  path?: boolean;
}

/** Each method's curve and final figures. */
export async function summarize(
  pool: Pool,
  experiment: Experiment,
  options: SummaryOptions = {},
): Promise<MethodResult[]> {
  const [from, to] = options.window ?? [0, experiment.steps];
  const recording = { curves: true, path: options.path ?? false, finalPoints: false, from, to };
  const handle = pool.core.open(computedPart(experiment));
  const summaries = experiment.methods.map(() => new pool.core.api.Summary(handle, recording));
  const results: (MethodResult | undefined)[] = [];
  const soFar = (): MethodResult[] => summaries.map((summary, method) => (results[method] ??= summary.result()));

  const job = new Job(pool, experiment, recording, {
    signal: options.signal,
    onProgress: (share) => options.onProgress?.(share, soFar),
  });
  const shares = job.sharesForViewing();
  const work = async (): Promise<void> => {
    for (const share of shares) {
      await job.run(share, (report) => {
        summaries[share.method]?.add(report);
        results[share.method] = undefined;
      });
    }
  };
  try {
    const outcomes = await Promise.allSettled(Array.from({ length: job.inFlight }, work));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
    return soFar();
  } finally {
    for (const summary of summaries) summary.delete();
  }
}

const STATUSES = ["running", "completed", "converged", "diverged", "failed"] as const;

export interface Run {
  method: number;
  replicate: number;
  status: (typeof STATUSES)[number];
  reason?: string;
  steps: number;
  f: number;
  stepsToTarget: number;
  gradientEvaluations: number;
  x?: number[];
}

function runsOf(reports: Report[], { method, first }: Share, dimension: number): Run[] {
  let replicate = first;
  return reports.flatMap((report) =>
    Array.from(report.status, (code, at) => {
      const status = STATUSES[code] as Run["status"];
      return {
        method,
        replicate: replicate++,
        status,
        reason: status === "failed" ? report.reasons.shift() : undefined,
        steps: report.steps[at] as number,
        f: report.f[at] as number,
        stepsToTarget: report.stepsToTarget[at] as number,
        gradientEvaluations: report.gradients[at] as number,
        x: report.x.length > 0 ? Array.from(report.x.subarray(at * dimension, (at + 1) * dimension)) : undefined,
      };
    }),
  );
}

/** Every run's end, by method and then replicate. Only a few tasks run ahead of the reader. */
export async function* streamRuns(
  pool: Pool,
  experiment: Experiment,
  options: JobOptions & { finalPoints?: boolean } = {},
): AsyncGenerator<Run[]> {
  const finalPoints = options.finalPoints ?? true;
  const job = new Job(
    pool,
    experiment,
    { curves: false, path: false, finalPoints, from: 0, to: experiment.steps },
    options,
  );
  const ahead: Promise<Run[]>[] = [];
  for (const share of job.shares()) {
    const reports: Report[] = [];
    const runs = job
      .run(share, (report) => report.status.length > 0 && reports.push(report))
      .then(() => runsOf(reports, share, experiment.dimension));
    // A failure is reported when its turn comes.
    runs.catch(() => {});
    if (ahead.push(runs) >= job.inFlight + 1) yield await (ahead.shift() as Promise<Run[]>);
  }
  for (const runs of ahead) yield await runs;
}

/** A step size that works for one method; NaN if none lowers f. */
export function findStepSize(
  pool: Pool,
  experiment: Experiment,
  method: number,
  signal?: AbortSignal,
): Promise<number> {
  // The search takes some tens of runs, each of at most 2,000 steps.
  const seconds = 3e-4 * experiment.dimension;
  return pool.run("stepSize", { method }, { text: computedPart(experiment), seconds, signal });
}
