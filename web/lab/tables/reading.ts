// The user's choices of how a table's file is read, and the questions that ask for one. See docs/use/tables.md.
import { type Reading, Refusal, type SeparatorName } from "../document/document.ts";
import { quoted } from "./cells.ts";

/** A space stands for any run of spaces and tabs. */
export const SEPARATORS = { comma: ",", semicolon: ";", tab: "\t", bar: "|", spaces: " " } satisfies Record<
  SeparatorName,
  string
>;
export const SEPARATOR_NAMES = Object.keys(SEPARATORS) as SeparatorName[];
export const separatorName = (separator: string): SeparatorName =>
  SEPARATOR_NAMES.find((name) => SEPARATORS[name] === separator) as SeparatorName;

export interface Answer {
  title: string;
  /** It is added to the choices made so far. */
  choice: Reading;
}

/** The file cannot be read until the user has chosen. */
export class Question extends Refusal {
  constructor(
    message: string,
    readonly answers: Answer[],
  ) {
    super(message);
  }
}

const linesTitle = (lines: number[]): string => (lines.length > 1 ? "these lines" : `line ${lines[0]}`);
export const leaveOut = (...lines: number[]): Answer => ({
  title: `Leave out ${linesTitle(lines)}`,
  choice: { skip: lines.join() },
});
export const keepAsData = (...lines: number[]): Answer => ({
  title: `Keep ${linesTitle(lines)} as data`,
  choice: { keep: lines.join() },
});

/** Lists grow, and any other choice is replaced. */
export function withAnswer(before: Reading, { choice }: Answer): Reading {
  const after = { ...before, ...choice };
  for (const list of ["skip", "keep"] as const)
    if (before[list] && choice[list]) after[list] = `${before[list]},${choice[list]}`;
  if (choice.missing) after.missing = [...new Set([...(before.missing ?? []), ...choice.missing])];
  return after;
}

/** "3, 7-9, 20-" as ranges; nothing if it is no such list. */
function rangesOf(list: string): [number, number][] | undefined {
  const ranges = (list.replace(/ ?[-–] ?/g, "-").match(/[^,;\s]+/g) ?? []).map((part): [number, number] => {
    const [, from, dash, to] = /^(\d+)(-)?(\d*)$/.exec(part) ?? [];
    return [Number(from), dash ? Number(to || Number.POSITIVE_INFINITY) : Number(from)];
  });
  return ranges.every(([from, to]) => from >= 1 && from <= to) ? ranges : undefined;
}

export function lineTest(list = ""): (line: number) => boolean {
  const ranges = rangesOf(list) ?? [];
  return (line) => ranges.some(([from, to]) => from <= line && line <= to);
}

const LONGEST_CHOICE = 10_000;
const isText = (value: unknown): value is string => typeof value === "string" && value.length <= LONGEST_CHOICE;

function isEncoding(label: unknown): boolean {
  try {
    return isText(label) && Boolean(new TextDecoder(label));
  } catch {
    return false;
  }
}

type Rule = [allows: (value: unknown) => boolean, allowed: string];
const LINES: Rule = [(value) => isText(value) && Boolean(rangesOf(value)), "lines of the file, such as 3,7-9"];
const RULES: Record<keyof Reading, Rule> = {
  encoding: [isEncoding, "the name of an encoding, such as utf-8, windows-1252 or utf-16"],
  separator: [(value) => SEPARATOR_NAMES.includes(value as SeparatorName), `one of ${SEPARATOR_NAMES.join(", ")}`],
  decimal: [(value) => value === "point" || value === "comma", "point or comma"],
  header: [(value) => Number.isSafeInteger(value) && Number(value) >= 0, "a line's number, or 0 for no header"],
  missing: [(value) => Array.isArray(value) && value.every(isText), "a list of marks, as text"],
  skip: LINES,
  keep: LINES,
};
export const CHOICES = Object.keys(RULES) as (keyof Reading)[];

/** What a choice must be, unless `value` is that. */
export function faultOf(choice: keyof Reading, value: unknown): string | undefined {
  const [allows, allowed] = RULES[choice];
  return value === undefined || allows(value) ? undefined : `must be ${allowed}.`;
}

/** A document's `objective.data.reading`. Throws a Refusal. */
export function checkedReading(given: unknown = {}): Reading {
  const path = "objective.data.reading";
  if (typeof given !== "object" || !given || Array.isArray(given)) throw new Refusal(`${path}: must be an object.`);
  for (const [choice, value] of Object.entries(given) as [keyof Reading, unknown][]) {
    if (!CHOICES.includes(choice))
      throw new Refusal(`${path}: ${quoted(choice)} is an unknown field. Allowed: ${CHOICES.join(", ")}.`);
    const fault = faultOf(choice, value);
    if (fault) throw new Refusal(`${path}.${choice}: ${fault}`);
  }
  return given;
}

/** The marks in a list such as "NA, ?". */
export const marksIn = (list: string): string[] =>
  list
    .split(",")
    .map((mark) => mark.trim())
    .filter(Boolean);
