// What a new assignment and a new task start as, from the lab's present experiment.

import type { Assignment, Choice, Goal, Settings, Task } from "../../../lab/course/assignment.ts";
import { bareExperiment } from "../../../lab/course/assignment-file.ts";
import { canonicalJson } from "../../../lab/course/canonical.ts";
import { NO_RULE } from "../../../lab/course/rule-task.ts";
import { VERSION } from "../../../lab/course/schema.ts";
import { named } from "../../../lab/document/catalog.ts";
import type { Experiment, Method, SweepAxis } from "../../../lab/document/document.ts";
import { numbersOf } from "../../../lab/document/numbers-of.ts";
import { valueAt, withValue } from "../../../lab/document/paths.ts";
import type { Lab } from "../../state/lab.ts";
import { randomName } from "../common/drafts.ts";

export const PRESETS = {
  goal: "Reach a goal",
  kinetic: "Design a kinetic energy",
  number: "Report a number",
  derived: "Derive a number",
  rule: "Write a rule",
  anyRule: "Any method, to a goal",
  choice: "Multiple choice",
  written: "Written answer",
};
export type Preset = keyof typeof PRESETS;

const rounded = (value: number): number => Number(value.toPrecision(2));
const MOST_VARIED_COORDINATES = 8;

/** The lab's experiment, with the function's own start written as a point, so that it can vary. */
export function presentExperiment({ experiment, pool }: Lab): Experiment {
  const bare = bareExperiment(experiment.value);
  if (bare.start.kind !== "default" || bare.dimension > MOST_VARIED_COORDINATES || bare.objective.data) return bare;
  return { ...bare, start: { kind: "point", x: Array.from(pool.core.open(JSON.stringify(bare)).ownStart()) } };
}

export function rangeAround(path: string, value: number): SweepAxis {
  if (path.split(".").at(-1) === "seed") return { path, from: 1, to: 512, count: 512 };
  const reach = Math.abs(value) / 4 || 0.5;
  return { path, from: rounded(value - reach), to: rounded(value + reach) };
}

function usualRanges({ catalog }: Lab, experiment: Experiment): SweepAxis[] {
  const numbers = numbersOf(catalog, experiment);
  const dataSeed = numbers.find(({ path }) => path === "objective.data.seed");
  if (experiment.objective.kind === "problem" && /\brand/.test(String(experiment.objective.text)))
    return [rangeAround("objective.seed", 1)];
  if (dataSeed) return [rangeAround(dataSeed.path, 1)];
  const start = numbers.filter(({ path, value }) => path.startsWith("start.") && value !== 0);
  const isRandom =
    experiment.start.kind === "random" ||
    experiment.objective.kind === "network" ||
    [experiment, ...experiment.methods].some(({ noise }) => noise && noise.kind !== "none");
  return [
    ...start.slice(0, 2).map(({ path, value }) => rangeAround(path, value)),
    ...(isRandom ? [rangeAround("seed", 1)] : []),
  ];
}

/** About half as many digits as the present settings reach, so that other variants can reach it too. */
function usualGoal({ results, reference }: Lab, method: number): Goal {
  const gap = results.value?.methods[method]?.finalGap.median ?? Number.NaN;
  // With no stated minimum that number is f itself, and the goal is a little above it.
  if (Number.isNaN(reference.value.minimum))
    return { f: Number((Number.isFinite(gap) ? gap + (Math.abs(gap) / 10 || 1e-8) : 0).toPrecision(3)) };
  if (!Number.isFinite(gap)) return { gap: 1e-8 };
  return { gap: gap > 0 && gap < 1 ? Number(`1e${Math.ceil(0.6 * Math.log10(gap))}`) : rounded(gap + Math.abs(gap)) };
}

/** The present values are likely a solution, so students start from round ones well below them. */
const startingValue = (value: unknown): number =>
  Number(value) > 0 ? Number(`1e${Math.floor(Math.log10(Number(value))) - 1}`) : 1;

const hasTellingEnergy = ({ kinetic }: Method): boolean => !!kinetic && kinetic.kind !== "quadratic";

export const hiddenSeed = (): number => 1000 + Math.floor(1e5 * Math.random());

const DESCENT = "x = x - eps grad(x)";

/** An id of its own lets a choice's text be corrected after students have picked it. */
export const newChoice = (text: string, right = false): Choice => ({
  id: crypto.getRandomValues(new Uint32Array(1))[0]?.toString(16).padStart(8, "0") as string,
  text,
  right,
});

/** The experiment's one method as a rule, with its parameters. */
function asRule({ pool: { core } }: Lab, experiment: Experiment): Method {
  const method = experiment.methods[0] as Method;
  if (method.kind === "rule") return method;
  if (!named(core.catalog.method, method.kind).text) return { kind: "rule", text: DESCENT, stepSize: method.stepSize };
  return JSON.parse(core.api.methodAsRule(core.open(JSON.stringify(experiment)), 0).json);
}

export function newTask(lab: Lab, preset: Preset, earlier: Task[]): Task {
  const whole = presentExperiment(lab);
  const focus = Math.min(lab.view.value.focus ?? 0, whole.methods.length - 1);
  // The "f and k" tab gives any energy's exponents, so no other task may show the one that is to be designed.
  const isDesigned = earlier.some(
    ({ kind, free }) => kind === "goal" && free.some((path) => path.includes(".kinetic")),
  );
  const suits = (method: Method): boolean =>
    preset === "kinetic" ? !!method.kinetic : preset !== "goal" || !isDesigned || !hasTellingEnergy(method);
  const index = [focus, ...whole.methods.keys()].find((at) => suits(whole.methods[at] as Method)) ?? focus;
  // The other methods would show what good values look like. "Take from the lab" brings them in.
  const present = { ...whole, methods: [whole.methods[index] as Method] };
  const settings = (paths: string[]): Settings =>
    Object.fromEntries(paths.map((path) => [path, valueAt(present, path)]));
  const dials = ["methods.0.stepSize", "methods.0.damping"].filter((path) => valueAt(present, path) !== undefined);
  const untuned = dials.reduce(
    (experiment, path) => withValue(experiment, path, startingValue(valueAt(present, path))),
    present,
  );
  const energy = "methods.0.kinetic";
  const hidesEnergy = preset === "kinetic" || (isDesigned && present.methods.some(hasTellingEnergy));
  const id = Array.from({ length: earlier.length + 1 }, (_, at) => `task-${at + 1}`).findLast((name) =>
    earlier.every((task) => task.id !== name),
  ) as string;
  const common = {
    id,
    title: PRESETS[preset],
    points: 2,
    experiment: hidesEnergy ? withValue(untuned, energy, { kind: "quadratic" }) : untuned,
    vary: usualRanges(lab, present),
    free: dials,
    method: 0,
  };
  const [stepSize = ""] = dials;
  const asked = rounded(3 * (valueAt(untuned, stepSize) as number));
  switch (preset) {
    case "goal":
    case "kinetic": {
      // The goal was reached with the energy, so students need to be able to enter it.
      const free = hidesEnergy ? [...dials, energy] : dials;
      const text =
        preset === "goal" ? "Find settings that meet the goal." : "Choose a kinetic energy $k(p)$ that meets the goal.";
      return { kind: "goal", ...common, text, free, goal: usualGoal(lab, index), solution: settings(free) };
    }
    case "number":
      return {
        kind: "number",
        ...common,
        // Frank–Wolfe has no step size to ask for.
        text: `${stepSize ? `Set $\\varepsilon$ to {{asked.${stepSize}}} and report` : "Report"} the {{task.measure}}.`,
        free: dials.slice(0, 1),
        measure: "finalGap",
        tolerance: 0.02,
        solution: stepSize ? { [stepSize]: asked } : {},
      };
    case "derived":
      return {
        kind: "number",
        ...common,
        free: [],
        text: "Work out the number, to within {{task.tolerance}}.",
        answer: "",
        tolerance: 0.01,
      };
    case "rule":
    case "anyRule": {
      const { text: solution, label: _label, ...rule } = asRule(lab, present);
      const starting = (text: string): Experiment => ({ ...present, methods: [{ ...rule, text } as Method] });
      const path = "methods.0.text";
      if (preset === "anyRule") {
        const goal = { ...usualGoal(lab, index), gradients: present.steps };
        const text = "Write any method that meets the goal.";
        const experiment = starting(NO_RULE);
        const hidden = present.objective.kind === "problem" ? [{ "objective.seed": hiddenSeed() }] : [];
        return {
          kind: "goal",
          ...common,
          experiment,
          text,
          free: [path],
          goal,
          hidden,
          solution: { [path]: solution },
        };
      }
      const compared = Math.min(20, present.steps);
      return {
        kind: "rule",
        ...common,
        experiment: starting(NO_RULE),
        free: [],
        text: "Write the method as a rule.",
        starter: "",
        solution: String(solution),
        compared,
        shown: Math.min(3, compared - 1),
        tolerance: /\bhess\b/.test(String(solution)) ? 1e-4 : 1e-6,
        parts: [],
      };
    }
    case "choice": {
      const choices = [newChoice("The right answer", true), newChoice("A wrong answer")];
      return { kind: "choice", ...common, free: [], text: "Which is right?", choices, several: false };
    }
    case "written":
      return { kind: "written", ...common, text: "Explain why your settings work." };
  }
}

/** The task with the rows of its table in it, as drafts are kept. */
export const portableTask = ({ pool }: Lab, task: Task): Task => ({
  ...task,
  experiment: pool.data.attach(task.experiment),
});

/** A task that is still as its preset made it is made again without the energy. Any other is left to the check. */
export function besideDesign(lab: Lab, task: Task, design: Task): Task {
  const { id, title, text, points } = task;
  if (task.kind === "choice") return task;
  const after = (earlier: Task[]): Task => ({
    ...portableTask(lab, newTask(lab, task.kind, earlier)),
    id,
    title,
    text,
    points,
  });
  const isUntouched = canonicalJson(after([])) === canonicalJson(task);
  return isUntouched && task.experiment.methods.some(hasTellingEnergy) ? after([design]) : task;
}

export function newAssignment(lab: Lab): Assignment {
  return {
    kind: "assignment",
    version: VERSION,
    engine: lab.catalog.engine,
    copy: "instructor",
    id: `lab-${randomName()}`,
    title: "Lab",
    text: "",
    allow: { tools: [] },
    tasks: [portableTask(lab, newTask(lab, "goal", []))],
  };
}
