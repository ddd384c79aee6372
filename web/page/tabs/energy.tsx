import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { remarksOf, valueAxis } from "../../lab/figures/convergence.ts";
import type { Curve, CurveFigure } from "../../lab/figures/curves.ts";
import type { MethodResult } from "../../lab/workers/core.ts";
import { ChartButtons } from "../charts/chart-buttons.tsx";
import { CurveChart } from "../charts/curve-chart.tsx";
import { useLab } from "../state/lab.ts";
import { useRecording } from "../state/use-runs.ts";
import { alone, FocusOptions, hasMomentum, NeedsMomentum, useFocus } from "./focus.tsx";

export function loneCurve(name: string, colour: number, results: MethodResult[] | undefined): Curve[] {
  const [result] = results ?? [];
  return result
    ? [{ name, colour, steps: result.steps, x: result.steps, y: result.values, ...remarksOf(result, 1) }]
    : [];
}

export function EnergyTab(): JSX.Element {
  const lab = useLab();
  const focus = useFocus(hasMomentum);
  const answers = (["energy", "kinetic", "gap"] as const).map((measure) =>
    useRecording(focus && { measure }, alone(focus?.method)),
  );
  const [total, kinetic, gap] = answers.map(({ value }) => value);
  const isPartial = answers.some(({ isCurrent }) => !isCurrent);
  const { minimum, floor } = lab.reference.value;
  const isKnown = !Number.isNaN(minimum);
  const figure = useMemo((): CurveFigure => {
    const potential = isKnown ? "gap" : "f";
    const curves = [
      ...loneCurve(`H = k + ${potential}`, 6, total),
      ...loneCurve("k(p)", 2, kinetic),
      ...loneCurve(potential, 0, gap),
    ];
    return { x: { title: "step", logarithmic: false }, y: valueAxis("energy", floor, curves), curves };
  }, [total, kinetic, gap]);
  if (!focus) return <NeedsMomentum />;
  return (
    <>
      <FocusOptions focus={focus}>
        <p class="hint">
          Energy passes back and forth between k and {isKnown ? "the gap" : "f (no minimum is stated)"}, while damping
          drains their sum H.
        </p>
        <ChartButtons subject={{ name: "energy", curves: figure, method: focus.name, isPartial }} />
      </FocusOptions>
      <div class="tab-chart">
        <CurveChart
          figure={figure}
          step={lab.timeline.step.value}
          description={`The energies of ${focus.name} at each step`}
        />
      </div>
    </>
  );
}
