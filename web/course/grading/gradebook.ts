// Fills in one column of a gradebook from Canvas or Moodle, and leaves the rest as it was, so that it imports back.
import { parseNumber } from "../../controls/numbers.ts";
import { Refusal } from "../../engine/document.ts";
import { totalPoints } from "../assignment.ts";
import { plainId } from "../variant.ts";
import { type ClassList, ID_HEAD, isPointsRow, NAME_HEAD } from "./class-list.ts";
import { csvText } from "./reports.ts";
import { type Person, Roster } from "./roster.ts";
import type { Row, Sheet } from "./sheet.ts";

const NOT_FOR_GRADES =
  /^(section|integration id|root account|institution|department|group|status|maximum grade|grade can be changed|last (modified|downloaded).*|feedback comments)$|\((feedback|percentage|letter)\)$|total \(real\)$/i;

const isCanvas = ({ heads }: ClassList): boolean =>
  heads.some((head) => /^section$/i.test(head)) && heads.some((head) => /^id$/i.test(head));
const isWorksheet = ({ heads }: ClassList): boolean => /^identifier$/i.test(heads[0] ?? "");
const pointsRow = ({ settings }: ClassList): string[] | undefined => settings.find(isPointsRow);

/** The columns that could take the scores. For Canvas a new one can too. */
export function gradeColumns(list: ClassList): string[] {
  if (isWorksheet(list)) return list.heads.filter((head) => /^grade$/i.test(head));
  const isComputed = (at: number): boolean => /read only/i.test(pointsRow(list)?.[at] ?? "");
  return list.heads.filter(
    (head, at) => head && !isComputed(at) && ![ID_HEAD, NAME_HEAD, NOT_FOR_GRADES].some((other) => other.test(head)),
  );
}

/** Without Canvas's "(123)", or Moodle's "Assignment:" and "(Real)". */
const bareTitle = (head: string): string => plainId(head).replace(/^(assignment|quiz): | \((\d+|real)\)$/g, "");

/** The column that bears this name, or is a worksheet's only one. Undefined unless there is exactly one. */
export function columnNamed(list: ClassList, wanted: string): string | undefined {
  const columns = gradeColumns(list);
  if (columns.includes(wanted)) return wanted;
  const fitting = isWorksheet(list) ? columns : columns.filter((head) => bareTitle(head) === bareTitle(wanted));
  return fitting.length === 1 ? fitting[0] : undefined;
}

export const takesNewColumn = isCanvas;

/** Canvas reads points by position, so a new column goes right after the other assignments. */
function withNewColumn(list: ClassList, title: string, points: number): ClassList {
  const { heads } = list;
  const computed = pointsRow(list)?.findIndex((cell) => /read only/i.test(cell)) ?? -1;
  const at = computed < 0 ? heads.length : computed;
  const put = (cells: string[], cell: string): string[] =>
    heads.map((_, index) => cells[index] ?? "").toSpliced(at, 0, cell);
  const settings = pointsRow(list) ? list.settings : [...list.settings, ["Points Possible"]];
  return {
    ...list,
    heads: put(heads, title),
    settings: settings.map((cells) => put(cells, isPointsRow(cells) ? String(points) : "")),
    records: list.records.map((cells) => put(cells, "")),
  };
}

function maximumOf(list: ClassList, column: number): number | undefined {
  const text =
    pointsRow(list)?.[column] || list.records[0]?.[list.heads.findIndex((head) => /^maximum grade$/i.test(head))];
  if (!text) return undefined;
  try {
    return parseNumber(text) || undefined;
  } catch (error) {
    throw new Refusal(`The most points of the column "${list.heads[column]}": ${(error as Error).message}`);
  }
}

export interface FillOptions {
  /** By default the column with the assignment's title. */
  column?: string;
  /** Also write totals that still lack a written answer's score. */
  partial?: boolean;
}

/** Throws a Refusal. */
export function filledGradebook(
  { assignment, rows }: Sheet,
  given: ClassList,
  { column, partial }: FillOptions = {},
): { text: string; notes: string[] } {
  if (given.heads.length === 0)
    throw new Refusal("The gradebook has no header with a column of ids, such as ID, ID number or Email address.");
  const outOf = totalPoints(assignment);
  const wanted = column ?? assignment.title;
  const existing = columnNamed(given, wanted);
  const isAmbiguous = gradeColumns(given).some((head) => bareTitle(head) === bareTitle(wanted));
  if (!existing && (isAmbiguous || !takesNewColumn(given))) {
    const columns = gradeColumns(given).map((head) => JSON.stringify(head));
    throw new Refusal(
      `column: the gradebook has no single column "${wanted}". Choose one of: ${columns.join(", ") || "(none)"}.`,
    );
  }
  const list = existing ? given : withNewColumn(given, wanted, outOf);
  const at = list.heads.indexOf(existing ?? wanted);
  const maximum = maximumOf(list, at) ?? outOf;
  const scored = rows.filter(({ total }) => total !== undefined);
  const roster = new Roster(
    list,
    scored.map(({ student }) => student),
  );

  const byPerson = new Map<Person | undefined, Row[]>();
  for (const row of scored) {
    const person = roster.find(row.student) ?? roster.find(row.counted?.student ?? "");
    byPerson.set(person, [...(byPerson.get(person) ?? []), row]);
  }
  const ids = (some: Row[]): string => some.map(({ student }) => student).join(", ");
  const [waiting, twice]: [Row[], Row[]] = [[], []];
  let written = 0;
  const records = roster.people.map((person) => {
    const [row, ...others] = byPerson.get(person) ?? [];
    if (row && others.length > 0) twice.push(row, ...others);
    else if (row && row.waiting > 0 && !partial) waiting.push(row);
    else if (row) {
      written++;
      const points = outOf > 0 ? ((row.total as number) * maximum) / outOf : 0;
      return list.heads.map((_, index) =>
        index === at ? String(Number(points.toFixed(2))) : (person.record[index] ?? ""),
      );
    }
    return person.record;
  });
  const strangers = byPerson.get(undefined) ?? [];
  const notes = [
    `Wrote ${written} of ${records.length} rows in ${existing ? "the" : "a new"} column "${list.heads[at]}". The others are unchanged.`,
    maximum !== outOf && `Scores were scaled from ${outOf} to the column's ${maximum} points.`,
    waiting.length > 0 && `Left out, as answers are not yet scored: ${ids(waiting)}.`,
    twice.length > 0 && `Left out, as one student has two ids (grade with this list as the roster): ${ids(twice)}.`,
    strangers.length > 0 && `Not in the gradebook: ${ids(strangers)}.`,
  ];
  return {
    text: csvText([list.heads, ...list.settings, ...records], list.separator),
    notes: notes.filter((note) => note !== false),
  };
}
