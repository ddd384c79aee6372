// The energies of one run, step by step, and those of its flow beside the theorem's bound.

import type { Theory } from "../document/analyses.ts";
import type { Reference } from "../document/wording.ts";
import type { Core, MethodResult } from "../workers/core.ts";
import { remarksOf, valueAxis } from "./convergence.ts";
import type { Curve, CurveFigure } from "./curves.ts";
import { NEUTRAL } from "./inks.ts";

/** The same run, recorded once for each measure. One that has not come in yet is left out. */
type Recordings = Partial<Record<"energy" | "kinetic" | "gap" | "lyapunov", MethodResult[]>>;

/** The gap has the method's colour, as on the convergence chart. The other energies are grey, and differ in their dashes. */
const [SOLID, DOTTED, DASHED] = [[], [1.5, 3], [7, 4]] as [number[], number[], number[]];

export function loneCurve(name: string, colour: number, dash: number[], results: MethodResult[] | undefined): Curve[] {
  const [result] = results ?? [];
  return result
    ? [{ name, colour, dash, steps: result.steps, x: result.steps, y: result.values, ...remarksOf(result, 1) }]
    : [];
}

export function energyFigure(
  { minimum, floor }: Reference,
  { energy, kinetic, gap }: Recordings,
  colour: number,
): CurveFigure {
  const potential = Number.isNaN(minimum) ? "f" : "gap";
  const curves = [
    ...loneCurve(`H = k + ${potential}`, NEUTRAL, SOLID, energy),
    ...loneCurve("k(p)", NEUTRAL, DOTTED, kinetic),
    ...loneCurve(potential, colour, SOLID, gap),
  ];
  return { x: { title: "step", logarithmic: false }, y: valueAxis("energy", floor, curves), curves };
}

export function boundFigure(
  core: Core,
  { floor }: Reference,
  { startEnergy, rate }: Theory["theorem"],
  stepSize: number,
  { lyapunov, energy, gap }: Recordings,
  colour: number,
): CurveFigure {
  const inTime = (curve: Curve): Curve => ({ ...curve, x: Array.from(curve.x, (step) => step * stepSize) });
  const curves = [
    ...loneCurve("V", NEUTRAL, DOTTED, lyapunov),
    ...loneCurve("H", NEUTRAL, SOLID, energy),
    ...loneCurve("gap", colour, SOLID, gap),
  ].map(inTime);
  const times = Array.from({ length: 41 }, (_, at) => ((gap?.[0]?.steps.at(-1) ?? 0) * stepSize * at) / 40);
  if (Number.isFinite(rate) && Number.isFinite(startEnergy))
    curves.unshift({
      name: "the bound",
      colour: NEUTRAL,
      dash: DASHED,
      x: times,
      y: times.map((t) => core.api.theoremBound(startEnergy, rate, t)),
    });
  return {
    x: { title: "time t of the flow", logarithmic: false },
    y: { title: "energy", logarithmic: true, floor },
    curves,
  };
}
