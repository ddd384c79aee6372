// A label is text in which $…$ is mathematics. It is set as runs of plain text on one line, which a canvas, the page
// and any reader of SVG can all draw.
import { sum } from "d3-array";

export interface Run {
  text: string;
  /** Absent for words. */
  math?: "upright" | "italic";
  /** The type's size, and its height above the baseline, in ems of the label. */
  size: number;
  rise: number;
}

/** Sets TeX, or gives nothing if it cannot. */
export type Typesetter = (tex: string) => Run[] | undefined;

export const SCRIPT = { size: 0.72, up: 0.4, down: -0.2 };

/** Pandoc's rule, which leaves prices alone: no space just inside either $, and no digit after the second. */
const MATH = /(?<!\\)\$(?!\s)((?:\\.|[^$\\])+)(?<!\s)\$(?!\d)/;

export const hasMath = (label: string): boolean => MATH.test(label);

/** Words outside mathematics, in which \$ is a dollar sign. */
export const unescaped = (words: string): string => words.replaceAll("\\$", "$");

let typesetter: Typesetter = () => undefined;

/** The typesetter is large, so only code that loads on demand brings it. Until then, TeX stays as it was typed. */
export function provideTypesetter(given: Typesetter): void {
  typesetter = given;
}

/** Few faces have every raised and lowered digit, so those are set as scripts too. */
function wordRuns(words: string): Run[] {
  return unescaped(words)
    .split(/([⁻⁰¹²³⁴-⁹]+|[₀-₉]+)/)
    .map((text, at) =>
      at % 2 === 0
        ? { text, size: 1, rise: 0 }
        : { text: text.normalize("NFKC"), size: SCRIPT.size, rise: /[₀-₉]/.test(text) ? SCRIPT.down : SCRIPT.up },
    );
}

export function runsOf(label: string): Run[] {
  return label
    .split(MATH)
    .flatMap((part, at) => (at % 2 === 0 ? wordRuns(part) : (typesetter(part) ?? wordRuns(`$${part}$`))))
    .filter(({ text }) => text !== "");
}

/** Text cannot be measured outside a browser, so widths allow for a wide font. */
export const CHARACTER_WIDTH = 6.8;

/** About how wide the label is in type of 12 pixels. */
export const labelWidth = (label: string): number =>
  sum(
    runsOf(label),
    ({ text, size }) => (text.length + 0.6 * (text.match(/[mwMW]/g)?.length ?? 0)) * size * CHARACTER_WIDTH,
  );

/** A mathematics face keeps its italic letters at code points of their own. */
export function inMathFace({ text, math }: Run): string {
  if (math !== "italic") return text;
  return text.replace(/[A-Za-zα-ω]/g, (letter) => {
    const offset = letter <= "Z" ? 0x1d3f3 : letter <= "z" ? 0x1d3ed : 0x1d34b;
    return letter === "h" ? "ℎ" : String.fromCodePoint(letter.charCodeAt(0) + offset);
  });
}

/** Its characters, with each piece of mathematics as one. */
const piecesOf = (label: string): string[] =>
  label.split(MATH).flatMap((part, at) => (at % 2 === 0 ? [...part] : `$${part}$`));

/** The label in lines of about this width, broken at a space where there is one. */
export function wrapped(label: string, width: number): string[] {
  const lines: string[][] = [];
  for (const piece of piecesOf(label.trim())) {
    const line = lines.at(-1);
    if (line && labelWidth(line.join("") + piece) <= width) line.push(piece);
    else lines.push([...(line?.includes(" ") && piece !== " " ? line.splice(line.lastIndexOf(" ")) : []), piece]);
  }
  return lines.map((line) => line.join("").trim());
}

/** The label, cut with "…" if it is wider than `width`. Mathematics is kept or dropped whole. */
export function shortened(label: string, width: number, widthOf = labelWidth): string {
  if (widthOf(label) <= width) return label;
  const pieces = piecesOf(label);
  let kept = pieces.length - 1;
  while (kept > 1 && widthOf(`${pieces.slice(0, kept).join("")}…`) > width) kept--;
  return `${pieces.slice(0, kept).join("")}…`;
}

/** For where only one kind of type is to be had, such as a tooltip. */
export function plainLabel(label: string): string {
  if (!hasMath(label)) return unescaped(label);
  const scripts = (run: Run, at: number, runs: Run[]): string => {
    if (run.rise === 0) return run.text;
    const [opens, closes] = [runs[at - 1], runs[at + 1]].map((other) => other?.rise !== run.rise);
    const [left, right] = opens && closes ? ["", ""] : "()";
    return (opens ? (run.rise > 0 ? "^" : "_") + left : "") + run.text + (closes ? right : "");
  };
  return runsOf(label).map(scripts).join("");
}
