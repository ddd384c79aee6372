// Numbers as they are set for reading. Boxes for typing, data files and the terminal keep the plain 1e-9.
import { formatNumber } from "./wording.ts";

export const superscript = (whole: number): string =>
  String(whole).replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻");

/** The text with each number such as 2.5e-9 or 1e-9 as 2.5×10⁻⁹ or 10⁻⁹. */
export function withPowers(text: string): string {
  return text.replace(
    /(?<![\w.])(-?)(\d+(?:\.\d+)?)e([-+]?\d{1,3})(?!\w|\.\d)/g,
    (_, sign: string, digits: string, exponent: string) =>
      `${sign && "−"}${digits === "1" ? "" : `${digits}×`}10${superscript(Number(exponent))}`,
  );
}

export function showNumber(value: number, digits?: number): string {
  return withPowers(formatNumber(value, digits)).replace("-", "−");
}

/** The reverse of `withPowers`, so that a number copied from the page can be typed back in. */
export function withoutPowers(text: string): string {
  return text
    .replace(
      /(?:(?<=[\d.]) ?[×·*x] ?|(?<![\d.,])(?=(1)))10([⁻⁺]?[⁰¹²³⁴-⁹]+|\^[-+−]?\d+)/g,
      (_, one = "", exponent: string) => `${one}e${exponent.normalize("NFKC").replace("^", "")}`,
    )
    .replaceAll("−", "-");
}
