import { mkdir, readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join, relative, sep } from "node:path";
import * as z from "zod";
import { type Assignment, totalPoints } from "../course/assignment.ts";
import type { ClassList } from "../course/grading/class-list.ts";
import { gradeAll } from "../course/grading/grade.ts";
import { type FillOptions, filledGradebook } from "../course/grading/gradebook.ts";
import { type Source, takeIn } from "../course/grading/intake.ts";
import { describeDecision, type Marks, merged, noMarks, readMarks } from "../course/grading/marks.ts";
import { feedbackFiles, gradescopeFiles, gradescopeResults, scoresCsv } from "../course/grading/reports.ts";
import { Roster } from "../course/grading/roster.ts";
import { describeSummary, type Sheet, sheetOf, summaryOf } from "../course/grading/sheet.ts";
import { checked } from "../course/schema.ts";
import { Refusal } from "../engine/document.ts";
import type { Pool } from "../engine/pool.ts";
import { looksLikeLink } from "../share/link.ts";
import { assignmentAt, classListAt, fromFile } from "./course-assignment.ts";
import { asRefusal, tell } from "./input.ts";
import { aligned, printable, save } from "./output.ts";
import { progressBar } from "./progress.ts";

export interface GradeOptions extends FillOptions {
  roster?: string;
  marks?: string[];
  json?: boolean;
  csv?: string;
  feedback?: string;
  gradebook?: string;
  out?: string;
  gradescope?: string;
  metadata?: string;
}

/** Symbolic links and pipes in a folder are not followed. */
async function sourcesAt(path: string, at: number): Promise<Source[]> {
  if (looksLikeLink(path)) return [{ name: `link ${at + 1}`, size: path.length, read: async () => Buffer.from(path) }];
  const sourceOf = async (file: string, name: string): Promise<Source> => ({
    name,
    size: (await stat(file)).size,
    read: () => readFile(file),
  });
  try {
    if (!(await stat(path)).isDirectory())
      return [await sourceOf(path, relative(dirname(dirname(path)), path).replaceAll(sep, "/"))];
    const entries = (await readdir(path, { recursive: true, withFileTypes: true })).filter(
      (entry) => !entry.isDirectory(),
    );
    return await Promise.all(
      entries.map((entry) => {
        const file = join(entry.parentPath, entry.name);
        const name = relative(path, file).replaceAll(sep, "/");
        return entry.isFile()
          ? sourceOf(file, name)
          : { name, size: 0, read: () => Promise.reject(new Error("it is not a plain file")) };
      }),
    );
  } catch (error) {
    return asRefusal(`cannot read ${path.slice(0, 200)}`)(error);
  }
}

async function marksAt(paths: string[], assignment: Assignment): Promise<Marks> {
  let all = noMarks(assignment);
  for (const path of paths) {
    const { marks, conflicts } = merged(all, await fromFile(path, (text) => readMarks(text, assignment)));
    for (const { ours, theirs } of conflicts) {
      const about = "task" in ours ? `${ours.student}, ${ours.task}` : ours.student;
      tell(`${path}: ${about}: ${describeDecision(theirs)} was not taken; ${describeDecision(ours)} stands.`);
    }
    all = marks;
  }
  return all;
}

const metadataSchema = z.object({
  users: z.array(z.object({ name: z.string(), email: z.string(), sid: z.string().nullish() })).min(1),
});

function sendersIn(text: string): ClassList {
  let document: unknown;
  try {
    document = JSON.parse(text);
  } catch {
    throw new Refusal("is not valid JSON.");
  }
  const records = checked(metadataSchema, document).users.map(({ name, email, sid }) => [name, sid ?? "", email]);
  return { separator: ",", heads: ["name", "sid", "email"], settings: [], records };
}

async function write(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true }).catch(asRefusal(`cannot make the folder of ${path.slice(0, 200)}`));
  await save(path, text);
}

async function writeAll(folder: string, files: [string, string][]): Promise<void> {
  for (const [name, text] of files) await write(join(folder, name), text);
}

function gradescopeText(sheet: Sheet, senders?: ClassList): string {
  const roster = senders && new Roster(senders, []);
  const rows = sheet.rows.filter(({ counted }) => counted && (!roster || roster.find(counted.student)));
  if (rows.length > 1 && !roster)
    throw new Refusal(
      `--gradescope: a results.json is for one student, and there are ${rows.length}. Name a folder instead.`,
    );
  const problems = sheet.reports.map(({ file, problem }) => `${file}: ${problem}`);
  return JSON.stringify(gradescopeResults(rows[0], problems), null, 1);
}

function jsonOf(sheet: Sheet): object {
  const students = sheet.rows.map(({ student, name, total, waiting, counted, cells }) => ({
    id: student,
    name,
    file: counted?.file ?? null,
    total: total ?? null,
    notYetScored: waiting,
    scores: Object.fromEntries(cells.map(({ task, points }) => [task.id, points ?? null])),
  }));
  return { assignment: sheet.assignment.id, outOf: totalPoints(sheet.assignment), students, reports: sheet.reports };
}

function printSheet(sheet: Sheet): void {
  const { assignment, rows, reports } = sheet;
  const heads = ["Student", ...assignment.tasks.map(({ id }) => id), `Total of ${totalPoints(assignment)}`];
  const lines = rows.map(({ student, cells, total, waiting, counted }) => [
    student,
    ...cells.map(({ points }) => String(points ?? (counted ? "?" : "–"))),
    total === undefined ? "–" : `${total}${waiting > 0 ? " + ?" : ""}`,
  ]);
  process.stdout.write(aligned([heads, ...lines]));
  if (rows.some(({ waiting }) => waiting > 0)) console.log("? is for you to score: in the page, or with --marks.");
  console.log("\nHardest first:");
  for (const summary of summaryOf(sheet)) console.log(`  ${summary.task.id}: ${describeSummary(summary)}`);
  if (reports.length > 0) console.log("\nTo look at:");
  for (const { file, problem } of reports) console.log(`  ${printable(`${file}: ${problem}`)}`);
}

export async function gradeAndReport(
  pool: Pool,
  source: string,
  submissions: string[],
  options: GradeOptions,
): Promise<void> {
  const { gradebook, out, gradescope, metadata } = options;
  if ((gradebook === undefined) !== (out === undefined))
    throw new Refusal(
      "--gradebook and --out go together. To use a gradebook as the class list alone, give it as --roster.",
    );
  const assignment = await assignmentAt(pool, source);
  const book = gradebook === undefined ? undefined : await classListAt(gradebook);
  const senders = metadata === undefined ? undefined : await fromFile(metadata, sendersIn);
  const roster = senders ?? (options.roster === undefined ? book : await classListAt(options.roster));
  const marks = await marksAt(options.marks ?? [], assignment);
  const entries = await takeIn((await Promise.all(submissions.map(sourcesAt))).flat());
  if (entries.length === 0 && gradescope === undefined)
    throw new Refusal(`There are no files in ${submissions.map((path) => basename(path)).join(", ")}.`);
  const bar = progressBar();
  const sheet = sheetOf(
    assignment,
    await gradeAll(pool, assignment, entries, { onProgress: bar.update }),
    marks,
    roster,
  );
  bar.clear();

  // Files come first, since `| head` ends the program.
  if (options.csv !== undefined) await write(options.csv, scoresCsv(sheet));
  if (options.feedback !== undefined) await writeAll(options.feedback, feedbackFiles(sheet));
  if (gradescope?.endsWith(".json")) await write(gradescope, gradescopeText(sheet, senders));
  else if (gradescope !== undefined) await writeAll(gradescope, gradescopeFiles(sheet));
  if (book && out !== undefined) {
    const { text, notes } = filledGradebook(sheet, book, options);
    await write(out, text);
    for (const note of notes) tell(note);
  }
  if (options.json) console.log(JSON.stringify(jsonOf(sheet), null, 1));
  else printSheet(sheet);
  if (sheet.wantsRoster) tell("give --roster to check the ids against the names that the course site gave the files.");
}
