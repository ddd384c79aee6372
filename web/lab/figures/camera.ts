// The camera that follows the best run into the minimum. Where it is depends on the step alone.
import { bisectRight, least, mean, range } from "d3-array";
import type { Reference } from "../document/wording.ts";
import type { Extent, MethodResult } from "../workers/core.ts";
import { between, clamp, finestReach, type PlanePoint, pointAtStep } from "./landscape.ts";

type Run = Pick<MethodResult, "steps" | "values" | "path">;

/** Each value becomes the greatest from there on, which takes the swings out of a falling curve. */
function envelope(values: ArrayLike<number>): Float64Array {
  const highest = Float64Array.from(values, (value) => (Number.isNaN(value) ? Number.POSITIVE_INFINITY : value));
  for (let at = highest.length - 2; at >= 0; at--)
    highest[at] = Math.max(highest[at] as number, highest[at + 1] as number);
  return highest;
}

/** At any step, the index of the run that stays lowest from there on. A run that ends above its start never leads. */
export function leaders(runs: Run[]): (step?: number) => number | undefined {
  const ceilings = runs.map(({ values }) => envelope(values));
  const fallen = range(runs.length).filter((run) => {
    const { values } = runs[run] as Run;
    return (values.at(-1) as number) <= (values[0] as number);
  });
  return (step = Number.POSITIVE_INFINITY) =>
    least(fallen, (run) => ceilings[run]?.[Math.max(0, bisectRight(runs[run]?.steps ?? [], step) - 1)]);
}

/** How many halvings of the automatic frame, across and upwards. They differ only for the graph of one variable. */
export type Depth = PlanePoint;

export interface Dive {
  centre: PlanePoint;
  /** The automatic frame, where it sets out. */
  wide: Extent;
  isGraph: boolean;
  /** The step at which it stops, and its depth at even intervals up to that. */
  lastStep: number;
  depths: Depth[];
}

const SAMPLES = 240;
const SMOOTHED_OVER = 8;
/** The frame is this much wider than the run's widest swing to come, so that its last loop is in sight too. */
const ROOM = 2.4;
/** The inner contours lie far below the run's own gap, and they too must be clear of the rounding noise. */
const ABOVE_NOISE = 1e4;

const distance = (p: PlanePoint, q: PlanePoint): number => Math.hypot(p[0] - q[0], p[1] - q[1]);

/** The last step at which the gap is still large enough to draw contours from. */
function lastResolvedStep({ steps, values }: Run, { minimum, floor }: Reference, isListed: boolean): number {
  // The values level out above 0 at a local minimum, and they are f itself where f* is not known.
  const lowest = isListed && !Number.isNaN(minimum) ? 0 : (values.at(-1) as number);
  const noise = Math.max(floor || 0, Number.EPSILON * Math.abs(lowest), 1e-290);
  return steps[values.findLastIndex((value) => value - lowest > ABOVE_NOISE * noise)] ?? 0;
}

/** The halvings of `room` that keep the run in sight at each sample, smoothed, and never more than one a step. */
function halvings(offsets: number[], steps: number[], lastStep: number, room: number, finest: number): number[] {
  const ceiling = envelope(offsets);
  // The last few points say little of how far a run swings.
  const most = range(SAMPLES + 1).map((sample) => {
    const step = Math.min(sample / SAMPLES, 0.97) * lastStep;
    const reach = Math.max(ceiling[Math.max(0, bisectRight(steps, step) - 1)] as number, finest);
    return clamp(Math.log2(room / reach), 0, step);
  });
  const wanted = most.map((depth) => Math.max(0, depth - Math.log2(ROOM)));
  const smoothed = (depths: number[]): number[] =>
    depths.map((_, at) => {
      const reach = Math.min(at, SMOOTHED_OVER);
      return mean(depths.slice(at - reach, at + reach + 1)) as number;
    });
  return smoothed(smoothed(wanted)).map((depth, at) => Math.min(depth, most[at] as number));
}

/** Undefined where the run leads nowhere within the frame. */
export function diveAfter(
  run: Run,
  minima: PlanePoint[],
  wide: Extent,
  reference: Reference,
  isGraph: boolean,
): Dive | undefined {
  const { path } = run;
  const steps = range(0, path.length, 3).map((at) => path[at] as number);
  const points = steps.map((_, at): PlanePoint => [path[3 * at + 1] as number, path[3 * at + 2] as number]);
  const before = (share: number): PlanePoint => pointAtStep(path, share * (steps.at(-1) ?? 0));
  const end = before(1);
  if (!(wide.left < end[0] && end[0] < wide.right && wide.bottom < end[1] && end[1] < wide.top)) return undefined;
  // A run may come to rest at a minimum that is not listed. Its own end is then known only as well as it has settled.
  const nearest = least(minima, (minimum) => distance(minimum, end));
  const isHeadingThere =
    nearest && distance(nearest, end) <= Math.max(30 * distance(before(0.5), end), 1e-3 * distance(before(0), end));
  const centre = isHeadingThere ? nearest : end;
  const lastStep = Math.min(lastResolvedStep(run, reference, centre !== end), steps.at(-1) ?? 0);
  const unsettled = isHeadingThere ? 0 : distance(before(0.9), end);
  const finest = Math.max(unsettled, finestReach(Math.hypot(centre[0], isGraph ? 0 : centre[1])));
  const along = (offset: (point: PlanePoint) => number, room: number, floor: number): number[] =>
    halvings(points.map(offset), steps, lastStep, room, floor);

  const [width, height] = [wide.right - wide.left, wide.top - wide.bottom];
  const across = isGraph
    ? along(([a]) => Math.abs(a - centre[0]), width / 2, finest)
    : along((point) => distance(point, centre), Math.min(width, height) / 2, finest);
  const up = isGraph ? along(([, b]) => b - centre[1], wide.top - centre[1], finestReach(centre[1])) : across;
  return { centre, wide, isGraph, lastStep, depths: across.map((depth, at) => [depth, up[at] as number]) };
}

export function depthAt({ lastStep, depths }: Dive, step: number): Depth {
  const sample = step < lastStep ? (step / lastStep) * SAMPLES : SAMPLES;
  const [from, to] = [depths[Math.floor(sample)], depths[Math.ceil(sample)]] as [Depth, Depth];
  return [between(from[0], to[0], sample % 1), between(from[1], to[1], sample % 1)];
}

/** The frame shrinks about the centre, which drifts to its middle. A graph's minimum stays near its foot. */
export function extentAt({ centre, wide, isGraph }: Dive, [across, up]: Depth): Extent {
  const shrunk = (low: number, high: number, fixed: number, depth: number, drifts: boolean): number[] => {
    const factor = 2 ** -depth;
    const middle = ((low + high) / 2 - fixed) * (drifts ? factor : 1);
    return [-1, 1].map((side) => fixed + (middle + (side * (high - low)) / 2) * factor);
  };
  const [left = 0, right = 0] = shrunk(wide.left, wide.right, centre[0], across, true);
  const [bottom = 0, top = 0] = shrunk(wide.bottom, wide.top, centre[1], up, !isGraph);
  return { left, right, bottom, top };
}

export function squareAbout([a, b]: PlanePoint, reach: number): Extent {
  return { left: a - reach, right: a + reach, bottom: b - reach, top: b + reach };
}

/** The least k for which the square that reaches 2^k from the centre covers the extent, with a margin. */
export function coveringLevel({ centre: [a, b], isGraph }: Dive, { left, right, bottom, top }: Extent): number {
  return Math.ceil(Math.log2(1.03 * Math.max(a - left, right - a, ...(isGraph ? [] : [b - bottom, top - b]))));
}

/** Up to `most` powers of ten, evenly spread down to the dive's depth, at which the finished picture shows the minimum. */
export function lensPowers(dive: Dive, most: number): number[] {
  const { left, right, bottom, top } = dive.wide;
  const reach = Math.log10(Math.min(right - left, top - bottom) / 2);
  const first = Math.floor(reach - 0.6);
  const last = Math.ceil(reach - depthAt(dive, dive.lastStep)[0] * Math.log10(2));
  const count = dive.isGraph ? 0 : clamp(first - last + 1, 0, most);
  return range(count).map((lens) => Math.round(between(first, last, count > 1 ? lens / (count - 1) : 1)) + 0);
}
