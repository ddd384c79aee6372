// Reads the text of a CSV or TSV file. What is assumed goes into the notes, and what is ambiguous is refused.

import { Refusal } from "../engine/document.ts";
import { counted, numeral, quoted } from "./cells.ts";
import { Labels } from "./labels.ts";
import { eachRow, findLayout, type Layout } from "./layout.ts";
import { openSource, refuseTooLarge, type Source } from "./records.ts";
import { decimalMark, isTextColumn, Survey, sharedMark } from "./survey.ts";
import { columnValues, type Table } from "./table.ts";
import { SummaryRows } from "./totals.ts";

export { MOST_TABLE_BYTES } from "./table.ts";

const MOST_LABELS = 5e6;
const MOST_NAMES_IN_NOTE = 5;

interface Column {
  name: string;
  /** Its place among a record's cells. */
  position: number;
  survey: Survey;
  labels?: Labels;
  hasDecimalComma?: boolean;
}

function listed(items: (string | number)[]): string {
  const more = items.length - MOST_NAMES_IN_NOTE;
  return items.slice(0, MOST_NAMES_IN_NOTE).join(", ") + (more > 0 ? ` and ${more} more` : "");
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

function chooseReadings(columns: Column[], separator: string, notes: string[]): void {
  for (const column of columns) if (isTextColumn(column.survey, column.name, notes)) column.labels = new Labels();
  const numeric = columns.filter(({ labels }) => !labels);
  const file = { mark: sharedMark(numeric.map(({ survey }) => survey)), separator };
  for (const column of numeric) {
    column.hasDecimalComma = decimalMark(column.survey, column.name, file, notes) === "comma";
  }
  const withComma = numeric.filter(({ hasDecimalComma }) => hasDecimalComma).map(({ name }) => quoted(name));
  if (withComma.length > 0) notes.push(`The comma was read as the decimal mark in ${listed(withComma)}.`);
}

/** The first pass left text out and took 1,234 for thousands. This one corrects the columns where that was wrong. */
function readAgain(source: Source, layout: Layout, columns: Column[], { rows, values }: Table): void {
  const others = [...columns.entries()].filter(
    ([, { labels, hasDecimalComma, survey }]) =>
      labels || (hasDecimalComma && (survey.doubt.comma || survey.doubt.point)),
  );
  if (others.length === 0) return;
  eachRow(source, layout, ({ cells }, row) => {
    let distinctLabels = 0;
    for (const [index, { position, labels }] of others) {
      const cell = cells[position] as string;
      values[index * rows + row] = labels ? labels.add(cell) : withoutNegativeZero(numeral(cell)?.comma ?? Number.NaN);
      distinctLabels += labels?.size ?? 0;
    }
    if (distinctLabels > MOST_LABELS) refuseTooLarge(counted(MOST_LABELS, "different label"));
  });
}

/** JSON writes −0 as 0, and a table must be the same after a trip through a link. */
const withoutNegativeZero = (value: number) => value + 0;

function noteMissing(table: Table, notes: string[]): void {
  const places = table.columns.flatMap(({ name }, column) => {
    let missing = 0;
    for (const value of columnValues(table, column)) if (Number.isNaN(value)) missing++;
    return missing > 0 ? [`${missing} in ${quoted(name)}`] : [];
  });
  if (places.length > 0) notes.push(`Cells that are empty or marked as missing: ${listed(places)}.`);
}

export function readTable(text: string): { table: Table; notes: string[] } {
  const notes: string[] = [];
  const source = openSource(text);
  const layout = findLayout(source, notes);
  const { width, mostRows } = layout;

  const values = new Float64Array(width * mostRows);
  const surveys = Array.from({ length: width }, () => new Survey());
  const summaries = new SummaryRows();
  const { rows, voidLines } = eachRow(source, layout, (record, row) => {
    summaries.add(record);
    for (let position = 0; position < width; position++) {
      const value = (surveys[position] as Survey).add(record.cells[position] as string, record.line);
      values[position * mostRows + row] = withoutNegativeZero(value);
    }
  });
  if (rows === 0) throw new Refusal(`The table has a header on line ${layout.first.line}, but no rows below it.`);
  if (voidLines.length > 0) notes.push(`Lines skipped because every cell is missing: ${listed(voidLines)}.`);
  summaries.refuseLabelled();

  const columns = nameColumns(layout, surveys, notes);
  for (const [index, { position }] of columns.entries()) {
    values.copyWithin(index * rows, position * mostRows, position * mostRows + rows);
  }
  const table: Table = { columns: [], rows, values: values.subarray(0, columns.length * rows) };
  chooseReadings(columns, source.separator, notes);
  readAgain(source, layout, columns, table);
  table.columns = columns.map(({ name, labels }, index) =>
    labels ? { name, levels: labels.finish(columnValues(table, index), name, notes) } : { name },
  );
  summaries.refuseUnlabelled(table);
  noteMissing(table, notes);
  return { table, notes };
}

export function parseTable(text: string): Table {
  return readTable(text).table;
}
