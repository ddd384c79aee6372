import { computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Lab } from "./lab.ts";

/** Playing shows about this many steps in its first second, so that they can be followed one by one, and then speeds up. */
const FIRST_STEPS = 20;
/** A run of 400 steps plays in six seconds, and one of a million in fourteen. */
const SECONDS_PER_DECADE = 2.3;
/** Someone who asks for reduced motion gets a still picture this often. */
const CALM_INTERVAL_MS = 1000;

const wantsCalm = (): boolean => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Where playing gets to in `seconds` from `step`. The step grows as a power of the time, and reaches `end` on time. */
export function stepAfter(step: number, seconds: number, end: number): number {
  const duration = SECONDS_PER_DECADE * Math.log10(end + 10);
  const power = Math.max(1, Math.log(end / FIRST_STEPS) / Math.log(duration));
  return end * ((step / end) ** (1 / power) + seconds / duration) ** power;
}

/** The step that every view shows. A paused step is part of the view, and so of the link. */
export class Timeline {
  /** Undefined when the whole run is shown. */
  readonly step: ReadonlySignal<number | undefined>;
  /** The same, but between two steps while it plays, for what moves smoothly. */
  readonly moment: ReadonlySignal<number | undefined>;
  readonly playing: ReadonlySignal<boolean>;
  /** The last step that any run reached. */
  readonly end: ReadonlySignal<number>;
  /** True while the race that greets a visitor is playing. */
  readonly isRacing = signal(false);
  private readonly playhead = signal<number | undefined>(undefined);
  private frame = 0;

  constructor(private readonly lab: Pick<Lab, "view" | "look" | "results">) {
    this.playing = computed(() => this.playhead.value !== undefined);
    this.end = computed(() => Math.max(0, ...(lab.results.value?.methods ?? []).map(({ steps }) => steps.at(-1) ?? 0)));
    this.moment = computed(() => {
      const step = this.playhead.value ?? lab.view.value.step;
      return step === undefined ? undefined : Math.min(step, this.end.value);
    });
    this.step = computed(() => this.moment.value && Math.floor(this.moment.value));
  }

  /** Pauses at a step; at none, the whole run is shown again. */
  pauseAt(step: number | undefined): void {
    this.lab.look({ step: step === undefined ? undefined : Math.min(Math.max(step, 0), this.end.value) });
    this.stop();
  }

  play(): void {
    const from = this.step.value ?? 0;
    let step = from >= this.end.value ? 0 : from;
    this.playhead.value = step;
    let before = performance.now();
    let shownAt = before;
    const interval = wantsCalm() ? CALM_INTERVAL_MS : 0;
    const advance = (now: number): void => {
      const end = this.end.value;
      // The race begins before its results are in.
      const isWaiting = this.isRacing.value && !this.lab.results.value;
      if (end > 0) step = Math.min(stepAfter(step, Math.min(Math.max(now - before, 0) / 1000, 0.25), end), end);
      before = now;
      if (now - shownAt >= interval) [this.playhead.value, shownAt] = [step, now];
      if (step >= end && !isWaiting) this.pauseAt(undefined);
      else this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
  }

  /** Plays the run unasked, until the visitor touches anything. The Pause button does its own job. */
  race(): void {
    if (wantsCalm()) return;
    this.play();
    this.isRacing.value = true;
    const end = ({ target }: Event): void => {
      if (this.isRacing.value && !(target instanceof Element && target.closest(".play"))) this.stop();
    };
    for (const type of ["pointerdown", "keydown", "click", "input", "drop", "popstate"])
      addEventListener(type, end, true);
  }

  private stop(): void {
    cancelAnimationFrame(this.frame);
    this.playhead.value = undefined;
    this.isRacing.value = false;
  }
}
