// A table of data in memory, and the inline form that a document carries. See docs/use/tables.md.
import type { InlineRows } from "../document/document.ts";

import { Refusal } from "../document/document.ts";
import { isMissing, numeral, quoted } from "./cells.ts";

export interface Table {
  /** A text column has `levels`, sorted by code unit, and its values are indices into them. */
  columns: { name: string; levels?: string[] }[];
  rows: number;
  /** Column-major. NaN is a missing value. */
  values: Float64Array;
}

export const MOST_TABLE_BYTES = 500e6;
export const MOST_TABLE_CELLS = 50e6;
export const MOST_TABLE_COLUMNS = 10_000;
const MOST_ONE_HOT_LEVELS = 100;

export function columnValues({ rows, values }: Table, column: number): Float64Array {
  return values.subarray(column * rows, (column + 1) * rows);
}

export function countMissing(values: Float64Array): number {
  let count = 0;
  for (let at = 0; at < values.length; at++) if (Number.isNaN(values[at])) count++;
  return count;
}

function refuse(path: string, problem: string): never {
  throw new Refusal(`objective.data${path}: ${problem}.`);
}

function checkedNames(names: unknown): string[] {
  if (!Array.isArray(names) || names.length === 0) refuse(".columns", "must be a list of one or more names");
  if (names.length > MOST_TABLE_COLUMNS) refuse(".columns", `has more than the limit of ${MOST_TABLE_COLUMNS} names`);
  const seen = new Set<string>();
  for (const [column, name] of names.entries()) {
    if (typeof name !== "string" || name === "") refuse(`.columns.${column}`, "must be a name, as text");
    if (seen.has(name)) refuse(`.columns.${column}`, "repeats the name of an earlier column");
    seen.add(name);
  }
  return names;
}

/** Writes one column into `values`, and returns its levels if it holds text. */
function readColumn(cells: unknown[], column: number, values: Float64Array): string[] | undefined {
  const isText = typeof cells.find((cell) => cell !== null) === "string";
  const levels = isText ? [...new Set(cells.filter((cell) => typeof cell === "string"))].sort() : undefined;
  const indexOf = new Map<unknown, number>(levels?.map((level, index) => [level, index]));
  for (const [row, cell] of cells.entries()) {
    const value = isText ? indexOf.get(cell) : cell;
    if (cell === null) values[row] = Number.NaN;
    else if (Number.isFinite(value) && cell !== "") values[row] = value as number;
    else {
      const kind = isText ? "text that is not empty" : "a finite number";
      refuse(`.rows.${row}.${column}`, `must be ${kind}, or null if missing; a column holds either numbers or text`);
    }
  }
  return levels;
}

const PLAIN_NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Programs that read CSV give numbers as strings. Taken for labels, most would be left out as names. */
function withNumbersRead(cells: unknown[], column: number): unknown[] {
  if (!cells.some((cell) => typeof cell === "string")) return cells;
  const read = cells.map((cell) => {
    if (typeof cell !== "string") return cell;
    return PLAIN_NUMBER.test(cell.trim()) ? Number(cell) : isMissing(cell.trim()) ? null : cell;
  });
  const stray = read.findIndex((cell) => typeof cell === "string");
  if (stray < 0) return read.every((cell) => cell === null) ? cells : read;
  const present = read.filter((cell) => cell !== null);
  const numbers = present.filter((cell) => typeof cell === "number" || numeral(String(cell).trim())).length;
  if (2 * numbers <= present.length || !areNames(new Set(present).size, present.length)) return cells;
  const problem = `${quoted(String(read[stray]))} is not a plain number, in a column of numbers`;
  return refuse(`.rows.${stray}.${column}`, `${problem}. Give a number, or null if it is missing`);
}

/** Checks a document's `objective.data`. Unless `readsNumbers`, "1" is text, and only null is missing. */
export function tableFromRows(data: unknown, { readsNumbers = false } = {}): Table {
  if (typeof data !== "object" || !data || Array.isArray(data)) refuse("", "must be an object with columns and rows");
  const { columns, rows, ...others } = data as Record<string, unknown>;
  for (const field of Object.keys(others))
    refuse(`.${field.slice(0, 60)}`, "is not a field here; the fields are columns and rows");
  const names = checkedNames(columns);
  if (!Array.isArray(rows) || rows.length === 0) refuse(".rows", "must be a list of one or more rows");
  if (rows.length * names.length > MOST_TABLE_CELLS) {
    refuse(".rows", `has more than the limit of ${MOST_TABLE_CELLS / 1e6} million cells`);
  }
  const ragged = rows.findIndex((row) => !Array.isArray(row) || row.length !== names.length);
  if (ragged >= 0) refuse(`.rows.${ragged}`, `must be a list of ${names.length} cells, one for each column`);

  const table: Table = { columns: [], rows: rows.length, values: new Float64Array(rows.length * names.length) };
  for (const [column, name] of names.entries()) {
    const cells = rows.map((row) => row[column]);
    const levels = readColumn(
      readsNumbers ? withNumbersRead(cells, column) : cells,
      column,
      columnValues(table, column),
    );
    table.columns.push(levels ? { name, levels } : { name });
  }
  return table;
}

export function rowsOfTable({ columns, rows, values }: Table): InlineRows {
  const cellsOf = (row: number) =>
    columns.map(({ levels }, column) => {
      const value = values[column * rows + row] as number;
      return Number.isNaN(value) ? null : (levels?.[value] ?? value);
    });
  return { columns: columns.map(({ name }) => name), rows: Array.from({ length: rows }, (_, row) => cellsOf(row)) };
}

/** "id", "Customer ID", "user_id" and "PassengerId", but neither "acid" nor "body mass index". */
function isNamedLikeId(name: string): boolean {
  return /(^|[^\p{L}])(id|uid|uuid)$|^id[^\p{L}]/iu.test(name) || /\p{Ll}I[Dd]$/u.test(name) || ROW_NAME.test(name);
}

const ROW_NAME =
  /^(#|index|idx|key|no\.?|nr\.?|obs|row[ _]?(names?|number)?|serial([ _]?(no\.?|number))?|unnamed: 0)$/i;
/** Names under which 1, 2, 3, … is a measurement: a variable, or the abscissa of a fit. */
const ABSCISSA_NAME =
  /^[a-z]\d*$|(^|[^a-z])(time|second|minute|hour|day|week|month|year|age|dose|step|epoch)s?([^a-z]|$)/i;

const areNames = (distinct: number, present: number): boolean =>
  distinct > MOST_ONE_HOT_LEVELS || (distinct > 2 && distinct >= 0.9 * present);

/** Whether a column names the rows instead of measuring them, and so is no feature by default. */
export function looksLikeIdentifier(table: Table, column: number): boolean {
  const { name, levels } = table.columns[column] as Table["columns"][number];
  const values = columnValues(table, column);
  if (levels) return areNames(levels.length, table.rows - countMissing(values));
  if (isNamedLikeId(name)) return values.every(Number.isInteger) && new Set(values).size === table.rows;
  // A counter leads the table, and leaves a feature and a target beside it.
  if (column > 0 || table.columns.length < 3 || table.rows < 5 || ABSCISSA_NAME.test(name)) return false;
  return [0, 1].some((first) => values.every((value, row) => value === first + row));
}
