// The plane of a path's two main directions, and the error along a quadratic's eigenvectors.
import { minIndex, range } from "d3-array";
import { showNumber } from "../document/powers.ts";
import type { Directions } from "../workers/core.ts";
import type { ShownMethod } from "./convergence.ts";
import type { CurveFigure } from "./curves.ts";
import type { PlanePoint } from "./landscape.ts";
import type { PlaneFigure } from "./plane-svg.tsx";

const MOST_NAMED = 6;
const MOST_DRAWN = 31;

export function mainPlane(found: Directions, methods: ShownMethod[], width: number, height: number): PlaneFigure {
  const { extent, grid, paths, shares, minimizer } = found;
  const pathOf = (method: number): number[] =>
    range(0, paths.length, 4).flatMap((at) => (paths[at] === method ? [...paths.subarray(at + 1, at + 4)] : []));
  const nameOf = (ordinal: string, share = 0): string => `${ordinal} direction, ${Number((100 * share).toFixed(1))}%`;
  // Contours are closed along the grid's edge, so the picture stops short of it.
  const [across, up] = [(extent.right - extent.left) * 0.02, (extent.top - extent.bottom) * 0.02];
  const { left, right, bottom, top } = extent;
  return {
    frame: {
      extent: { left: left + across, right: right - across, bottom: bottom + up, top: top - up },
      width,
      height,
    },
    terrain: { extent, grid },
    trails: methods.map(({ index, name, colour }) => ({ name, colour, path: pathOf(index) })),
    minima: minimizer.length > 0 ? [[...minimizer] as PlanePoint] : [],
    axisNames: [nameOf("first", shares[0]), nameOf("second", shares[1])],
  };
}

/** Up to `most` of `count` places, from the first to the last. */
function spread(count: number, most: number): number[] {
  return count <= most ? range(count) : range(most).map((at) => Math.round((at * (count - 1)) / (most - 1)));
}

/** A few eigenvectors across the spectrum are named, and the others are dotted in the colour of the nearest. */
export function eigenvectorErrors({ eigenvalues, steps, errors }: Directions): CurveFigure | undefined {
  const count = eigenvalues.length;
  if (count === 0) return undefined;
  const errorOf = (vector: number): Float64Array => steps.map((_, at) => errors[at * count + vector] as number);
  const drawn = spread(count, MOST_DRAWN);
  const named = spread(drawn.length, MOST_NAMED);
  const start = Math.max(...errors.subarray(0, count));
  return {
    x: { title: "step", logarithmic: false },
    y: { title: "error along an eigenvector", logarithmic: true, floor: 1e-15 * start },
    curves: drawn.map((vector, at) => ({
      name: `λ = ${showNumber(eigenvalues[vector] as number)}`,
      colour: minIndex(named, (other) => Math.abs(other - at)),
      dash: named.includes(at) ? [] : [1, 3],
      isUnlisted: !named.includes(at),
      x: steps,
      y: errorOf(vector),
      steps,
    })),
  };
}
