import type { Extent } from "../workers/core.ts";
import { finestReach } from "./landscape.ts";

/** The box around the flow, or around the steps until that is known: steps that blow up do not set the scale. */
export function phaseExtent(path: ArrayLike<number>): Extent | undefined {
  const [xs, ps] = [1, 2].map((offset) =>
    Array.from(path).filter((value, at) => at % 3 === offset && Math.abs(value) < 1e150),
  ) as [number[], number[]];
  if (xs.length === 0 || ps.length === 0) return undefined;
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const margin = Math.max(0.25 * (right - left) || 1, finestReach(left));
  const top = Math.max(1.35 * Math.max(...ps.map(Math.abs)) || 1, finestReach(0));
  return { left: left - margin, right: right + margin, bottom: -top, top };
}
