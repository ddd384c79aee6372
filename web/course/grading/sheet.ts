// The class by student and task: computed scores, the roster and the instructor's marks, put together.
import { formatShare } from "../../engine/wording.ts";
import { type Assignment, sumOf, type Task } from "../assignment.ts";
import type { Answer } from "../submission.ts";
import type { ClassList } from "./class-list.ts";
import { fingerprintOf, type Graded, type Grading, type Score } from "./grade.ts";
import { byKey, type Choice, keyOf, type Mark, type Marks } from "./marks.ts";
import { Roster } from "./roster.ts";
import { classOf, disagreementOf, senderOf } from "./sender.ts";

export interface Cell {
  task: Task;
  score?: Score;
  mark?: Mark;
  /** Undefined while the instructor has yet to decide, or nothing was handed in. */
  points?: number;
}

export interface Row {
  /** The roster's id, else the one that the student gave. */
  student: string;
  name: string;
  submissions: Graded[];
  /** The one that counts. */
  counted?: Graded;
  cells: Cell[];
  /** Of the tasks that have a score. */
  total?: number;
  /** How many answers wait for the instructor. */
  waiting: number;
  notes: string[];
}

export interface Sheet {
  assignment: Assignment;
  rows: Row[];
  /** Everything that needs a look, by the file's name. */
  reports: { file: string; problem: string }[];
  /** The files have senders, but there are no names to check them against. */
  wantsRoster: boolean;
}

/** Of what is scored: a goal's settings, or the text. */
export const answerFingerprint = (task: Task, { settings, text }: Answer): string =>
  fingerprintOf(JSON.stringify((task.kind === "goal" ? settings : text) ?? null));

const computedTotal = ({ scores }: Graded): number => sumOf(scores.map(({ points }) => points ?? 0));

/** The latest. If several people sent one id, one of them is not its owner, who must not lose by that: the best. */
function usualChoice(submissions: Graded[]): Graded | undefined {
  const senders = new Set(submissions.map(({ file }) => senderOf(file)?.number));
  const byTime = submissions.toSorted((a, b) => (Date.parse(b.savedAt) || 0) - (Date.parse(a.savedAt) || 0));
  return (senders.size > 1 ? byTime.toSorted((a, b) => computedTotal(b) - computedTotal(a)) : byTime)[0];
}

export function sheetOf(assignment: Assignment, { graded, rejected }: Grading, marks: Marks, list?: ClassList): Sheet {
  const given = graded.map(({ student }) => student);
  const roster = list && new Roster(list, given);
  const group = classOf(assignment.id, given, roster);
  const decisions = byKey(marks);
  const reports = [...rejected];
  const byStudent = new Map<string, Graded[]>(roster?.people.filter(({ id }) => id).map(({ id }) => [id, []]));
  for (const one of graded) {
    const student = roster?.find(one.student)?.id ?? one.student;
    byStudent.set(student, [...(byStudent.get(student) ?? []), one]);
  }

  const rowOf = (student: string, submissions: Graded[]): Row => {
    const notes: string[] = [];
    const report = ({ file }: Graded, problem: string): void => {
      reports.push({ file, problem });
      notes.push(submissions.length > 1 ? `${file}: ${problem}` : problem);
    };
    // A decision may date from before the roster, under an id that the student gave.
    const ids = [student, ...submissions.map((one) => one.student)];
    const decided = (task?: string) => ids.map((id) => decisions.get(keyOf({ student: id, task }))).find(Boolean);
    const picked = submissions.find(({ fingerprint }) => fingerprint === (decided() as Choice | undefined)?.submission);
    const own = submissions.filter((one) => {
      const disagreement = disagreementOf(one.file, one.student, group);
      const isHeld = disagreement?.isCertain && one !== picked;
      if (disagreement) report(one, `${disagreement.text}${isHeld ? " It does not count unless you pick it." : ""}`);
      if (roster && !roster.find(one.student)) report(one, roster.whyNotFound(one.student));
      for (const flag of one.flags) report(one, flag);
      return !isHeld;
    });
    const counted = picked ?? usualChoice(own);
    for (const one of own) {
      if (one !== counted) report(one, `It repeats the id "${student}". ${counted?.file} counts.`);
    }
    const cells = assignment.tasks.map((task, at): Cell => {
      const score = counted?.scores[at];
      const mark = decided(task.id) as Mark | undefined;
      if (counted && score && mark?.answer && mark.answer !== answerFingerprint(task, score.answer))
        report(counted, `${task.title}: the answer has changed since it was marked. The mark still stands.`);
      if (counted && Number(mark?.points) > task.points)
        report(counted, `${task.title}: the mark is above the task's ${task.points} points.`);
      return { task, score, mark, points: mark?.points ?? score?.points };
    });
    const points = cells.flatMap((cell) => cell.points ?? []);
    return {
      student,
      name: roster?.find(student)?.name || senderOf(counted?.file ?? "")?.name || "",
      submissions,
      counted,
      cells,
      total: counted || points.length > 0 ? sumOf(points) : undefined,
      waiting: counted ? cells.length - points.length : 0,
      notes: submissions.length > 0 ? notes : ["No readable submission has this id."],
    };
  };
  const rows = [...byStudent].map(([student, submissions]) => rowOf(student, submissions));
  rows.sort((a, b) => a.student.localeCompare(b.student, "en", { numeric: true }));
  return { assignment, rows, reports, wantsRoster: !roster && graded.some(({ file }) => senderOf(file)) };
}

export interface TaskSummary {
  task: Task;
  scored: number;
  /** The mean score, as a share of the task's points. */
  share: number;
  full: number;
}

/** The hardest task first, and any that has no scores yet last. */
export function summaryOf({ assignment, rows }: Sheet): TaskSummary[] {
  const summaries = assignment.tasks.map((task, at) => {
    const cells = rows.flatMap(({ cells }) => cells[at] ?? []);
    // Blank answers score at once, so a task that still has answers waiting would look far too hard.
    const isOpen = task.kind === "written" && cells.some(({ score, points }) => score && points === undefined);
    const points = cells.flatMap(({ points, mark }) => (isOpen && mark?.points === undefined ? [] : (points ?? [])));
    const full = points.filter((some) => some >= task.points).length;
    return { task, scored: points.length, full, share: sumOf(points) / points.length / task.points };
  });
  const order = ({ share }: TaskSummary): number => (Number.isFinite(share) ? share : 2);
  return summaries.toSorted((a, b) => order(a) - order(b));
}

export function describeSummary({ scored, share, full }: TaskSummary): string {
  if (!Number.isFinite(share)) return "no scores yet";
  return `${formatShare(share, 1)} of the points; ${full} of ${scored} in full`;
}
