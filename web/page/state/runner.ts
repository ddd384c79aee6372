// Keeps the results of some long work in step with the experiment.
import { signal } from "@preact/signals";
import { causeOf } from "../../lab/document/breakdown.ts";
import type { Experiment } from "../../lab/document/document.ts";
import type { Pool } from "../../lab/workers/pool.ts";

/** Something long that is computed from an experiment. */
export interface Work<T> {
  /** The part of the document that it depends on. */
  textOf(experiment: Experiment): string;
  /** How many threads it could keep busy. */
  mostTasks(experiment: Experiment): number;
  /** True for partial results that are too bare to replace an earlier picture. */
  isBare?(soFar: T): boolean;
  run(experiment: Experiment, signal: AbortSignal, onProgress: (share: number, soFar: () => T) => void): Promise<T>;
}

export type Outcome<T> = T & { experiment: Experiment; complete: boolean };

export type Activity =
  | { state: "idle" | "tuning" | "cancelled" }
  | { state: "running"; share: number }
  | { state: "asking"; seconds: number }
  | { state: "crashed"; message: string };

/** The page asks before it starts work that may take longer than this. */
const ASK_ABOVE_SECONDS = 60;
/** A job gets this long before a newer edit replaces it, so that a steady drag still shows pictures. */
const GRACE_MS = 80;
const PUBLISH_EVERY_MS = 120;
/** An earlier experiment's results stay this long while new ones are awaited, so that an edit does not flicker. */
const OUTDATED_STAY_MS = 1000;

export class Runner<T> {
  readonly results = signal<Outcome<T> | undefined>(undefined);
  readonly activity = signal<Activity>({ state: "idle" });
  private wanted?: Experiment;
  private job?: { experiment: Experiment; controller: AbortController; startedAt: number };
  private timer?: ReturnType<typeof setTimeout>;
  private expiry?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly pool: Pool,
    private readonly work: Work<T>,
    private readonly onComplete?: (results: Outcome<T>) => void,
  ) {}

  show(experiment: Experiment): void {
    if (this.wanted && this.work.textOf(this.wanted) === this.work.textOf(experiment)) return;
    this.wanted = experiment;
    clearTimeout(this.timer);
    if (!this.job) this.start();
    else this.timer = setTimeout(() => this.start(), this.job.startedAt + GRACE_MS + 20 - performance.now());
  }

  /** True if these results are those of `experiment` too. */
  isOf(results: Outcome<T>, experiment: Experiment): boolean {
    return this.work.textOf(results.experiment) === this.work.textOf(experiment);
  }

  /** Stops all work until the next `show`. */
  suspend(activity: Activity): void {
    this.wanted = undefined;
    this.halt(activity);
  }

  /** Stops, and keeps what has come in. */
  halt(activity: Activity = { state: "cancelled" }): void {
    clearTimeout(this.timer);
    this.job?.controller.abort();
    this.job = undefined;
    this.activity.value = activity;
    clearTimeout(this.expiry);
    if (activity.state === "running" || activity.state === "tuning")
      this.expiry = setTimeout(() => this.dropOutdated(), OUTDATED_STAY_MS);
    else if (activity.state !== "idle") this.dropOutdated();
  }

  private dropOutdated(): void {
    const results = this.results.peek();
    if (results && !(this.wanted && this.isOf(results, this.wanted))) this.results.value = undefined;
  }

  start(agreed = false): void {
    const experiment = this.wanted;
    if (!experiment) return;
    const total = this.pool.core.estimateSeconds(this.work.textOf(experiment));
    const seconds = total / Math.min(this.pool.threadsFor(total), this.work.mostTasks(experiment));
    if (seconds > ASK_ABOVE_SECONDS && !agreed) {
      this.halt({ state: "asking", seconds });
      this.results.value = undefined;
      return;
    }
    this.halt({ state: "running", share: 0 });
    this.job = { experiment, controller: new AbortController(), startedAt: performance.now() };
    void this.run(experiment, this.job.controller.signal);
  }

  private async run(experiment: Experiment, abort: AbortSignal): Promise<void> {
    let due = performance.now() + GRACE_MS - 20;
    const onProgress = (share: number, soFar: () => T): void => {
      const now = performance.now();
      if (now < due) return;
      const partial = soFar();
      const showsEarlier = this.results.value !== undefined && this.results.value.experiment !== experiment;
      if (!(showsEarlier && this.work.isBare?.(partial)))
        this.results.value = { ...partial, experiment, complete: false };
      this.activity.value = { state: "running", share };
      // What is costly to summarize or to draw is shown less often. The drawing comes after this call.
      due = Number.POSITIVE_INFINITY;
      setTimeout(() => {
        due = now + PUBLISH_EVERY_MS + 8 * Math.min(performance.now() - now, PUBLISH_EVERY_MS);
      });
    };
    try {
      const results = { ...(await this.work.run(experiment, abort, onProgress)), experiment, complete: true };
      abort.throwIfAborted();
      this.results.value = results;
      this.halt({ state: "idle" });
      if (this.wanted === experiment) this.onComplete?.(results);
      else this.start();
    } catch (error) {
      if (abort.aborted) return;
      // The failure may be that of an experiment that a newer one was about to replace.
      if (this.wanted === experiment) this.halt({ state: "crashed", message: causeOf(error) });
      else this.start();
    }
  }
}
