// Changes one column in the text of a CSV file, and no other character.
import type { ListFile } from "./class-list.ts";
import { csvText } from "./reports.ts";

const lineEnds = (text: string): RegExpExecArray[] => [...text.matchAll(/\r\r?\n|\r|\n/g)];

/** The text with these rows' cells in the column replaced, or, if it is new, put before the ones that are there. */
export function withCells(file: ListFile, column: number, cells: Map<string[], string>, isNew = false): string {
  const { text, separator, lines } = file;
  const starts = [text.search(/[^\ufeff]/), ...lineEnds(text).map((end) => end.index + end[0].length)];
  const rawCell = new RegExp(`(?:[^\\S\\r\\n${separator}]*"[^"]*(?:""[^"]*)*")?[^\\r\\n${separator}]*`, "y");
  const endOfCell = (start: number): number => {
    rawCell.lastIndex = start;
    rawCell.test(text);
    return rawCell.lastIndex;
  };
  const pieces: string[] = [];
  let copied = 0;
  for (const [row, line] of lines) {
    const cell = cells.get(row);
    if (cell === undefined) continue;
    const written = cell && csvText([[cell]], separator).trimEnd();
    let start = starts[line - 1] as number;
    let end = endOfCell(start);
    let at = 0;
    for (; at < column && text[end] === separator; at++) {
      start = end + 1;
      end = endOfCell(start);
    }
    if (at < column) pieces.push(text.slice(copied, end), separator.repeat(column - at), written);
    else pieces.push(text.slice(copied, start), written, isNew ? separator + text.slice(start, end) : "");
    copied = end;
  }
  return pieces.join("") + text.slice(copied);
}

/** The text with a line added below the header. */
export function withLineBelowHeader({ text, heads, lines }: ListFile, line: string): string {
  const { index, 0: lineEnd } = lineEnds(text)[(lines.get(heads) as number) - 1] as RegExpExecArray;
  return text.slice(0, index) + lineEnd + line + text.slice(index);
}
