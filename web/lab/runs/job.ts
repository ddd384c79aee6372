// An experiment's runs, cut into tasks for the pool.

import type { Recording, Report, SweepGrid } from "../workers/core.ts";
import type { Share } from "../workers/executor.ts";
import type { Pool } from "../workers/pool.ts";

export interface JobOptions {
  signal?: AbortSignal;
  /** The share of the work that is done, from 0 to 1. */
  onProgress?(share: number): void;
}

export const NOTHING_RECORDED: Recording = {
  curves: false,
  measure: "gap",
  beta: 0,
  path: "none",
  film: false,
  layer: -1,
  across: -1,
  up: -1,
  finalPoints: false,
  minimaFound: false,
  number: "",
  points: 0,
  from: 0,
  to: 2 ** 31 - 1,
};

export class Job {
  /** Two tasks for each thread, so that it never waits for a message. */
  readonly inFlight: number;
  readonly grid: SweepGrid;
  readonly runsPerTask: number;
  private readonly seconds: number;
  private readonly runs: number;
  private runsDone = 0;

  constructor(
    readonly pool: Pool,
    private readonly text: string,
    private readonly methods: number[],
    private readonly recording: Recording,
    private readonly options: JobOptions,
  ) {
    const { core } = pool;
    this.seconds = core.estimateSeconds(text);
    const threads = pool.threadsFor(this.seconds);
    this.grid = core.api.sweepGrid(core.open(text));
    this.runsPerTask = core.api.runsPerTask(core.open(text), recording, threads);
    this.runs = methods.length * this.grid.replicates.reduce((sum, count) => sum + count);
    this.inFlight = 2 * threads;
  }

  /**
   * Tasks for `cells`. A batch has the same runs for each method, unless the batches must be `inOrder` of cell, method
   * and replicate.
   */
  *batches(cells: Iterable<number>, inOrder = false): Generator<Share[]> {
    const { methods, runsPerTask: count } = this;
    let waiting: number[] = [];
    let runs = 0;
    for (const cell of cells) {
      const replicates = this.grid.replicates[cell] as number;
      if (runs > 0 && runs + replicates > count) {
        yield methods.map((method) => ({ method, cells: waiting, first: 0, count }));
        [waiting, runs] = [[], 0];
      }
      if (replicates <= count) {
        waiting.push(cell);
        runs += replicates;
        continue;
      }
      const firsts = Array.from({ length: Math.ceil(replicates / count) }, (_, at) => at * count);
      const share = (method: number, first: number): Share => ({ method, cells: [cell], first, count });
      if (inOrder) for (const method of methods) for (const first of firsts) yield [share(method, first)];
      else for (const first of firsts) yield methods.map((method) => share(method, first));
    }
    if (runs > 0) yield methods.map((method) => ({ method, cells: waiting, first: 0, count }));
  }

  async run(share: Share, onReport: (report: Report) => void): Promise<void> {
    const { text, seconds, recording, options } = this;
    let counted = 0;
    const onSlice = ({ report, runsDone }: { report: Report; runsDone: number }): void => {
      onReport(report);
      this.runsDone += runsDone - counted;
      counted = runsDone;
      options.onProgress?.(this.runsDone / this.runs);
    };
    await this.pool.run("runs", { ...share, recording }, { text, seconds, signal: options.signal, onSlice });
  }

  /**
   * Runs a few batches at a time, and settles only when no task is left running. A batch's tasks follow each other, so
   * each is likely to go to the thread that the last one left, which still has its draws.
   */
  async runAll(batches: Generator<Share[]>, onReport: (share: Share, report: Report) => void): Promise<void> {
    const work = async (): Promise<void> => {
      for (const batch of batches)
        for (const share of batch) await this.run(share, (report) => onReport(share, report));
    };
    const outcomes = await Promise.allSettled(Array.from({ length: this.inFlight }, work));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }
}
