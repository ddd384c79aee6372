// An assignment's shape, and the copy of it that students get. See docs/teach/assignment-format.md.
import type { Experiment, SweepAxis } from "../document/document.ts";
import { openChoices } from "./choices.ts";
import { writtenOut } from "./task-text.ts";

export const TOOLS = ["tuning", "sweeps", "suggestion", "matched"] as const;
export type Tool = (typeof TOOLS)[number];

export const MEASURES = ["finalGap", "stepsToTarget", "endStep", "rate", "percentDiverged"] as const;
export type Measure = (typeof MEASURES)[number];

/** Values for a task's free controls, by path. */
export type Settings = Record<string, unknown>;

/** Every condition that is present must hold. */
export interface Goal {
  gap?: number;
  /** The greatest final value of a function that has no stated minimum, and so no gap. */
  f?: number;
  /** The gap is reached by this step, and kept. */
  within?: number;
  /** The greatest share of runs that may diverge or fail. */
  diverged?: number;
  /** The most gradients that it may take to reach the gap for good, or else to finish. */
  gradients?: number;
}

interface Common {
  id: string;
  title: string;
  text: string;
  points: number;
  experiment: Experiment;
  /** Each student gets one value of each axis. */
  vary: SweepAxis[];
  /** The paths that a student may set. All else is locked. */
  free: string[];
  /** The method that is judged. */
  method: number;
}

export interface GoalTask extends Common {
  kind: "goal";
  goal: Goal;
  solution?: Settings;
  /** Names that a student's rule may not use. */
  forbid?: string[];
  /** The problem's constants that it may use. */
  given?: string[];
  /** Problems on which that rule must meet the goal too, as in a rule task. Students are told only that there are some. */
  hidden?: Settings[];
  hasHidden?: boolean;
}

/** It asks for a `measure` of a run, or for a number that is derived, whose `answer` students do not get. */
export interface NumberTask extends Common {
  kind: "number";
  measure?: Measure;
  answer?: string;
  tolerance: number;
  /** The settings of the run that is asked about. */
  solution?: Settings;
}

export interface Iterate {
  step: number;
  x: number[];
}

/** A special case of a rule task, which earns some of its points. */
export interface RulePart {
  title: string;
  points: number;
  /** Changes to the experiment, by path. */
  set?: Settings;
  compared?: number;
  gradients?: number;
}

export interface RuleTask extends Common {
  kind: "rule";
  starter: string;
  solution?: string;
  /** How many steps are graded, and how many are worked for students. */
  compared: number;
  shown: number;
  worked?: Iterate[];
  tolerance: number;
  forbid?: string[];
  /** The most that the compared steps may take. */
  gradients?: number;
  /** Each is a problem that students never see, as changes to the experiment by path. */
  hidden?: Settings[];
  parts: RulePart[];
}

export interface Choice {
  id: string;
  text: string;
  right?: boolean;
}

export type ChoiceTask = Common & { kind: "choice"; choices: Choice[]; several?: boolean };
export type WrittenTask = Common & { kind: "written"; guide?: string };
export type Task = GoalTask | NumberTask | RuleTask | ChoiceTask | WrittenTask;

/** Whether the task's solution is a set of values for its controls. */
export const isSolvedBySettings = (task: Task): task is GoalTask | NumberTask =>
  task.kind === "goal" || task.kind === "number";

export interface Allowed {
  /** Absent lists allow every kind. */
  methods?: string[];
  kinetics?: string[];
  tools: Tool[];
}

export interface Assignment {
  kind: "assignment";
  version: number;
  engine: number;
  copy: "instructor" | "student";
  /** Picks the variants, and ties submissions to the assignment, so it never changes. */
  id: string;
  title: string;
  text: string;
  allow: Allowed;
  tasks: Task[];
}

const SECRET_FIELDS = ["solution", "guide", "answer", "hidden"];

export function studentCopy(assignment: Assignment): Assignment {
  const tasks = assignment.tasks.map((task) => ({
    ...(Object.fromEntries(Object.entries(task).filter(([field]) => !SECRET_FIELDS.includes(field))) as Task),
    text: writtenOut(task.text, assignment, task),
    ...(task.kind === "goal" && task.hidden?.length && { hasHidden: true }),
    ...(task.kind === "choice" && { choices: openChoices(task) }),
  }));
  return { ...assignment, copy: "student", text: writtenOut(assignment.text, assignment), tasks };
}

/** Sums of points are shown and exported without the dust of binary fractions. */
export const sumOf = (points: number[]): number => Number(points.reduce((sum, some) => sum + some, 0).toFixed(6));

export const totalPoints = ({ tasks }: Assignment): number => sumOf(tasks.map(({ points }) => points));
