// The energies of one run, step by step, and those of its flow beside the theorem's bound.
import type { Theory } from "../document/analyses.ts";
import type { Reference } from "../document/wording.ts";
import type { Core, MethodResult } from "../workers/core.ts";
import { remarksOf, valueAxis } from "./convergence.ts";
import type { Curve, CurveFigure } from "./curves.ts";

/** The same run, recorded once for each measure. One that has not come in yet is left out. */
type Recordings = Partial<Record<"energy" | "kinetic" | "gap" | "lyapunov", MethodResult[]>>;

export function loneCurve(name: string, colour: number, results: MethodResult[] | undefined): Curve[] {
  const [result] = results ?? [];
  return result
    ? [{ name, colour, steps: result.steps, x: result.steps, y: result.values, ...remarksOf(result, 1) }]
    : [];
}

export function energyFigure({ minimum, floor }: Reference, { energy, kinetic, gap }: Recordings): CurveFigure {
  const potential = Number.isNaN(minimum) ? "f" : "gap";
  const curves = [
    ...loneCurve(`H = k + ${potential}`, 6, energy),
    ...loneCurve("k(p)", 2, kinetic),
    ...loneCurve(potential, 0, gap),
  ];
  return { x: { title: "step", logarithmic: false }, y: valueAxis("energy", floor, curves), curves };
}

export function boundFigure(
  core: Core,
  { floor }: Reference,
  { startEnergy, rate }: Theory["theorem"],
  stepSize: number,
  { lyapunov, energy, gap }: Recordings,
): CurveFigure {
  const inTime = (curve: Curve): Curve => ({ ...curve, x: Array.from(curve.x, (step) => step * stepSize) });
  const curves = [...loneCurve("V", 2, lyapunov), ...loneCurve("H", 6, energy), ...loneCurve("gap", 0, gap)].map(
    inTime,
  );
  const times = Array.from({ length: 41 }, (_, at) => ((gap?.[0]?.steps.at(-1) ?? 0) * stepSize * at) / 40);
  if (Number.isFinite(rate) && Number.isFinite(startEnergy))
    curves.unshift({
      name: "the bound",
      colour: 3,
      dash: [6, 4],
      x: times,
      y: times.map((t) => core.api.theoremBound(startEnergy, rate, t)),
    });
  return {
    x: { title: "time t of the flow", logarithmic: false },
    y: { title: "energy", logarithmic: true, floor },
    curves,
  };
}
