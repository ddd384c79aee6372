// What a task's run earns: the same on the student's page, in the check and in grading.

import { computedPart, type Experiment, Refusal } from "../document/document.ts";
import { parseNumber, TypingError } from "../document/typed-numbers.ts";
import { describeStatus, formatCount, formatNumber, formatShare } from "../document/wording.ts";
import { summarize } from "../runs/summarize.ts";
import type { MethodResult } from "../workers/core.ts";
import type { Pool } from "../workers/pool.ts";
import type { Goal, Measure, NumberTask, Task } from "./assignment.ts";
import { judgedAlone, refuseLongRun } from "./settings.ts";
import { percentText } from "./task-text.ts";

/** Estimates can be far too low for the methods that iterate within a step, so the clock has a limit too. */
const MOST_CLOCK_SECONDS = 30;

export interface RunOptions {
  signal?: AbortSignal;
  clockSeconds?: number;
}

/** A run that was stopped by the clock, so that nothing is known of its result. */
export class Unfinished extends Error {}

/** The judged method's result. Throws a Refusal, or Unfinished. */
export async function runTask(
  pool: Pool,
  task: Task,
  experiment: Experiment,
  { signal, clockSeconds = MOST_CLOCK_SECONDS }: RunOptions = {},
): Promise<MethodResult> {
  // A rate is read off the curve, whose steps can depend on the other methods.
  const curves = task.kind === "number" && task.measure === "rate";
  const alone = curves ? experiment : judgedAlone(task, experiment);
  refuseLongRun(pool.core, computedPart(alone));
  const stop = new AbortController();
  const timer = setTimeout(
    () => stop.abort(new Unfinished(`Its run was stopped after ${clockSeconds} seconds.`)),
    1000 * clockSeconds,
  );
  const forward = (): void => stop.abort(signal?.reason);
  signal?.throwIfAborted();
  signal?.addEventListener("abort", forward);
  try {
    return (await summarize(pool, alone, { curves, signal: stop.signal }))[curves ? task.method : 0] as MethodResult;
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", forward);
  }
}

export interface Verdict {
  passed: boolean;
  /** How the run did, and how far off it is. It holds no expected answer. */
  text: string;
}

export function describeGoal({ gap, f, within, diverged }: Goal, { steps, replicates }: Experiment): string {
  const which = replicates > 1 ? "the median gap" : "the gap";
  const when = within === undefined ? `after ${formatCount(steps)} steps` : `from step ${formatCount(within)} on`;
  const parts = [
    gap !== undefined && `${which} is at most ${formatNumber(gap, 6)} ${when}`,
    f !== undefined && `${replicates > 1 ? "the median of f" : "f"} is at most ${formatNumber(f, 12)} ${when}`,
    diverged === 0 &&
      (replicates > 1 ? `none of the ${formatCount(replicates)} runs diverges` : "the run does not diverge"),
    diverged && `at most ${percentText(diverged)} of the runs diverge`,
  ];
  return parts.filter(Boolean).join(", and ");
}

function howFarAbove(reached: number, gap: number): string {
  const powers = Math.log10(reached) - Math.log10(gap);
  return powers < 3 ? `${formatNumber(reached / gap)} times` : `${Math.round(powers)} powers of ten above`;
}

export function judgeGoal(
  { gap, f, within, diverged }: Goal,
  result: MethodResult,
  { replicates }: Experiment,
): Verdict {
  const lost = result.diverged + result.failed;
  const reached = result.finalGap.median;
  const missed = (text: string): Verdict => ({ passed: false, text });
  if (
    (diverged !== undefined && lost / replicates > diverged) ||
    ((gap ?? f) !== undefined && !Number.isFinite(reached))
  )
    return missed(`${replicates > 1 ? "Of the runs, " : "The run "}${describeStatus(result, replicates)}.`);
  // With no stated minimum, a result's "gap" is f itself.
  if (f !== undefined)
    return {
      passed: reached <= f,
      text: `${replicates > 1 ? "The median of f" : "f"} ends at ${formatNumber(reached, 6)}.`,
    };
  if (gap === undefined) return { passed: true, text: `${formatShare(lost, replicates)} diverged.` };
  const final = `The ${replicates > 1 ? "median " : ""}gap ends at ${formatNumber(reached)}`;
  if (reached > gap) return missed(gap > 0 ? `${final}, ${howFarAbove(reached, gap)} the goal.` : `${final}.`);
  if (within === undefined) return { passed: true, text: `${final}.` };
  const steps = result.stepsToTarget;
  if (!Number.isFinite(steps)) return missed("Half of the runs never reach the gap.");
  const arrival = `It reaches ${formatNumber(gap, 6)} for good at step ${formatCount(steps)}`;
  if (steps <= within) return { passed: true, text: `${arrival}.` };
  return missed(`${arrival}, ${formatCount(Math.ceil(steps - within))} too late.`);
}

interface Measuring {
  title: string;
  isCount?: boolean;
  of(result: MethodResult, replicates: number): number;
}

export const measures: Record<Measure, Measuring> = {
  finalGap: { title: "Final gap", of: ({ finalGap }) => finalGap.median },
  stepsToTarget: { title: "Steps to the target", isCount: true, of: ({ stepsToTarget }) => stepsToTarget },
  endStep: { title: "Step at which the run ends", isCount: true, of: ({ endStep }) => endStep },
  rate: {
    title: "Linear rate, as a factor per step",
    of: ({ rate }) => (rate.trend === "linear" ? rate.value : Number.NaN),
  },
  percentDiverged: {
    title: "Percentage of runs that diverge",
    of: ({ diverged }, replicates) => (100 * diverged) / replicates,
  },
};

/** Throws a Refusal. */
export function typedNumber({ measure }: NumberTask, typed: string): number {
  try {
    // As the results table writes them: "×0.93", "12%", "1,234".
    const bare = typed.trim().replace(/^[×x]|%$/g, "");
    return parseNumber(bare, measures[measure].isCount);
  } catch (error) {
    throw error instanceof TypingError ? new Refusal(error.message) : error;
  }
}

/** Undefined for a number, and for no answer. */
export function whyNotANumber(task: NumberTask, typed: string): string | undefined {
  try {
    if (typed.trim() !== "") typedNumber(task, typed);
  } catch (error) {
    return (error as Error).message;
  }
}

export const isWithin = ({ tolerance }: NumberTask, given: number, expected: number): boolean =>
  Number.isFinite(expected) && Math.abs(given - expected) <= tolerance * Math.abs(expected);
