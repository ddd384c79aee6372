// An assignment's shape, and the copy of it that students get. See docs/teach/assignment-format.md.
import type { Experiment, SweepAxis } from "../document/document.ts";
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

export type GoalTask = Common & { kind: "goal"; goal: Goal; solution?: Settings };
/** `solution` has the settings of the run that is asked about. */
export type NumberTask = Common & { kind: "number"; measure: Measure; tolerance: number; solution?: Settings };
export type WrittenTask = Common & { kind: "written"; guide?: string };
export type Task = GoalTask | NumberTask | WrittenTask;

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

export function studentCopy(assignment: Assignment): Assignment {
  const tasks = assignment.tasks.map((task) => {
    const { solution: _solution, guide: _guide, ...open } = task as Task & { solution?: Settings; guide?: string };
    return { ...open, text: writtenOut(task.text, assignment, task) };
  });
  return { ...assignment, copy: "student", text: writtenOut(assignment.text, assignment), tasks };
}

/** Sums of points are shown and exported without the dust of binary fractions. */
export const sumOf = (points: number[]): number => Number(points.reduce((sum, some) => sum + some, 0).toFixed(6));

export const totalPoints = ({ tasks }: Assignment): number => sumOf(tasks.map(({ points }) => points));
