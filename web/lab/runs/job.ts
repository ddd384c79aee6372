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

  /** Tasks for `cells`, in batches that keep the order of cell, method and replicate from one to the next. */
  *batches(cells: Iterable<number>): Generator<Share[]> {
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
      for (const method of methods) {
        for (let first = 0; first < replicates; first += count) yield [{ method, cells: [cell], first, count }];
      }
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

  /** Runs the tasks a few at a time, and settles only when none is left running. */
  async runAll(shares: Generator<Share>, onReport: (share: Share, report: Report) => void): Promise<void> {
    const work = async (): Promise<void> => {
      for (const share of shares) await this.run(share, (report) => onReport(share, report));
    };
    const outcomes = await Promise.allSettled(Array.from({ length: this.inFlight }, work));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  }
}
