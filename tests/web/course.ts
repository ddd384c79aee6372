// An assignment whose answers can be worked out by hand, and students who take it.
import { studentCopy } from "../../web/lab/course/assignment.ts";
import { readAssignment } from "../../web/lab/course/assignment-file.ts";
import { submissionOf } from "../../web/lab/course/submission.ts";
import { variantOf } from "../../web/lab/course/variant.ts";
import { gradeAll } from "../../web/lab/grading/grade.ts";
import { noMarks } from "../../web/lab/grading/marks.ts";
import { sheetOf } from "../../web/lab/grading/sheet.ts";
import { catalog, pool } from "./support.ts";

export const STEP = "methods.0.stepSize";

/** f = a x²/2 from x = 1, so t steps of gradient descent leave the gap (a/2)(1 − εa)^(2t). */
export const byHand = {
  kind: "assignment",
  id: "by-hand",
  title: "Lab 1",
  experiment: {
    objective: { kind: "formula", expression: "a x^2/2", parameters: { a: 1 }, minimum: 0 },
    start: { kind: "point", x: [1] },
    steps: 10,
    methods: [{ kind: "gradient-descent", stepSize: 1e-4 }],
  },
  vary: [{ path: "objective.parameters.a", from: 1, to: 64, count: 64 }],
  tasks: [
    {
      id: "fast",
      kind: "goal",
      title: "Fast",
      points: 3,
      free: [STEP],
      goal: { gap: 1e-25 },
      solution: { [STEP]: 0.03125 },
    },
    {
      id: "read",
      kind: "number",
      title: "Read",
      points: 2,
      free: [STEP],
      measure: "finalGap",
      tolerance: 0.006,
      solution: { [STEP]: 0.00123 },
    },
    { id: "why", kind: "written", title: "Why", points: 5, guide: "A secret guide." },
  ],
};

export const open = (document) => readAssignment(pool, JSON.stringify(document));
export const withTask = (at, change, base = byHand) => ({
  ...base,
  tasks: base.tasks.with(at, { ...base.tasks[at], ...change }),
});

export const assignment = await open(byHand);
export const curvatureOf = (student) =>
  variantOf(pool.core, assignment, assignment.tasks[0], student).objective.parameters.a;

export function rightAnswers(student) {
  const a = curvatureOf(student);
  return {
    fast: { settings: { [STEP]: 1 / a } },
    read: { text: ((a / 2) * (1 - 0.00123 * a) ** 20).toPrecision(4) },
    why: { text: "One step lands on the minimum." },
  };
}

export function handIn(student, answers = rightAnswers(student), of = assignment) {
  return structuredClone(submissionOf(studentCopy(of), catalog.engine, student, answers));
}

/** `files` has a submission, or any text, by each file's name. */
export async function graded(
  files,
  { of = assignment, marks = noMarks(of), roster = undefined, on = pool, ...options } = {},
) {
  const entries = Object.entries(files).map(([name, value]) => ({
    name,
    text: typeof value === "string" ? value : JSON.stringify(value),
  }));
  return sheetOf(of, await gradeAll(on, of, entries, options), marks, roster);
}

export const scoresOf = ({ rows }) =>
  Object.fromEntries(rows.map(({ student, cells }) => [student, cells.map(({ points }) => points)]));
export const problemOf = ({ reports }, file) =>
  reports.flatMap((report) => (report.file === file ? report.problem : [])).join(" ");
