// The names that a student's rule may not use.
import { type Experiment, Refusal } from "../document/document.ts";
import type { Core } from "../workers/core.ts";
import type { Task } from "./assignment.ts";

const DRAWS = ["rand", "randn", "randint"];

/** The path of the text in a goal that lets students write the method. */
export const freeRuleOf = ({ kind, free }: Task): string | undefined =>
  kind === "goal" ? free.find((path) => /^methods\.\d+\.text$/.test(path)) : undefined;

export const takesRule = (task: Task): boolean => task.kind === "rule" || freeRuleOf(task) !== undefined;

/** With the problem's data a rule could jump to the minimum, and with exactgrad it would escape the noise. */
function shortcuts(core: Core, { objective, noise, methods }: Experiment, method: number): string[] {
  const isNoisy = (methods[method]?.noise ?? noise).kind !== "none";
  const own = objective.kind === "problem" ? core.api.namesInScript(String(objective.text), false).assigned : [];
  const data = objective.kind === "problem" && objective.data ? ["features", "target"] : [];
  return [...own.filter((name) => name !== "f" && name !== "fmin"), ...data, ...(isNoisy ? ["exactgrad"] : [])];
}

export function forbiddenIn(core: Core, task: Task): string[] {
  if (task.kind !== "rule" && task.kind !== "goal") return [];
  const { forbid = [] } = task;
  const closed =
    task.kind === "goal"
      ? shortcuts(core, task.experiment, task.method).filter((name) => !task.given?.includes(name))
      : [];
  return [...new Set([...forbid, ...(forbid.includes("grad") ? ["exactgrad"] : []), ...closed])];
}

/** Throws a Refusal if the judged method is a student's rule, and uses such a name. */
export function refuseForbidden(core: Core, task: Task, { methods }: Experiment): void {
  const method = methods[task.method];
  if (method?.kind !== "rule" || !takesRule(task)) return;
  const { taken } = core.api.namesInScript(String(method.text), true);
  const name = forbiddenIn(core, task).find((other) => taken.includes(other));
  if (name) throw new Refusal(`This task does not allow a rule to use ${name}.`);
  const draw = task.kind === "rule" && DRAWS.find((other) => taken.includes(other));
  if (draw) throw new Refusal(`A graded rule makes no draws of its own, so it cannot use ${draw}.`);
}
