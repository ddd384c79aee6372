import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { energyFigure } from "../../lab/figures/energy.ts";
import { ChartButtons } from "../charts/chart-buttons.tsx";
import { CurveChart } from "../charts/curve-chart.tsx";
import { useLab } from "../state/lab.ts";
import { useRecording } from "../state/use-runs.ts";
import { alone, FocusOptions, hasMomentum, NeedsMomentum, useFocus } from "./focus.tsx";

export function EnergyTab(): JSX.Element {
  const lab = useLab();
  const focus = useFocus(hasMomentum);
  const answers = (["energy", "kinetic", "gap"] as const).map((measure) =>
    useRecording(focus && { measure }, alone(focus?.method)),
  );
  const [energy, kinetic, gap] = answers.map(({ value }) => value);
  const isPartial = answers.some(({ isCurrent }) => !isCurrent);
  const reference = lab.reference.value;
  const isKnown = !Number.isNaN(reference.minimum);
  const figure = useMemo(
    () => energyFigure(reference, { energy, kinetic, gap }, focus?.colour ?? 0),
    [energy, kinetic, gap, focus?.colour],
  );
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
