// Numbers as people type them, and as sliders hold them.

import type { Slider } from "./catalog.ts";
import { withoutPowers } from "./powers.ts";

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const GROUPED = /^[1-9]\d{0,2}([,.' ]\d{3})+$/;

export class TypingError extends Error {}

/** Reads 0.003, 3e-3, 3×10⁻³, 0,003 and 1/3; where a whole number is wanted, also 10,000. */
export function parseNumber(typed: string, whole = false): number {
  const text = withoutPowers(typed.trim().replace(/\s/g, " "));
  if (whole && GROUPED.test(text)) return Number(text.replace(/\D/g, ""));
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    throw new TypingError(
      `"${text}" could be ${text.replace(",", "")} or ${text.replace(",", ".")}. Type the one you mean.`,
    );
  }
  const parts = text.split("/").map((part) => part.trim().replace(",", "."));
  const [top, bottom = "1"] = parts;
  const value = Number(top) / Number(bottom);
  // In 1/3×10⁻² the power is no part of the denominator.
  if (
    parts.length > 2 ||
    /\/.*[×·*x]/.test(typed) ||
    !parts.every((part) => DECIMAL.test(part)) ||
    !Number.isFinite(value)
  ) {
    throw new TypingError(`"${text.slice(0, 30)}" is not a number. Try 0.003, 3e-3 or 1/3.`);
  }
  return value;
}

/** Reads a list such as (2, 1) or 2 1. With semicolons, or only spaces, between the numbers a comma is a decimal comma. */
export function parseList(typed: string): number[] {
  const text = typed.replace(/[()[\]]/g, "").trim();
  const spacedOnly = /\s/.test(text) && !/,\s|\s,/.test(text);
  const separator = text.includes(";") ? ";" : spacedOnly ? /\s+/ : /[,\n]/;
  return text
    .split(separator)
    .filter((part) => part.trim() !== "")
    .map((part) => parseNumber(part));
}

/** The shortest text that reads back as exactly this number. */
export function exactText(value: number): string {
  const plain = value !== 0 && Math.abs(value) < 1e-4 ? value.toExponential() : String(value);
  for (let bottom = 3; plain.length > 12 && Math.abs(value) < 100 && bottom < 100; bottom++) {
    if (Math.round(value * bottom) / bottom === value) return `${Math.round(value * bottom)}/${bottom}`;
  }
  return plain.replace("e+", "e");
}

/** A measured exponent: as a fraction where it is a simple one, else to three digits. */
export function exponentText(value: number): string {
  const bottom = [1, 2, 3, 4, 5, 6, 7, 8, 9].find(
    (candidate) => Math.abs(value * candidate - Math.round(value * candidate)) < 1e-9,
  );
  if (!bottom) return value.toPrecision(3);
  return bottom === 1 ? String(Math.round(value)) : `${Math.round(value * bottom)}/${bottom}`;
}

/** Round values across a slider's range, rising. */
export function stopsOf({ low, high, logarithmic, reachesZero }: Slider, whole = false): number[] {
  const stops = new Set(reachesZero ? [0, low] : [low]);
  // Doubles are too coarse for stops between such ends.
  if (high - low <= 1e-9 * Math.abs(high)) return [...stops.add(high)];
  if (!logarithmic) {
    const step = 10 ** Math.floor(Math.log10((high - low) / 50));
    for (let i = Math.ceil(low / step); i * step < high; i++) stops.add(Number((i * step).toPrecision(12)));
  } else {
    // Every two-digit number within a decade; a thinner set over several.
    const strides = high / low <= 10 ? [0.5, 1, 1] : [1, 2, 5];
    for (let decade = Math.floor(Math.log10(low)); 10 ** decade < high; decade++) {
      for (let digits = 10; digits < 100; digits += strides[Number(digits >= 20) + Number(digits >= 50)] as number) {
        const stop = Number(`${digits}e${decade - 1}`);
        if (stop > low && stop < high) stops.add(stop);
      }
    }
  }
  return [...stops.add(high)].filter((stop) => !whole || Number.isInteger(stop));
}

/** 1 to 8, then four stops an octave with the powers of two among them. */
export function dimensionStops(high: number): number[] {
  const stops = [1];
  for (let last = 1; last < high; stops.push(last)) last += Math.max(1, 2 ** (Math.floor(Math.log2(last)) - 2));
  return stops;
}

export function nearestStop(stops: number[], value: number): number {
  const above = stops.findIndex((stop) => stop >= value);
  if (above <= 0) return above === 0 ? 0 : stops.length - 1;
  const [low, high] = [stops[above - 1] as number, stops[above] as number];
  // Only an exact 0 sits at the stop for 0.
  return low !== 0 && value - low < high - value ? above - 1 : above;
}
