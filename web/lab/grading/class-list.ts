// A roster or a gradebook, as exported or typed: its header, and one record for each student.

import { Refusal } from "../document/document.ts";
import { eachRecord, openSource } from "../tables/records.ts";

export const MOST_LIST_BYTES = 20_000_000;
const MOST_RECORDS = 20_000;
export const ID_HEAD =
  /^((student|user|sis[ _-]?user|sis[ _-]?login|login|net|org[ _-]?defined)[ _-]?(id|number|no\.?)|id([ _-]?n\S*)?|sid|identifier|user[ _-]?name|login|e-?mail.*)$/i;
export const NAME_HEAD = /^(student|(student|full|first|last|given|family|sur)?[ _-]?name)$/i;

export interface ClassList {
  separator: string;
  /** Empty for a bare list. */
  heads: string[];
  /** The rows that are no students: Canvas's posting policy and points possible, units, totals and comments. */
  settings: string[][];
  records: string[][];
}

/** A list with the text that it was read from. */
export interface ListFile extends ClassList {
  text: string;
  /** Where the header and each row start in the text, from line 1. */
  lines: Map<string[], number>;
}

const POLICY = /^(muted|manual posting.*)?$/i;
const UNIT = /^([([].*[)\]]|[-–—=_]+|%|pts?\.?|points?|marks?|percent|(out of |\/ ?)[\d.,]+)?$/i;
const SUMMARY =
  /^((class|course|grand|group|overall) )?((sub)?totals?|averages?|avg\.?|median|maximum|minimum|count|range|std\.? ?dev\.?|standard deviation|units?|out of|(max\.?|maximum|total) (points|marks|score))( ?[:(].*| \d.*| students.*)?$/i;
/** These are names too. */
const SHORT_SUMMARY = /^(sum|mean|max|min|points):?$/i;

export const isPointsRow = (cells: string[]): boolean =>
  cells.some((cell) => /^(points\s+possible|\(read only\))$/i.test(cell));
const filled = (cells: string[]): number => cells.filter(Boolean).length;

function isStudent(cells: string[], heads: string[]): boolean {
  const label = cells.find(Boolean) ?? "";
  const under = (head: RegExp): string[] => cells.filter((cell, at) => cell && head.test(heads[at] ?? ""));
  if (isPointsRow(cells) || SUMMARY.test(label) || (/^# /.test(label) && filled(cells) === 1)) return false;
  if (cells.every((cell) => POLICY.test(cell) || UNIT.test(cell))) return false;
  // Sheets that are pasted together repeat their header.
  if (heads.length > 0 && heads.every((head, at) => head === cells[at])) return false;
  if (!heads.some((head) => ID_HEAD.test(head))) return true;
  const ids = under(ID_HEAD).filter((cell) => !UNIT.test(cell) && !SHORT_SUMMARY.test(cell));
  return ids.length > 0 || (!SHORT_SUMMARY.test(label) && under(NAME_HEAD).some((cell) => !UNIT.test(cell)));
}

/** The ids of a bare list that has several on a line. Undefined where each line is one student. */
function idsInLines(records: string[][]): string[] | undefined {
  const words = records.flat().flatMap((cell) => cell.split(/\s+/).filter(Boolean));
  const shapes = new Set(words.map((word) => (word.includes("@") ? "@" : word.toLowerCase().replace(/\d/g, "9"))));
  const looksLikeId = (word: string): boolean => /[\d@]/.test(word);
  const isOneLine = records.length === 1 && (words.length === filled(records.flat()) || words.every(looksLikeId));
  return isOneLine || (shapes.size === 1 && words.every(looksLikeId)) ? words : undefined;
}

/** Throws a Refusal. */
export function readClassList(text: string): ListFile {
  if (text.length > MOST_LIST_BYTES)
    throw new Refusal(`The list is larger than the limit of ${MOST_LIST_BYTES / 1e6} MB.`);
  const source = openSource(text);
  const lines = new Map<string[], number>();
  eachRecord(source, ({ cells, line, hasBrokenQuote }) => {
    if (hasBrokenQuote) throw new Refusal(`Line ${line} has a quotation mark that is not closed.`);
    if (lines.set(cells, line).size > MOST_RECORDS) throw new Refusal(`The list has more than ${MOST_RECORDS} rows.`);
  });
  const all = [...lines.keys()];
  // A title above the header has fewer cells than it.
  const candidates = all
    .slice(0, 10)
    .filter((cells) => cells.some((cell) => ID_HEAD.test(cell) || NAME_HEAD.test(cell)));
  const heads = candidates.toSorted((a, b) => filled(b) - filled(a))[0] ?? [];
  const [students, settings]: [string[][], string[][]] = [[], []];
  for (const cells of all.slice(all.indexOf(heads) + 1)) (isStudent(cells, heads) ? students : settings).push(cells);
  const isBare = heads.length === 0 || (heads.length === 1 && ID_HEAD.test(heads[0] as string));
  const records = (isBare && idsInLines(students)?.map((id) => [id])) || students;
  if (records.length === 0) throw new Refusal("The list has no students.");
  if (records.length > MOST_RECORDS) throw new Refusal(`The list has more than ${MOST_RECORDS} students.`);
  return { separator: source.separator, heads, settings, records, text, lines };
}

/** A byte order mark is kept, so that a filled gradebook has it too. */
export const listText = (bytes: Uint8Array | ArrayBuffer): string =>
  new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);

/** Enough of the file is read to see that it is too large. */
export const readClassListFile = async (file: Blob): Promise<ListFile> =>
  readClassList(listText(await file.slice(0, 4 * MOST_LIST_BYTES + 4).arrayBuffer()));
