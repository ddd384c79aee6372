// What a student's rule earns, and the help that they get while they write it.
import CRC32 from "crc-32";
import { computedPart, type Experiment, Refusal } from "../document/document.ts";
import { valueAt, withValue } from "../document/paths.ts";
import { formatNumber } from "../document/wording.ts";
import { counted } from "../tables/cells.ts";
import type { Core } from "../workers/core.ts";
import type { Pool } from "../workers/pool.ts";
import { type GoalTask, type Iterate, type RulePart, type RuleTask, type Settings, sumOf } from "./assignment.ts";
import { type RunOptions, Unfinished } from "./clock.ts";
import { type Difference, firstDifference, firstSteps, type Stretch } from "./iterates.ts";
import { judgeGoal, runTask, type Verdict } from "./judge.ts";
import { refuseForbidden } from "./rule-limits.ts";
import { judgedAlone, refuseLongRun, settingsOf } from "./settings.ts";

/** What stands in a rule task's experiment, in place of the method that students are to write. */
export const NO_RULE = "x = x";

export const withRule = ({ method }: RuleTask, experiment: Experiment, text: string): Experiment =>
  withValue(experiment, `methods.${method}.text`, text);

/** Students have a text and no document, so a refusal names no path. */
export function aboutRule(refusal: string): string {
  const unknown = /^methods\.\d+\.parameters\.(.+?): is missing/.exec(refusal)?.[1];
  if (unknown) return `${unknown} has no value. Assign it in your rule, or use a name that the task gives.`;
  return refusal.replace(/^methods\.\d+\.text: line/, "Line").replace(/^methods\.\d+\.text: /, "The rule ");
}

/** The experiment with a student's rule. Throws a Refusal. */
export function admittedRule(core: Core, task: RuleTask, experiment: Experiment, text: string): Experiment {
  const entered = withRule(task, experiment, text);
  try {
    refuseLongRun(core, computedPart(judgedAlone(task, entered)));
    refuseForbidden(core, task, entered);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(aboutRule(error.message)) : error;
  }
  return entered;
}

/** Throws a Refusal. */
export function changed(experiment: Experiment, changes: Settings = {}): Experiment {
  return Object.entries(changes).reduce((all, [path, value]) => {
    const owner = path.includes(".") ? valueAt(all, path.replace(/\.[^.]*$/, "")) : all;
    if (typeof owner !== "object" || owner === null)
      throw new Refusal(`${path.slice(0, 80)}: is not a path of the experiment.`);
    return withValue(all, path, value);
  }, experiment);
}

/** Where the instructor gives none: other draws and another step size, which only the solution's text tells. */
function usualHidden({ experiment, method, solution = "" }: RuleTask): Settings {
  const secret = CRC32.str(solution) >>> 0;
  const seed = 1000 + (secret % 100_000);
  return {
    seed,
    ...(experiment.objective.kind === "problem" && { "objective.seed": seed + 1 }),
    [`methods.${method}.stepSize`]: Number(experiment.methods[method]?.stepSize) * (0.7 + secret / 5 / 2 ** 32),
  };
}

export const hiddenOf = (task: RuleTask): Settings[] => (task.hidden?.length ? task.hidden : [usualHidden(task)]);

/** The task as it is stated comes last, with the points that its parts leave. */
export function partsOf({ parts, points, compared, gradients }: RuleTask): (RulePart & { compared: number })[] {
  const rest = sumOf([points, ...parts.map((part) => -part.points)]);
  const whole = { title: "The full method", points: rest, gradients };
  return [...parts, ...(rest > 0 || parts.length === 0 ? [whole] : [])].map((part) => ({ compared, ...part }));
}

/** The student's variant, and then the hidden problems. */
export const problemsOf = (task: RuleTask, variant: Experiment, { set }: RulePart): Experiment[] =>
  [variant, ...hiddenOf(task).map((changes) => changed(task.experiment, changes))].map((one) => changed(one, set));

const MOST_SHARED = 64;

/** Whether the rule in `entered` meets the goal on the hidden problems. Throws Unfinished. */
export async function meetsHidden(
  pool: Pool,
  task: GoalTask,
  entered: Experiment,
  options: RunOptions,
): Promise<boolean> {
  const base = { ...changed(task.experiment, settingsOf(task, entered)), exactTarget: true };
  for (const changes of task.hidden ?? []) {
    const problem = changed(base, changes);
    const result = await runTask(pool, task, problem, options).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
    });
    if (!result || !judgeGoal(task.goal, result, problem).passed) return false;
  }
  return true;
}

export interface RuleScore {
  points: number;
  /** It holds no expected iterate. */
  text: string;
}

/** Runs a task's rules. What the whole class shares is run once. */
export class RuleJudge {
  private readonly shared = new Map<string, Stretch>();

  constructor(
    private readonly pool: Pool,
    private readonly task: RuleTask,
    private readonly options: RunOptions = {},
  ) {}

  /** Throws a Refusal, or Unfinished. */
  async run(text: string, problem: Experiment, steps: number): Promise<Stretch> {
    const { pool, task } = this;
    const experiment = judgedAlone(task, withRule(task, problem, text));
    const key = JSON.stringify([steps, experiment]);
    const stretch = this.shared.get(key) ?? (await firstSteps(pool, experiment, steps, this.options));
    // What has not been asked for in the longest time goes first.
    this.shared.delete(key);
    this.shared.set(key, stretch);
    if (this.shared.size > MOST_SHARED) this.shared.delete(this.shared.keys().next().value as string);
    return stretch;
  }

  /** The solution's run. A fault in it is not the student's, so it throws Unfinished. */
  async expected(problem: Experiment, steps: number): Promise<Stretch> {
    const unusable = (cause: string): Error =>
      new Unfinished("The instructor's rule cannot be run on one of the problems.", { cause });
    const stretch = await this.run(this.task.solution ?? "", problem, steps).catch((error) => {
      throw error instanceof Refusal ? unusable(error.message) : error;
    });
    if (stretch.breakdown) throw unusable(stretch.breakdown);
    return stretch;
  }

  /** Throws a Refusal for a rule that is not allowed, or Unfinished. */
  async score(text: string, variant: Experiment): Promise<RuleScore> {
    const { task } = this;
    refuseForbidden(this.pool.core, task, withRule(task, variant, text));
    const parts = partsOf(task);
    const earned: number[] = [];
    const lines: string[] = [];
    for (const part of parts) {
      const fault = await this.faultIn(text, variant, part);
      if (!fault) earned.push(part.points);
      const verdict = fault ?? "The iterates agree, on your problem and on the hidden ones.";
      lines.push(
        parts.length > 1 ? `${part.title} (${fault ? 0 : part.points} of ${part.points}): ${verdict}` : verdict,
      );
    }
    return { points: sumOf(earned), text: lines.join("\n") };
  }

  /** The same for rules that give the same iterates on the public problem, to five digits. */
  async signature(text: string): Promise<string | undefined> {
    const { experiment, compared } = this.task;
    try {
      const { iterates, breakdown } = await this.run(text, experiment, compared);
      const rounded = iterates.map(({ x }) => {
        const unit = 10 ** (Math.floor(Math.log10(Math.max(...x.map(Math.abs), 1e-6))) - 4);
        return x.map((value) => Math.round(value / unit) * unit).join();
      });
      // A run that has converged stays at its last iterate.
      return String(CRC32.str([...new Set(rounded), Boolean(breakdown)].join(";")) >>> 0);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }

  private async faultIn(
    text: string,
    variant: Experiment,
    part: RulePart & { compared: number },
  ): Promise<string | undefined> {
    // A part that only has fewer steps shares the runs of the whole task.
    const steps =
      part.set || part.gradients !== undefined ? part.compared : Math.max(part.compared, this.task.compared);
    for (const [at, problem] of problemsOf(this.task, variant, part).entries()) {
      const where = at === 0 ? "On your problem" : "On a hidden problem";
      const iterates = (await this.expected(problem, steps)).iterates.filter(({ step }) => step <= part.compared);
      const stretch = await this.run(text, problem, steps).catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        if (problem === variant) throw new Refusal(aboutRule(error.message));
      });
      if (!stretch) return `${where} the rule cannot be run. It must not depend on one problem's sizes or names.`;
      const difference = firstDifference(iterates, stretch, this.task.tolerance);
      if (difference && difference.found === undefined)
        return `${where} the run breaks down by step ${difference.step}. ${at === 0 ? stretch.breakdown : ""}`.trim();
      if (difference) return `${where} the iterates differ from step ${difference.step} on.`;
      if (stretch.gradients > (part.gradients ?? Infinity)) return `${where} ${tooCostly(stretch, part)}`;
    }
  }
}

const tooCostly = ({ gradients }: Stretch, part: Pick<RuleTask, "compared" | "gradients">): string =>
  `the rule takes ${counted(gradients, "gradient")} in ${counted(part.compared, "step")}, and the limit is ${part.gradients}.`;

/** The start and the solution's first iterates on the task's own experiment, which every student may see. */
export async function workedSteps(pool: Pool, task: RuleTask): Promise<Iterate[]> {
  const solved = judgedAlone(task, admittedRule(pool.core, task, task.experiment, task.solution ?? ""));
  const { iterates, breakdown } = await firstSteps(pool, solved, Math.max(1, task.shown), {});
  if (breakdown) throw new Refusal(`Its run breaks down. ${breakdown}`);
  return iterates.slice(0, task.shown + 1);
}

const subscript = (number: number): string => String(number).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[+digit] as string);

const agreeing = (step: number): string => (step === 1 ? "Step 1 agrees" : `Steps 1 to ${step} agree`);

function differenceText({ step, agreed, coordinate, expected, found }: Difference, { breakdown }: Stretch): string {
  const lead = agreed > 0 ? `${agreeing(agreed)}; at step ${step}` : `At step ${step}`;
  if (found === undefined) return `${lead}, your run breaks down. ${breakdown}`;
  const digits = [4, 7, 10].find((some) => formatNumber(expected, some) !== formatNumber(found, some)) ?? 15;
  return `${lead}, x${subscript(coordinate + 1)} should be ${formatNumber(expected, digits)}, and yours is ${formatNumber(found, digits)}.`;
}

/** How a rule does against the worked steps. It needs only the students' copy. Throws Unfinished. */
export async function tryRule(pool: Pool, task: RuleTask, text: string, options: RunOptions = {}): Promise<Verdict> {
  const { experiment, worked = [], compared, gradients = Infinity, tolerance } = task;
  try {
    const entered = judgedAlone(task, admittedRule(pool.core, task, experiment, text));
    const stretch = await firstSteps(pool, entered, compared, options);
    const difference = firstDifference(worked, stretch, tolerance);
    if (difference) return { passed: false, text: differenceText(difference, stretch) };
    const lead = worked.length > 1 ? agreeing(Number(worked.at(-1)?.step)) : "The rule can be read";
    if (stretch.breakdown) return { passed: false, text: `${lead}, but the run breaks down. ${stretch.breakdown}` };
    if (stretch.gradients > gradients) return { passed: false, text: `${lead}, but ${tooCostly(stretch, task)}` };
    return { passed: true, text: `${lead}.` };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { passed: false, text: error.message };
  }
}
