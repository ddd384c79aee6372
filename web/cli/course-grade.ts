import { openAsBlob } from "node:fs";
import { mkdir, readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join, relative, sep } from "node:path";
import * as z from "zod";
import { type Assignment, totalPoints } from "../lab/course/assignment.ts";
import { checked } from "../lab/course/schema.ts";
import { Refusal } from "../lab/document/document.ts";
import { assignedTo, filesMeant, withOwner } from "../lab/grading/assigning.ts";
import { type ClassList, type ListFile, listText, readClassList } from "../lab/grading/class-list.ts";
import { NoMaximum, parseMaximum } from "../lab/grading/columns.ts";
import { gradeAll } from "../lab/grading/grade.ts";
import { type FillOptions, filledGradebook, GROUPS_NOTE, targetIn } from "../lab/grading/gradebook.ts";
import { type FoundList, type Source, takeIn } from "../lab/grading/intake.ts";
import { describeDecision, type Marks, merged, noMarks, readMarks } from "../lab/grading/marks.ts";
import { feedbackFiles, gradescopeFiles, gradescopeResults, scoresCsv } from "../lab/grading/reports.ts";
import { describeSummary, type Sheet, sheetOf, summaryOf, withoutPoints } from "../lab/grading/sheet.ts";
import { looksLikeLink } from "../lab/links/link.ts";
import type { Pool } from "../lab/workers/pool.ts";
import { assignmentAt, classListAt, fromFile } from "./course-assignment.ts";
import { asRefusal, checkOutputs, STANDARD, save } from "./files.ts";
import { tell } from "./input.ts";
import { aligned, printable } from "./output.ts";
import { progressBar } from "./progress.ts";

export interface GradeOptions extends Omit<FillOptions, "maximum"> {
  maximum?: string;
  assign?: string[];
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

type SourceFile = Source & { path?: string };

/** Symbolic links and pipes in a folder are not followed. */
async function sourcesAt(path: string, at: number): Promise<SourceFile[]> {
  if (looksLikeLink(path)) return [{ name: `link ${at + 1}`, size: path.length, read: async () => Buffer.from(path) }];
  const sourceOf = async (file: string, name: string): Promise<SourceFile> => ({
    path: file,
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

type Output = [path: string, text: string];

async function write(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true }).catch(asRefusal(`cannot make the folder of ${path.slice(0, 200)}`));
  await save(path, text);
}

function gradescopeText({ rows: all, reports, roster }: Sheet, senders?: ClassList): string {
  const rows = all.filter(({ student, counted }) => counted && (!senders || roster?.find(student)));
  if (rows.length > 1 && !senders)
    throw new Refusal(
      `--gradescope: a results.json is for one student, and there are ${rows.length}. Name a folder instead.`,
    );
  const problems = reports.map(({ file, problem }) => `${file}: ${withoutPoints(problem)}`);
  const ids = rows.map(({ student }) => student).join(", ");
  if (rows.length > 0 && senders && senders.records.length > 1) {
    const rule = rows.length > 1 ? `For each task it is the best of those of ${ids}.` : `It is that of ${ids}.`;
    problems.unshift(`Gradescope gives a group one score. ${rule} For a score of your own, hand in by yourself.`);
  }
  return JSON.stringify(gradescopeResults(rows, problems), null, 1);
}

/** Each pair is an id, or a file's name, then "=" and its owner's id. */
function withOwners(marks: Marks, sheet: Sheet, pairs: string[]): Marks {
  return pairs.reduce((earlier, pair) => {
    const [, from, owner] = /^(.+)=(.+)$/.exec(pair) ?? [];
    if (!from || !owner)
      throw new Refusal(`--assign: "${pair}" must be an id or a file's name, "=", and the owner's id.`);
    const decisions = filesMeant(sheet, from, owner).map((file) => assignedTo(sheet, file, owner));
    return decisions.reduce((some, decision) => withOwner(some, sheet, decision), earlier);
  }, marks);
}

function rosterAmong(lists: FoundList[]): ClassList | undefined {
  const names = lists.map(({ name }) => name).join(", ");
  if (lists.length > 1) tell(`several files are class lists: ${names}. Give one as --roster.`);
  if (lists.length !== 1) return undefined;
  tell(`${names} was taken as the roster.`);
  return lists[0]?.list;
}

/** Reading text drops the mark, without which Excel garbles the names in the filled gradebook. */
async function hasByteOrderMark(path: string): Promise<boolean> {
  if (path === STANDARD || !(await stat(path)).isFile()) return false;
  return listText(await (await openAsBlob(path)).slice(0, 3).arrayBuffer()) === "\ufeff";
}

/** Refuses, before any work, a gradebook that could not be filled in. */
async function gradebookAt(path: string, assignment: Assignment, options: FillOptions): Promise<ListFile> {
  const book = await fromFile(path, readClassList);
  if (await hasByteOrderMark(path)) book.text = `\ufeff${book.text}`;
  try {
    targetIn(book, assignment, options);
  } catch (error) {
    throw error instanceof NoMaximum
      ? new Refusal(`${error.message} Give its maximum as it is on the course site, as in --maximum 100.`)
      : error;
  }
  return book;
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
  const filling = { ...options, maximum: options.maximum === undefined ? undefined : parseMaximum(options.maximum) };
  const sources = (await Promise.all(submissions.map(sourcesAt))).flat();
  const inputs = {
    "the assignment": source,
    "--roster": options.roster,
    "--marks": options.marks,
    "--gradebook": gradebook,
    "--metadata": metadata,
  };
  const resultsFile = gradescope?.endsWith(".json") ? gradescope : undefined;
  const outputs = { "--csv": options.csv, "--out": out, "--gradescope": resultsFile };
  await checkOutputs(outputs, { ...inputs, "the submissions": submissions }, { makesFolders: true });

  const assignment = await assignmentAt(pool, source);
  const book = gradebook === undefined ? undefined : await gradebookAt(gradebook, assignment, filling);
  const senders = metadata === undefined ? undefined : await fromFile(metadata, sendersIn);
  const given = senders ?? (options.roster === undefined ? book : await classListAt(options.roster));
  const marks = await marksAt(options.marks ?? [], assignment);
  const { entries, lists } = await takeIn(sources);
  if (entries.length === 0 && gradescope === undefined)
    throw new Refusal(`There are no submissions in ${submissions.map((path) => basename(path)).join(", ")}.`);
  const roster = given ?? rosterAmong(lists);
  const bar = progressBar();
  const grading = await gradeAll(pool, assignment, entries, { onProgress: bar.update });
  bar.clear();
  let sheet = sheetOf(assignment, grading, marks, roster);
  if (options.assign) sheet = sheetOf(assignment, grading, withOwners(marks, sheet, options.assign), roster);

  const filled = book && filledGradebook(sheet, book, filling);
  const single = (path: string | undefined, text: () => string): Output[] =>
    path === undefined ? [] : [[path, text()]];
  const inFolder = (folder: string | undefined, filesOf: (sheet: Sheet) => Output[]): Output[] =>
    folder === undefined ? [] : filesOf(sheet).map(([name, text]) => [join(folder, name), text]);
  const files: Record<string, Output[]> = {
    "--csv": single(options.csv, () => scoresCsv(sheet)),
    "--out": single(out, () => filled?.text ?? ""),
    "--feedback": inFolder(options.feedback, feedbackFiles),
    "--gradescope": [
      ...single(resultsFile, () => gradescopeText(sheet, senders)),
      ...inFolder(resultsFile ? undefined : gradescope, gradescopeFiles),
    ],
  };
  // The names in a folder are known only now.
  const paths = Object.fromEntries(Object.entries(files).map(([name, some]) => [name, some.map(([path]) => path)]));
  // What an earlier grading wrote among the submissions may be written again.
  const names = entries.flatMap(({ name, text }) => (text === undefined ? [] : name));
  const read = new Set(names.map((name) => name.replace(/, link \d+$/, "")));
  const isInput = ({ name }: Source): boolean =>
    read.has(name) || /\.zip$/i.test(name) || lists.some((found) => found.name === name && found.list === roster);
  const found = sources.filter(isInput).flatMap(({ path }) => path ?? []);
  await checkOutputs(paths, { ...inputs, "the submissions": found }, { makesFolders: true });

  // Files come first, since `| head` ends the program.
  for (const [path, text] of Object.values(files).flat()) await write(path, text);
  for (const note of filled?.notes ?? []) tell(note);
  if (!filled && sheet.groups.length > 0) tell(`${GROUPS_NOTE}: ${sheet.groups.join(", ")}.`);
  if (filled?.differing && !options.replace) tell("give --replace to write over the scores that differ.");
  if (sheet.strays.length > 0 && !senders)
    tell("give --assign ID=OWNER or --assign FILE=OWNER to count a file for its owner.");
  if (Object.values(outputs).includes(STANDARD)) {
    for (const { file, problem } of sheet.reports) tell(`${file}: ${problem}`);
  } else if (options.json) console.log(JSON.stringify(jsonOf(sheet), null, 1));
  else printSheet(sheet);
  if (sheet.wantsRoster) tell("give --roster to check the ids against the names that the course site gave the files.");
}
