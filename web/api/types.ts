// What the API takes and gives. It imports no type of the engine's workings, so that its declarations stand alone.
import type { Curve, Experiment, Kinded, Path, Run } from "../lab/document/document.ts";

export type { Curve, Path, Run };

/** An experiment as it is written: all but `objective` and `methods` may be left out. See docs/reference/format.md. */
export interface ExperimentDocument extends Partial<Omit<Experiment, "methods">> {
  objective: Kinded;
  methods: Kinded[];
}

/** A document, its JSON, or a link to it. */
export type Source = ExperimentDocument | string;

export interface Options {
  /** Threads to use, from 1 to 256. The default is one for each core. It changes no result. */
  workers?: number;
  /** Stops the work. The call then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** The share of the work that is done, from 0 to 1. */
  onProgress?(share: number): void;
}

export interface RunOptions extends Options {
  /** False leaves `x` out of each run. */
  finalPoints?: boolean;
  /** Adds each method's gap at every step. */
  curves?: boolean;
  /** Adds the point of each method's first replicate at every step. */
  paths?: boolean;
}

export interface LinkOptions {
  /** The address of a hosted lab, such as `https://example.org/lab/`. */
  base: string;
  /** Puts a regression's own table in the link, for anyone who has it to read. */
  includeData?: boolean;
}

export interface RunResult {
  /** The numbers of the format and of the arithmetic. */
  version: number;
  engine: number;
  /** f*, or NaN if it is not known. */
  minimum: number;
  /** By cell, then method, then replicate. */
  runs: Run[];
  /** Only if asked for; by cell, then method. */
  curves?: Curve[];
  paths?: Path[];
}

/** One method in one cell. Each figure is the median over the cell's replicates, unless it says otherwise. */
export interface SweepCell {
  /** The index on each axis. */
  cell: number[];
  /** The value on each axis. */
  values: number[];
  method: number;
  /** The final gap's median, 10% and 90% quantiles; a run that diverged or failed counts as Infinity. */
  gap: number;
  low: number;
  high: number;
  stepsToTarget: number;
  /** The powers of ten that the gap fell in a step. */
  rate: number;
  /** The share of the replicates that diverged or failed. */
  diverged: number;
}

export interface SweepResult {
  axes: { path: string; values: number[] }[];
  /** By cell, then method. */
  cells: SweepCell[];
}
