// Reads the numbers that a text states, as in "$\varepsilon = 10^{-2}$" or "a step size of 0.01".
import type { NumberOfDocument } from "../document/numbers-of.ts";

const GREEK: Record<string, string> = {
  varepsilon: "ε",
  epsilon: "ε",
  gamma: "γ",
  mu: "μ",
  sigma: "σ",
  alpha: "α",
  beta: "β",
  rho: "ρ",
  eta: "η",
  lambda: "λ",
  kappa: "κ",
  nu: "ν",
  tau: "τ",
};

/** The text without its mark-up, and with each number as a box would take it. */
export function plainText(markdown: string): string {
  return markdown
    .replace(
      /\\?\b([a-z]+)(?![a-z])/g,
      (whole, word: string) => (Object.hasOwn(GREEK, word) ? GREEK[word] : whole) as string,
    )
    .replace(/\\[dt]?frac\{(\d+)\}\{(\d+)\}/g, "$1/$2")
    .replace(/\\[,;! ]|[$`{}]|\*\*/g, "")
    .replace(/\\leq?\b/g, "≤")
    .replaceAll("\\approx", "=")
    .replaceAll("\\%", "%")
    .replaceAll("−", "-")
    .replaceAll("ϵ", "ε")
    .replaceAll("σ^2", "σ²")
    .replace(/β_([12])/g, (_, index) => (index === "1" ? "β₁" : "β₂"))
    .replace(/\b0,(?=\d)/g, "0.")
    .replace(/(?<=\d),(?=\d{3}\b)/g, "")
    .replace(/(\d) ?(?:\\times|\\cdot|[×·]) ?10\^(-?\d+)/g, "$1e$2")
    .replace(/\b10\^(-?\d+)/g, "1e$1");
}

/** A number that stands alone: neither the 2 of 2/√L nor the 100 of 100a. */
const NUMBER = String.raw`(?<![\p{L}\d./^_])(-?(?:\d+\.?\d*|\.\d+)(?<!\.)(?:[eE][-+]?\d+)?(?:/\d+)?)(?![\p{L}\d(]|\.\d| ?[/^*·×+√\\]| - )`;

/** The numbers that stand where `pattern` has a #. */
export function numbersAt(plain: string, pattern: string): number[] {
  return [
    ...plain.matchAll(
      new RegExp(
        pattern.replace("#", () => NUMBER),
        "gu",
      ),
    ),
  ].map(([, digits = ""]) => {
    const [top, bottom = 1] = digits.split("/");
    return Number(top) / Number(bottom);
  });
}

/** What a text may call a number of the experiment: its label and its symbol, from a title such as "k: power a". */
export function namesOf({ title }: Pick<NumberOfDocument, "title">): string[] {
  const [, label = "", symbol = ""] = /^(?:.*: )?(.*?) ?((?<!\S)\D\S?)?$/u.exec(title) ?? [];
  return [label.toLowerCase(), symbol].filter((name) => /^[\p{L}\p{N} _]+$/u.test(name));
}

/** The values that a text gives to this name. */
export function valuesNamed(plain: string, name: string): number[] {
  // Most letters are words too, and in "1/a + 1/b = 1" none is being set.
  const verb = /^[a-z]$/i.test(name) ? " ?= ?" : "(?: ?[=≈:] ?| (?:to|of|is|at) )";
  const word = String.raw`(?<![\p{L}\d_/^-]|[+*·] ?)${name}${verb}#`;
  return numbersAt(name.length > 2 ? plain.toLowerCase() : plain, word);
}

export const isNear = (stated: number, value: number, tolerance: number): boolean =>
  Math.abs(stated - value) <= tolerance * Math.abs(value);
