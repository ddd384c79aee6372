// The instructor's own decisions, apart from the submissions, so that they outlast a regrade and can be merged.
import * as z from "zod";
import type { Assignment, Task } from "../course/assignment.ts";
import { checked, name, parseCourseFile, VERSION } from "../course/schema.ts";
import type { Answer } from "../course/submission.ts";
import { plainId } from "../course/variant.ts";
import { Refusal } from "../document/document.ts";
import { fingerprintOf } from "./grade.ts";

export const MOST_MARKS_BYTES = 50_000_000;
export const LONGEST_COMMENT = 5000;

const student = z.string().max(200).transform(plainId);
const score = z.strictObject({
  student,
  task: name,
  /** Absent, the computed score stands, and there is only a comment. */
  points: z.number().min(0).max(1000).optional(),
  comment: z.string().max(LONGEST_COMMENT).default(""),
  /** The fingerprint of the answer that was scored. */
  answer: z.string().max(20).optional(),
});
const pick = z.strictObject({ student, submission: z.string().max(20) });
/** A file with the id `student` in it is `owner`'s. */
const ownership = z.strictObject({ student, submission: z.string().max(20), owner: student });
const schema = z.strictObject({
  kind: z.literal("marks"),
  version: z.literal(VERSION).default(VERSION),
  assignment: name,
  scores: z.array(score).default([]),
  picks: z.array(pick).default([]),
  owners: z.array(ownership).optional(),
});

export type Mark = z.infer<typeof score>;
export type Choice = z.infer<typeof pick>;
export type Ownership = z.infer<typeof ownership>;
export type Marks = z.infer<typeof schema>;

export const noMarks = ({ id }: Assignment): Marks => ({
  kind: "marks",
  version: VERSION,
  assignment: id,
  scores: [],
  picks: [],
});

/** Throws a Refusal. */
export function readMarks(text: string, { id }: Assignment): Marks {
  const marks = checked(schema, parseCourseFile(text, "marks", MOST_MARKS_BYTES));
  if (marks.assignment !== id) throw new Refusal(`assignment: these marks are for "${marks.assignment}", not "${id}".`);
  return marks;
}

/** Of what is scored: a goal's settings, or the text. */
export const answerFingerprint = (task: Task, { settings, text }: Answer): string =>
  fingerprintOf(JSON.stringify((task.kind === "goal" ? settings : text) ?? null));

const BLANKS = [null, ""].map((blank) => fingerprintOf(JSON.stringify(blank)));
const isOfBlank = (fingerprint = ""): boolean => BLANKS.includes(fingerprint);

/** A 0 that was given for no answer says nothing of an answer that comes later. */
export const isZeroForNothing = ({ points, answer }: Mark): boolean => points === 0 && isOfBlank(answer);

/** Whether the mark was given for this very answer, which is not a blank. */
export const isMarkOf = (mark: Mark, task: Task, answer: Answer): boolean =>
  mark.answer === answerFingerprint(task, answer) && !isOfBlank(mark.answer);

export function hasChanged({ answer: marked }: Mark, task: Task, answer: Answer): boolean {
  const now = answerFingerprint(task, answer);
  return marked !== undefined && marked !== now && !(isOfBlank(marked) && isOfBlank(now));
}

export type Decision = Mark | Choice | Ownership;

export const keyOf = (decision: { student: string; task?: string } | Ownership): string =>
  JSON.stringify("owner" in decision ? [decision.submission] : [decision.student, decision.task]);

function withDecisions(marks: Marks, decisions: Iterable<Decision>): Marks {
  const all = [...decisions];
  const scores = all.filter((one): one is Mark => "task" in one && (one.points !== undefined || one.comment !== ""));
  const picks = all.filter((one): one is Choice => "submission" in one && !("owner" in one));
  const owners = all.filter((one): one is Ownership => "owner" in one && one.owner !== "");
  return { ...marks, scores, picks, owners: owners.length > 0 ? owners : undefined };
}

export const byKey = ({ scores, picks, owners = [] }: Marks): Map<string, Decision> =>
  new Map([...scores, ...picks, ...owners].map((one) => [keyOf(one), one]));

/** A mark with neither points nor a comment, or an empty owner, takes the earlier one away. */
export function withDecision(marks: Marks, decision: Decision): Marks {
  return withDecisions(marks, byKey(marks).set(keyOf(decision), decision).values());
}

export const countOf = (marks: Marks): number => byKey(marks).size;

/**
 * Moves decisions to the ids that `ids` gives for their students. One that moves replaces any that is there, unless it
 * is a 0 for a missing answer.
 */
export function refiled(marks: Marks, ids: Map<string, string>): Marks {
  const all = byKey(marks);
  for (const [key, decision] of [...all]) {
    const moved = { ...decision, student: ids.get(decision.student) ?? decision.student };
    if (moved.student === decision.student) continue;
    all.delete(key);
    if (!("task" in moved && isZeroForNothing(moved) && all.has(keyOf(moved)))) all.set(keyOf(moved), moved);
  }
  return withDecisions(marks, all.values());
}

export function describeDecision(decision: Decision): string {
  if ("owner" in decision) return `the file belongs to ${decision.owner}`;
  if ("submission" in decision) return `submission ${decision.submission}`;
  return [decision.points !== undefined && `${decision.points} points`, decision.comment && `"${decision.comment}"`]
    .filter(Boolean)
    .join(", ");
}

export interface Conflict {
  ours: Decision;
  theirs: Decision;
}

/** All decisions of both. Where they differ ours stands, and the pair is returned. */
export function merged(ours: Marks, theirs: Marks): { marks: Marks; conflicts: Conflict[] } {
  const all = byKey(ours);
  const conflicts: Conflict[] = [];
  for (const [key, decision] of byKey(theirs)) {
    const own = all.get(key);
    if (!own) all.set(key, decision);
    else if (describeDecision(own) !== describeDecision(decision)) conflicts.push({ ours: own, theirs: decision });
  }
  return { marks: withDecisions(ours, all.values()), conflicts };
}
