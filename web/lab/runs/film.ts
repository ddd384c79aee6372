// A network's first replicate over time, for the views that follow the timeline.
import { bisector } from "d3-array";
import { computedPart, type Experiment, type Method } from "../document/document.ts";
import type { Pool } from "../workers/pool.ts";

export interface Frame {
  step: number;
  /** The weights, or the singular values of a layer's update. */
  values: Float64Array;
}

/** In place of a layer's index, for a film of the weights. */
export const WEIGHTS = -1;

/** The document of one method's film. It stays the same while other methods are edited. */
export function filmText(experiment: Experiment, method: number): string {
  return computedPart({ ...experiment, replicates: 1, methods: [experiment.methods[method] as Method] });
}

export async function filmOf(
  pool: Pool,
  text: string,
  layer: number,
  { signal, onProgress }: { signal?: AbortSignal; onProgress?(soFar: Frame[]): void } = {},
): Promise<Frame[]> {
  const film: Frame[] = [];
  await pool.run(
    "film",
    { layer },
    {
      text,
      seconds: pool.core.estimateSeconds(text),
      signal,
      onSlice({ frames, length }) {
        for (let at = 0; at < frames.length; at += length)
          film.push({ step: frames[at] as number, values: frames.subarray(at + 1, at + length) });
        onProgress?.(film);
      },
    },
  );
  return film;
}

const byStep = bisector((frame: Frame) => frame.step);

/** The last frame at or before a step; with none, the last of all. */
export function frameAt(film: Frame[], step = Number.POSITIVE_INFINITY): Frame | undefined {
  return film[byStep.right(film, step) - 1];
}
