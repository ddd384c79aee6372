// What a student hands in: an id and answers. It carries the students' copy too, so that it opens anywhere.
import * as z from "zod";
import type { Assignment, Settings } from "./assignment.ts";
import { checked, name, parseCourseFile, safeStem, VERSION } from "./schema.ts";
import { studentId } from "./variant.ts";

export const MOST_SUBMISSION_BYTES = 2_000_000;
export const LONGEST_ANSWER = 20_000;

export interface Answer {
  settings?: Settings;
  /** The written answer, or the number as it was typed. */
  text?: string;
}

export const answerSchema = z.object({
  settings: z.record(z.string(), z.unknown()).optional(),
  text: z.string().max(LONGEST_ANSWER).optional(),
});

/** When an answer was last changed, and how many edits each visit to the page had made on the way to it. */
export const stampSchema = z.object({
  at: z.string().max(40).optional(),
  edits: z.record(z.string().regex(/^-?[a-z\d]{1,10}$/), z.int().positive()),
});
const stampsSchema = z.object({ settings: stampSchema.optional(), text: stampSchema.optional() });

export type Stamp = z.infer<typeof stampSchema>;
export type Stamps = z.infer<typeof stampsSchema>;

// Other fields, such as a claimed score, are dropped unread.
const schema = z.object({
  kind: z.literal("submission"),
  version: z.literal(VERSION),
  engine: z.int(),
  student: z.string(),
  savedAt: z.string().max(40),
  answers: z.record(z.string(), answerSchema),
  /** By task. They serve only to merge a reopened submission, so damaged ones cost no grade. */
  stamps: z.record(z.string(), stampsSchema).optional().catch(undefined),
  assignment: z.looseObject({ id: name }),
});

export type Submission = z.infer<typeof schema>;

/** Throws a Refusal. The assignment in it is not checked, as grading never uses it. */
export function readSubmission(text: string): Submission {
  const submission = checked(schema, parseCourseFile(text, "submission", MOST_SUBMISSION_BYTES));
  return { ...submission, student: studentId(submission.student) };
}

export function answerTo({ answers }: Pick<Submission, "answers">, task: string): Answer {
  return (Object.hasOwn(answers, task) && answers[task]) || {};
}

/** `handout` is the portable students' copy. */
export function submissionOf(
  handout: Assignment,
  engine: number,
  student: string,
  answers: Record<string, Answer>,
): Submission {
  const savedAt = new Date().toISOString();
  return { kind: "submission", version: VERSION, engine, student, savedAt, answers, assignment: { ...handout } };
}

export const submissionStem = (assignment: string, student: string): string => `${assignment}-${safeStem(student)}`;
