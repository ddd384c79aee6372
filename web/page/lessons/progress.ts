// What the reader predicted and did, by step. Where the browser refuses storage it lasts as long as the page.
import { signal } from "@preact/signals";
import type { Step } from "../../lab/lessons/format.ts";

interface Progress {
  /** The index of the choice. */
  predicted?: number;
  done?: boolean;
}

type AllProgress = Record<string, Progress | undefined>;

const KEY = "hdlab-lessons";

function stored(): AllProgress {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {};
  }
}

const all = signal(stored());

window.addEventListener("storage", ({ key }) => {
  if (key === KEY) all.value = stored();
});

function keep(progress: AllProgress): void {
  all.value = progress;
  try {
    localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    // The signal still has it.
  }
}

export function progressOf({ id }: Step): Progress {
  return all.value[id] ?? {};
}

export function record(step: Step, change: Progress): void {
  keep({ ...all.value, [step.id]: { ...progressOf(step), ...change } });
}

export function forgetProgress(): void {
  keep({});
}
