// Fills in one column of a course site's gradebook, and leaves the rest as it was, so that it imports back.

import { type Assignment, totalPoints } from "../course/assignment.ts";
import { Refusal } from "../document/document.ts";
import { withCells, withLineBelowHeader } from "./cells-in-place.ts";
import { type ListFile, readClassList } from "./class-list.ts";
import {
  columnsNamed,
  gradeColumns,
  maximumOf,
  maximumText,
  parsePoints,
  placeForNewColumn,
  pointsRow,
  takesNewColumn,
} from "./columns.ts";
import { participantOf } from "./ownership.ts";
import { type Person, Roster } from "./roster.ts";
import type { Row, Sheet } from "./sheet.ts";

export interface FillOptions {
  /** By default the column with the assignment's title. */
  column?: string;
  /** The column's most points, where the file does not state them. */
  maximum?: number;
  /** Also write totals that still lack a written answer's score. */
  partial?: boolean;
  /** Also write over scores that are there and differ. */
  replace?: boolean;
}

/** Moodle has "-" for no grade, and Blackboard its status. */
const NO_SCORE = /^(-?|needs (grading|marking)|in progress)$/i;
const EXCUSED = /^(ex|excused|exempt(ed)?)$/i;

function withNewColumn(given: ListFile, title: string, points: number): ListFile {
  const { heads, separator } = given;
  const list = pointsRow(given)
    ? given
    : readClassList(withLineBelowHeader(given, `Points Possible${separator.repeat(heads.length - 1)}`));
  const cells = new Map([...list.settings, ...list.records].map((row) => [row, ""]));
  cells.set(list.heads, title).set(pointsRow(list) as string[], String(points));
  return readClassList(withCells(list, placeForNewColumn(list), cells, true));
}

interface Target {
  /** With the new column, if it needs one. */
  list: ListFile;
  at: number;
  maximum: number;
}

/** Where the scores will go. Throws a Refusal. */
export function targetIn(given: ListFile, assignment: Assignment, { column, maximum }: FillOptions): Target {
  if (given.heads.length === 0)
    throw new Refusal("The gradebook has no header with a column of ids, such as ID, ID number or Email address.");
  const wanted = column ?? assignment.title;
  const [existing, ...others] = columnsNamed(given, wanted);
  if (existing !== undefined && others.length === 0) {
    const at = given.heads.indexOf(existing);
    return { list: given, at, maximum: maximumOf(given, at, maximum) };
  }
  if (existing !== undefined || !takesNewColumn(given) || given.heads.includes(wanted)) {
    const columns = gradeColumns(given).map((head) => JSON.stringify(head));
    const advice = columns.length > 0 ? `Choose one of: ${columns.join(", ")}.` : "None of its columns takes points.";
    throw new Refusal(`column: the gradebook has no single column "${wanted}" for scores. ${advice}`);
  }
  const points = maximum ?? totalPoints(assignment);
  return { list: withNewColumn(given, wanted, points), at: placeForNewColumn(given), maximum: points };
}

function isSameScore(cell: string, points: number): boolean {
  try {
    return Math.abs(parsePoints(cell) - points) < 0.00501;
  } catch {
    return false;
  }
}

const LEFT_OUT = {
  excused: "Left as excused",
  differing: "Not changed, because the gradebook already has a different score",
  locked: "Left out, as the worksheet says that the grade cannot be changed",
  waiting: "Left out, as answers are not yet scored",
  held: "Left out, as a file with another id seems to be theirs and is not yet assigned",
  twice: "Left out, as one student has two ids (grade with this list as the roster)",
  strangers: "Not in the gradebook",
};

export const GROUPS_NOTE = "A group's file counts only for the id in it, so check the other members of these groups";

export interface Filled {
  text: string;
  notes: string[];
  /** How many scores in the gradebook differ from ours, whether or not they were replaced. */
  differing: number;
}

/** Throws a Refusal. */
export function filledGradebook(
  { assignment, rows, groups }: Sheet,
  given: ListFile,
  options: FillOptions = {},
): Filled {
  const { list, at, maximum } = targetIn(given, assignment, options);
  const outOf = totalPoints(assignment);
  const scored = rows.filter(({ total }) => total !== undefined);
  const roster = new Roster(
    list,
    scored.map(({ student }) => student),
  );
  const byPerson = new Map<Person | undefined, Row[]>();
  for (const row of scored) {
    // Neither the id nor the sender of an assigned file says whose it is.
    const file = row.counted && !row.assigned.has(row.counted) ? row.counted : undefined;
    const person =
      roster.find(row.student) ?? (file && (participantOf(file.file, roster) ?? roster.find(file.student)));
    byPerson.set(person, [...(byPerson.get(person) ?? []), row]);
  }

  const changeable = list.heads.findIndex((head) => /^grade can be changed$/i.test(head));
  const hasDecimalCommas = list.separator !== "," && /,\d\d?$/.test(maximumText(list, at));
  const left = new Map<string, string[]>(Object.keys(LEFT_OUT).map((why) => [why, []]));
  const leave = (why: keyof typeof LEFT_OUT, student: string): unknown => left.get(why)?.push(student);
  for (const { student } of rows.filter(({ isHeld }) => isHeld)) leave("held", student);
  const replaced: string[] = [];
  const cells = new Map<string[], string>();
  let same = 0;
  for (const [person, own] of byPerson) {
    if (!person || own.length > 1) {
      for (const { student } of own) leave(person ? "twice" : "strangers", student);
      continue;
    }
    const { student, total = 0, waiting } = own[0] as Row;
    const points = Number((outOf > 0 ? (total * maximum) / outOf : 0).toFixed(2));
    const there = person.record[at] ?? "";
    const differs = !NO_SCORE.test(there);
    if (EXCUSED.test(there)) leave("excused", student);
    else if (waiting > 0 && !options.partial) leave("waiting", student);
    else if (isSameScore(there, points)) same++;
    else if (/^no$/i.test(person.record[changeable] ?? "")) leave("locked", student);
    else if (differs && !options.replace) leave("differing", `${student} (${there} there, ${points} here)`);
    else {
      if (differs) replaced.push(`${student} (${there} by ${points})`);
      cells.set(person.record, String(points).replace(".", hasDecimalCommas ? "," : "."));
    }
  }
  const listed = (why: string, students: string[] = []): string | false =>
    students.length > 0 && `${why}: ${students.join(", ")}.`;
  const notes = [
    `Wrote ${cells.size} of ${list.records.length} rows in ${list === given ? "the" : "a new"} column "${list.heads[at]}". The others are unchanged.`,
    same > 0 && `${same} of them already had the right score.`,
    maximum !== outOf && `Scores were scaled from ${outOf} to the column's ${maximum} points.`,
    listed(GROUPS_NOTE, groups),
    listed("Replaced", replaced),
    ...Object.entries(LEFT_OUT).map(([why, text]) => listed(text, left.get(why))),
  ];
  return {
    text: withCells(list, at, cells),
    notes: notes.filter((note) => note !== false),
    differing: replaced.length + (left.get("differing")?.length ?? 0),
  };
}
