// Where an axis is labelled. Every range gets at least three labels, all different.

import { range as integers, tickStep, ticks } from "d3-array";
import { superscript, withPowers } from "../document/powers.ts";
import type { Range } from "../document/view.ts";
import { formatCount } from "../document/wording.ts";
import { type Axis, drawn, type Tick, undrawn } from "./curves.ts";

const FEWEST = 3;
/** Lets a tick at the very end of a range survive the rounding of its logarithm. */
const SLACK = 1e-13;

function powerOfTen(exponent: number): string {
  if (exponent === 0 || exponent === 1) return String(10 ** exponent);
  return `10${superscript(exponent)}`;
}

/** value × 10^shift. The two are kept apart, as an axis may reach past the largest and the smallest double. */
function labelOf(value: number, shift = 0, digits = 1): string {
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
  const power = Number(exponent) + shift;
  const text = `${Number(mantissa)}e${power}`;
  if (value !== 0 && (power < -3 || power > (text.length > 7 ? 8 : 6))) return withPowers(text);
  return (Number.isInteger(Number(text)) ? formatCount(Number(text)) : String(Number(text))).replace("-", "−");
}

/** Evenly spaced round numbers: about `count`, or more if that gives too few. */
function roundNumbers(low: number, high: number, count: number, shift = 0): Tick[] {
  const wanted = [count, 3, 4, 6, 10].find((some) => some >= count && ticks(low, high, some).length >= FEWEST) ?? count;
  const largest = Math.max(Math.abs(low), Math.abs(high));
  const digits = Math.ceil(Math.log10(largest / tickStep(low, high, wanted))) + 1;
  return ticks(low, high, wanted).map((value) => ({
    value,
    label: labelOf(value, shift, Math.min(Math.max(digits || 1, 1), 17)),
  }));
}

/** Whole exponents in round steps; fewer than three only if the range holds no more. */
function exponentsIn([low, high]: Range, count: number): number[] {
  const [first, last] = [Math.ceil(low - SLACK), Math.floor(high + SLACK)];
  if (last - first < FEWEST - 1) return [];
  return roundNumbers(first, last, Math.min(count, last - first))
    .map(({ value }) => value)
    .filter(Number.isInteger);
}

/** Powers of ten; in a shorter range, also their multiples by 2 and 5, or by 3; in the shortest, even steps. */
function logarithmicTicks([low, high]: Range, count: number): Tick[] {
  const decades = exponentsIn([low, high], count).map((value) => ({
    value,
    label: low > -4 && high < 6 ? labelOf(1, value) : powerOfTen(value),
  }));
  if (decades.length >= FEWEST) return decades;
  const first = Math.floor(low);
  const multiples = (factors: number[]): Tick[] =>
    integers(first, high + 1)
      .flatMap((power) => factors.map((by) => ({ value: power + Math.log10(by), label: labelOf(by, power) })))
      .filter(({ value }) => value >= low - SLACK && value <= high + SLACK);
  const [fine, coarse] = [multiples([1, 2, 5]), multiples([1, 3])];
  if (fine.length > count + 2 && coarse.length >= FEWEST) return coarse;
  if (fine.length >= FEWEST && high - low > 0.8) return fine;
  return roundNumbers(10 ** (low - first), 10 ** (high - first), Math.min(count, 5), first).map(({ value, label }) => ({
    value: first + Math.log10(value),
    label,
  }));
}

function signedTicks(axis: Axis, [low, high]: Range, count: number): Tick[] {
  const decades = exponentsIn([low, high], count).map((value) => ({
    value,
    label: value === 0 ? "0" : `${value < 0 ? "−" : ""}${powerOfTen(Math.abs(value))}`,
  }));
  if (decades.length >= FEWEST) return decades;
  return roundNumbers(undrawn(axis, low), undrawn(axis, high), FEWEST).map(({ value, label }) => ({
    value: drawn(axis, value),
    label,
  }));
}

/** About `count` ticks within a range of drawn coordinates. */
export function ticksOf(axis: Axis, range: Range, count: number): Tick[] {
  if (axis.ticks) return axis.ticks;
  if (axis.logarithmic) return logarithmicTicks(range, count);
  return axis.signed ? signedTicks(axis, range, count) : roundNumbers(...range, count);
}
