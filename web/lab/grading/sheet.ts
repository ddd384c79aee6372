// The class by student and task: computed scores, the roster and the instructor's marks, put together.

import { type Assignment, sumOf, type Task } from "../course/assignment.ts";
import type { Answer } from "../course/submission.ts";
import { studentId } from "../course/variant.ts";
import { Refusal } from "../document/document.ts";
import { formatShare } from "../document/wording.ts";
import type { ClassList } from "./class-list.ts";
import { fingerprintOf, type Graded, type Grading, type Score } from "./grade.ts";
import { byKey, type Choice, keyOf, type Mark, type Marks, type Ownership } from "./marks.ts";
import { type Origin, Origins, participantOf } from "./ownership.ts";
import { Roster } from "./roster.ts";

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
  /** Those that the instructor gave to this student, whatever their id. */
  assigned: Set<Graded>;
  /** The ids in the submissions that stand for nobody else. */
  aliases: string[];
  /** The one that counts. */
  counted?: Graded;
  cells: Cell[];
  /** Of the tasks that have a score. */
  total?: number;
  /** How many answers wait for the instructor. */
  waiting: number;
  notes: string[];
}

/** A file whose id is not on the roster, or may be another's. */
export interface Stray {
  submission: Graded;
  /** Who sent it, where that is known. */
  likelyOwner?: string;
}

export interface Sheet {
  assignment: Assignment;
  rows: Row[];
  /** Everything that needs a look, by the file's name. */
  reports: { file: string; problem: string }[];
  strays: Stray[];
  /** The groups that files were handed in for. */
  groups: string[];
  roster?: Roster;
  /** The files have senders, but there are no names to check them against. */
  wantsRoster: boolean;
}

/** Of what is scored: a goal's settings, or the text. */
export const answerFingerprint = (task: Task, { settings, text }: Answer): string =>
  fingerprintOf(JSON.stringify((task.kind === "goal" ? settings : text) ?? null));

const isOfBlank = (task: Task, fingerprint: string): boolean =>
  [{}, { text: "" }].some((blank) => answerFingerprint(task, blank) === fingerprint);

function hasChanged({ answer: marked }: Mark, task: Task, score: Score): boolean {
  const now = answerFingerprint(task, score.answer);
  return marked !== undefined && marked !== now && !(isOfBlank(task, marked) && isOfBlank(task, now));
}

/** A 0 that was given for no answer says nothing of an answer that came later. */
const hasLapsed = (mark: Mark, task: Task, score: Score): boolean =>
  mark.points === 0 && isOfBlank(task, mark.answer ?? "") && hasChanged(mark, task, score);

const computedTotal = ({ scores }: Graded): number => sumOf(scores.map(({ points }) => points ?? 0));

const openAnswers = ({ scores }: Graded): number => scores.filter(({ points }) => points === undefined).length;

/** The latest. If several people sent one id, one of them is not its owner, who must not lose by that: the best. */
function usualChoice(submissions: Graded[], hasSeveralSenders: boolean): Graded | undefined {
  const byTime = submissions.toSorted((a, b) => (Date.parse(b.savedAt) || 0) - (Date.parse(a.savedAt) || 0));
  if (!hasSeveralSenders) return byTime[0];
  return byTime.toSorted((a, b) => computedTotal(b) - computedTotal(a) || openAnswers(b) - openAnswers(a))[0];
}

function whyNotCounted(one: Graded, counted: Graded, student: string, hasSeveralSenders: boolean): string {
  const lead = hasSeveralSenders ? `Different senders used the id "${student}".` : `It repeats the id "${student}".`;
  const [own, other] = [computedTotal(one), computedTotal(counted)];
  const loss = own > other ? ` That file has ${other} computed points, and this one has ${own}.` : "";
  return `${lead} ${counted.file} counts.${loss}`;
}

/** A report as a student may read it while they can still hand in: the points would tell whether a number is right. */
export const withoutPoints = (problem: string): string =>
  problem.replace(/ That file has \S+ computed points, and this one has \S+$/, "");

export function sheetOf(assignment: Assignment, { graded, rejected }: Grading, marks: Marks, list?: ClassList): Sheet {
  const given = graded.map(({ student }) => student);
  const roster = list && new Roster(list, given);
  const finder = new Origins(assignment, graded, roster);
  const origins = new Map(graded.map((one) => [one, finder.of(one)]));
  const originOf = (one: Graded): Origin => origins.get(one) as Origin;
  const decisions = byKey(marks);
  const owners = new Map(marks.owners?.map(({ submission, owner }) => [submission, owner]));
  const reports = [...rejected];
  const strays: Stray[] = [];
  const byStudent = new Map<string, Graded[]>(roster?.people.filter(({ id }) => id).map(({ id }) => [id, []]));
  /** The rows that have a file with each id. */
  const users = new Map<string, Set<string>>();
  for (const one of graded) {
    const id = owners.get(one.fingerprint) ?? (roster && participantOf(one.file, roster)?.id) ?? one.student;
    const student = roster?.find(id)?.id ?? id;
    if (!byStudent.get(student)?.push(one)) byStudent.set(student, [one]);
    users.set(one.student, (users.get(one.student) ?? new Set<string>()).add(student));
  }
  // Marks under an id that no file has: they go to the roster's student with that id, else into a row of their own.
  const markedAs = new Map<string, string[]>();
  for (const id of new Set(marks.scores.map(({ student }) => student))) {
    if (byStudent.has(id) || users.has(id)) continue;
    const student = roster?.find(id)?.id ?? id;
    markedAs.set(student, [...(markedAs.get(student) ?? []), id]);
    if (!byStudent.has(student)) byStudent.set(student, []);
  }

  const rowOf = (student: string, submissions: Graded[]): Row => {
    const notes: string[] = [];
    const report = ({ file }: Graded, problem: string): void => {
      reports.push({ file, problem });
      notes.push(submissions.length > 1 ? `${file}: ${problem}` : problem);
    };
    const assigned = new Set(submissions.filter(({ fingerprint }) => owners.has(fingerprint)));
    const aliases = [...new Set(submissions.map((one) => one.student))].filter(
      (id) => users.get(id)?.size === 1 && !byStudent.has(id) && (roster?.find(id)?.id ?? student) === student,
    );
    // A decision may date from before the roster, under an id that the student gave.
    const ids = [student, ...aliases, ...(markedAs.get(student) ?? [])];
    const decided = (task?: string) => ids.map((id) => decisions.get(keyOf({ student: id, task }))).find(Boolean);
    const pick = (decided() as Choice | undefined)?.submission ?? "";
    const picked =
      submissions.find(({ fingerprint }) => fingerprint === pick) ??
      submissions.find((one) => one.formerFingerprints.includes(pick) && !originOf(one).isAnothers) ??
      submissions.find((one) => one.formerFingerprints.includes(pick));
    /** Reports what is wrong with a file's id, and says whether it can count. */
    const mayCount = (one: Graded): boolean => {
      const { doubt, isAnothers, owner, group } = originOf(one);
      if (group) notes.push(`${one.file} was handed in for the group "${group}".`);
      if (assigned.has(one)) {
        notes.push(`${one.file}, with the id "${one.student}", was assigned to this student.`);
        return true;
      }
      if (roster && participantOf(one.file, roster)) {
        if (users.get(one.student)?.size !== 1)
          report(one, `Different senders used the id "${one.student}". Each has the score of their own file.`);
        return true;
      }
      const isHeld = isAnothers && one !== picked;
      const isUnknown = roster && !roster.find(one.student);
      if (doubt) report(one, `${doubt}${isHeld ? " It does not count unless you pick it or assign it." : ""}`);
      if (isUnknown) report(one, roster.whyNotFound(one.student));
      if (isHeld || isUnknown) strays.push({ submission: one, likelyOwner: owner });
      return !isHeld;
    };
    const own = submissions.filter(mayCount);
    for (const one of submissions) for (const flag of one.flags) report(one, flag);
    const hasSeveralSenders = new Set(own.map((one) => originOf(one).who)).size > 1;
    const counted = picked ?? usualChoice(own, hasSeveralSenders);
    for (const one of own)
      if (counted && one !== counted) report(one, whyNotCounted(one, counted, student, hasSeveralSenders));
    const cells = assignment.tasks.map((task, at): Cell => {
      const score = counted?.scores[at];
      const mark = decided(task.id) as Mark | undefined;
      if (counted && score && mark && hasLapsed(mark, task, score)) {
        report(counted, `${task.title}: it was marked 0 before there was an answer. That mark no longer counts.`);
        return { task, score, points: score.points };
      }
      if (counted && score && mark?.points === 0 && !mark.answer && score.points !== 0)
        report(counted, `${task.title}: its mark of 0 may date from before this answer. The mark still stands.`);
      if (counted && score && mark && hasChanged(mark, task, score))
        report(counted, `${task.title}: the answer has changed since it was marked. The mark still stands.`);
      if (counted && Number(mark?.points) > task.points)
        report(counted, `${task.title}: the mark is above the task's ${task.points} points.`);
      return { task, score, mark, points: mark?.points ?? score?.points };
    });
    const points = cells.flatMap((cell) => cell.points ?? []);
    return {
      student,
      name: roster?.find(student)?.name || (counted && originOf(counted).name) || "",
      submissions,
      assigned,
      aliases,
      counted,
      cells,
      total: counted || points.length > 0 ? sumOf(points) : undefined,
      waiting: counted ? cells.length - points.length : 0,
      notes: submissions.length > 0 ? notes : ["No readable submission has this id."],
    };
  };
  const rows = [...byStudent].map(([student, submissions]) => rowOf(student, submissions));
  rows.sort((a, b) => a.student.localeCompare(b.student, "en", { numeric: true }));
  const wantsRoster =
    !roster && graded.some((one) => originOf(one).name || originOf(one).who?.startsWith("blackboard"));
  const groups = [...new Set(graded.flatMap((one) => originOf(one).group ?? []))];
  return { assignment, rows, reports, strays, groups, roster, wantsRoster };
}

/** The decision that a file is this student's. Throws a Refusal. */
export function assignedTo({ roster }: Sheet, { student, fingerprint }: Graded, typed: string): Ownership {
  const id = studentId(typed);
  if (roster && !roster.find(id)) throw new Refusal(roster.whyNotFound(id));
  return { student, submission: fingerprint, owner: roster?.find(id)?.id ?? id };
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
