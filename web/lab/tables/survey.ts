// Decides how each column is read, from a tally of all its cells: as text, or as numbers with which decimal mark.

import { type DecimalMark, Refusal } from "../document/document.ts";
import { counted, isMissing, numeral, quoted } from "./cells.ts";
import { type Answer, leaveOut, Question } from "./reading.ts";

export interface Sighting {
  line: number;
  cell: string;
}

/** Python's None is missing among numbers, but among words it is a word ("Garage: None"). */
const NONE = /^none$/i;
const BAND = /^\d+(\+|\s?[-–]\s?\d+)$/;
const MANY_WORDS = 10;

export class Survey {
  numbers = 0;
  words = 0;
  withUnit = 0;
  isBlank = true;
  isWhole = true;
  /** The line of the first empty cell. */
  firstGap = Number.POSITIVE_INFINITY;
  /** Up to MANY_WORDS of each, with where they first appear. */
  readonly distinctWords = new Map<string, Sighting>();
  readonly marks = new Map<string, Sighting>();
  readonly units = new Map<string, Sighting>();
  /** The first number that can have only this decimal mark. */
  readonly proof: Partial<Record<DecimalMark, Sighting>> = {};
  /** The first number in which this sign may be the decimal mark or group thousands. */
  readonly doubt: Partial<Record<DecimalMark, Sighting>> = {};

  /** Tallies a cell, and returns its value: where that is in doubt, the one with a decimal point. */
  add(cell: string, line: number): number {
    if (cell) this.isBlank = false;
    else this.firstGap = Math.min(this.firstGap, line);
    const number = numeral(cell);
    if (!number) {
      if (isMissing(cell)) {
        if (cell) remember(this.marks, cell, line, cell);
      } else if (!NONE.test(cell)) {
        this.words++;
        remember(this.distinctWords, cell, line, cell);
      }
      return Number.NaN;
    }
    const { point, comma, unit } = number;
    this.numbers++;
    if (unit) this.withUnit++;
    remember(this.units, unit, line, cell);
    if (!Number.isInteger(point)) this.isWhole = false;
    if (Number.isNaN(comma)) this.proof.point ??= { line, cell };
    else if (Number.isNaN(point)) this.proof.comma ??= { line, cell };
    else if (point !== comma) this.doubt[cell.includes(",") ? "comma" : "point"] ??= { line, cell };
    return Number.isNaN(point) ? comma : point;
  }
}

function remember(seen: Map<string, Sighting>, key: string, line: number, cell: string): void {
  if (seen.size < MANY_WORDS && !seen.has(key)) seen.set(key, { line, cell });
}

function refuse({ line, cell }: Sighting, name: string, problem: string, answers?: Answer[]): never {
  const message = `Line ${line}, column ${quoted(name)}: ${quoted(cell)} ${problem}`;
  throw answers ? new Question(message, answers) : new Refusal(message);
}

/** Whole numbers among many codes (tickets 1601 and PC 17599) or beside bands (0, 1, 2, 3+) are labels too. */
function holdsCodes({ isWhole, distinctWords, words, withUnit, numbers }: Survey): boolean {
  if (!isWhole || words + withUnit < 0.05 * numbers || words === 0) return false;
  return distinctWords.size === MANY_WORDS || (words > 2 && [...distinctWords.keys()].every((word) => BAND.test(word)));
}

/** Numbers alone, all with the same unit or none. */
export const holdsNumbers = ({ words, units }: Survey): boolean => words === 0 && units.size <= 1;

/** `marks` are those that stand for a missing value in this file so far. */
export function isTextColumn(survey: Survey, name: string, marks: string[], notes: string[]): boolean {
  const { numbers, words, withUnit, units, distinctWords } = survey;
  if (numbers === 0) return words > 0;
  const [word] = distinctWords.values();
  const [unit] = [...units].filter(([text]) => text);
  const stray = word ?? (units.size > 1 ? unit?.[1] : undefined);
  if (!stray) {
    if (unit) notes.push(`Column ${quoted(name)} was read as numbers, without the ${quoted(unit[0])} in each cell.`);
    return false;
  }
  const alike = units.size === 1 ? numbers : numbers - withUnit;
  if (2 * alike >= numbers + words && !holdsCodes(survey)) {
    const fix = word
      ? "Correct it, unless it marks a missing value, or the line holds units, remarks or a title"
      : "Remove the unit, or give it in every cell";
    const asMissing = { title: `Read ${quoted(stray.cell)} as missing`, choice: { missing: [...marks, stray.cell] } };
    refuse(stray, name, `is not a plain number, in a column of ${counted(alike, "number")}. ${fix}.`, [
      ...(word ? [asMissing] : []),
      leaveOut(stray.line),
    ]);
  }
  const [number] = units.values();
  notes.push(
    `Column ${quoted(name)} was read as text, though it holds numbers such as ${quoted(number?.cell ?? "")} on line ` +
      `${number?.line}: it mixes them with words or units.`,
  );
  return true;
}

/** The decimal mark that the columns of numbers prove, unless they prove none or disagree. */
export function sharedMark(surveys: Survey[]): DecimalMark | undefined {
  const marks = (["point", "comma"] as const).filter((mark) => surveys.some(({ proof }) => proof[mark]));
  return marks.length === 1 ? marks[0] : undefined;
}

/** A column's own numbers settle its decimal mark; failing that, the file's does, if any number depends on it. */
export function decimalMark({ proof, doubt }: Survey, fileMark?: DecimalMark): DecimalMark | undefined {
  return proof.point ? "point" : proof.comma ? "comma" : (doubt.comma ?? doubt.point) ? fileMark : "point";
}

/** Refuses a column with both decimal marks, asks where the mark is in doubt, and notes what was assumed. */
export function checkDecimalMark(
  survey: Survey,
  name: string,
  file: { mark?: DecimalMark; separator: string },
  notes: string[],
): void {
  const { proof, doubt } = survey;
  if (proof.point && proof.comma) {
    const other = `${quoted(proof.point.cell)} on line ${proof.point.line}`;
    refuse(proof.comma, name, `has a decimal comma, but ${other} has a decimal point. Use one of them throughout.`);
  }
  const sighting = doubt.comma ?? doubt.point;
  const mark = decimalMark(survey, file.mark);
  const reading = ({ cell }: Sighting, as: DecimalMark) => numeral(cell)?.[as];
  // Semicolons come from countries where 1.234 is a thousand and more.
  if (sighting && !mark && (doubt.comma || file.separator === ";")) {
    const [point, comma] = [reading(sighting, "point"), reading(sighting, "comma")];
    refuse(
      sighting,
      name,
      `may be ${point} or ${comma}, and no other number in the file tells which. What is the decimal mark?`,
      [
        { title: `A point: it is ${point}`, choice: { decimal: "point" } },
        { title: `A comma: it is ${comma}`, choice: { decimal: "comma" } },
      ],
    );
  }
  const grouped = mark === "comma" ? doubt.point : doubt.comma;
  const assumed = grouped ?? (!mark && file.separator !== "," ? sighting : undefined);
  if (assumed) {
    const value = reading(assumed, mark ?? "point");
    notes.push(`Line ${assumed.line}, column ${quoted(name)}: ${quoted(assumed.cell)} was read as ${value}.`);
  }
}
