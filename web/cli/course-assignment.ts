import { type Assignment, studentCopy } from "../lab/course/assignment.ts";
import { portableAssignment, readInstructorsCopy } from "../lab/course/assignment-file.ts";
import { checkAssignment, describeTried, FAULTS } from "../lab/course/check.ts";
import { Refusal } from "../lab/document/document.ts";
import { type ClassList, readClassList } from "../lab/grading/class-list.ts";
import { Roster } from "../lab/grading/roster.ts";
import { documentIn } from "../lab/links/file.ts";
import { encodeFragment, LONGEST_SHARED_LINK, linkTo, looksLikeLink } from "../lab/links/link.ts";
import type { Pool } from "../lab/workers/pool.ts";
import { readText } from "./input.ts";
import { printable } from "./output.ts";
import { progressBar } from "./progress.ts";

export async function assignmentAt(pool: Pool, source: string): Promise<Assignment> {
  const text = looksLikeLink(source) ? source : await readText(source, "assignment");
  return readInstructorsCopy(pool, await documentIn(text, "assignment"));
}

/** Reads a file, and names it in any refusal. */
export async function fromFile<T>(path: string, read: (text: string) => T): Promise<T> {
  const text = await readText(path, path);
  try {
    return read(text);
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(`${path}: ${error.message}`) : error;
  }
}

export const classListAt = (path: string): Promise<ClassList> => fromFile(path, readClassList);

export async function checkAndReport(
  pool: Pool,
  source: string,
  { variants, roster }: { variants?: number; roster?: string },
): Promise<void> {
  const assignment = await assignmentAt(pool, source);
  const students = roster === undefined ? [] : new Roster(await classListAt(roster), []).ids();
  const bar = progressBar();
  const report = await checkAssignment(pool, assignment, { variants, students, onProgress: bar.update });
  bar.clear();
  const { tasks, findings } = report;
  for (const tried of tasks) {
    console.log(printable(`${tried.task.id}: ${describeTried(tried, report)}`));
    for (const { fault, examples } of findings.filter(({ task }) => task === tried.task)) {
      console.log(`  It ${FAULTS[fault]}:`);
      for (const example of examples) console.log(`    ${printable(example)}`);
    }
  }
  console.log(findings.length === 0 ? "No faults found." : `Faults found: ${findings.length}.`);
  if (findings.length > 0) process.exitCode = 1;
}

const handoutAt = async (pool: Pool, source: string): Promise<Assignment> =>
  portableAssignment(pool, studentCopy(await assignmentAt(pool, source)));

export async function printLink(pool: Pool, source: string, base: string): Promise<void> {
  const link = linkTo(base, await encodeFragment(await handoutAt(pool, source), "assignment"));
  if (link.length > LONGEST_SHARED_LINK)
    console.error("hdlab: mail and chat may cut a link this long; hand out the file from `hdlab assignment copy`.");
  console.log(link);
}

export async function printCopy(pool: Pool, source: string): Promise<void> {
  console.log(JSON.stringify(await handoutAt(pool, source), null, 1));
}
