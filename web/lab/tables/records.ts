// Splits a table's text into records with Papa Parse, one at a time, keeping the line numbers of the file.

import Papa from "papaparse";
import { Refusal } from "../document/document.ts";
import { counted, isWord } from "./cells.ts";
import { MOST_TABLE_BYTES } from "./table.ts";

export interface Source {
  text: string;
  separator: string;
  /** The number of lines that are not empty: no fewer than the records. */
  lines: number;
}

export interface TextRecord {
  cells: string[];
  /** Where the record starts in the file, from 1. */
  line: number;
  hasBrokenQuote: boolean;
}

const MOST_LINES = 5e6;
const LONGEST_LINE = 1e6;
const SAMPLE_RECORDS = 200;
const SAMPLE_CELLS = 200_000;
const SAMPLE_CHARACTERS = 100_000;
/** The first wins a tie. */
const SEPARATORS = ["\t", ";", "|", ","];

export function refuseTooLarge(limit: string): never {
  throw new Refusal(`The table is larger than the limit of ${limit}. Use a sample of its rows, or fewer columns.`);
}

/** Cells are parted by any run of spaces and tabs, and a quoted one may hold them. */
function eachSpacedRecord(text: string, visit: (record: TextRecord) => unknown): void {
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    const pieces = text.slice(start, end).match(/"[^"]*(?:""[^"]*)*"(?!\S)|[^ \t\n]+/g) ?? [];
    const isQuoted = (piece: string) => piece.length > 1 && piece.startsWith('"') && piece.endsWith('"');
    const cells = pieces.map((piece) => (isQuoted(piece) ? piece.slice(1, -1).replaceAll('""', '"') : piece).trim());
    const hasBrokenQuote = pieces.some((piece) => piece.startsWith('"') && !isQuoted(piece));
    if (cells.some(Boolean) && visit({ cells, line, hasBrokenQuote })) return;
    start = end;
  }
}

/** Visits the records that hold anything, with their cells trimmed, until `visit` returns true. */
export function eachRecord({ text, separator }: Omit<Source, "lines">, visit: (record: TextRecord) => unknown): void {
  if (separator === " ") {
    eachSpacedRecord(text, visit);
    return;
  }
  let nextLine = 1;
  let lineEnd = text.indexOf("\n");
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: "\n",
    fastMode: false, // which would hold every line at once
    step({ data, errors, meta }, parser) {
      const line = nextLine;
      for (; lineEnd >= 0 && lineEnd < meta.cursor; lineEnd = text.indexOf("\n", lineEnd + 1)) nextLine++;
      const cells = data.map((cell) => cell.trim());
      if (cells.some(Boolean) && visit({ cells, line, hasBrokenQuote: errors.length > 0 })) parser.abort();
    },
  });
}

export function firstRecords(source: Omit<Source, "lines">): TextRecord[] {
  const records: TextRecord[] = [];
  let cells = 0;
  eachRecord(source, (record) => {
    cells += record.cells.length;
    return records.push(record) === SAMPLE_RECORDS || cells > SAMPLE_CELLS;
  });
  return records;
}

/** Papa Parse takes a quote for text unless it is the cell's first character, so `1, "a, b"` needs its space removed. */
export function withQuotesFirst(text: string, separator: string): string {
  if (separator === " ") return text;
  const padding = `(?<=^|[${separator}])[^\\S\\n${separator}]`;
  if (!text.includes('"') || !new RegExp(`${padding}+"`, "m").test(text)) return text;
  const cell = `(?:${padding}+|(?<=^|[${separator}]))("[^"]*(?:""[^"]*)*")`;
  // String.replace would hold a string for every cell at once, so the pieces are joined a thousand cells at a time.
  const blocks: string[] = [];
  let pieces: string[] = [];
  let end = 0;
  for (const { 0: padded, 1: bare = "", index } of text.matchAll(new RegExp(cell, "gm"))) {
    if (pieces.push(text.slice(end, index), bare) >= 2000) {
      blocks.push(pieces.join(""));
      pieces = [];
    }
    end = index + padded.length;
  }
  return [...blocks, ...pieces, text.slice(end)].join("");
}

/** A record scores 1 if the separator splits it cleanly, and 1 for each piece that is no word. This is the mean. */
function separatorScore(head: string, separator: string): number {
  const records = firstRecords({ text: withQuotesFirst(head, separator), separator });
  let score = 0;
  for (const { cells, hasBrokenQuote } of records) {
    const isSplit = cells.length > 1 && !hasBrokenQuote && (separator === "\t" || !cells.join().includes("\t"));
    if (isSplit) score += 1 + cells.filter((cell) => !isWord(cell)).length;
  }
  return score / Math.max(1, records.length);
}

/** Enough whole lines to judge the table by, from the first that is neither blank nor a comment. */
export function headOf(text: string): string {
  const start = Math.max(0, text.search(/^[ \t]*[^#\s]/m));
  return text.slice(0, text.indexOf("\n", start + SAMPLE_CHARACTERS) + 1 || undefined);
}

export function likeliestSeparator(head: string): string {
  const scores = SEPARATORS.map((separator) => separatorScore(head, separator));
  const best = Math.max(...scores);
  return best > 0 ? (SEPARATORS[scores.indexOf(best)] as string) : ",";
}

function countFilledLines(text: string): number {
  let filled = 0;
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = text.indexOf("\n", start);
    if (line > MOST_LINES) refuseTooLarge(counted(MOST_LINES, "line"));
    if (end - start > LONGEST_LINE) refuseTooLarge(`${counted(LONGEST_LINE, "character")} a line, on line ${line}`);
    if (end > start) filled++;
    start = end + 1;
  }
  return filled;
}

/** The first line that the decoder could not read, or that is binary; 0 if there is none. */
export function lineOfJunk(text: string): number {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what marks a file as binary
  const junk = /[\0-\x08\x0e-\x1a\ufffd]/.exec(text);
  return junk ? text.slice(0, junk.index).split("\n", MOST_LINES).length : 0;
}

function refuseUnlessText(text: string): void {
  const line = lineOfJunk(text);
  if (!line) return;
  throw new Refusal(
    `Line ${line} is not UTF-8 text: the file is in another encoding, such as UTF-16 or Windows-1252, or is a ` +
      'workbook or other binary file. Save it as "CSV UTF-8".',
  );
}

/** The text with plain line ends, once it has passed `check` and the limits, and the separator that it names. */
export function tidied(file: string, check: (text: string) => void): { text: string; hint?: string; lines: number } {
  if (file.length > MOST_TABLE_BYTES) refuseTooLarge(`${MOST_TABLE_BYTES / 1e6} MB`);
  let text = file.replace(/^\ufeff+/, "").replace(/\r\r?\n|\r/g, "\n");
  // Excel's hint is blanked, not removed, so that the lines keep their numbers.
  const hint = /^"?sep=([,;|\t])"?[,;\t ]*$/im.exec(text.slice(0, text.indexOf("\n")));
  if (hint) text = text.slice(hint[0].length);
  // So is the Markdown fence around a pasted table.
  if (text.startsWith("```")) text = text.replace(/^```\w*$/gm, "");
  if (!text.endsWith("\n")) text += "\n";
  check(text);
  return { text, hint: hint?.[1], lines: countFilledLines(text) };
}

/** For a list of people, in which a space is part of a name. A table of data is opened by source.ts. */
export function openSource(file: string): Source {
  const { text, hint, lines } = tidied(file, refuseUnlessText);
  const separator = hint ?? likeliestSeparator(headOf(text));
  return { text: withQuotesFirst(text, separator), separator, lines };
}
