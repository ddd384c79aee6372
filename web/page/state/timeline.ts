import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Lab } from "./lab.ts";

/** Playing starts slowly enough to follow single steps, and speeds up as the run goes on. */
const FIRST_STEPS_PER_SECOND = 10;
const GROWTH_PER_SECOND = 0.35;
/** Someone who asks for reduced motion gets a still picture this often. */
const CALM_INTERVAL_MS = 1000;

/** The step that every view shows. A paused step is part of the view, and so of the link. */
export class Timeline {
  /** Undefined when the whole run is shown. */
  readonly step: ReadonlySignal<number | undefined>;
  readonly playing: ReadonlySignal<boolean>;
  /** The last step that any run reached. */
  readonly end: ReadonlySignal<number>;
  private readonly playhead = signal<number | undefined>(undefined);
  private frame = 0;

  constructor(private readonly lab: Pick<Lab, "view" | "look" | "results">) {
    this.playing = computed(() => this.playhead.value !== undefined);
    this.end = computed(() => Math.max(0, ...(lab.results.value?.methods ?? []).map(({ steps }) => steps.at(-1) ?? 0)));
    this.step = computed(() => {
      const step = this.playhead.value ?? lab.view.value.step;
      return step === undefined ? undefined : Math.min(Math.floor(step), this.end.value);
    });
  }

  /** Pauses at a step; at none, the whole run is shown again. */
  pauseAt(step: number | undefined): void {
    cancelAnimationFrame(this.frame);
    this.lab.look({ step: step === undefined ? undefined : Math.min(Math.max(step, 0), this.end.value) });
    this.playhead.value = undefined;
  }

  play(): void {
    const from = this.step.value ?? 0;
    this.playhead.value = from >= this.end.value ? 0 : from;
    let step = this.playhead.value;
    let before = performance.now();
    let shownAt = before;
    const interval = matchMedia("(prefers-reduced-motion: reduce)").matches ? CALM_INTERVAL_MS : 0;
    const advance = (now: number): void => {
      const seconds = Math.min(Math.max(now - before, 0) / 1000, 0.1);
      before = now;
      step += seconds * Math.max(FIRST_STEPS_PER_SECOND, GROWTH_PER_SECOND * step);
      if (now - shownAt >= interval) [this.playhead.value, shownAt] = [step, now];
      if (step >= this.end.value) this.pauseAt(undefined);
      else this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
  }
}
