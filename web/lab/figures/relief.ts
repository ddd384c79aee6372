// The landscape in three dimensions. It spans -1 to 1 on both level axes, and 0 to 1 upwards.
import { rootHeights } from "./landscape.ts";
import type { Terrain } from "./plane-svg.tsx";

export type Point = [number, number, number];
/** To (right, up, depth), each from -1 to 1. */
export type Projection = (point: Point) => Point;

export const LOWLAND = "#f4f7fb";
/** Keeps paths from sinking into the surface. */
const LIFT = 0.012;
/** Paths follow the surface in pieces this long. */
const PIECE = 0.02;

const between = (from: number, to: number, share: number): number => from + (to - from) * share;
const level = (value: number, from: number, to: number): number => (2 * (value - from)) / (to - from) - 1;

export class Relief {
  readonly heights: number[];

  constructor(readonly terrain: Terrain) {
    this.heights = rootHeights(terrain.grid).map((share) => Math.min(share, 1));
  }

  heightAt(x: number, y: number): number {
    const { columns, rows } = this.terrain.grid;
    const [u, v] = [((x + 1) / 2) * (columns - 1), ((y + 1) / 2) * (rows - 1)];
    const [column, row] = [Math.min(Math.floor(u), columns - 2), Math.min(Math.floor(v), rows - 2)];
    const along = (at: number): number => between(this.heights[at] ?? 0, this.heights[at + 1] ?? 0, u - column);
    return between(along(row * columns + column), along((row + 1) * columns + column), v - row);
  }

  /** A path's points on the surface, without those beyond its edge. */
  drape(path: ArrayLike<number>, lastStep = Number.POSITIVE_INFINITY): Point[] {
    const { left, right, bottom, top } = this.terrain.extent;
    const points: Point[] = [];
    for (let at = 0; at < path.length && (path[at] as number) <= lastStep; at += 3) {
      const [x, y] = [level(path[at + 1] as number, left, right), level(path[at + 2] as number, bottom, top)];
      if (!(Math.max(Math.abs(x), Math.abs(y)) <= 1)) continue;
      const [fromX, fromY] = points.at(-1) ?? [x, y];
      const pieces = Math.max(Number(points.length === 0), Math.round(Math.hypot(x - fromX, y - fromY) / PIECE + 0.4));
      for (let piece = 1; piece <= pieces; piece++) {
        const [a, b] = [between(fromX, x, piece / pieces), between(fromY, y, piece / pieces)];
        points.push([a, b, this.heightAt(a, b) + LIFT]);
      }
    }
    return points;
  }
}
