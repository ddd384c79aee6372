// A roster or a gradebook, as exported or typed: its header, and one record for each student.
import { eachRecord, openSource } from "../../data/records.ts";
import { Refusal } from "../../engine/document.ts";

export const MOST_LIST_BYTES = 20_000_000;
const MOST_RECORDS = 20_000;
export const ID_HEAD =
  /^((student|user|sis user|sis login|login|net)[ _-]?(id|number|no\.?)|id([ _-]?n\S*)?|sid|identifier|user ?name|login|e-?mail.*)$/i;
export const NAME_HEAD = /^(student|(student|full|first|last|given|family|sur)?[ _]?name)$/i;

export interface ClassList {
  separator: string;
  /** Empty for a bare list. */
  heads: string[];
  /** Canvas has rows for the posting policy and the points possible, between the header and the students. */
  settings: string[][];
  records: string[][];
}

export const isPointsRow = (cells: string[]): boolean => cells.some((cell) => /^points\s+possible$/i.test(cell));
const isPolicyRow = (cells: string[]): boolean => cells.every((cell) => /^(muted|manual posting)?$/i.test(cell));
const filled = (cells: string[]): number => cells.filter(Boolean).length;

/** Throws a Refusal. */
export function readClassList(text: string): ClassList {
  if (text.length > MOST_LIST_BYTES)
    throw new Refusal(`The list is larger than the limit of ${MOST_LIST_BYTES / 1e6} MB.`);
  const source = openSource(text);
  const all: string[][] = [];
  eachRecord(source, ({ cells, line, hasBrokenQuote }) => {
    if (hasBrokenQuote) throw new Refusal(`Line ${line} has a quotation mark that is not closed.`);
    if (all.push(cells) > MOST_RECORDS) throw new Refusal(`The list has more than ${MOST_RECORDS} rows.`);
  });
  // A title above the header has fewer cells than it.
  const candidates = all
    .slice(0, 10)
    .filter((cells) => cells.some((cell) => ID_HEAD.test(cell) || NAME_HEAD.test(cell)));
  const heads = candidates.toSorted((a, b) => filled(b) - filled(a))[0] ?? [];
  const below = all.slice(all.indexOf(heads) + 1);
  const isSetting = (cells: string[]): boolean => isPointsRow(cells) || isPolicyRow(cells);
  const records = below.filter((cells) => !isSetting(cells));
  if (records.length === 0) throw new Refusal("The list has no students.");
  return { separator: source.separator, heads, settings: below.filter(isSetting), records };
}

/** Enough of the file is read to see that it is too large. */
export const readClassListFile = async (file: Blob): Promise<ClassList> =>
  readClassList(await file.slice(0, 4 * MOST_LIST_BYTES + 4).text());
