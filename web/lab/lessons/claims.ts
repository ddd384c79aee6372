// A claim is a number in a lesson's text together with where it comes from: {{6.1e-6 | gap.0}}.
// The page shows the number, and tests/web/lessons.test.ts runs the rest.
import { formatCount } from "../document/wording.ts";

export const CLAIM = /\{\{\s*([~<>]?)([-+\d.e^/]+)\s*\|([^{}]+)\}\}/g;

const WORDS: Record<string, string> = { "~": "about ", "<": "below ", ">": "above " };

function shown(number: string): string {
  const [, digits, exponent] = /^(?:10\^|([-\d.]+)e\+?)(-?\d+)$/.exec(number) ?? [];
  if (exponent) return `$${digits && digits !== "1" ? `${digits}{\\times}` : ""}10^{${exponent}}$`;
  return /^\d+$/.test(number) ? formatCount(Number(number)) : number;
}

/** The text as it is read: Markdown, with each claim's number in its place. */
export function withNumbers(text: string): string {
  return text.replace(CLAIM, (_, relation: string, number: string) => (WORDS[relation] ?? "") + shown(number));
}
