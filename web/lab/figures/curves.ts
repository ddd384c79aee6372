// A chart of curves, as data. Logarithmic axes are drawn as log₁₀ on a linear scale, since Chart.js's own
// mislabels tiny values and drops zeros.

import { bisectLeft, bisectRight } from "d3-array";
import type { Range, Titles, Zoom } from "../document/view.ts";
import { markerShares } from "./markers.tsx";
import { dashOf } from "./palette.ts";

export const PINNED_OPACITY = 0.4;

export interface Tick {
  value: number;
  label: string;
}

export interface Axis {
  title: string;
  logarithmic: boolean;
  /** Not logarithmic, but by powers of ten on both sides of 0, for huge values of either sign. */
  signed?: boolean;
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
  /** The curve blew up: it is named so, and it does not set the scale. */
  divergence?: string;
  /** Said of a curve that diverged in some runs or places, but is otherwise sound. */
  note?: string;
  /** An earlier result to compare against, which is drawn faint. */
  isPinned?: boolean;
  /** A formula to compare against, which does not set the scale. */
  isReference?: boolean;
  /** One of many, which the legend leaves out. */
  isUnlisted?: boolean;
}

export interface CurveFigure {
  x: Axis;
  y: Axis;
  curves: Curve[];
}

/** The figure with the user's titles on its axes. */
export function withTitles<Figure extends { x: Axis; y: Axis }>(figure: Figure, { x, y }: Titles = {}): Figure {
  return { ...figure, x: { ...figure.x, title: x ?? figure.x.title }, y: { ...figure.y, title: y ?? figure.y.title } };
}

export function drawn({ logarithmic, signed, floor = 0 }: Axis, value: number): number {
  if (logarithmic) return Math.log10(Math.max(value, floor));
  if (!signed) return value;
  // Linear up to ±10, which is drawn at ±1.
  return Math.abs(value) < 10 ? value / 10 : Math.sign(value) * Math.log10(Math.abs(value));
}

export function undrawn({ logarithmic, signed }: Axis, position: number): number {
  if (logarithmic) return 10 ** position;
  if (!signed) return position;
  return Math.abs(position) < 1
    ? position * 10
    : Math.sign(position) * Math.min(10 ** Math.abs(position), Number.MAX_VALUE);
}

/** Keeps 0 and ∞ on a logarithmic axis just outside the picture, where a line can still be drawn to them. */
export function withinReach(position: number, [low, high]: Range): number {
  return Math.min(Math.max(position, low - 20 * (high - low)), high + 20 * (high - low));
}

/** The last of rising `steps` that is at or before `step`. */
export function indexAtStep(steps: ArrayLike<number>, step: number): number {
  return bisectRight(steps, step) - 1;
}

/** A linear axis ends here, so that its length, and `withinReach` of it, are finite. */
const FARTHEST = 1e305;
/** How far bands and diverged curves may extend the scale on each side, as a share of the sound curves' span. */
const MOST_EXTENSION = 0.25;

/** In drawn coordinates; NaN if there is nothing to draw. */
export function extentOf(axis: Axis, lists: ArrayLike<number>[]): Range {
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
  if (low > high) return [Number.NaN, Number.NaN];
  return [low, high].map((end) => Math.min(Math.max(drawn(axis, end), -FARTHEST), FARTHEST)) as Range;
}

/** The range itself, or if labels could not tell its ends apart, a range around it. */
export function opened({ logarithmic, signed }: Axis, [low, high]: Range): Range {
  if (Number.isNaN(low)) return [0, 1];
  const size = Math.max(Math.abs(low), Math.abs(high), logarithmic || signed ? 1 : 1e-290);
  if (high - low > 1e-12 * size) return [low, high];
  const margin = Math.max(0.5, size * 1e-3);
  return [low - margin, high + margin];
}

/** The curves that set the scale: those that do not diverge, unless all do. */
export function scaleSetters(curves: Curve[]): Curve[] {
  const sound = curves.filter(({ divergence, isReference, y }) => !divergence && !isReference && y.length > 0);
  return sound.length > 0 ? sound : curves.filter(({ isReference }) => !isReference);
}

/** The part that is shown without a zoom. The curves that set the scale fill over half of its height. */
export function wholeOf({ x, y, curves }: CurveFigure): Zoom {
  const lines = scaleSetters(curves).map((curve) => curve.y);
  const [low, high] = opened(y, extentOf(y, lines));
  const everything = curves.flatMap(({ y: line, band }) => (band ? [line, band.low, band.high] : [line]));
  const [lowest, highest] = extentOf(y, everything);
  const room = (needed: number): number =>
    Math.min(Math.max(needed || 0, 0), MOST_EXTENSION * (high - low)) + 0.04 * (high - low);
  const places = curves.map((curve) => curve.x);
  return {
    x: x.range ?? opened(x, extentOf(x, places)),
    y: y.range ?? [low - room(low - lowest), high + room(highest - high)],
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
    return dash ?? (beneath > 0 && colour >= 0 ? [5, 5 * Math.min(beneath, 3)] : dashOf(colour));
  });
}

export function legendOf(figure: CurveFigure, shown: Zoom): Curve[] {
  const dashes = dashesOf(figure, shown);
  return figure.curves
    .map((curve, index) => ({ ...curve, dash: dashes[index] }))
    .filter(({ isUnlisted }) => !isUnlisted);
}

/** The points of one curve that carry its marker. */
export function markedPoints({ x, y, curves }: CurveFigure, shown: Zoom, index: number): number[] {
  const curve = curves[index] as Curve;
  const isWithin = (position: number, [low, high]: Range): boolean => position >= low && position <= high;
  if (curve.colour < 0) return [];
  if (curve.x.length === 1) return isWithin(drawn(y, curve.y[0] as number), shown.y) ? [0] : [];
  return markerShares(3, index, curves.length)
    .map((share) => bisectLeft(curve.x, undrawn(x, shown.x[0] + share * (shown.x[1] - shown.x[0]))))
    .filter(
      (at) =>
        isWithin(drawn(x, curve.x[at] ?? Number.NaN), shown.x) && isWithin(drawn(y, curve.y[at] as number), shown.y),
    );
}
