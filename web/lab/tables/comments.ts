// Lines that start with # are comments, but so start some headers (#,name) and rows (#ff0000,3 or #N/A,3).

import type { Reading } from "../document/document.ts";
import { isWord, listed, numeral } from "./cells.ts";
import { isHeader, median } from "./layout.ts";
import { lineTest, SEPARATORS } from "./reading.ts";
import { firstRecords, headOf, type Source, withQuotesFirst } from "./records.ts";

const SPREADSHEET_ERROR = /^#(N\/?A|[A-Z/0]+[!?])$/i;

/** Nothing if too little would be left to judge the table by. */
export function withoutHashLines(text: string): string | undefined {
  const rest = text.replace(/^[ \t]*#.*$/gm, "");
  return /\S.*\n\s*\S/.test(rest) ? rest : undefined;
}

export function blankComments(
  { text, separator }: Omit<Source, "lines">,
  { keep, header }: Reading,
  notes: string[],
): string {
  if (!/^[ \t]*#/m.test(text)) return text;
  const split = (part: string) => firstRecords({ text: withQuotesFirst(part, separator), separator });
  const others = split(headOf(text).replace(/^[ \t]*#.*$/gm, ""));
  if (others.length === 0) return text;
  const width = median(others.map(({ cells }) => cells.length));
  const isRow = (cells: string[]) => cells.length === width && cells.filter(Boolean).length > width / 2;
  const start = Math.max(
    0,
    others.findIndex(({ cells }) => isRow(cells)),
  );
  const lacksHeader = header === undefined && !isHeader(others, start);
  const headerLine = lacksHeader ? (others[start]?.line ?? 0) - 1 : header;
  const startsWithNumbers = others.filter(({ cells }) => numeral(cells[0] ?? "")).length >= others.length / 2;

  const isKept = lineTest(keep);
  const comments: number[] = [];
  const remainsOf = (content: string, line: number): string => {
    if (isKept(line)) return content;
    if (line === headerLine) {
      // NumPy writes "# t y", in which the # is no column.
      const bare = separator === SEPARATORS.spaces ? content.replace(/^\s*#\s/, "") : content;
      const names = split(bare)[0]?.cells ?? [];
      const areNames = names[0] === "#" || names.filter(isWord).length > width / 2;
      if (header || (names.length === width && areNames)) return bare;
    }
    const cells = split(content)[0]?.cells ?? [];
    const isLabel = !startsWithNumbers && (others.length === 1 || !/^\s*#+\s/.test(content));
    if (cells.length === width && (SPREADSHEET_ERROR.test(cells[0] ?? "") || (isLabel && isRow(cells)))) return content;
    comments.push(line);
    return "";
  };

  // Quoted cells are matched only to pass over them, since a line within one is no comment.
  const quotedOrComment = new RegExp(`(?<=^|[${separator}]) ?"[^"]*(?:""[^"]*)*"|^([ \\t]*#.*)$`, "gm");
  const pieces: string[] = [];
  let [end, line, lineEnd] = [0, 1, text.indexOf("\n")];
  for (const { 1: content, index } of text.matchAll(quotedOrComment)) {
    if (!content) continue;
    for (; lineEnd < index; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    pieces.push(text.slice(end, index), remainsOf(content, line));
    end = index + content.length;
  }
  if (comments.length > 0) notes.push(`Lines skipped as comments: ${listed(comments)}.`);
  return pieces.join("") + text.slice(end);
}
