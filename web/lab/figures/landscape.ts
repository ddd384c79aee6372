// The geometry of the landscape: what part of the plane is shown, and where its points fall.
import { mean, min } from "d3-array";
import type { Extent, MethodResult } from "../workers/core.ts";

export type PlanePoint = [a: number, b: number];

export interface Frame {
  extent: Extent;
  width: number;
  height: number;
}

/** The least distance from `place` to the edge of a picture in which doubles still tell the pixels apart. */
export const finestReach = (place: number): number => Math.max(Math.abs(place) * 2 ** -40, 1e-150);

/** The next of 1, 1.5, 2, 3, 4, 6, 8 times a power of ten, so that the view holds still while the start moves a little. */
function roundedUp(length: number): number {
  const decade = 10 ** Math.floor(Math.log10(length));
  return decade * ([1, 1.5, 2, 3, 4, 6, 8].find((step) => step * decade >= length) ?? 10);
}

/** A view about `centre` that holds all of `points`, at one scale for both axes. */
function extentAround(centre: PlanePoint, points: PlanePoint[], aspect: number): Extent {
  // Each axis is rounded before it is fitted, so the view scales smoothly with its panel, as the opening picture does.
  const [across, up] = [0, 1].map((axis) => {
    const reach = Math.max(...points.map((point) => Math.abs((point[axis] as number) - (centre[axis] as number))));
    return reach > 0 && reach < 1e300 ? roundedUp(reach * 1.2) : 0;
  }) as PlanePoint;
  const half = Math.max(Math.max(across / aspect, up) || 1, finestReach(centre[0]) / aspect, finestReach(centre[1]));
  return {
    left: centre[0] - half * aspect,
    right: centre[0] + half * aspect,
    bottom: centre[1] - half,
    top: centre[1] + half,
  };
}

/** Where each method's first replicate came down to, lowest first. Runs that rose, diverged or ran away are left out. */
export function restingPlaces(results: MethodResult[], paths: ArrayLike<number>[]): PlanePoint[] {
  const ends = results.flatMap(({ values, finalGap, finalGaps }, method) => {
    const path = paths[method] ?? [];
    const [height, lastStep] = [finalGaps[0] ?? finalGap.median, path[path.length - 3] ?? 0];
    const [start, halfway, end] = [0, lastStep / 2, lastStep].map((step) => pointAtStep(path, step)) as [
      PlanePoint,
      PlanePoint,
      PlanePoint,
    ];
    const travel = ([a, b]: PlanePoint): number => Math.abs(a - start[0]) + Math.abs(b - start[1]);
    // Where f has no lower bound, a run descends ever faster.
    const ranAway = travel(end) > 100 * (1 + Math.hypot(...start)) && travel(end) > 10 * travel(halfway);
    const cameDown = Number.isFinite(height + travel(end)) && height <= (values[0] as number);
    return cameDown && !ranAway ? [{ height, end }] : [];
  });
  return ends.sort((a, b) => a.height - b.height).map(({ end }) => end);
}

export interface Landmarks {
  start: PlanePoint;
  minima: PlanePoint[];
  /** From `restingPlaces`. */
  ends: PlanePoint[];
}

/** A view of all the landmarks, about the known minima, or else about where the best run ended. */
export function landscapeExtent({ start, minima, ends }: Landmarks, aspect: number): Extent {
  const [best = [0, 0]] = ends;
  // Rounded, so that the view holds still while that end moves a little.
  const unit = roundedUp(Math.hypot(best[0] - start[0], best[1] - start[1]) / 8) || 1;
  const centre = [0, 1].map(
    (axis) => mean(minima, (minimum) => minimum[axis]) ?? Math.round((best[axis] as number) / unit) * unit,
  ) as PlanePoint;
  return extentAround(centre, [start, ...minima, ...ends], aspect);
}

/** In one dimension the landscape is the graph of f, from its lowest known point up to twice the start's height. */
export function graphExtent({ start, minima, ends }: Landmarks): Extent {
  const level = ([a]: PlanePoint): PlanePoint => [a, 0];
  const { left, right } = landscapeExtent({ start: level(start), minima: minima.map(level), ends: ends.map(level) }, 1);
  const lowest = min([...minima, ...ends], ([, b]) => b) ?? Math.min(0, 2 * start[1]);
  const rise = start[1] - lowest;
  const height = Math.max(rise > 0 && rise < 1e300 ? 2 * rise : 1, finestReach(lowest));
  return { left, right, bottom: lowest - 0.12 * height, top: lowest + height };
}

/** Contours are closed along a grid's edge, so the grid reaches a little past the picture. */
export function withMargin({ left, right, bottom, top }: Extent): Extent {
  const [across, up] = [(right - left) * 0.02, (top - bottom) * 0.02];
  return { left: left - across, right: right + across, bottom: bottom - up, top: top + up };
}

export const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);

export const between = (from: number, to: number, share: number): number => from + (to - from) * share;

export function toPixels({ extent, width, height }: Frame, a: number, b: number): PlanePoint {
  return [
    ((a - extent.left) / (extent.right - extent.left)) * width,
    ((extent.top - b) / (extent.top - extent.bottom)) * height,
  ];
}

export function isInSight({ width, height }: Frame, [x, y]: PlanePoint): boolean {
  return x >= 0 && x <= width && y >= 0 && y <= height;
}

/** The point under a pixel, rounded to about a pixel so that it reads well. */
export function fromPixels({ extent, width, height }: Frame, x: number, y: number): PlanePoint {
  const unit = 10 ** Math.floor(Math.log10((extent.right - extent.left) / width));
  const tidy = (value: number): number => Number((Math.round(value / unit) * unit).toPrecision(15));
  return [
    tidy(extent.left + (x / width) * (extent.right - extent.left)),
    tidy(extent.top - (y / height) * (extent.top - extent.bottom)),
  ];
}

/** Where (step, a, b) triples are at a step. Between two of them, that is on the line that joins them. */
export function pointAtStep(path: ArrayLike<number>, step: number): PlanePoint {
  let at = 0;
  while (at + 3 < path.length && (path[at + 3] as number) <= step) at += 3;
  const share = (step - (path[at] as number)) / ((path[at + 3] as number) - (path[at] as number));
  const along = (axis: number): number => {
    const here = path[at + axis] ?? Number.NaN;
    return share > 0 ? between(here, path[at + 3 + axis] as number, share) : here;
  };
  return [along(1), along(2)];
}

export function subscript(index: number): string {
  return String(index).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)] as string);
}
