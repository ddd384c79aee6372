// A table's text, made ready for its records: the separator is settled, and lines that are no part of it are blank.

import type { Reading } from "../document/document.ts";
import { counted, isWord, listed, numeral } from "./cells.ts";
import { blankComments, withoutHashLines } from "./comments.ts";
import { lineTest, Question, SEPARATORS } from "./reading.ts";
import {
  firstRecords,
  headOf,
  likeliestSeparator,
  lineOfJunk,
  type Source,
  type TextRecord,
  tidied,
  withQuotesFirst,
} from "./records.ts";

const { spaces: SPACES } = SEPARATORS;

function askForEncoding(text: string, encoding = "UTF-8"): void {
  const line = lineOfJunk(text);
  if (!line) return;
  const others = ["UTF-8", "Windows-1252", "UTF-16"].filter((other) => other.toLowerCase() !== encoding.toLowerCase());
  throw new Question(
    `Line ${line} is not ${encoding} text. Which encoding is the file in? A workbook must be saved as CSV first.`,
    others.map((title) => ({ title, choice: { encoding: title.toLowerCase() } })),
  );
}

/** The share of the records that have the commonest number of cells, if that is two or more. */
function regularity(records: TextRecord[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of records) if (cells.length > 1) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  return Math.max(0, ...counts.values()) / records.length;
}

/** Text holds spaces too, so they separate only where the rival splits less evenly, or leaves numbers side by side. */
function isSeparatedBySpaces(head: string, rival: string): boolean {
  const bySpaces = firstRecords({ text: head, separator: SPACES });
  const byRival = firstRecords({ text: withQuotesFirst(head, rival), separator: rival });
  const numbers = (records: TextRecord[]) => records.flatMap(({ cells }) => cells).filter(numeral).length;
  const isCrowded = (cell: string) => isWord(cell) && cell.split(/\s+/).filter(numeral).length > 1;
  const lead = regularity(bySpaces) - regularity(byRival);
  if (regularity(bySpaces) <= 0.5 || lead < 0 || numbers(bySpaces) < numbers(byRival)) return false;
  return lead > 0 || byRival.filter(({ cells }) => cells.some(isCrowded)).length > byRival.length / 2;
}

function separatorOf(text: string): string {
  const head = withoutHashLines(headOf(text)) ?? headOf(text);
  const likeliest = likeliestSeparator(head);
  return isSeparatedBySpaces(head, likeliest) ? SPACES : likeliest;
}

/** Lines are blanked, not removed, so that the others keep their numbers. */
function blankChosen(text: string, { skip, header = 0 }: Reading, notes: string[]): string {
  if (!skip && header <= 1) return text;
  const isSkipped = lineTest(skip);
  const skipped: number[] = [];
  let above = 0;
  const lines = text.split("\n").map((content, index) => {
    if (!content || (index + 1 >= header && !isSkipped(index + 1))) return content;
    if (isSkipped(index + 1)) skipped.push(index + 1);
    else above++;
    return "";
  });
  if (above > 0) notes.push(`${counted(above, "line")} above the header ${above > 1 ? "were" : "was"} left out.`);
  if (skip) notes.push(`Lines left out, as chosen: ${listed(skipped) || "none, as the table has no such line"}.`);
  return lines.join("\n");
}

export function openTable(file: string, reading: Reading, notes: string[]): Source {
  const { hint, lines, text: whole } = tidied(file, (text) => askForEncoding(text, reading.encoding));
  const text = blankChosen(whole, reading, notes);
  const separator = reading.separator ? SEPARATORS[reading.separator] : (hint ?? separatorOf(text));
  const bare = blankComments({ text, separator }, reading, notes);
  return { text: withQuotesFirst(bare, separator), separator, lines };
}
