// Keeps the results in step with the experiment.
import { signal } from "@preact/signals";
import type { MethodResult } from "../engine/core.ts";
import { computedPart, type Experiment } from "../engine/document.ts";
import { summarize } from "../engine/jobs.ts";
import type { Pool } from "../engine/pool.ts";

export interface Results {
  experiment: Experiment;
  methods: MethodResult[];
  complete: boolean;
}

export type Activity =
  | { state: "idle" | "tuning" | "cancelled" }
  | { state: "running"; share: number }
  | { state: "asking"; seconds: number }
  | { state: "crashed"; message: string };

/** Work that may take longer than this waits for a yes. */
export const ASK_ABOVE_SECONDS = 60;
/** A job gets this long before a newer edit replaces it, so that a steady drag still shows pictures. */
const GRACE_MS = 80;
const PUBLISH_EVERY_MS = 120;

export class Runner {
  readonly results = signal<Results | undefined>(undefined);
  readonly activity = signal<Activity>({ state: "idle" });
  private wanted?: Experiment;
  private job?: { experiment: Experiment; controller: AbortController; startedAt: number };
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly pool: Pool,
    private readonly onComplete: (results: Results) => void,
  ) {}

  show(experiment: Experiment): void {
    if (this.wanted && computedPart(this.wanted) === computedPart(experiment)) return;
    this.wanted = experiment;
    clearTimeout(this.timer);
    if (!this.job) this.start();
    else this.timer = setTimeout(() => this.start(), this.job.startedAt + GRACE_MS + 20 - performance.now());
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
  }

  start(agreed = false): void {
    const experiment = this.wanted;
    if (!experiment) return;
    const work = this.pool.core.estimateSeconds(computedPart(experiment));
    const seconds = work / Math.min(this.pool.threadsFor(work), experiment.methods.length * experiment.replicates);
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
    const onProgress = (share: number, soFar: () => MethodResult[]): void => {
      const now = performance.now();
      if (now < due) return;
      this.results.value = { experiment, methods: soFar(), complete: false };
      this.activity.value = { state: "running", share };
      // Costly summaries are drawn less often.
      due = now + PUBLISH_EVERY_MS + 8 * (performance.now() - now);
    };
    try {
      const methods = await summarize(this.pool, experiment, { signal: abort, onProgress, path: true });
      abort.throwIfAborted();
      const results = { experiment, methods, complete: true };
      this.results.value = results;
      this.halt({ state: "idle" });
      if (this.wanted === experiment) this.onComplete(results);
      else this.start();
    } catch (error) {
      if (!abort.aborted)
        this.halt({ state: "crashed", message: error instanceof Error ? error.message : "out of memory" });
    }
  }
}
