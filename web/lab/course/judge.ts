// What a task's run earns: the same on the student's page, in the check and in grading.

import { computedPart, type Experiment, Refusal } from "../document/document.ts";
import { parseNumber, TypingError } from "../document/typed-numbers.ts";
import { describeStatus, formatCount, formatNumber, formatShare } from "../document/wording.ts";
import { summarize } from "../runs/summarize.ts";
import { counted } from "../tables/cells.ts";
import type { Core, MethodResult } from "../workers/core.ts";
import type { Pool } from "../workers/pool.ts";
import type { Goal, Measure, NumberTask, Task } from "./assignment.ts";
import { againstClock, type RunOptions } from "./clock.ts";
import { typedValue } from "./expressions.ts";
import { refuseForbidden } from "./rule-limits.ts";
import { judgedAlone, refuseLongRun } from "./settings.ts";
import { percentText } from "./task-text.ts";

/** `spent` is the number of gradients that a goal's limit is about. */
export type TaskResult = MethodResult & { spent?: number };

/** The judged method's result. Throws a Refusal, or Unfinished. */
export async function runTask(
  pool: Pool,
  task: Task,
  experiment: Experiment,
  options: RunOptions = {},
): Promise<TaskResult> {
  // A rate is read off the curve, whose steps can depend on the other methods.
  const curves = task.kind === "number" && task.measure === "rate";
  const alone = curves ? experiment : judgedAlone(task, experiment);
  refuseLongRun(pool.core, computedPart(alone));
  refuseForbidden(pool.core, task, experiment);
  return againstClock(options, async (signal) => {
    const result = (await summarize(pool, alone, { curves, signal }))[curves ? task.method : 0] as MethodResult;
    if (task.kind !== "goal" || task.goal.gradients === undefined) return result;
    const to = task.goal.gap === undefined ? alone.steps : Math.ceil(result.stepsToTarget);
    if (!(to > 0 && Number.isFinite(to))) return { ...result, spent: to };
    const [upToThere] = await summarize(pool, alone, { to, points: 1, signal });
    return { ...result, spent: upToThere?.gradients.at(-1) };
  });
}

export interface Verdict {
  passed: boolean;
  /** How the run did, and how far off it is. It holds no expected answer. */
  text: string;
}

export function describeGoal({ gap, f, within, diverged, gradients }: Goal, { steps, replicates }: Experiment): string {
  const which = replicates > 1 ? "the median gap" : "the gap";
  const when = within === undefined ? `after ${formatCount(steps)} steps` : `from step ${formatCount(within)} on`;
  const parts = [
    gap !== undefined && `${which} is at most ${formatNumber(gap, 6)} ${when}`,
    f !== undefined && `${replicates > 1 ? "the median of f" : "f"} is at most ${formatNumber(f, 12)} ${when}`,
    diverged === 0 &&
      (replicates > 1 ? `none of the ${formatCount(replicates)} runs diverges` : "the run does not diverge"),
    diverged && `at most ${percentText(diverged)} of the runs diverge`,
    gradients !== undefined &&
      `${gap === undefined ? "the run" : "getting there"} takes at most ${formatCount(gradients)} gradients`,
  ];
  return parts.filter(Boolean).join(", and ");
}

function howFarAbove(reached: number, gap: number): string {
  const powers = Math.log10(reached) - Math.log10(gap);
  return powers < 3 ? `${formatNumber(reached / gap)} times` : `${Math.round(powers)} powers of ten above`;
}

export function judgeGoal(goal: Goal, result: TaskResult, experiment: Experiment): Verdict {
  const verdict = judgeArrival(goal, result, experiment);
  if (!verdict.passed || goal.gradients === undefined) return verdict;
  const { spent = Number.NaN } = result;
  if (!Number.isFinite(spent)) return { passed: false, text: "Half of the runs never reach the gap." };
  const excess = spent > goal.gradients ? `, ${formatCount(spent - goal.gradients)} too many` : "";
  return { passed: !excess, text: `${verdict.text} It takes ${counted(spent, "gradient")}${excess}.` };
}

function judgeArrival({ gap, f, within, diverged }: Goal, result: MethodResult, { replicates }: Experiment): Verdict {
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
    of: ({ rate }) => (rate.trend === "linear" || rate.trend === "superlinear" ? rate.value : Number.NaN),
  },
  percentDiverged: {
    title: "Percentage of runs that diverge",
    of: ({ diverged }, replicates) => (100 * diverged) / replicates,
  },
};

/** Throws a Refusal. */
export function typedNumber(core: Core, { measure }: NumberTask, typed: string): number {
  // As the results table writes them: "×0.93", "12%", "1,234".
  const bare = measure ? typed.trim().replace(/^[×x]|%$/g, "") : typed;
  try {
    return parseNumber(bare, measure && measures[measure].isCount);
  } catch (error) {
    if (!(error instanceof TypingError)) throw error;
    const value = typedValue(core, bare);
    if (value === undefined) throw new Refusal(error.message);
    return value;
  }
}

/** Undefined for a number, and for no answer. */
export function whyNotANumber(core: Core, task: NumberTask, typed: string): string | undefined {
  try {
    if (typed.trim() !== "") typedNumber(core, task, typed);
  } catch (error) {
    return (error as Error).message;
  }
}

export const isWithin = ({ tolerance }: NumberTask, given: number, expected: number): boolean =>
  Number.isFinite(expected) && Math.abs(given - expected) <= tolerance * Math.abs(expected);
