// A grid of gaps as bands between contour lines.
import { range, extent as span } from "d3-array";
import { contours } from "d3-contour";
import type { Extent, Grid } from "../workers/core.ts";
import { between } from "./landscape.ts";

export interface Terrain {
  grid: Grid;
  extent: Extent;
  /** One of the camera's squares about the minimum, each half as wide as the last. */
  isNested?: boolean;
}

export interface Band {
  /** The region below a level, as an SVG path in the grid's own cells with y upwards. */
  outline: string;
  /** Roughly how wide that region is, as a share of the grid's width. */
  size: number;
}

const LEVELS = 16;
const RINGS_PER_HALVING = 3;

/**
 * Each cell's height from 0 to 1, and 2 where f is not finite. A fourth root varies about linearly across a
 * cell for the functions here, which keeps rings round and shows a flat minimum's shape.
 */
export function rootHeights({ gaps }: Grid): Float64Array {
  const [lowest = 0, highest = 0] = span(gaps.filter(Number.isFinite));
  return gaps.map((gap) => (Number.isFinite(gap) ? Math.sqrt(Math.sqrt((gap - lowest) / (highest - lowest || 1))) : 2));
}

type Level = [height: number, size: number];

/** Levels that are placed by the area that they enclose, so the rings are evenly spaced whatever f's growth. */
function evenLevels(heights: Float64Array): Level[] {
  const sorted = heights.filter((height) => height < 2).sort();
  if (sorted[0] === sorted.at(-1)) return [];
  return range(LEVELS, 0, -1).map((level) => {
    const size = level / (LEVELS + 0.5);
    return [sorted[Math.floor(sorted.length * size ** 2)] as number, size];
  });
}

/**
 * Each level is the highest point of a square about the middle, and the squares shrink geometrically. A grid of half
 * the width then has the same levels, so no line moves when the camera passes from one grid to the next.
 */
function nestedLevels(heights: Float64Array, side: number): Level[] {
  const middle = (side - 1) / 2;
  const highest = new Float64Array(Math.ceil(side / 2));
  heights.forEach((height, at) => {
    const ring = Math.floor(Math.max(Math.abs((at % side) - middle), Math.abs(Math.floor(at / side) - middle)));
    if (height < 2) highest[ring] = Math.max(highest[ring] as number, height);
  });
  return range(LEVELS).flatMap((level): Level[] => {
    const size = 0.95 * 2 ** (-level / RINGS_PER_HALVING);
    const ring = (size * side) / 2 - (middle % 1);
    const [inner = 0, outer] = [highest[Math.floor(ring)], highest[Math.ceil(ring)]];
    return outer ? [[between(inner, outer, ring % 1), 1.5 * size]] : [];
  });
}

const rounded = (cells = 0): number => Math.round(cells * 100) / 100;

/** The region in which `values` is at least `level`. */
function outlineOf({ columns, rows }: Grid, values: number[], level: number): string {
  return contours()
    .size([columns, rows])
    .contour(values, level)
    .coordinates.flat()
    .map((ring) => `M${ring.map(([x, y]) => `${rounded(x)} ${rounded(y)}`).join(" ")}Z`)
    .join("");
}

/** This many cells from a set, so that one with no inside, such as the simplex, still shows as a strip. */
const MARGIN_OF_SET = 0.4;

const tracedOutside = new WeakMap<Grid, string>();

/** What lies outside a constraint's set, as a band's outline; "" without one. */
export function outsideOf(grid: Grid): string {
  if (grid.outside.length === 0) return "";
  if (!tracedOutside.has(grid)) tracedOutside.set(grid, outlineOf(grid, Array.from(grid.outside), MARGIN_OF_SET));
  return tracedOutside.get(grid) as string;
}

const traced = new WeakMap<Grid, Band[]>();

/** From the highest to the lowest, which is the order to paint them in. */
export function bandsOf({ grid, isNested }: Terrain): Band[] {
  const known = traced.get(grid);
  if (known || grid.rows === 1) return known ?? [];
  const heights = rootHeights(grid);
  const depths = Array.from(heights, (height) => -height);
  const bands = (isNested ? nestedLevels(heights, grid.columns) : evenLevels(heights)).map(([height, size]) => ({
    size,
    outline: outlineOf(grid, depths, -height),
  }));
  traced.set(grid, bands);
  return bands;
}
