// A network's first replicate over time, for the views that follow the timeline. wasm/run/film.hpp records it.
import { bisector } from "d3-array";

export interface Frame {
  step: number;
  /** The weights, or the singular values of a layer's update. */
  values: Float64Array;
}

export function framesOf(film: Float64Array = new Float64Array()): Frame[] {
  const frames: Frame[] = [];
  for (let at = 0; at < film.length; at += 2 + (film[at + 1] as number))
    frames.push({ step: film[at] as number, values: film.subarray(at + 2, at + 2 + (film[at + 1] as number)) });
  return frames;
}

const byStep = bisector((frame: Frame) => frame.step);

/** The last frame at or before a step; with none, the last of all. */
export function frameAt(frames: Frame[], step = Number.POSITIVE_INFINITY): Frame | undefined {
  return frames[byStep.right(frames, step) - 1];
}
