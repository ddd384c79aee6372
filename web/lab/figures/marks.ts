// All that is drawn inside a chart of curves, as lists of marks. The page's canvas and the SVG both draw these.

import { min, minIndex } from "d3-array";
import type { Zoom } from "../document/view.ts";
import {
  type Curve,
  type CurveFigure,
  dashesOf,
  drawn,
  indexAtStep,
  markedPoints,
  PINNED_OPACITY,
  withinReach,
} from "./curves.ts";
import type { Plot } from "./frame-svg.tsx";
import { placerIn } from "./free-place.ts";
import { inkOf } from "./inks.ts";
import { shortened } from "./label.ts";
import type { Palette } from "./palette.ts";

export type Pixel = [x: number, y: number];

export type Mark = { opacity?: number } & (
  | { kind: "area"; points: Pixel[]; ink: string }
  | { kind: "line"; points: Pixel[]; ink: string; width: number; dash?: number[] }
  | { kind: "marker"; at: Pixel; colour: number; size: number }
  | { kind: "text"; at: Pixel; ink: string; text: string }
);

/** A point of a curve in drawn coordinates, with its place in the curve. */
export interface DrawnPoint {
  x: number;
  y: number;
  at: number;
}

export interface CurveLine {
  name: string;
  points: DrawnPoint[];
  ink: string;
  opacity: number;
  dash: number[];
}

export interface Scene {
  figure: CurveFigure;
  plot: Plot;
  palette: Palette;
  widthOf(text: string): number;
  /** The room for names at the right; 0 where a legend is used instead. */
  nameWidth: number;
  /** The step that the timeline is at. */
  step?: number;
  /** The curves are solid up to that step, with their names at their heads, and faint beyond it. */
  grows?: boolean;
}

/** Of the part of a growing curve that is still to come. */
export const FUTURE_OPACITY = 0.18;
export const lineWidthOf = ({ scale }: Palette): number => 1.75 * scale ** 1.5;

/** The room for its marker before a name. */
export const NAME_INDENT = 19;
const LINE_HEIGHT = 15;
const BAND_OPACITY = 0.2;
/** A band that leaves the chart is laid on in this many coats, each reaching less far. */
const COATS = 8;

export const endName = ({ name, isPinned }: Curve): string => (isPinned ? "pinned" : name);
const opacityOf = ({ isPinned }: Curve): number => (isPinned ? PINNED_OPACITY : 1);

/** The lowest and the highest point in each of `columns`: the same picture from far fewer points. */
function pointsOf(figure: CurveFigure, curve: Curve, shown: Zoom, columns: number): DrawnPoint[] {
  const points: DrawnPoint[] = [];
  const perUnit = columns / (shown.x[1] - shown.x[0]);
  const xOf = (at: number): number => withinReach(drawn(figure.x, curve.x[at] as number), shown.x);
  const columnOf = (at: number): number => Math.floor((xOf(at) - shown.x[0]) * perUnit);
  const pointAt = (at: number): DrawnPoint => {
    const y = drawn(figure.y, curve.y[at] as number);
    const isZero = figure.y.logarithmic && y === Number.NEGATIVE_INFINITY;
    return { x: xOf(at), y: isZero ? shown.y[0] : withinReach(y, shown.y), at };
  };
  for (let first = 0, next = 1; first < curve.x.length; first = next++) {
    let [lowest, highest] = [first, first];
    // The first and the last point always stand alone.
    for (const column = columnOf(first); first > 0 && next < curve.x.length - 1 && columnOf(next) === column; next++) {
      if ((curve.y[next] as number) < (curve.y[lowest] as number)) lowest = next;
      if ((curve.y[next] as number) > (curve.y[highest] as number)) highest = next;
    }
    points.push(pointAt(Math.min(lowest, highest)));
    if (lowest !== highest) points.push(pointAt(Math.max(lowest, highest)));
  }
  return points;
}

/** The curves themselves, which go between the marks behind and those in front. */
export function linesOf(figure: CurveFigure, shown: Zoom, palette: Palette, columns: number): CurveLine[] {
  const dashes = dashesOf(figure, shown);
  return figure.curves.map((curve, index) => ({
    name: curve.name,
    points: pointsOf(figure, curve, shown, columns),
    ink: inkOf(palette, curve.colour),
    opacity: opacityOf(curve),
    dash: dashes[index] ?? [],
  }));
}

const xAt = ({ figure, plot }: Scene, value = Number.NaN): number =>
  plot.xAt(withinReach(drawn(figure.x, value), plot.shown.x));
const yAt = ({ figure, plot }: Scene, value = Number.NaN): number =>
  plot.yAt(withinReach(drawn(figure.y, value), plot.shown.y));
const pixelOf = (scene: Scene, { x, y }: Curve, at: number): Pixel => [xAt(scene, x[at]), yAt(scene, y[at])];
const zipped = (xs: number[], ys: number[]): Pixel[] =>
  xs.map((x, at): Pixel => [x, ys[at] as number]).filter(([x, y]) => Number.isFinite(x + y));

/** A band and single replicates. Towards an edge that it crosses, the band fades out. */
function spreadMarks(scene: Scene, { x, y, band, singles = [], colour, divergence }: Curve): Mark[] {
  if (!band) return [];
  const { top, bottom } = scene.plot;
  const ink = inkOf(scene.palette, colour);
  const xs = Array.from(x, (value) => xAt(scene, value));
  const heightsOf = (values: ArrayLike<number>): number[] => Array.from(values, (value) => yAt(scene, value));
  const [highs, lows] = [heightsOf(band.high), heightsOf(band.low)];
  const [leavesAbove, leavesBelow] = [highs.some((high) => high < top), lows.some((low) => low > bottom)];
  const coats = leavesAbove || leavesBelow ? COATS : 1;
  const densest = (divergence ? lows : heightsOf(y)).map((height) => Math.min(Math.max(height, top), bottom));
  const areas = Array.from({ length: coats }, (_, coat): Mark => {
    const reach = ((coat + 1) / coats) ** 2;
    const edgeOf = (ends: number[], leaves: boolean, edge: number): Pixel[] => {
      const limited = (end: number, at: number): number => {
        const from = densest[at] as number;
        const limit = from + reach * (edge - from);
        return edge === top ? Math.max(end, limit) : Math.min(end, limit);
      };
      return zipped(xs, leaves ? ends.map(limited) : ends);
    };
    const points = [...edgeOf(highs, leavesAbove, top), ...edgeOf(lows, leavesBelow, bottom).reverse()];
    return { kind: "area", points, ink, opacity: BAND_OPACITY / coats };
  });
  const lines = singles.map(
    (single): Mark => ({ kind: "line", points: zipped(xs, heightsOf(single)), ink, width: 0.7, opacity: 0.45 }),
  );
  return [...areas, ...lines];
}

/** The floor's label is at the left, or else past the names that are in its way. */
function floorMarks(scene: Scene, names: Mark[]): Mark[] {
  const { figure, plot, palette, widthOf } = scene;
  const y = yAt(scene, figure.y.floor);
  if (!figure.y.floor || y > plot.bottom || y < plot.top) return [];
  const [text, height, indent] = ["rounding floor", y - 9, NAME_INDENT * palette.scale];
  const taken = names.flatMap((mark) =>
    mark.kind === "text" && Math.abs(mark.at[1] - height) < LINE_HEIGHT * palette.scale
      ? [{ from: mark.at[0] - indent, to: mark.at[0] + widthOf(mark.text) + indent }]
      : [],
  );
  const x = min([plot.left + 6, ...taken.map(({ to }) => to)], (start) => {
    const end = start + widthOf(text);
    return end <= plot.right && taken.every(({ from, to }) => to <= start || end <= from) ? start : undefined;
  });
  return [
    { kind: "line", points: zipped([plot.left, plot.right], [y, y]), ink: palette.muted, width: 1, dash: [2, 3] },
    ...(x === undefined ? [] : [{ kind: "text", at: [x, height], ink: palette.muted, text } satisfies Mark]),
  ];
}

function marker(curve: Curve, at: Pixel, size = 1): Mark {
  return { kind: "marker", at, colour: curve.colour, size, opacity: opacityOf(curve) };
}

/** Each curve's marker at the timeline's step, and a line where the steps are the axis. */
function cursorMarks(scene: Scene, step: number): Mark[] {
  const { figure, plot, palette } = scene;
  const isInside = ([x, y]: Pixel): boolean =>
    x >= plot.left - 1 && x <= plot.right + 1 && y >= plot.top && y <= plot.bottom;
  const markers = figure.curves.flatMap((curve) => {
    const at = pixelOf(scene, curve, indexAtStep(curve.steps ?? [], step));
    return isInside(at) ? [marker(curve, at, 1.2)] : [];
  });
  const x = xAt(scene, step);
  if (!figure.curves.every((curve) => curve.x === curve.steps) || !isInside([x, plot.top])) return markers;
  return [{ kind: "line", points: zipped([x, x], [plot.top, plot.bottom]), ink: palette.muted, width: 1 }, ...markers];
}

/** The step that the curves have grown to, if they are growing. */
export const grownTo = ({ grows, step }: Pick<Scene, "grows" | "step">): number | undefined =>
  grows ? step : undefined;

/** The last point of a curve that is drawn solid. */
function headOf(scene: Scene, { x, steps }: Curve): number {
  const step = grownTo(scene);
  return step === undefined || !steps ? x.length - 1 : Math.max(0, indexAtStep(steps, step));
}

/** The solid part of each growing curve. The lowest is the leader, and is drawn thicker. */
function grownMarks(scene: Scene): Mark[] {
  const { figure, plot, palette } = scene;
  if (grownTo(scene) === undefined) return [];
  const heads = figure.curves.map((curve) => headOf(scene, curve));
  const leader = minIndex(figure.curves, ({ y, isPinned, isReference }, index) =>
    isPinned || isReference ? undefined : y[heads[index] as number],
  );
  const lines = linesOf(figure, plot.shown, palette, (plot.right - plot.left) / 2).map(
    ({ points, ...line }, index): Mark => ({
      ...line,
      kind: "line",
      width: lineWidthOf(palette) * (index === leader ? 1.6 : 1),
      points: points
        .filter(({ x, y, at }) => at <= (heads[index] as number) && Number.isFinite(x + y))
        .map(({ x, y }): Pixel => [plot.xAt(x), plot.yAt(y)]),
    }),
  );
  return lines.reverse();
}

function nameMarks(scene: Scene): Mark[] {
  const { figure, plot, palette, nameWidth } = scene;
  const [indent, lineHeight] = [NAME_INDENT * palette.scale, LINE_HEIGHT * palette.scale];
  const labels = figure.curves
    .filter((curve) => !curve.divergence && !curve.isUnlisted)
    .filter(({ y }) => (y[y.length - 1] as number) < Number.POSITIVE_INFINITY)
    .map((curve) => {
      let last = headOf(scene, curve);
      while (last > 0 && xAt(scene, curve.x[last]) > plot.right + 1) last--;
      const x = grownTo(scene) === undefined ? plot.right : Math.max(plot.left, xAt(scene, curve.x[last]));
      return { curve, x, y: Math.max(plot.top, yAt(scene, curve.y[last])) };
    })
    .sort((a, b) => a.y - b.y);
  // Push overlapping names down, then back up from the bottom edge.
  for (const [at, label] of labels.entries()) label.y = Math.max(label.y, (labels[at - 1]?.y ?? 0) + lineHeight);
  labels.reverse();
  for (const [at, label] of labels.entries())
    label.y = Math.min(label.y, (labels[at - 1]?.y ?? plot.bottom + lineHeight) - lineHeight);
  return labels.flatMap(({ curve, x, y }): Mark[] => {
    const text = shortened(endName(curve), nameWidth - indent, scene.widthOf);
    const name: Mark = { kind: "text", at: [x + indent, y], ink: inkOf(palette, curve.colour), text };
    // A growing curve has its marker at its head.
    return grownTo(scene) === undefined ? [name, marker(curve, [x + 0.55 * indent, y], 0.9)] : [name];
  });
}

/** What diverged, near where it leaves the chart: at the top, or at the bottom if f falls without bound. It keeps clear of the curves. */
function remarkMarks(scene: Scene): Mark[] {
  const { figure, plot, palette, widthOf } = scene;
  const lineHeight = LINE_HEIGHT * palette.scale;
  const remarked = figure.curves.filter(({ divergence, note, isUnlisted }) => !isUnlisted && (divergence ?? note));
  if (remarked.length === 0) return [];
  const lines = figure.curves.map((curve) =>
    pointsOf(figure, curve, plot.shown, (plot.right - plot.left) / 4)
      .map(({ x, y }): Pixel => [plot.xAt(x), plot.yAt(y)])
      .filter(([x, y]) => Number.isFinite(x + y)),
  );
  const place = placerIn(plot, lineHeight, lines);
  return remarked.slice(0, (plot.bottom - plot.top) / 2 / lineHeight).map((curve): Mark => {
    const heights = Array.from(curve.band?.high ?? curve.y, (value) => yAt(scene, value));
    const leaving = heights.findIndex((y) => y < plot.top || (y > plot.bottom && !figure.y.logarithmic));
    const falls = (heights[leaving] ?? 0) > plot.bottom || curve.y[curve.y.length - 1] === Number.NEGATIVE_INFINITY;
    const remark = `: ${curve.divergence ?? curve.note}`;
    const name = `${falls ? "↓" : "↑"} ${curve.name}`;
    const text = shortened(name, plot.right - plot.left - 12 - widthOf(remark), widthOf) + remark;
    const x = leaving < 0 ? plot.right : xAt(scene, curve.x[leaving]);
    const at = place([x, falls ? plot.bottom : plot.top], widthOf(text));
    return { kind: "text", at, ink: inkOf(palette, curve.colour), text };
  });
}

/** These are to be clipped to the plot. */
export function marksBehind(scene: Scene): Mark[] {
  return [...scene.figure.curves.flatMap((curve) => spreadMarks(scene, curve)), ...grownMarks(scene)];
}

export function marksInFront(scene: Scene): Mark[] {
  const { figure, plot, nameWidth, step } = scene;
  // While the timeline is at a step, the only markers are those that show where.
  const markers =
    step !== undefined && figure.curves.some(({ steps }) => steps)
      ? cursorMarks(scene, step)
      : figure.curves.flatMap((curve, index) =>
          markedPoints(figure, plot.shown, index).map((at) => marker(curve, pixelOf(scene, curve, at))),
        );
  const names = nameWidth > 0 ? nameMarks(scene) : [];
  return [...floorMarks(scene, names), ...markers, ...names, ...remarkMarks(scene)];
}
