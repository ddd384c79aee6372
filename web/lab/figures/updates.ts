// The singular values of one layer's update, step by step.
import { median } from "d3-array";
import type { Frame } from "../runs/film.ts";
import type { CurveFigure } from "./curves.ts";
import { shade } from "./inks.ts";

/** Every figure spans this many powers of ten, so that the methods' spreads can be compared by eye. */
const DECADES = 7;

export function updateFigure(film: Frame[], steps: number): CurveFigure {
  const x = film.map(({ step }) => step);
  const count = film[0]?.values.length ?? 0;
  const curves = Array.from({ length: count }, (_, rank) => ({
    name: rank === 0 ? "largest" : rank === count - 1 ? "smallest" : `line ${rank + 1} of ${count}`,
    colour: shade(rank / Math.max(count - 1, 1)),
    isUnlisted: rank > 0 && rank < count - 1,
    steps: x,
    x,
    y: film.map(({ values }) => values[rank] as number),
  }));
  // The median keeps a run that blows up from setting the scale.
  const typical = median(curves[0]?.y.filter((value) => value > 0 && Number.isFinite(value)) ?? []) ?? 1;
  const top = Math.ceil(Math.log10(typical) + 0.7);
  return {
    x: { title: "step", logarithmic: false, range: [0, Math.max(steps, 1)] },
    y: { title: "singular values", logarithmic: true, range: [top - DECADES, top] },
    curves,
  };
}
