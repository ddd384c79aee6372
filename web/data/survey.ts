// Decides how each column is read, from a tally of all its cells: as text, or as numbers with which decimal mark.

import { Refusal } from "../engine/document.ts";
import { counted, type DecimalMark, isMissing, numeral, quoted } from "./cells.ts";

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
  /** Up to MANY_WORDS of each, with where they first appear. */
  readonly distinctWords = new Map<string, Sighting>();
  readonly units = new Map<string, Sighting>();
  /** The first number that can have only this decimal mark. */
  readonly proof: Partial<Record<DecimalMark, Sighting>> = {};
  /** The first number in which this sign may be the decimal mark or group thousands. */
  readonly doubt: Partial<Record<DecimalMark, Sighting>> = {};

  /** Tallies a cell, and returns its value: where that is in doubt, the one with a decimal point. */
  add(cell: string, line: number): number {
    if (cell) this.isBlank = false;
    const number = numeral(cell);
    if (!number) {
      if (!isMissing(cell) && !NONE.test(cell)) {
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

function refuse({ line, cell }: Sighting, name: string, problem: string): never {
  throw new Refusal(`Line ${line}, column ${quoted(name)}: ${quoted(cell)} ${problem}`);
}

/** Whole numbers among many codes (tickets 1601 and PC 17599) or beside bands (0, 1, 2, 3+) are labels too. */
function holdsCodes({ isWhole, distinctWords, words, withUnit, numbers }: Survey): boolean {
  if (!isWhole || words + withUnit < 0.05 * numbers || words === 0) return false;
  return distinctWords.size === MANY_WORDS || (words > 2 && [...distinctWords.keys()].every((word) => BAND.test(word)));
}

export function isTextColumn(survey: Survey, name: string, notes: string[]): boolean {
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
      ? "Correct it, empty the cell if it is missing, or delete any line of units, remarks or a title"
      : "Remove the unit, or give it in every cell";
    refuse(stray, name, `is not a plain number, in a column of ${counted(alike, "number")}. ${fix}.`);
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

/** A column's own numbers settle its decimal mark; failing that, the rest of the file does. */
export function decimalMark(
  { proof, doubt }: Survey,
  name: string,
  file: { mark?: DecimalMark; separator: string },
  notes: string[],
): DecimalMark {
  if (proof.point && proof.comma) {
    const other = `${quoted(proof.point.cell)} on line ${proof.point.line}`;
    refuse(proof.comma, name, `has a decimal comma, but ${other} has a decimal point. Use one of them throughout.`);
  }
  const sighting = doubt.comma ?? doubt.point;
  const mark = proof.point ? "point" : proof.comma ? "comma" : sighting ? file.mark : "point";
  const reading = ({ cell }: Sighting, as: DecimalMark) => numeral(cell)?.[as];
  // Semicolons come from countries where 1.234 is a thousand and more.
  if (sighting && !mark && (doubt.comma || file.separator === ";")) {
    const [point, comma] = [reading(sighting, "point"), reading(sighting, "comma")];
    refuse(
      sighting,
      name,
      `may be ${point} or ${comma}, and no other number in the file tells which. Save the numbers without ` +
        "thousands separators, or with a fourth decimal.",
    );
  }
  const grouped = mark === "comma" ? doubt.point : doubt.comma;
  const assumed = grouped ?? (!mark && file.separator !== "," ? sighting : undefined);
  if (assumed) {
    const value = reading(assumed, mark ?? "point");
    notes.push(`Line ${assumed.line}, column ${quoted(name)}: ${quoted(assumed.cell)} was read as ${value}.`);
  }
  return mark ?? "point";
}
