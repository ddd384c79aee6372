// The controls that a task leaves free: the one way in which a student's values get into an experiment.
import { type Catalog, named } from "../document/catalog.ts";
import { type Experiment, type Kinded, type Method, Refusal } from "../document/document.ts";
import { numbersOf } from "../document/numbers-of.ts";
import { valueAt, withValue } from "../document/paths.ts";
import { formatDuration, methodNames } from "../document/wording.ts";
import type { Core } from "../workers/core.ts";
import type { Allowed, Assignment, GoalTask, NumberTask, Settings, Task } from "./assignment.ts";
import { evaluated } from "./expressions.ts";
import { textFor } from "./variant.ts";

/** A run that is estimated to take longer than this is not started, so a class is graded in bounded time. */
const MOST_SECONDS = 10;

export interface Control {
  path: string;
  group: string;
  title: string;
}

/** Every control of the experiment that a task can leave free. */
export function freePaths(catalog: Catalog, experiment: Experiment): Control[] {
  const names = methodNames(catalog, experiment);
  const kinds = experiment.methods.flatMap((method, index) => {
    const [path, group] = [`methods.${index}`, names[index] as string];
    return [
      method.kind === "rule"
        ? { path: `${path}.text`, group, title: "The rule's text" }
        : { path, group, title: "Kind of method, and all its parameters" },
      ...(method.kinetic ? [{ path: `${path}.kinetic`, group, title: "Kinetic energy" }] : []),
      ...(method.schedule ? [{ path: `${path}.schedule`, group, title: "Schedule" }] : []),
    ];
  });
  const numbers = numbersOf(catalog, experiment).filter(({ path }) => !path.includes("*"));
  return [...numbers, ...kinds, { path: "start", group: "The experiment", title: "Start" }];
}

export function settingsOf({ free }: Task, experiment: Experiment): Settings {
  return Object.fromEntries(free.map((path) => [path, valueAt(experiment, path)]));
}

export function allowsKinetic({ kinetics, tools }: Allowed, kind: string): boolean {
  if (kind === "matched") return tools.includes("matched");
  return kinetics?.includes(kind) ?? true;
}

/** A rule can put x anywhere, so students write one only in a task that frees its text. */
export const allowsMethod = ({ methods }: Allowed, kind: string): boolean =>
  kind !== "rule" && (methods?.includes(kind) ?? true);

function kindAt(path: string, value: unknown, kinds: { name: string }[], isAllowed: (kind: string) => boolean): string {
  const kind = (value as Kinded | null)?.kind;
  const allowed = kinds.map(({ name }) => name).filter(isAllowed);
  if (typeof kind === "string" && allowed.includes(kind)) return kind;
  const given = JSON.stringify(kind ?? null).slice(0, 40);
  throw new Refusal(`${path}.kind: ${given} is not allowed in this assignment. Allowed: ${allowed.join(", ")}.`);
}

function admitted(catalog: Catalog, allow: Allowed, path: string, value: unknown, locked: unknown): unknown {
  // An absent or null value would fall back on a default that the instructor never chose.
  if (typeof value !== typeof locked || value === null)
    throw new Refusal(
      `${path}: must be ${{ number: "a number", string: "a text" }[typeof locked as string] ?? "an object"}.`,
    );
  if (path.endsWith(".kinetic") && typeof value === "object")
    kindAt(path, value, catalog.kinetic, (kind) => allowsKinetic(allow, kind));
  if (!/^methods\.\d+$/.test(path)) return value;
  const kind = kindAt(path, value, catalog.method, (name) => allowsMethod(allow, name));
  // A method's own noise would switch off the experiment's.
  const method = { ...(value as Method), noise: (locked as Method).noise, label: (locked as Method).label };
  if (named(catalog.method, kind).parameters.some(({ name }) => name === "kinetic"))
    kindAt(`${path}.kinetic`, method.kinetic, catalog.kinetic, (name) => allowsKinetic(allow, name));
  return method;
}

/** The variant with these values for the free controls; any others are ignored. Throws a Refusal. */
export function withSettings(
  catalog: Catalog,
  { allow }: Assignment,
  { free }: Task,
  variant: Experiment,
  settings: Settings,
): Experiment {
  return free
    .filter((path) => Object.hasOwn(settings, path))
    .reduce(
      (experiment, path) =>
        withValue(experiment, path, admitted(catalog, allow, path, settings[path], valueAt(variant, path))),
      variant,
    );
}

/** True for a solution that is an expression, or has `matched`, or {{path}} in a formula. */
export const followsVariant = (value: unknown): boolean =>
  typeof value === "string" || /"matched"|\{\{/.test(JSON.stringify(value ?? null));

/** The solution's values for this variant. Throws a Refusal. */
export function solutionFor(
  core: Core,
  { solution = {}, method }: GoalTask | NumberTask,
  variant: Experiment,
): Settings {
  const values = Object.entries(solution).map(([path, value]) => {
    if (typeof value !== "string" || typeof valueAt(variant, path) !== "number")
      return [path, JSON.parse(textFor(JSON.stringify(value), variant))];
    try {
      return [path, evaluated(core, variant, method, value)];
    } catch (error) {
      throw error instanceof Refusal ? new Refusal(`${path}: ${error.message}`) : error;
    }
  });
  return Object.fromEntries(values);
}

/** Where `matched` is not offered, it stands in a solution for the same energy typed as a formula. */
export function withSolution(
  core: Core,
  assignment: Assignment,
  task: GoalTask | NumberTask,
  variant: Experiment,
): Experiment {
  const { allow } = assignment;
  const tools = allowsKinetic(allow, "formula") ? [...allow.tools, "matched" as const] : allow.tools;
  const lenient = { ...assignment, allow: { ...allow, tools } };
  const solved = withSettings(core.catalog, lenient, task, variant, solutionFor(core, task, variant));
  if (allowsKinetic(allow, "matched")) return solved;
  const methods = solved.methods.map((method, index) =>
    method.kinetic?.kind === "matched" && method.kinetic !== variant.methods[index]?.kinetic
      ? { ...method, kinetic: JSON.parse(core.api.kineticAsFormula(core.open(JSON.stringify(solved)), index)) }
      : method,
  );
  return { ...solved, methods };
}

/** Throws a Refusal, also for a document that the core refuses. */
export function refuseLongRun(core: Core, text: string): void {
  const seconds = core.estimateSeconds(text);
  if (seconds > MOST_SECONDS)
    throw new Refusal(
      `steps: this run would take about ${formatDuration(seconds)}; an assignment's limit is ${MOST_SECONDS} seconds.`,
    );
}

/** The judged method gives the same bits without the others. */
export function judgedAlone({ method }: Task, experiment: Experiment): Experiment {
  return { ...experiment, methods: experiment.methods.slice(method, method + 1) };
}
