// The part of a path that is in sight, in pixels.
import { bisectRight, range } from "d3-array";
import type { Cloud } from "../workers/core.ts";
import { between, type Frame, isInSight, type PlanePoint, pointAtStep, toPixels } from "./landscape.ts";

/** A stretch of a path that stays in sight. */
export type Stroke = PlanePoint[];

/** The part of a line that is within the frame (Liang and Barsky). Either end may be very far off. */
function clipped({ width, height }: Frame, p: PlanePoint, q: PlanePoint): [PlanePoint, PlanePoint] | undefined {
  // Measured from the far end, the digits of the near one would be lost.
  const isReversed = Math.abs(p[0]) + Math.abs(p[1]) > Math.abs(q[0]) + Math.abs(q[1]);
  const [from, to] = isReversed ? [q, p] : [p, q];
  let [enters, leaves] = [0, 1];
  for (const axis of [0, 1] as const) {
    const run = to[axis] - from[axis];
    const [near, far] = [-from[axis] / run, ((axis ? height : width) - from[axis]) / run];
    enters = Math.max(enters, Math.min(near, far));
    leaves = Math.min(leaves, Math.max(near, far));
  }
  if (!(enters < leaves)) return undefined;
  const at = (share: number): PlanePoint => [between(from[0], to[0], share), between(from[1], to[1], share)];
  return isReversed ? [at(leaves), at(enters)] : [at(enters), at(leaves)];
}

/** Of (step, a, b) triples between two steps, without the points that fall on the one before. */
export function strokesOf(frame: Frame, path: ArrayLike<number>, from = 0, to = Number.POSITIVE_INFINITY): Stroke[] {
  let last = toPixels(frame, ...pointAtStep(path, from));
  let open = isInSight(frame, last) ? [last] : undefined;
  const strokes = open ? [open] : [];
  for (let at = 3; at < path.length && (path[at - 3] as number) < to; at += 3) {
    const step = path[at] as number;
    if (step <= from) continue;
    const next =
      step > to
        ? toPixels(frame, ...pointAtStep(path, to))
        : toPixels(frame, path[at + 1] as number, path[at + 2] as number);
    if (!Number.isFinite(next[0] + next[1])) break;
    if (Math.abs(next[0] - last[0]) + Math.abs(next[1] - last[1]) < 0.7) continue;
    const staysIn = isInSight(frame, next);
    if (open && staysIn) open.push(next);
    else {
      const part = clipped(frame, last, next);
      if (part && open) open.push(part[1]);
      else if (part) strokes.push(part);
      open = staysIn ? part : undefined;
    }
    last = next;
  }
  return strokes;
}

/** The last step at which a path is more than this many frame widths from the frame's middle, or else 0. */
export function lastStepBeyond(frame: Frame, path: ArrayLike<number>, widths: number): number {
  for (let at = path.length - 3; at > 0; at -= 3) {
    const [x, y] = toPixels(frame, path[at + 1] as number, path[at + 2] as number);
    if (Math.hypot(x - frame.width / 2, y - frame.height / 2) > widths * frame.width) return path[at] as number;
  }
  return 0;
}

export function lengthOf(strokes: Stroke[]): number {
  let length = 0;
  for (const stroke of strokes) {
    stroke.forEach(([x, y], at) => {
      const [lastX, lastY] = stroke[at - 1] ?? [x, y];
      length += Math.hypot(x - lastX, y - lastY);
    });
  }
  return length;
}

const LEAST_SPACING = 6;

/** The iterates in sight that stand clear of the one before. None, if there are more than `most` or steps were skipped. */
export function iteratesOf(frame: Frame, path: ArrayLike<number>, to: number, most: number): PlanePoint[] {
  const marks: PlanePoint[] = [];
  let last: PlanePoint = [Number.POSITIVE_INFINITY, 0];
  for (let at = 0; at < path.length && (path[at] as number) <= to; at += 3) {
    const point = toPixels(frame, path[at + 1] as number, path[at + 2] as number);
    if (isInSight(frame, point) && Math.hypot(point[0] - last[0], point[1] - last[1]) >= LEAST_SPACING) {
      if (marks.push(point) > most || (path[at] as number) - (path[at - 3] ?? 0) > 1) return [];
    }
    last = point;
  }
  return marks;
}

/** The replicates that are in sight at a step. */
export function cloudAt(frame: Frame, { count, steps, points }: Cloud, step: number): PlanePoint[] {
  const row = Math.max(0, bisectRight(steps, step) - 1);
  const share = (step - (steps[row] as number)) / ((steps[row + 1] as number) - (steps[row] as number));
  const along = (at: number): number =>
    share > 0 ? between(points[at] as number, points[at + 2 * count] as number, share) : (points[at] as number);
  return range(2 * count * row, 2 * count * (row + 1), 2)
    .map((at) => toPixels(frame, along(at), along(at + 1)))
    .filter((point) => isInSight(frame, point));
}

/** Where a ray from the frame's middle comes within `inset` of the edge. */
export function atEdge({ width, height }: Frame, angle: number, inset: number, isRound = false): PlanePoint {
  const [across, down] = [Math.cos(angle), Math.sin(angle)];
  const [wide, high] = [width / 2 - inset, height / 2 - inset];
  const reach = isRound ? wide : Math.min(wide / Math.abs(across), high / Math.abs(down));
  return [width / 2 + reach * across, height / 2 + reach * down];
}
