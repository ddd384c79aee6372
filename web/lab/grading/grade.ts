// Runs each submission again. Only its id, its values for free controls and its typed answers are used.
import CRC32 from "crc-32";
import pLimit from "p-limit";
import type { Assignment, NumberTask, RuleTask, Task } from "../course/assignment.ts";
import { portableAssignment } from "../course/assignment-file.ts";
import { canonicalJson } from "../course/canonical.ts";
import { isRightChoice } from "../course/choices.ts";
import { MOST_CLOCK_SECONDS, type RunOptions, Unfinished } from "../course/clock.ts";
import { evaluated } from "../course/expressions.ts";
import { isWithin, judgeGoal, measures, runTask, typedNumber } from "../course/judge.ts";
import { takesRule } from "../course/rule-limits.ts";
import { aboutRule, meetsHidden, RuleJudge, withRule } from "../course/rule-task.ts";
import { withSettings, withSolution } from "../course/settings.ts";
import { type Answer, answerTo, readSubmission, type Submission } from "../course/submission.ts";
import { upgraded } from "../course/upgrade.ts";
import { variantOf } from "../course/variant.ts";
import { contentOf, scoredPart } from "../course/versions.ts";
import { type Experiment, Refusal } from "../document/document.ts";
import { formatNumber } from "../document/wording.ts";
import type { Pool } from "../workers/pool.ts";
import type { Entry } from "./intake.ts";
import { formerSendersOf, type Sender, senderOf } from "./sender.ts";

export interface Score {
  /** Undefined where the instructor must decide. */
  points?: number;
  /** For the student too, so it holds no expected answer. */
  text: string;
  answer: Answer;
  expected?: number;
  /** The same for rules that give the same iterates and earn the same. */
  group?: string;
  /** What the student ran, if it can be run. */
  experiment?: Experiment;
}

export interface Graded {
  file: string;
  /** The same for a file whether it comes in a folder or a ZIP. */
  fingerprint: string;
  /** What picks that were saved with the first release call it. */
  formerFingerprints: string[];
  student: string;
  savedAt: string;
  /** One for each task. */
  scores: Score[];
  flags: string[];
}

export interface Grading {
  graded: Graded[];
  rejected: { file: string; problem: string }[];
}

export interface GradingOptions extends RunOptions {
  onProgress?(share: number): void;
}

export const fingerprintOf = (text: string): string => (CRC32.str(text) >>> 0).toString(16).padStart(8, "0");

const LONGEST_BUSY_MS = 20;
/** A student's loop holds up the runs that share its worker. So it is stopped early, and each is tried again alone. */
const SECONDS_IN_COMPANY = 3;

/** What a task asks, apart from what may be corrected after it is handed out. */
function problemOf(task: unknown): string {
  const { experiment, vary } = Object(task) as Partial<Task>;
  return canonicalJson([{ ...experiment, engine: 0, targetGap: 0 }, vary]);
}

/**
 * Whether an answer that earns nothing could have been right under engine 1. That read some tables otherwise, and
 * some exponentials made a run diverge, which changes a measured number but never meets a goal.
 */
function mayHaveBeenRight({ points, answer, expected, experiment }: Score): boolean {
  if (points !== 0 || !experiment || !(answer.settings || answer.text)) return false;
  if (experiment.objective.data) return true;
  const formulas = [experiment.objective, ...experiment.methods.map(({ kinetic }) => kinetic)];
  return (
    expected !== undefined && formulas.some((one) => /exp\b|cosh|sinh|e\s*(\^|\*\*)/.test(String(one?.expression)))
  );
}

class Grader {
  private readonly problems: string[];
  /** Students with one variant share the run behind a number. */
  private readonly expected = new Map<string, Promise<number>>();
  private readonly judges = new Map<Task, RuleJudge>();

  constructor(
    private readonly pool: Pool,
    private readonly assignment: Assignment,
    private readonly options: RunOptions,
  ) {
    this.problems = portableAssignment(pool, assignment).tasks.map(problemOf);
  }

  /** Throws a Refusal. */
  async grade(file: string, text: string): Promise<Graded> {
    const submission = readSubmission(text);
    const { student, savedAt, assignment } = submission;
    if (assignment.id !== this.assignment.id) throw new Refusal(`It is for another assignment, "${assignment.id}".`);
    // Marks know a submission by its answers as they were sent, so those are what is kept.
    const present = upgraded(this.pool.core, submission);
    const flags = this.flagsOf(present);
    const scores: Score[] = [];
    for (const task of this.assignment.tasks) {
      const answer = answerTo(submission, task.id);
      const score = await this.score(task, student, answerTo(present, task.id)).catch((error: Error) => {
        this.options.signal?.throwIfAborted();
        // A rule that cannot be read is a wrong answer like any other.
        if (error instanceof Refusal && takesRule(task)) return { points: 0, text: aboutRule(error.message) };
        flags.push(`${task.title}: ${error.message} ${error.cause ?? ""}`.trim());
        // What is refused earns nothing. After a stop or a crash nothing is known.
        const text =
          error instanceof Refusal || error instanceof Unfinished ? error.message : "Its run could not be finished.";
        return { points: error instanceof Refusal ? 0 : undefined, text };
      });
      scores.push({ ...score, answer });
    }
    const { engine } = this.pool.core.catalog;
    if (submission.engine !== engine && (submission.engine !== 1 || scores.some(mayHaveBeenRight)))
      flags.unshift(
        `It was made with engine ${submission.engine} and graded with engine ${engine}: the student may have seen other results.`,
      );
    const fingerprintFrom = (sender?: Sender): string =>
      fingerprintOf(JSON.stringify([student, savedAt, submission.answers, sender]));
    const formerFingerprints = formerSendersOf(file).map(fingerprintFrom);
    return { file, fingerprint: fingerprintFrom(senderOf(file)), formerFingerprints, student, savedAt, scores, flags };
  }

  private flagsOf(submission: Submission): string[] {
    const flags: string[] = [];
    const theirs = Array.isArray(submission.assignment.tasks) ? submission.assignment.tasks : [];
    for (const [at, task] of this.assignment.tasks.entries()) {
      const { id, title, free } = task;
      const copy = theirs.find((other) => other?.id === id);
      const locked = Object.keys(answerTo(submission, id).settings ?? {}).find((path) => !free.includes(path));
      // An answer without the task was given in another copy, and merged into this one.
      if (!copy && !contentOf(answerTo(submission, id), scoredPart(task)))
        flags.push(`${title}: the student's copy does not have this task.`);
      if (copy && problemOf(copy) !== this.problems[at])
        flags.push(`${title}: the student's copy has another experiment. Yours was used.`);
      if (locked !== undefined)
        flags.push(`${title}: it sets ${JSON.stringify(locked.slice(0, 60))}, which is locked. That was ignored.`);
    }
    return flags;
  }

  private async score(task: Task, student: string, { settings, text = "" }: Answer): Promise<Omit<Score, "answer">> {
    const { core } = this.pool;
    const variant = variantOf(core, this.assignment, task, student);
    const entered = (): Experiment => withSettings(core.catalog, this.assignment, task, variant, settings ?? {});
    if (task.kind === "rule") return this.scoreRule(task, variant, text);
    if (task.kind === "goal") {
      const experiment = entered();
      const verdict = judgeGoal(task.goal, await runTask(this.pool, task, experiment, this.options), experiment);
      if (verdict.passed && !(await meetsHidden(this.pool, task, experiment, this.options)))
        return { points: 0, text: "The goal is met on your problem, but not on a hidden one.", experiment };
      const lead = verdict.passed ? "Goal met." : settings ? "Goal not met." : "Not attempted.";
      return { points: verdict.passed ? task.points : 0, text: `${lead} ${verdict.text}`, experiment };
    }
    // These settings are only where the student last looked, so they cost nothing if they are refused.
    let experiment = variant;
    try {
      experiment = entered();
    } catch {}
    if (text.trim() === "") return { points: 0, text: "No answer.", experiment };
    if (task.kind === "written") return { text: "Not scored yet.", experiment };
    if (task.kind === "choice") {
      const isRight = isRightChoice(task, text);
      if (isRight === undefined) throw new Unfinished("The answer has a choice that is no longer in the task.");
      return { points: isRight ? task.points : 0, text: `The choice is ${isRight ? "" : "not "}right.`, experiment };
    }
    const given = typedNumber(core, task, text);
    const expected = await this.expectedOf(task, variant);
    const isRight = isWithin(task, given, expected);
    const verdict = `${formatNumber(given, 9)} is ${isRight ? "" : "not "}within ${formatNumber(100 * task.tolerance)}% of ${task.measure ? "what the run gives" : "the answer"}.`;
    return { points: isRight ? task.points : 0, text: verdict, expected, experiment };
  }

  private async scoreRule(task: RuleTask, variant: Experiment, text: string): Promise<Omit<Score, "answer">> {
    if (text.trim() === "") return { points: 0, text: "No answer.", experiment: variant };
    const judge = this.judges.get(task) ?? new RuleJudge(this.pool, task, this.options);
    this.judges.set(task, judge);
    const score = await judge.score(text, variant);
    const signature = score.points === task.points ? "right" : await judge.signature(text);
    return { ...score, experiment: withRule(task, variant, text), group: signature && `${score.points} ${signature}` };
  }

  private expectedOf(task: NumberTask, variant: Experiment): Promise<number> {
    const key = task.id + JSON.stringify(variant);
    const measure = async (): Promise<number> => {
      if (variant.objective.data) await this.pool.data.solve(JSON.stringify(variant), this.options.signal);
      let solved: Experiment;
      try {
        solved = withSolution(this.pool.core, this.assignment, task, variant);
        if (!task.measure) return evaluated(this.pool.core, solved, task.method, task.answer ?? "");
      } catch (error) {
        // The fault is not the student's, and its message may tell of the solution.
        if (!(error instanceof Refusal)) throw error;
        throw new Unfinished("The answer cannot be worked out for this variant.", { cause: error.message });
      }
      const value = measures[task.measure].of(await runTask(this.pool, task, solved, this.options), solved.replicates);
      if (Number.isFinite(value)) return value;
      throw new Unfinished("The run of this variant does not produce the number that the task asks for.");
    };
    const expected = this.expected.get(key) ?? measure();
    this.expected.set(key, expected);
    return expected;
  }
}

export async function gradeAll(
  pool: Pool,
  assignment: Assignment,
  entries: Entry[],
  { onProgress, ...options }: GradingOptions = {},
): Promise<Grading> {
  const patient = new Grader(pool, assignment, options);
  const clockSeconds = Math.min(SECONDS_IN_COMPANY, options.clockSeconds ?? MOST_CLOCK_SECONDS);
  const grader = assignment.tasks.some(takesRule)
    ? new Grader(pool, assignment, { ...options, clockSeconds })
    : patient;
  const limit = pLimit(2 * pool.threadsFor(Number.POSITIVE_INFINITY));
  let done = 0;
  let rested = performance.now();
  const outcomeOf = async ({ name: file, text, problem }: Entry): Promise<Graded | Grading["rejected"][number]> => {
    // Small runs stay on this thread, which must also draw the progress.
    if (performance.now() - rested > LONGEST_BUSY_MS) {
      await new Promise((resume) => setTimeout(resume));
      rested = performance.now();
    }
    options.signal?.throwIfAborted();
    try {
      return text === undefined ? { file, problem } : await grader.grade(file, text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { file, problem: error.message };
    } finally {
      onProgress?.(++done / entries.length);
    }
  };
  const outcomes = await Promise.all(entries.map((entry) => limit(outcomeOf, entry)));
  const isOpen = ({ points }: Score, at: number): boolean =>
    points === undefined && assignment.tasks[at]?.kind !== "written";
  for (const [at, outcome] of outcomes.entries()) {
    if (grader !== patient && "scores" in outcome && outcome.scores.some(isOpen))
      outcomes[at] = await patient.grade(outcome.file, entries[at]?.text as string);
  }
  return {
    graded: outcomes.filter((outcome) => "scores" in outcome),
    rejected: outcomes.filter((outcome) => "problem" in outcome),
  };
}
