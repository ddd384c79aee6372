// The landscape in three dimensions. It spans -1 to 1 on both level axes, and 0 to 1 upwards.
import type { Extent } from "../workers/core.ts";
import { rootHeights, type Terrain } from "./contours.ts";
import { between, clamp, type PlanePoint } from "./landscape.ts";

export type Point = [number, number, number];

/** The surface has this many cells each way, and a contour line at each of this many equal heights. */
export const [CELLS, RELIEF_LEVELS] = [72, 14];
/** How high the surface stands, where it is 2 wide. */
export const RISE = 0.95;
/** Towards the light, as (right, up, away from the viewer). */
export const LIGHT: Point = [-0.48, 0.6, -0.64];

const roots = new WeakMap<Terrain, Float64Array>();

function sampled(values: ArrayLike<number>, columns: number, rows: number, across: number, up: number): number {
  const [u, v] = [clamp(across, 0, columns - 1), clamp(up, 0, rows - 1)];
  const [column, row] = [Math.min(Math.floor(u), columns - 2), Math.min(Math.floor(v), rows - 2)];
  const along = (at: number): number => between(values[at] ?? 0, values[at + 1] ?? 0, u - column);
  return between(along(row * columns + column), along((row + 1) * columns + column), v - row);
}

/** The part of a terrain that lies within an extent. */
export class Relief {
  /** At the cells' corners, row by row from the bottom. */
  readonly heights: Float32Array;
  /** How much wider than deep it is drawn. */
  readonly aspect: number;

  constructor(terrain: Terrain, shown: Extent) {
    const { grid, extent } = terrain;
    const root = roots.get(terrain) ?? rootHeights(grid).map((height) => Math.min(height, 1));
    roots.set(terrain, root);
    const heights = new Float32Array((CELLS + 1) ** 2).map((_, at) => {
      const a = between(shown.left, shown.right, (at % (CELLS + 1)) / CELLS);
      const b = between(shown.bottom, shown.top, Math.floor(at / (CELLS + 1)) / CELLS);
      const across = ((a - extent.left) / (extent.right - extent.left)) * grid.columns - 0.5;
      const up = ((b - extent.bottom) / (extent.top - extent.bottom)) * grid.rows - 0.5;
      return sampled(root, grid.columns, grid.rows, across, up);
    });
    const highest = heights.reduce((most, height) => Math.max(most, height)) || 1;
    this.aspect = (shown.right - shown.left) / (shown.top - shown.bottom);
    this.heights = heights.map((height) => height / highest);
  }

  pointAt(x: number, y: number): Point {
    return [x, y, sampled(this.heights, CELLS + 1, CELLS + 1, ((x + 1) / 2) * CELLS, ((y + 1) / 2) * CELLS)];
  }
}

/** Radians about the vertical, and above the horizon. */
export interface Viewpoint {
  turn: number;
  tilt: number;
}

export const FIRST_VIEWPOINT: Viewpoint = { turn: -0.22, tilt: 0.88 };

export function turned({ turn, tilt }: Viewpoint, right: number, down: number): Viewpoint {
  return { turn: turn + right, tilt: clamp(tilt + down, 0.2, Math.PI / 2) };
}

/** A parallel projection that fits a relief to a picture. */
export class Projection {
  /** The directions of the picture's right, its up, and away from the viewer. */
  readonly axes: [Point, Point, Point];
  /** Pixels to a unit, and where the origin falls. */
  readonly scale: number;
  readonly origin: PlanePoint;

  constructor(
    private readonly relief: Relief,
    { turn, tilt }: Viewpoint,
    width: number,
    height: number,
  ) {
    const [cos, sin, level, steep] = [Math.cos(turn), Math.sin(turn), Math.cos(tilt), Math.sin(tilt)];
    this.axes = [
      [cos, -sin, 0],
      [sin * steep, cos * steep, level],
      [sin * level, cos * level, -steep],
    ];
    const marks = [-1, -0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1];
    const ups = marks.flatMap((x) => marks.map((y) => this.seen(relief.pointAt(x, y))[1]));
    const [low, high] = [Math.min(...ups), Math.max(...ups)];
    this.scale = 0.97 * Math.min(width / 2 / (relief.aspect * Math.abs(cos) + Math.abs(sin)), height / (high - low));
    this.origin = [width / 2, (height + (low + high) * this.scale) / 2];
  }

  seen([x, y, z]: Point): Point {
    return this.axes.map(([a, b, c]) => a * x * this.relief.aspect + b * y + c * z * RISE) as Point;
  }

  pixelsOf(point: Point): PlanePoint {
    const [right, up] = this.seen(point);
    return [this.origin[0] + right * this.scale, this.origin[1] - up * this.scale];
  }
}
