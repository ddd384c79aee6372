// A sheet as files: plain CSV, each student's feedback, and Gradescope's results.json.
import Papa from "papaparse";
import { sumOf, totalPoints } from "../course/assignment.ts";
import { answerText } from "../course/choices.ts";
import { safeStem } from "../course/schema.ts";
import type { Cell, Row, Sheet } from "./sheet.ts";

/** A spreadsheet would run text that starts like a formula, so that gets an apostrophe. Signed numbers and "-" stay. */
const FORMULA = /^\s*[=@]|^\s*[+-](?![\d.,]*(e[+-]?\d+)?$)|^[\t\r]/i;

export const csvText = (rows: unknown[][], delimiter = ","): string =>
  `${Papa.unparse(rows, { delimiter, escapeFormulae: FORMULA })}\r\n`;

/** Excel reads names as UTF-8 only after this mark. */
const BYTE_ORDER_MARK = "\ufeff";

export function scoresCsv({ assignment, rows }: Sheet): string {
  const { tasks } = assignment;
  const typed = (cells: Cell[]): Cell[] => cells.filter(({ task }) => task.kind !== "goal");
  const heads = [
    ...["id", "name", "total", "out of", "not yet scored"],
    ...tasks.map(({ id }) => id),
    ...tasks.filter(({ kind }) => kind !== "goal").map(({ id }) => `${id} answer`),
    ...["comments", "file", "notes"],
  ];
  const records = rows.map(({ student, name, total, waiting, cells, counted, notes }) => [
    ...[student, name, total, totalPoints(assignment), waiting],
    ...cells.map(({ points }) => points),
    ...typed(cells).map(({ task, score }) => answerText(task, score?.answer.text)),
    cells.flatMap(({ task, mark }) => (mark?.comment ? `${task.title}: ${mark.comment}` : [])).join("\n"),
    counted?.file,
    notes.join("\n"),
  ]);
  return BYTE_ORDER_MARK + csvText([heads, ...records]);
}

function remarksOn({ task, score, mark }: Cell): string {
  const isByHand = mark?.points !== undefined;
  return [
    task.kind === "written" && score?.answer.text && `Your answer: ${score.answer.text}`,
    !(isByHand && task.kind === "written") && score?.text,
    isByHand && task.kind !== "written" && "The instructor set this score.",
    mark?.comment && `Comment: ${mark.comment}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function feedbackText({ assignment }: Sheet, { student, name, total, waiting, cells }: Row): string {
  const tasks = cells.map(
    (cell, at) => `${at + 1}. ${cell.task.title}: ${cell.points ?? "–"} of ${cell.task.points}\n${remarksOn(cell)}`,
  );
  const head = `${assignment.title}\n${name ? `${name} (${student})` : student}`;
  const sum = `Total: ${total} of ${totalPoints(assignment)}${waiting > 0 ? `, with ${waiting} not yet scored` : ""}`;
  return `${[`${head}\n${sum}`, ...tasks].join("\n\n")}\n`;
}

/**
 * Gradescope gives a whole group one result, so with files under several ids a task earns the best of their scores:
 * a group gets one file's score by handing in that file alone, so no member may lose by another's.
 * Students can hand in again and again, so whether a number is right stays hidden until grades are published.
 */
export function gradescopeResults(group: Row[], problems: string[]): object {
  const rows = group.filter(({ total }) => total !== undefined);
  const tests = (rows[0]?.cells ?? []).flatMap(({ task }, at) => {
    const cells = rows.map((row) => row.cells[at] as Cell);
    if (task.kind === "written" && cells.some(({ mark }) => mark?.points === undefined)) return [];
    const remarks = cells.map(
      (cell, member) => (rows.length > 1 ? `${rows[member]?.student}: ` : "") + remarksOn(cell),
    );
    return {
      number: String(at + 1),
      name: task.title,
      score: Math.max(...cells.map(({ points }) => points ?? 0)),
      max_score: task.points,
      output: remarks.join("\n"),
      visibility: task.kind === "goal" ? "visible" : "after_published",
    };
  });
  return { score: sumOf(tests.map(({ score }) => score)), output: problems.join("\n"), tests };
}

/** File systems take 255 bytes for a name. */
const MOST_STEM_BYTES = 150;

function fileStem(student: string): string {
  const stem = safeStem(student).replace(/^(con|prn|aux|nul|com\d|lpt\d)$/, "$1_");
  return stem.slice(0, new TextEncoder().encodeInto(stem, new Uint8Array(MOST_STEM_BYTES)).read);
}

/** The students who have a score, each with a file name of their own. */
function byFileName({ rows }: Sheet): [string, Row][] {
  const found = new Map<string, Row>();
  for (const row of rows.filter(({ total }) => total !== undefined)) {
    let stem = fileStem(row.student);
    for (let copy = 2; found.has(stem); copy++) stem = `${fileStem(row.student)}_${copy}`;
    found.set(stem, row);
  }
  return [...found];
}

export function feedbackFiles(sheet: Sheet): [string, string][] {
  return byFileName(sheet).map(([stem, row]) => [`${stem}.txt`, feedbackText(sheet, row)]);
}

export function gradescopeFiles(sheet: Sheet): [string, string][] {
  return byFileName(sheet).map(([stem, row]) => [
    `${stem}/results.json`,
    JSON.stringify(gradescopeResults([row], row.counted?.flags ?? []), null, 1),
  ]);
}
