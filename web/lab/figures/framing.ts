// The frame that the user chooses by zooming and panning the landscape.
import type { Range, Zoom } from "../document/view.ts";
import type { Extent } from "../workers/core.ts";
import { between, finestReach, type PlanePoint } from "./landscape.ts";

const WIDEST_REACH = 1e150;

const reachOf = ([low, high]: Range): number => Math.max((high - low) / 2, finestReach(low));

function about([low, high]: Range, reach: number): Range {
  const middle = (low + high) / 2;
  return [middle - reach, middle + reach];
}

/** Holds all of `frame`. With an aspect, both axes have one scale. */
export function extentOf({ x, y }: Zoom, aspect?: number): Extent {
  const up = aspect ? Math.max(reachOf(y), reachOf(x) / aspect) : reachOf(y);
  const [[left, right], [bottom, top]] = [about(x, aspect ? up * aspect : reachOf(x)), about(y, up)];
  return { left, right, bottom, top };
}

export interface Reframing {
  /** Below 1, it closes in. */
  factor?: number;
  /** The point that stays in place, and how far the frame then moves: in shares of its size, rightwards and down. */
  pivot?: PlanePoint;
  shift?: PlanePoint;
}

export function reframed(extent: Extent, { factor = 1, pivot = [0.5, 0.5], shift = [0, 0] }: Reframing): Zoom {
  const [x, y]: [Range, Range] = [
    [extent.left, extent.right],
    [extent.bottom, extent.top],
  ];
  const allowed = [x, y].reduce(
    (wanted, range) =>
      Math.min(Math.max(wanted, finestReach(range[0]) / reachOf(range)), WIDEST_REACH / reachOf(range)),
    factor,
  );
  const moved = (range: Range, fixed: number, by: number): Range => [
    between(...range, fixed * (1 - allowed) + by * allowed),
    between(...range, fixed + (1 - fixed + by) * allowed),
  ];
  return { x: moved(x, pivot[0], shift[0]), y: moved(y, 1 - pivot[1], -shift[1]) };
}
