// A refusal names a field by its path in the file. The editor names it as its own controls do.

import type { Assignment, Task } from "../../../lab/course/assignment.ts";
import { titleOf } from "../../../lab/course/wording.ts";
import type { Catalog } from "../../../lab/document/catalog.ts";
import { inPageWords } from "../../../lab/document/control-names.ts";

const FIELDS: Record<string, string> = {
  id: "The id",
  title: "The title",
  text: "The text",
  tasks: "The assignment",
  assignment: "The assignment",
  "allow.methods": "The list of methods that students may use",
  "allow.kinetics": "The list of kinetic energies that students may use",
  points: "“Points”",
  tolerance: "“Tolerance”",
  answer: "The answer",
  solution: "Your rule",
  starter: "The starting text",
  compared: "“Steps compared”",
  shown: "“Steps worked”",
  gradients: "“Gradients at most”",
  "goal.gradients": "“Gradients at most”",
  forbid: "“Forbidden names”",
  given: "“Constants allowed”",
  hidden: "The list of hidden problems",
  parts: "The list of parts",
  choices: "The list of choices",
  several: "“Students may pick several”",
  guide: "The marking guide",
  method: "“Judged method”",
  goal: "The goal",
  "goal.gap": "“Gap at most”",
  "goal.f": "“f at most”",
  "goal.within": "“From step”",
  free: "“Students may set”",
  vary: "“Differs by student”",
  experiment: "The experiment",
};

const RANGE_PARTS: Record<string, string> = { from: "“From”", to: "“To”", values: "“One of”", scale: "“Log scale”" };

/** The title of the control that holds this path, or the path's last word. */
function controlAt(catalog: Catalog, { experiment }: Task, path: string): string {
  const keys = path.split(".");
  const owners = keys.map((_, at) => keys.slice(0, keys.length - at).join("."));
  const owner = owners.find((other) => titleOf(catalog, experiment, other) !== other);
  return `“${owner ? titleOf(catalog, experiment, owner) : keys.at(-1)}”`;
}

function fieldAt(catalog: Catalog, task: Task, path: string): string {
  const [head = "", ...tail] = path.split(".");
  const control = (at = tail.join(".")): string => controlAt(catalog, task, at);
  if (tail.length === 0 || head === "goal") return FIELDS[path] ?? control(path);
  const item = { hidden: "Hidden problem", parts: "Part", choices: "Choice" }[head];
  if (item) return `${item} ${Number(tail[0]) + 1}${tail[1] && tail[1] !== "set" ? `'s ${tail[1]}` : ""}`;
  if (head === "forbid" || head === "given") return `A name in ${FIELDS[head]}`;
  if (head === "solution") return `${task.kind === "goal" ? "The solution's" : "The asked"} ${control()}`;
  if (head === "free") return `The free control ${control(task.free[Number(tail[0])])}`;
  if (head !== "vary") return `The starting ${control()}`;
  const range = `range of ${control(task.vary[Number(tail[0])]?.path)}`;
  return tail[1] && RANGE_PARTS[tail[1]] ? `${RANGE_PARTS[tail[1]]} in the ${range}` : `The ${range}`;
}

export function plainProblem(catalog: Catalog, { tasks }: Assignment, refusal: string): string {
  const [, at, path = "", cause] = /^(?:tasks\.(\d+)\.)?([\w.]+): (.*)$/s.exec(refusal) ?? [];
  if (cause === undefined) return inPageWords(catalog, refusal);
  const task = tasks[Number(at)];
  const field = task ? fieldAt(catalog, task, path) : (FIELDS[path] ?? path);
  // A range is refused for one of its values, with the path once more.
  const reason = cause.replace(/^[\w.]+: (?=must)/, "has a value that is out of bounds: it ");
  const sentence = `${field}${/^(must|needs|is|has) /.test(reason) ? "" : ":"} ${reason}`;
  return task ? `Task ${Number(at) + 1}: ${sentence}` : sentence;
}
