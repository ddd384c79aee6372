// What reading an assignment checks in a rule task, and adds to it.
import { computedPart, type Experiment, Refusal } from "../document/document.ts";
import type { Pool } from "../workers/pool.ts";
import { type Assignment, type GoalTask, type RuleTask, type Settings, sumOf } from "./assignment.ts";
import { freeRuleOf, refuseForbidden } from "./rule-limits.ts";
import { changed, NO_RULE, withRule, workedSteps } from "./rule-task.ts";
import { refuseLongRun } from "./settings.ts";

/** Every compared iterate is kept, and the worked ones go into the students' link. */
const MOST_DIMENSIONS = 2000;

/** Makes a refusal one of this field. */
export async function named<T>(field: string, read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${field}: ${error.message}`) : error;
  }
}

async function checkChanges({ core, data }: Pool, solved: Experiment, changes?: Settings): Promise<void> {
  const problem = changed(solved, changes);
  if (Object(problem.objective.data).rows)
    throw new Refusal("can use only the task's own table, or one that comes with the lab.");
  refuseLongRun(core, await data.detach(computedPart(problem)));
}

/** Throws a Refusal. */
export async function checkFreeRule(pool: Pool, task: GoalTask, solved: Experiment): Promise<void> {
  const { hidden = [] } = task;
  if (hidden.length > 0 && !freeRuleOf(task))
    throw new Refusal("hidden: is for a goal in which the text of a rule is free.");
  if (task.solution) await named("solution", () => refuseForbidden(pool.core, task, solved));
  for (const [at, changes] of hidden.entries()) await named(`hidden.${at}`, () => checkChanges(pool, solved, changes));
}

/** Throws a Refusal. */
export async function readRuleTask(pool: Pool, { copy }: Assignment, given: RuleTask): Promise<RuleTask> {
  const { method, parts, solution, hidden = [], experiment } = given;
  if (experiment.methods[method]?.kind !== "rule")
    throw new Refusal(`experiment.methods.${method}.kind: must be "rule", since students write this method.`);
  if (experiment.dimension > MOST_DIMENSIONS)
    throw new Refusal(`experiment.dimension: must be at most ${MOST_DIMENSIONS} in a rule task.`);
  if (given.free.length > 0) throw new Refusal("free: must be empty in a rule task, where students set only the text.");
  const compared = Math.min(given.compared, experiment.steps);
  if (sumOf(parts.map(({ points }) => points)) > given.points)
    throw new Refusal(`parts: must not have more points in all than the task's ${given.points}.`);
  const task = {
    ...given,
    compared,
    shown: Math.max(0, Math.min(given.shown, compared - 1)),
    experiment: withRule(given, experiment, NO_RULE),
  };
  if (copy === "student") return task;
  if (!solution?.trim()) throw new Refusal("solution: needs the text of the rule that students are to write.");
  const worked = await named("solution", () => workedSteps(pool, task));
  const solved = withRule(task, task.experiment, solution);
  for (const [at, changes] of hidden.entries()) await named(`hidden.${at}`, () => checkChanges(pool, solved, changes));
  for (const [at, { set }] of parts.entries()) await named(`parts.${at}.set`, () => checkChanges(pool, solved, set));
  return { ...task, worked };
}
