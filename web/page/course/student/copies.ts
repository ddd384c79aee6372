// A submission carries the assignment as it was when it was saved, and the instructor may have corrected it since.
import { get, update } from "idb-keyval";
import { type Assignment, studentCopy, type Task } from "../../../lab/course/assignment.ts";
import { portableAssignment, readAssignment } from "../../../lab/course/assignment-file.ts";
import { canonicalJson } from "../../../lab/course/canonical.ts";
import type { Submission } from "../../../lab/course/submission.ts";
import type { Pool } from "../../../lab/workers/pool.ts";
import { teachingStore } from "../common/drafts.ts";

/** The copy of an assignment that this browser last opened by its own link or file. */
interface Handout {
  text: string;
  firstOpenedAt: number;
}

const store = teachingStore("handouts");

export const readCopy = async (pool: Pool, text: string): Promise<Assignment> =>
  studentCopy(await readAssignment(pool, text));

export const isSameCopy = (a: Assignment, b: Assignment): boolean =>
  canonicalJson({ ...a, engine: 0 }) === canonicalJson({ ...b, engine: 0 });

/** The ids of the tasks that a submission has answers to, and that this copy lacks. */
export const answeredBeyond = ({ tasks }: Assignment, { answers }: Submission): string[] =>
  Object.entries(answers).flatMap(([id, { settings, text }]) =>
    (settings || text?.trim()) && !tasks.some((task) => task.id === id) ? id : [],
  );

/**
 * Whether a submission's own copy has an answered task that the page's lacks, and sets the others the same problems.
 * If it does not, the page's may be the corrected one, with a task taken out.
 */
export function isFuller(carried: Assignment, shown: Assignment, submission: Submission): boolean {
  const problemOf = (task: Task): string =>
    canonicalJson({ ...task, title: "", text: "", points: 0, experiment: { ...task.experiment, engine: 0 } });
  const problems = carried.tasks.map(problemOf);
  return (
    answeredBeyond(carried, submission).length < answeredBeyond(shown, submission).length &&
    shown.tasks.every((task) => problems.includes(problemOf(task)))
  );
}

export async function rememberCopy(pool: Pool, assignment: Assignment): Promise<void> {
  const text = JSON.stringify(portableAssignment(pool, assignment));
  try {
    await update<Handout>(
      assignment.id,
      (old) => (old?.text === text ? old : { text, firstOpenedAt: Date.now() }),
      store,
    );
  } catch {
    // Without storage, a submission opens in the copy that it carries.
  }
}

/** The copy that a submission opens in, and the other one if there are two. */
interface Copies {
  assignment: Assignment;
  carried?: Assignment;
  remembered?: Assignment;
}

/** Copies have no date. The corrected one is taken to be the one with more tasks, else the one that came later. */
export async function copiesFor(pool: Pool, submission: Submission): Promise<Copies> {
  const carried = await readCopy(pool, JSON.stringify(submission.assignment));
  try {
    const handout = await get<Handout>(carried.id, store);
    const remembered = handout && (await readCopy(pool, handout.text));
    if (!handout || !remembered || isSameCopy(remembered, carried)) return { assignment: carried };
    const added = remembered.tasks.length - carried.tasks.length;
    const isLater = added === 0 ? handout.firstOpenedAt > Date.parse(submission.savedAt) : added > 0;
    return isLater ? { assignment: remembered, carried } : { assignment: carried, remembered };
  } catch {
    return { assignment: carried };
  }
}
