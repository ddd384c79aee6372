// The class by student and task: computed scores, the roster and the instructor's marks, put together.

import { type Assignment, sumOf, type Task } from "../course/assignment.ts";
import { formatShare } from "../document/wording.ts";
import type { ClassList } from "./class-list.ts";
import type { Graded, Grading, Score } from "./grade.ts";
import {
  byKey,
  type Choice,
  describeDecision,
  hasChanged,
  isMarkOf,
  isZeroForNothing,
  keyOf,
  type Mark,
  type Marks,
} from "./marks.ts";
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
  /** A later file seems to be this student's, so there is no total until it is assigned. */
  isHeld?: boolean;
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
  origins: Map<Graded, Origin>;
  /** The groups that files were handed in for. */
  groups: string[];
  roster?: Roster;
  /** The files have senders, but there are no names to check them against. */
  wantsRoster: boolean;
}

/** A student may have marks under several ids. The one that was given for this answer comes first, a lapsed one last. */
function cellOf(task: Task, score: Score | undefined, marks: Mark[], report: (problem: string) => void): Cell {
  const say = (problem: string): void => report(`${task.title}: ${problem}`);
  const isChanged = (mark: Mark): boolean => !!score && hasChanged(mark, task, score.answer);
  const rank = (mark: Mark): number =>
    mark.points === undefined ? 2 : score && isMarkOf(mark, task, score.answer) ? 0 : 1;
  const [mark, ...others] = marks
    .filter((one) => !(isZeroForNothing(one) && isChanged(one)))
    .toSorted((a, b) => rank(a) - rank(b));
  if (!mark && marks.length > 0) say("it was marked 0 before there was an answer. That mark no longer counts.");
  for (const other of others.filter(({ points }) => points !== undefined && points !== mark?.points))
    say(`the mark under the id "${other.student}" (${describeDecision(other)}) does not count, as there is another.`);
  if (mark?.points === 0 && !mark.answer && score?.points !== 0)
    say("its mark of 0 may date from before this answer. The mark still stands.");
  if (mark && isChanged(mark)) say("the answer has changed since it was marked. The mark still stands.");
  if (Number(mark?.points) > task.points) say(`the mark is above the task's ${task.points} points.`);
  return { task, score, mark, points: mark?.points ?? score?.points };
}

const timeOf = ({ savedAt }: Graded): number => Date.parse(savedAt) || 0;

const computedTotal = ({ scores }: Graded): number => sumOf(scores.map(({ points }) => points ?? 0));

const openAnswers = ({ scores }: Graded): number => scores.filter(({ points }) => points === undefined).length;

/** The latest file counts. If several people used one id, the best counts, so that its owner cannot lose points. */
function usualChoice(submissions: Graded[], hasSeveralSenders: boolean): Graded | undefined {
  const byTime = submissions.toSorted((a, b) => timeOf(b) - timeOf(a));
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

/** A stray is most likely from the one student whose own files came from the same sender. */
function withOwnersBySender(strays: Stray[], rows: Row[], originOf: (one: Graded) => Origin): Stray[] {
  const astray = new Set(strays.map(({ submission }) => submission));
  const students = new Map<string | undefined, Set<string>>();
  for (const { student, submissions } of rows)
    for (const { who, group } of submissions.filter((one) => !astray.has(one)).map(originOf))
      if (who && !group) students.set(who, (students.get(who) ?? new Set<string>()).add(student));
  return strays.map(({ submission, likelyOwner }) => {
    const [only, other] = students.get(originOf(submission).who) ?? [];
    return { submission, likelyOwner: (!other && only) || likelyOwner };
  });
}

/** Whether assigning this file to the row's student could change their total. */
function wouldCount(stray: Graded, { counted, cells }: Row): boolean {
  const isAllByHand = cells.every(({ mark }) => mark?.points !== undefined && !isZeroForNothing(mark));
  return !isAllByHand && (!counted || timeOf(stray) >= timeOf(counted));
}

const NO_FILE = "No readable submission has this id.";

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

  const withPicks = new Set<string>();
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
    const decided = (task?: string) => ids.flatMap((id) => decisions.get(keyOf({ student: id, task })) ?? []);
    const pick = (decided()[0] as Choice | undefined)?.submission ?? "";
    const picked =
      submissions.find(({ fingerprint }) => fingerprint === pick) ??
      submissions.find((one) => one.formerFingerprints.includes(pick) && !originOf(one).isAnothers) ??
      submissions.find((one) => one.formerFingerprints.includes(pick));
    if (picked) withPicks.add(student);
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
    const hasSeveralSenders = new Set(own.map((one) => originOf(one).who)).size > 1;
    const counted = picked ?? usualChoice(own, hasSeveralSenders);
    const reportOfCounted = (problem: string): void => {
      if (!counted) return;
      reports.push({ file: counted.file, problem });
      notes.push(problem);
    };
    if (counted && own.length > 1) {
      const others = own.filter((one) => one !== counted);
      for (const one of others)
        reports.push({ file: one.file, problem: whyNotCounted(one, counted, student, hasSeveralSenders) });
      const best = Math.max(...others.map(computedTotal));
      const loss = best > computedTotal(counted) ? ` Another has more computed points: ${best}.` : "";
      notes.push(
        `Of ${own.length} files${hasSeveralSenders ? " from different senders" : ""}, ${counted.file} counts.${loss}`,
      );
    }
    for (const flag of counted?.flags ?? []) reportOfCounted(flag);
    const cells = assignment.tasks.map((task, at) =>
      cellOf(task, counted?.scores[at], decided(task.id) as Mark[], reportOfCounted),
    );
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
      notes: submissions.length > 0 ? notes : [NO_FILE],
    };
  };
  const rows = [...byStudent].map(([student, submissions]) => rowOf(student, submissions));
  rows.sort((a, b) => a.student.localeCompare(b.student, "en", { numeric: true }));
  const traced = withOwnersBySender(strays, rows, originOf);
  const rowsById = new Map(rows.map((row) => [row.student, row]));
  for (const { submission, likelyOwner = "" } of traced) {
    const row = rowsById.get(likelyOwner);
    if (!row || row.submissions.includes(submission)) continue;
    const { file, student } = submission;
    const holds = row.total !== undefined || row.isHeld;
    const isHeld = holds && !withPicks.has(row.student) && wouldCount(submission, row);
    const until = isHeld ? " There is no total until you assign it." : "";
    const note = `${file}, with the id "${student}", seems to be this student's.${until}`;
    row.notes = [note, ...row.notes.filter((other) => other !== NO_FILE)];
    if (!isHeld) continue;
    row.isHeld = true;
    row.total = undefined;
    const instead = row.counted ? `It would count in place of ${row.counted.file}, so the` : "The";
    reports.push({ file, problem: `${instead} total of ${row.student} is held back until you assign it.` });
  }
  const wantsRoster =
    !roster && graded.some((one) => originOf(one).name || originOf(one).who?.startsWith("blackboard"));
  const groups = [...new Set(graded.flatMap((one) => originOf(one).group ?? []))];
  return { assignment, rows, reports, strays: traced, origins, groups, roster, wantsRoster };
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
