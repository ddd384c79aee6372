// A chart in words and as a table, for those who cannot see it or want its numbers.

import { bisectLeft, bisectRight, extent, leastIndex, range, rollup, sum } from "d3-array";
import { showNumber } from "../document/powers.ts";
import type { Zoom } from "../document/view.ts";
import { formatCount, formatShare, formatShares } from "../document/wording.ts";
import { type Curve, type CurveFigure, drawn, undrawn } from "./curves.ts";
import type { FitFigure } from "./fit-svg.tsx";
import type { MapFigure } from "./map.ts";
import type { PlaneFigure } from "./plane-svg.tsx";

export interface Reading {
  summary: string[];
  /** Which of the chart's points the table holds. */
  caption: string;
  heads: string[];
  rows: string[][];
}

/** A curve of up to this many points is listed whole. */
const MOST_LISTED = 50;
const SAMPLES = 11;

const numberText = (value = Number.NaN): string =>
  Number.isInteger(value) && Math.abs(value) < 1e9 ? formatCount(value) : showNumber(value);

/** Up to `most` of the indices below `count`, evenly spread from the first to the last. */
const spread = (count: number, most: number): number[] =>
  count <= most ? range(count) : range(most).map((at) => Math.round((at * (count - 1)) / (most - 1)));

export function curvesReading({ x, y, curves }: CurveFigure, zoom?: Zoom): Reading {
  const inView = ({ x: along }: Curve): number[] =>
    zoom
      ? range(bisectLeft(along, undrawn(x, zoom.x[0])), bisectRight(along, undrawn(x, zoom.x[1])))
      : range(along.length);
  const valueText = (value = Number.NaN): string =>
    y.floor && Math.abs(value) < y.floor ? `≤${showNumber(y.floor, 1)}` : showNumber(value);
  const sentence = (curve: Curve): string => {
    const points = inView(curve);
    const point = (at = 0): string => `${valueText(curve.y[at])} at ${x.title} ${numberText(curve.x[at])}`;
    if (points.length === 0) return `${curve.name} has no point here.`;
    const lowest = points[leastIndex(points, (at) => curve.y[at]) ?? 0];
    const dip = lowest === points[0] || lowest === points.at(-1) ? "" : `; its lowest is ${point(lowest)}`;
    const remark = curve.divergence ?? curve.note;
    return `${curve.name} goes from ${point(points[0])} to ${point(points.at(-1))}${dip}${remark ? `; ${remark}` : ""}.`;
  };
  const sampled = (curve: Curve): number[] => {
    const points = inView(curve);
    if (points.length <= MOST_LISTED) return points;
    const places = points.map((at) => drawn(x, curve.x[at] as number));
    const [low = 0, high = 0] = extent(places.filter(Number.isFinite));
    const picks = range(1, SAMPLES - 1).map((at) => bisectLeft(places, low + ((high - low) * at) / (SAMPLES - 1)));
    return [...new Set([0, ...picks, points.length - 1])].map((at) => points[at] as number);
  };
  const hasBands = curves.some(({ band }) => band);
  return {
    summary: [`The chart shows ${y.title} against ${x.title}${zoom ? ", zoomed in" : ""}.`, ...curves.map(sentence)],
    caption: `A curve of more than ${MOST_LISTED} points is given at ${SAMPLES} of them.`,
    heads: ["Curve", x.title, y.title, ...(hasBands ? ["Band"] : [])],
    rows: curves.flatMap((curve) =>
      sampled(curve).map((at) => [
        curve.name,
        numberText(curve.x[at]),
        valueText(curve.y[at]),
        ...(hasBands
          ? [curve.band ? `${valueText(curve.band.low[at])} to ${valueText(curve.band.high[at])}` : ""]
          : []),
      ]),
    ),
  };
}

export function planeReading({ trails, minima, axisNames = ["", ""], step }: PlaneFigure): Reading {
  const paths = trails.map(({ name, path }) => ({
    name,
    points: range(0, path.length, 3)
      .map((at) => [path[at], path[at + 1], path[at + 2]] as number[])
      .filter(([reached = 0]) => step === undefined || reached <= step),
  }));
  const place = (point: number[] = []): string => `(${point.slice(-2).map(numberText).join(", ")})`;
  // Paths move most at first, so each listed step is at least twice the one before.
  const doubling = (points: number[][]): number[][] => {
    let next = 0;
    return points.filter(([reached = 0], at) => {
      if (reached < next && at < points.length - 1) return false;
      next = Math.max(1, 2 * reached);
      return true;
    });
  };
  return {
    summary: [
      `The chart shows paths in the plane of ${axisNames.join(" and ")}.`,
      ...minima.map((minimum) => `There is a minimum at ${place(minimum)}.`),
      ...paths
        .filter(({ points }) => points.length > 0)
        .map(
          ({ name, points }) =>
            `${name} goes from ${place(points[0])} to ${place(points.at(-1))} at step ${numberText(points.at(-1)?.[0])}.`,
        ),
    ],
    caption: "The position on each path, at step numbers that roughly double from row to row.",
    heads: ["Path", "Step", ...axisNames],
    rows: paths.flatMap(({ name, points }) => doubling(points).map((point) => [name, ...point.map(numberText)])),
  };
}

export function mapReading(map: MapFigure, across: ArrayLike<number>, up: ArrayLike<number>): Reading {
  const cells = range(map.columns * map.rows);
  const counts = rollup(cells, ({ length }) => length, map.fillOf);
  const { scale } = map;
  const ends = scale?.range.map((end) => showNumber(undrawn(scale.axis, end)));
  const columns = spread(map.columns, 7);
  const keyed = map.keys.map(({ fill }) => counts.get(fill) ?? 0);
  const shares = formatShares([...keyed, cells.length - sum(keyed)]);
  return {
    summary: [
      `The map has ${map.columns} values of ${map.x.title} across, and ${map.rows} of ${map.y.title} upwards.`,
      ...(scale ? [`Its colours show ${scale.axis.title}, on a scale from ${ends?.join(" to ")}.`] : []),
      ...map.keys.map(({ name }, at) => `In ${shares[at]} of the cells: ${name}.`),
    ],
    caption: `Up to 7 values of ${map.x.title} across, and 12 rows. On the map itself, the arrow keys read out every cell.`,
    heads: [map.y.title, ...columns.map((column) => numberText(across[column]))],
    rows: spread(map.rows, 12).map((row) => [
      numberText(up[row]),
      ...columns.map((column) => map.valueAt(column * map.rows + row)),
    ]),
  };
}

export function fitReading({ pairs, target, labels }: FitFigure): Reading {
  const points = range(0, pairs.length, 2).map((at) => [pairs[at], pairs[at + 1]] as [number, number]);
  // In the table's order, an even spread could miss a label that alternates.
  points.sort(([a], [b]) => a - b);
  const span = (side: 0 | 1): string =>
    (extent(points, (point) => point[side]) as number[]).map(numberText).join(" to ");
  const onOwnSide = points.filter(([sign, score]) => sign * score > 0).length;
  return {
    summary: [
      `The chart shows ${formatCount(points.length)} rows.`,
      labels
        ? `Scores run from ${span(1)}, and ${formatShare(onOwnSide, points.length)} lie on their own class's side of 0.`
        : `The actual ${target} runs from ${span(0)}, and the predicted from ${span(1)}.`,
    ],
    caption: `Up to ${MOST_LISTED} rows, evenly spread in order of ${target}.`,
    heads: [`Actual ${target}`, labels ? "Score" : "Predicted"],
    rows: spread(points.length, MOST_LISTED).map((row) => {
      const [actual, predicted] = points[row] as [number, number];
      return [labels?.[Number(actual > 0)] ?? numberText(actual), numberText(predicted)];
    }),
  };
}
