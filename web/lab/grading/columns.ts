// The columns of each course site's gradebook: which can take scores, what they are called, and their most points.

import { plainId } from "../course/variant.ts";
import { Refusal } from "../document/document.ts";
import { parseNumber } from "../document/typed-numbers.ts";
import { type ClassList, ID_HEAD, isPointsRow, NAME_HEAD } from "./class-list.ts";

const NOT_FOR_GRADES =
  /^(section|integration id|root account|institution|department|group|status|suspended|maximum grade|grade can be changed|last (modified|downloaded|access).*|availability|feedback comments|end-of-line indicator)$|\((feedback|percentage|letter)\)$|total \(real\)$/i;
const CANVAS_NUMBER = / \(\d+\)$/;
const CANVAS_TOTAL = /(current|final|override) (score|points|grade|status)/i;
/** "Lab 1 [Total Pts: 100 Score] |12345". Other columns have "up to 100", or "Text" or "Letter" for "Score". */
const BLACKBOARD = / ?\[total pts: ?([\d.,]+)(?: score)?\](?: ?\|\d+)?$/i;
/** "Lab 1 Points Grade <Numeric MaxPoints:100 Weight:5>". */
const BRIGHTSPACE = / points grade(?: ?<numeric(?: maxpoints: ?([\d.,]+))?.*>)?$/i;

const hasHead = ({ heads }: ClassList, pattern: RegExp): boolean => heads.some((head) => pattern.test(head));
const isCanvas = (list: ClassList): boolean => hasHead(list, /^section$/i) && hasHead(list, /^id$/i);
const isWorksheet = (list: ClassList): boolean => hasHead(list, /^identifier$/i) && hasHead(list, /^grade$/i);
export const pointsRow = ({ settings }: ClassList): string[] | undefined => settings.find(isPointsRow);
export const takesNewColumn = isCanvas;

/** The columns that could take the scores. For Canvas a new one can too. */
export function gradeColumns(list: ClassList): string[] {
  const matching = (pattern: RegExp): string[] => list.heads.filter((head) => pattern.test(head));
  if (isWorksheet(list)) return hasHead(list, /^scale$/i) ? [] : matching(/^grade$/i);
  if (hasHead(list, /\[total pts:/i)) return matching(BLACKBOARD);
  if (hasHead(list, /^end-of-line indicator$/i)) return matching(BRIGHTSPACE);
  const points = pointsRow(list);
  // Canvas gives its notes and other custom columns no points.
  const takesPoints = (head: string, at: number): boolean =>
    !points || (points[at] ? !/read only/i.test(points[at]) : CANVAS_NUMBER.test(head));
  return list.heads.filter(
    (head, at) => head && takesPoints(head, at) && ![ID_HEAD, NAME_HEAD, NOT_FOR_GRADES].some((not) => not.test(head)),
  );
}

const bareTitle = (head: string): string =>
  [BLACKBOARD, BRIGHTSPACE, CANVAS_NUMBER, /^(assignment|quiz): | \(real\)$/g].reduce(
    (title, added) => title.replace(added, ""),
    plainId(head),
  );

/** The columns that bear this name, with or without what the site adds to it. A worksheet's only one bears any. */
export function columnsNamed(list: ClassList, wanted: string): string[] {
  const columns = gradeColumns(list);
  const readings: ((head: string) => boolean)[] = [
    (head) => head === wanted,
    (head) => bareTitle(head) === plainId(wanted),
    (head) => isWorksheet(list) || bareTitle(head) === bareTitle(wanted),
  ];
  return readings.map((fits) => columns.filter(fits)).find(({ length }) => length > 0) ?? [];
}

/** Canvas's importer takes the first columns after Section for custom ones, so a new one goes after the assignments. */
export function placeForNewColumn(list: ClassList): number {
  const last = list.heads.lastIndexOf(gradeColumns(list).findLast((head) => CANVAS_NUMBER.test(head)) ?? "\n");
  const totals = list.heads.findIndex((head, at) => at > last && CANVAS_TOTAL.test(head));
  return totals < 0 ? list.heads.findLastIndex(Boolean) + 1 : totals;
}

/** Sites group the thousands of a number that has decimals. Throws a TypingError. */
export const parsePoints = (text: string): number =>
  parseNumber(text.replace(/,(?=\d{3}(,\d{3})*\.\d)|\.(?=\d{3}(\.\d{3})*,\d)/g, ""));

/** As the file has it, or empty. */
export function maximumText(list: ClassList, column: number): string {
  const head = list.heads[column] ?? "";
  return (
    (BLACKBOARD.exec(head) ?? BRIGHTSPACE.exec(head))?.[1] ||
    pointsRow(list)?.[column] ||
    list.records[0]?.[list.heads.findIndex((other) => /^maximum grade$/i.test(other))] ||
    ""
  );
}

/** The file does not say what the column is out of, so the instructor must. */
export class NoMaximum extends Refusal {}

/** As the instructor types it. Throws a Refusal. */
export function parseMaximum(typed: string): number {
  try {
    if (parseNumber(typed) > 0) return parseNumber(typed);
  } catch {}
  throw new Refusal("The column's most points must be a number above 0, such as 100.");
}

/** Throws a Refusal. */
export function maximumOf(list: ClassList, column: number, given?: number): number {
  const about = `the column "${list.heads[column]}"`;
  const text = maximumText(list, column);
  let stated = 0;
  try {
    if (text) stated = parsePoints(text);
  } catch (error) {
    if (!given) throw new NoMaximum(`The most points of ${about}: ${(error as Error).message}`);
  }
  if (stated > 0 && given && given !== stated)
    throw new Refusal(`The gradebook says that ${about} is out of ${stated}, not ${given}.`);
  const maximum = stated > 0 ? stated : given;
  if (!maximum) throw new NoMaximum(`The gradebook does not say how many points ${about} is out of.`);
  return maximum;
}
