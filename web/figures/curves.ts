// A chart of curves, as data. Logarithmic axes are drawn as log₁₀ on a linear scale, since Chart.js's own
// mislabels tiny values and drops zeros.
import { bisectLeft, bisectRight, ticks } from "d3-array";
import { formatCount, formatNumber } from "../engine/wording.ts";
import { markerShares } from "./markers.tsx";
import { dashOf } from "./palette.ts";

export const PINNED_OPACITY = 0.4;

export type Range = [low: number, high: number];

/** A part of a chart, in its drawn coordinates. */
export interface Zoom {
  x: Range;
  y: Range;
}

export interface Axis {
  title: string;
  logarithmic: boolean;
  /** In drawn coordinates; by default, what fits the data. */
  range?: Range;
  /** Values below this are rounding noise, and are drawn at it. */
  floor?: number;
  /** In place of the usual ones. */
  ticks?: Tick[];
}

export interface Curve {
  name: string;
  colour: number;
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  /** The step of each point, for a curve that follows the timeline. */
  steps?: ArrayLike<number>;
  dash?: number[];
  /** Fainter curves behind this one, over the same x. */
  singles?: ArrayLike<number>[];
  band?: { low: ArrayLike<number>; high: ArrayLike<number> };
  /** The curve blew up: it is named so, and its climb does not set the scale. */
  divergence?: string;
  /** Said of a curve that leaves the chart in places, but is otherwise sound. */
  note?: string;
  /** An earlier result to compare against, which is drawn faint. */
  isPinned?: boolean;
}

export interface CurveFigure {
  x: Axis;
  y: Axis;
  curves: Curve[];
}

export function drawn({ logarithmic, floor = 0 }: Axis, value: number): number {
  return logarithmic ? Math.log10(Math.max(value, floor)) : value;
}

/** Keeps 0 and ∞ on a logarithmic axis just outside the picture, where a line can still be drawn to them. */
export function withinReach(position: number, [low, high]: Range): number {
  return Math.min(Math.max(position, low - 20 * (high - low)), high + 20 * (high - low));
}

/** The last of rising `steps` that is at or before `step`. */
export function indexAtStep(steps: ArrayLike<number>, step: number): number {
  return bisectRight(steps, step) - 1;
}

export function undrawn({ logarithmic }: Axis, position: number): number {
  return logarithmic ? 10 ** position : position;
}

function extentOf(axis: Axis, lists: ArrayLike<number>[]): Range {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (const list of lists) {
    for (let i = 0; i < list.length; i++) {
      const value = list[i] as number;
      if (!Number.isFinite(value) || (axis.logarithmic && value <= 0 && !axis.floor)) continue;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return low <= high ? [drawn(axis, low), drawn(axis, high)] : [Number.NaN, Number.NaN];
}

function widened([low, high]: Range, share: number): Range {
  if (Number.isNaN(low)) return [0, 1];
  const margin =
    high - low > 1e-12 * Math.abs(high) ? (high / 2 - low / 2) * 2 * share : Math.max(0.5, Math.abs(high) * 1e-3);
  return [low - margin, high + margin];
}

/** The part that shows everything but the climb of diverged curves, unless there is nothing else. */
export function wholeOf({ x, y, curves }: CurveFigure): Zoom {
  const listsOf = (curve: Curve): ArrayLike<number>[] =>
    curve.band ? [curve.y, curve.band.low, curve.band.high] : [curve.y];
  const [low, highest] = extentOf(y, curves.flatMap(listsOf));
  const sound = curves.filter((curve) => !curve.divergence);
  const [, high] = extentOf(y, [...sound.flatMap(listsOf), curves.map((curve) => curve.y[0] as number)]);
  const xs = curves.map((curve) => curve.x);
  // Room above the rest for diverged curves to be seen leaving.
  const top = sound.length === curves.length ? high : high + (high - low) * 0.15;
  return {
    x: x.range ?? widened(extentOf(x, xs), 0),
    y: y.range ?? widened([low, sound.length > 0 ? top : highest], 0.04),
  };
}

/** Each curve's dashes. One that would cover later curves gets gaps that let them show through. */
export function dashesOf({ x, y, curves }: CurveFigure, shown: Zoom): number[][] {
  const places = Array.from({ length: 20 }, (_, i) =>
    undrawn(x, shown.x[0] + ((i + 0.5) / 20) * (shown.x[1] - shown.x[0])),
  );
  const heights = curves.map((curve) =>
    places.map((place) => drawn(y, curve.y[bisectLeft(curve.x, place)] ?? Number.NaN)),
  );
  const lineWidth = (shown.y[1] - shown.y[0]) / 150;
  const covers = (upper: number[], lower: number[]): boolean =>
    upper.filter((height, i) => Math.abs(height - (lower[i] as number)) < lineWidth).length >= 15;
  return curves.map(({ colour, dash }, index) => {
    const beneath = heights.filter(
      (lower, at) => at > index && !curves[at]?.isPinned && covers(heights[index] as number[], lower),
    ).length;
    return dash ?? (beneath > 0 ? [5, 5 * Math.min(beneath, 3)] : dashOf(colour));
  });
}

/** The points of one curve that carry its marker. */
export function markedPoints({ x, y, curves }: CurveFigure, shown: Zoom, index: number): number[] {
  const curve = curves[index] as Curve;
  const isWithin = (position: number, [low, high]: Range): boolean => position >= low && position <= high;
  return markerShares(3, index, curves.length)
    .map((share) => bisectLeft(curve.x, undrawn(x, shown.x[0] + share * (shown.x[1] - shown.x[0]))))
    .filter(
      (at) =>
        isWithin(drawn(x, curve.x[at] ?? Number.NaN), shown.x) && isWithin(drawn(y, curve.y[at] as number), shown.y),
    );
}

export function powerOfTen(exponent: number): string {
  if (exponent === 0 || exponent === 1) return String(10 ** exponent);
  return `10${String(exponent).replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻")}`;
}

export interface Tick {
  value: number;
  label: string;
}

export function ticksOf(axis: Axis, [low, high]: Range, count: number): Tick[] {
  if (axis.ticks) return axis.ticks;
  if (axis.logarithmic && high - low >= 2) {
    return ticks(low, high, Math.min(count, Math.floor(high - low))).map((value) => ({
      value,
      label: low > -4 && high < 6 ? (value < 0 ? formatNumber : formatCount)(10 ** value) : powerOfTen(value),
    }));
  }
  const values = ticks(undrawn(axis, low), undrawn(axis, high), axis.logarithmic ? count / 2 : count);
  return values.map((value) => ({
    value: drawn(axis, value),
    label: Number.isInteger(value) && Math.abs(value) < 1e9 ? formatCount(value) : formatNumber(value, 12),
  }));
}
