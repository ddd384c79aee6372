// How f, the kinetic energy and f's conjugate grow with the distance from their minima.

import type { GrowthCurves, Profile } from "../document/analyses.ts";
import type { Curve, CurveFigure } from "./curves.ts";
import { NEUTRAL } from "./inks.ts";

/** The greatest value over the directions as the line, and down to the least as its band. */
function curveOf(name: string, colour: number, radii: number[], profile?: Profile): Curve[] {
  if (!profile) return [];
  const measured = [...radii.keys()].filter((at) =>
    [profile.greatest, profile.least].every(({ values }) => values[at] && Number.isFinite(values[at])),
  );
  const pick = (values: number[]): number[] => measured.map((at) => values[at] as number);
  const [low, high] = [pick(profile.least.values), pick(profile.greatest.values)];
  return [{ name, colour, dash: [], x: pick(radii), y: high, band: { low, high } }];
}

export function growthFigures(growth: GrowthCurves | undefined, colour: number): Record<"f" | "k", CurveFigure> {
  const { radii = [], f, k, conjugate } = growth ?? {};
  const figure = (x: string, y: string, curves: Curve[]): CurveFigure => ({
    x: { title: x, logarithmic: true, range: [-8, 8] },
    y: { title: y, logarithmic: true },
    curves,
  });
  return {
    f: figure("‖x − x*‖", "gap", curveOf("f", NEUTRAL, radii, f)),
    k: figure("‖p‖", "energy", [
      ...curveOf("k", colour, radii, k),
      ...curveOf("f's conjugate", NEUTRAL, radii, conjugate),
    ]),
  };
}
