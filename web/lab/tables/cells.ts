// What the text of one cell can mean. Cells arrive trimmed.
import type { DecimalMark } from "../document/document.ts";

/** A number under each decimal mark, NaN where it is none: "1,234" is 1234 or 1.234, and "1,5" only 1.5. */
export interface Numeral extends Record<DecimalMark, number> {
  /** A currency, percent sign or unit; empty for a bare number. */
  unit: string;
}

const MISSING = /^(|#?n\/?a|n\.a\.|<na>|nan|null|\?|\.|--?|[–—−])$/i;
const WHOLE_OR_POINT = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const POINT_OR_THOUSANDS = /^[+-]?[1-9]\d{0,2}\.\d{3}$/;
const WITH_DECIMAL_COMMA = /^[+-]?\d+,\d+$/;
const COMMA_OR_THOUSANDS = /^[+-]?[1-9]\d{0,2},\d{3}$/;
const GROUPED = {
  point: /^[1-9]\d{0,2}(([,\s'’])\d{3}(\2\d{3})*|(,\d\d)+,\d{3})(\.\d*)?$/,
  comma: /^[1-9]\d{0,2}([.\s'’])\d{3}(\1\d{3})*(,\d*)?$/,
};
const SIGN_CURRENCY_DIGITS_UNIT =
  /^([+-]?)(?:(\p{Sc})\s?([+-]?))?([\d.,](?:[\d.,\s'’]*\d)?(?:[eE][+-]?\d+)?)\s?([\p{Sc}%]|[\p{L}°][\p{L}/²³]{0,9})?$/u;
const LONGEST_NUMERAL = 400;

export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}

function valueWith(sign: string, digits: string, mark: DecimalMark): number {
  let plain = digits;
  if (GROUPED[mark].test(digits)) plain = digits.replace(mark === "point" ? /[^\d.]/g : /[^\d,]/g, "");
  if (mark === "comma") plain = plain.includes(".") ? "" : plain.replace(",", ".");
  return WHOLE_OR_POINT.test(plain) ? Number(sign + plain) : Number.NaN;
}

function readNumeral(cell: string): Numeral | undefined {
  // Nearly every cell of a large table takes one of these two short cuts.
  if (WHOLE_OR_POINT.test(cell)) {
    const point = Number(cell);
    if (POINT_OR_THOUSANDS.test(cell)) return { point, comma: Number(`${cell}e3`), unit: "" };
    return { point, comma: cell.includes(".") ? Number.NaN : point, unit: "" };
  }
  if (WITH_DECIMAL_COMMA.test(cell)) {
    const point = COMMA_OR_THOUSANDS.test(cell) ? Number(cell.replace(",", "")) : Number.NaN;
    return { point, comma: Number(cell.replace(",", ".")), unit: "" };
  }
  // Accountants write a negative number in brackets.
  const parts = SIGN_CURRENCY_DIGITS_UNIT.exec(cell.replace(/^\((.*)\)$/, "-$1").replace(/[−–]/g, "-"));
  if (!parts) return undefined;
  const [, before = "", currency = "", after = "", digits = "", unit = ""] = parts;
  const sign = before + after;
  return { point: valueWith(sign, digits, "point"), comma: valueWith(sign, digits, "comma"), unit: currency + unit };
}

/** The cell as a finite number, if it is one under either decimal mark. */
export function numeral(cell: string): Numeral | undefined {
  const found = cell.length <= LONGEST_NUMERAL ? readNumeral(cell) : undefined;
  return found && (Number.isFinite(found.point) || Number.isFinite(found.comma)) ? found : undefined;
}

export function isWord(cell: string): boolean {
  return !numeral(cell) && !isMissing(cell);
}

/** A user's text, short enough for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

const MOST_LISTED = 5;

export function listed(items: (string | number)[]): string {
  const more = items.length - MOST_LISTED;
  return items.slice(0, MOST_LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
