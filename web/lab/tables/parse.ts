// Reads the text of a CSV or TSV file. What is assumed goes into the notes, and what is ambiguous is asked.

import { type DecimalMark, type Reading, Refusal, type SeparatorName } from "../document/document.ts";
import { counted, isMissing, listed, numeral, quoted } from "./cells.ts";
import { Labels } from "./labels.ts";
import { eachRow, findLayout, type Layout } from "./layout.ts";
import { lineTest, separatorName } from "./reading.ts";
import { refuseTooLarge, type Source } from "./records.ts";
import { openTable } from "./source.ts";
import { checkDecimalMark, decimalMark, holdsNumbers, isTextColumn, Survey, sharedMark } from "./survey.ts";
import { columnValues, countMissing, type Table } from "./table.ts";
import { SummaryRows } from "./totals.ts";

export { MOST_TABLE_BYTES } from "./table.ts";

const MOST_LABELS = 5e6;

export interface ReadTable {
  table: Table;
  notes: string[];
  /** How the file was read, whether by choice or not. */
  found: {
    separator: SeparatorName;
    decimal: DecimalMark;
    header: number;
    missing: string[];
    /** The lines that were left out as totals. */
    totals: number[];
  };
}

interface Column {
  name: string;
  /** Its place among a record's cells. */
  position: number;
  survey: Survey;
}

/** The columns that have a name or any content. */
function nameColumns({ first, hasHeader }: Layout, surveys: Survey[], notes: string[]): Column[] {
  const header = hasHeader ? first.cells.map((cell) => cell.replace(/\s+/g, " ")) : [];
  const columns = surveys
    .map((survey, position) => ({ name: header[position] ?? "", position, survey }))
    .filter(({ name, survey }) => name || !survey.isBlank);
  const positions = new Map<string, number>();
  for (const [index, column] of columns.entries()) {
    if (!hasHeader) column.name = `x${index + 1}`;
    else if (!column.name) {
      column.name = index > 0 ? `column ${column.position + 1}` : header.includes("index") ? "row number" : "index";
      notes.push(`Column ${column.position + 1} has no name, and was called ${quoted(column.name)}.`);
    }
    const earlier = positions.get(column.name);
    if (earlier !== undefined) {
      const both = `columns ${earlier + 1} and ${column.position + 1}`;
      throw new Refusal(`Line ${first.line}: ${both} are both called ${quoted(column.name)}. Rename one of them.`);
    }
    positions.set(column.name, column.position);
  }
  return columns;
}

/** Corrects columns that the first pass, which left text out and took 1,234 for thousands, read wrongly. */
function readAgain(
  source: Source,
  layout: Layout,
  readers: [position: number, Float64Array, (cell: string) => number][],
) {
  if (readers.length === 0) return;
  eachRow(source, layout, ({ cells }, row) => {
    for (const [position, values, read] of readers) values[row] = read(cells[position] as string);
  });
}

/** JSON writes −0 as 0, and a table must be the same after a trip through a link. */
const withoutNegativeZero = (value: number) => value + 0;

const withDecimalComma = (cell: string): number => withoutNegativeZero(numeral(cell)?.comma ?? Number.NaN);

/** Reads every cell as a number, NaN where it is none. Columns lie `mostRows` apart in `values`. */
function readNumbers(source: Source, layout: Layout, reading: Reading, values: Float64Array) {
  const { width, mostRows } = layout;
  const surveys = Array.from({ length: width }, () => new Survey());
  const summaries = new SummaryRows(surveys, lineTest(reading.keep));
  const { rows, voidLines } = eachRow(source, layout, (record, row) => {
    summaries.add(record, row);
    for (let position = 0; position < width; position++) {
      const value = (surveys[position] as Survey).add(record.cells[position] as string, record.line);
      values[position * mostRows + row] = withoutNegativeZero(value);
    }
  });
  if (rows === 0) throw new Refusal(`The table has a header on line ${layout.first.line}, but no rows below it.`);

  const mark = reading.decimal ?? sharedMark(surveys.filter(holdsNumbers));
  // The few words in a column of numbers may be the labels of totals.
  const numeric = surveys
    .map((survey, position) => ({ survey, position, own: values.subarray(position * mostRows).subarray(0, rows) }))
    .filter(({ survey }) => survey.numbers > 0 && survey.numbers >= survey.words);
  const misread = numeric.filter(
    ({ survey }) => decimalMark(survey, mark) === "comma" && (survey.doubt.comma || survey.doubt.point),
  );
  readAgain(
    source,
    layout,
    misread.map(({ position, own }) => [position, own, withDecimalComma]),
  );
  return { surveys, summaries, rows, voidLines, mark, numbers: numeric.map(({ own }) => own) };
}

function readLabels(source: Source, layout: Layout, texts: Column[], table: Table, reading: Reading, notes: string[]) {
  const isGap = reading.missing ? (cell: string) => cell === "" : isMissing;
  let distinct = 0;
  const columns = texts.map(({ name, position, survey }) => {
    const index = table.columns.findIndex((column) => column.name === name);
    const marks = [...survey.marks.keys()].map(quoted);
    if (marks.length > 0)
      notes.push(`Column ${quoted(name)}: ${listed(marks)} was read as ${reading.missing ? "a label" : "missing"}.`);
    const labels = new Labels(isGap);
    const read = (cell: string): number => {
      const known = labels.size;
      const level = labels.add(cell);
      if (labels.size > known && ++distinct > MOST_LABELS) refuseTooLarge(counted(MOST_LABELS, "different label"));
      return level;
    };
    return { name, index, position, labels, read, values: columnValues(table, index) };
  });
  readAgain(
    source,
    layout,
    columns.map(({ position, values, read }) => [position, values, read]),
  );
  for (const { name, index, labels, values } of columns)
    table.columns[index] = { name, levels: labels.finish(values, name, notes) };
}

function noteMissing(table: Table, notes: string[]): void {
  const places = table.columns.flatMap(({ name }, column) => {
    const missing = countMissing(columnValues(table, column));
    return missing > 0 ? [`${missing} in ${quoted(name)}`] : [];
  });
  if (places.length > 0) notes.push(`Cells that are empty or marked as missing: ${listed(places)}.`);
}

/** Throws a Refusal, which is a Question if a choice would settle it. */
export function readTable(text: string, reading: Reading = {}): ReadTable {
  const notes: string[] = [];
  const source = openTable(text, reading, notes);
  let layout = findLayout(source, reading, notes);
  const values = new Float64Array(layout.width * layout.mostRows);

  let read = readNumbers(source, layout, reading, values);
  const totals = read.summaries.atEnd(read.numbers);
  if (totals.length > 0) {
    notes.push(`Lines left out as totals or averages of the rows above: ${listed(totals)}.`);
    layout = { ...layout, end: totals[0] };
    read = readNumbers(source, layout, reading, values);
  }
  const { surveys, summaries, rows, voidLines, numbers, mark } = read;
  summaries.askAboutOthers(numbers);
  if (voidLines.length > 0) notes.push(`Lines skipped because every cell is missing: ${listed(voidLines)}.`);

  const columns = nameColumns(layout, surveys, notes);
  const missing = reading.missing ?? [...new Set(surveys.flatMap(({ marks }) => [...marks.keys()]))];
  const texts = columns.filter(({ survey, name }) => isTextColumn(survey, name, missing, notes));
  const numeric = columns.filter((column) => !texts.includes(column));
  for (const { survey, name } of numeric) checkDecimalMark(survey, name, { mark, separator: source.separator }, notes);
  const withComma = numeric
    .filter(({ survey }) => decimalMark(survey, mark) === "comma")
    .map(({ name }) => quoted(name));
  if (withComma.length > 0) notes.push(`The comma was read as the decimal mark in ${listed(withComma)}.`);

  for (const [index, { position }] of columns.entries()) {
    values.copyWithin(index * rows, position * layout.mostRows, position * layout.mostRows + rows);
  }
  const names = columns.map(({ name }) => ({ name }));
  const table: Table = { columns: names, rows, values: values.subarray(0, columns.length * rows) };
  readLabels(source, layout, texts, table, reading, notes);
  noteMissing(table, notes);

  const { first, hasHeader } = layout;
  const found: ReadTable["found"] = {
    separator: separatorName(source.separator),
    decimal: withComma.length > 0 ? "comma" : "point",
    header: hasHeader ? first.line : 0,
    missing,
    totals,
  };
  return { table, notes, found };
}
