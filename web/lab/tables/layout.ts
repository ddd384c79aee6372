// Finds where the table starts in a file, and whether it has a header.

import { type Reading, Refusal } from "../document/document.ts";
import { counted, isMissing, isWord, numeral, quoted } from "./cells.ts";
import { leaveOut, Question, SEPARATORS, separatorName } from "./reading.ts";
import { eachRecord, firstRecords, refuseTooLarge, type Source, type TextRecord } from "./records.ts";
import { MOST_TABLE_CELLS, MOST_TABLE_COLUMNS } from "./table.ts";

export interface Layout {
  /** The header, or else the first row. */
  first: TextRecord;
  hasHeader: boolean;
  width: number;
  mostRows: number;
  /** The line at which the totals start. */
  end?: number;
  /** The marks that the user chose for a missing value. */
  isMark?: (cell: string) => boolean;
}

const filledCells = ({ cells }: TextRecord) => cells.filter(Boolean).length;
const usedWidth = ({ cells }: TextRecord) => cells.findLastIndex(Boolean) + 1;
export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] as number;

function refuseBrokenQuote({ hasBrokenQuote, line, cells }: TextRecord): void {
  if (!hasBrokenQuote) return;
  const broken = cells.findIndex((cell) => /["\n]/.test(cell));
  throw new Refusal(
    `Line ${line}, column ${broken < 0 ? cells.length : broken + 1}: a quote opens this cell but does not close it. ` +
      'End the cell with a quote, and write any quote inside it twice ("").',
  );
}

/** Numbers that name columns: years, or the 0, 1, 2, … of a data frame above rows that are not such counts. */
function areNumberedNames(names: number[], below: string[]): boolean {
  const rise = names.every((name, index) => index === 0 || name === (names[index - 1] as number) + 1);
  const [start = Number.NaN] = names;
  if (names.length < 2 || !rise) return false;
  if (start === 0) return below.some((cell) => !Number.isInteger(numeral(cell)?.point ?? 0));
  return start >= 1900 && start <= 2100 && !below.every((cell) => /^(19|20)\d\d$/.test(cell));
}

/** A header has a word above a column of numbers. In a table of text alone, any row may be one. */
export function isHeader(sample: TextRecord[], index: number): boolean {
  const { cells } = sample[index] as TextRecord;
  const rows = sample.slice(index + 1);
  const numeric = cells
    .map((name, column) => ({ name, below: rows.map((row) => row.cells[column] ?? "") }))
    .filter(({ below }) => below.filter(numeral).length > below.filter(isWord).length);
  if (numeric.length === 0) return cells.some(isWord);
  const isName = (name: string, below: string[]) =>
    isWord(name) || (numeral(name)?.unit && !below.some((cell) => numeral(cell)?.unit));
  if (numeric.some(({ name, below }) => isName(name, below))) return true;
  const named = numeric.filter(({ name }) => name);
  if (named.length === 0) return cells.filter(isWord).some((cell) => !rows.some((row) => row.cells.includes(cell)));
  return areNumberedNames(
    named.map(({ name }) => Number(name)),
    named.flatMap(({ below }) => below),
  );
}

/** In a table of text alone, a row of data shares its labels with the rows below, and a header does not. */
function isRowOfLabels([first, ...rows]: TextRecord[]): boolean {
  const { cells } = first as TextRecord;
  const recurs = (cell: string, column: number) => rows.some((row) => row.cells[column] === cell);
  const isRepeatedHeader = cells.every((cell, column) => rows.filter((row) => row.cells[column] === cell).length === 1);
  return !(isRepeatedHeader && rows.length > 8) && cells.filter(recurs).length >= cells.length / 2;
}

const isAllText = (rows: TextRecord[]): boolean =>
  (rows[0] as TextRecord).cells.every((_, column) => {
    const below = rows.slice(1).map(({ cells }) => cells[column] ?? "");
    return below.filter(numeral).length <= below.filter(isWord).length;
  });

/** Title lines fill too little of the table's width to be its header. */
function countTitles(sample: TextRecord[]): number {
  const width = Math.max(2, median(sample.map(usedWidth)));
  const cells = median(sample.map((record) => record.cells.length));
  const isWide = (record: TextRecord) =>
    (usedWidth(record) >= width || record.cells.length >= cells) &&
    (filledCells(record) > width / 2 || (!record.cells[0] && usedWidth(record) === width));
  // A title with commas can be as wide as the table. An empty line and then a row of names give it away.
  const isSetApart = ({ line }: TextRecord, index: number) => {
    const [names, row] = sample.slice(index + 1);
    if (!names || !row || names.line === line + 1 || row.line > names.line + 1) return false;
    return names.cells.length >= width && names.cells.every(isWord) && row.cells.some(numeral);
  };
  const wide = sample.findIndex((record, index) => isWide(record) && !isSetApart(record, index));
  if (wide >= 0 && isHeader(sample, wide)) return wide;
  // With no header below it, a short line may be a broken header or a sparse row: neither is skipped.
  const isTitle = (record: TextRecord) => filledCells(record) === 1 && record.cells.some(isWord);
  return Math.max(
    0,
    sample.findIndex((record) => !isTitle(record)),
  );
}

/** A line that was not split, right above rows without a header, may be the header of a file split the wrong way. */
function askIfHeader(title: TextRecord, rows: TextRecord[], separator: string): void {
  const [other] = /[\t;]/.exec(title.cells.join()) ?? [];
  if (other) {
    throw new Question(
      `Line ${title.line} looks like a header separated by ${quoted(other)}, but the rows by ${quoted(separator)}. ` +
        "Which separates the columns?",
      [other, separator].map(separatorName).map((name) => ({ title: `Split at ${name}`, choice: { separator: name } })),
    );
  }
  const lines = rows.map(({ cells }) => cells.join(separator));
  const isNumber = (line: string) => (separator === SEPARATORS.spaces ? numeral(line) : /^-?\d+,\d+$/.test(line));
  if (title.cells.length === 1 && lines.every(isNumber)) {
    throw new Question(
      `Line ${rows[0]?.line}: ${quoted(lines[0] ?? "")} may be two cells or one number, and a table needs two or ` +
        `more columns. Is line ${title.line} only a title?`,
      [leaveOut(title.line)],
    );
  }
}

function markTest(marks: string[]): (cell: string) => boolean {
  const texts = new Set(marks.map((mark) => mark.toLowerCase()));
  // -999 is also written -999.0.
  const numbers = new Set(marks.filter(Boolean).map(Number).filter(Number.isFinite));
  return (cell) => texts.has(cell.toLowerCase()) || (numbers.size > 0 && numbers.has(Number(cell)));
}

export function findLayout(source: Source, { header, separator, missing }: Reading, notes: string[]): Layout {
  const sample = firstRecords(source);
  if (header && sample[0]?.line !== header)
    throw new Refusal(`Line ${header} cannot be the header: it is empty, left out, or past the end of the file.`);
  if (sample.length === 0) throw new Refusal("The table is empty.");
  const titles = header ? 0 : countTitles(sample);
  const rows = sample.slice(titles);
  const first = rows[0] as TextRecord;
  sample.slice(0, titles + 1).forEach(refuseBrokenQuote);
  const isText = isAllText(rows);
  const hasHeader = header === undefined ? isHeader(sample, titles) && !(isText && isRowOfLabels(rows)) : header > 0;
  const width = hasHeader ? usedWidth(first) : first.cells.length;
  if (width < 2) {
    throw new Refusal(
      `Line ${first.line} has one column, and a table needs two or more. Separate them by commas, semicolons, tabs or spaces.`,
    );
  }
  const title = sample[titles - 1];
  if (title && !hasHeader && !separator && header === undefined) askIfHeader(title, rows, source.separator);
  const mostRows = source.lines - titles - (hasHeader ? 1 : 0);
  if (width > MOST_TABLE_COLUMNS) refuseTooLarge(counted(MOST_TABLE_COLUMNS, "column"));
  if (width * mostRows > MOST_TABLE_CELLS) refuseTooLarge(counted(MOST_TABLE_CELLS, "cell"));

  for (const { line, cells } of sample.slice(0, titles)) {
    notes.push(`Line ${line} was skipped as a title: ${quoted(cells.filter(Boolean).join(" "))}.`);
  }
  if (header === undefined) {
    const line = `Line ${first.line} was read as`;
    if (!hasHeader) notes.push(`${line} data, not as a header, so the columns are x1, x2, ….`);
    else if (isText) notes.push(`${line} the header, though a table of text alone may have none.`);
    else if (first.cells.some(numeral)) notes.push(`${line} the header, though it holds numbers.`);
  }
  return { first, hasHeader, width, mostRows, isMark: missing?.length ? markTest(missing) : undefined };
}

/** Visits the rows of data, each with a cell for every column and nothing beyond. A row of dashes or NAs is void. */
export function eachRow(source: Source, layout: Layout, visit: (record: TextRecord, row: number) => void) {
  const { first, hasHeader, width, isMark, end = Number.POSITIVE_INFINITY } = layout;
  let rows = 0;
  const voidLines: number[] = [];
  eachRecord(source, (record) => {
    const { line, cells } = record;
    if (line < first.line + (hasHeader ? 1 : 0) || line >= end) return;
    refuseBrokenQuote(record);
    if (cells.length < width || usedWidth(record) > width) {
      const fix =
        cells.length < width
          ? `Fill in column ${cells.length + 1} onwards (an empty cell keeps its separator), unless the line is not data.`
          : `Put quotes around a cell that holds ${quoted(source.separator)}, or give column ${usedWidth(record)} a name.`;
      const model = hasHeader ? `the header on line ${first.line}` : `line ${first.line}`;
      throw new Question(`Line ${line} has ${counted(cells.length, "cell")}, but ${model} has ${width}. ${fix}`, [
        leaveOut(line),
      ]);
    }
    if (isMark) for (const [position, cell] of cells.entries()) if (isMark(cell)) cells[position] = "";
    if (cells.every(isMissing)) voidLines.push(line);
    else visit(record, rows++);
  });
  return { rows, voidLines };
}
