import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { eigenvectorErrors, mainPlane } from "../../lab/figures/directions.ts";
import { PlaneContent } from "../../lab/figures/plane-svg.tsx";
import { ChartButtons } from "../charts/chart-buttons.tsx";
import { CurveChart } from "../charts/curve-chart.tsx";
import { useLab } from "../state/lab.ts";
import { useAnalysis } from "../state/use-runs.ts";
import { theme } from "../ui/theme.ts";
import { useSize } from "../ui/use-size.ts";
import { FocusOptions, useFocus } from "./focus.tsx";

const ASPECT = 1.4;
const WIDEST = 640;

export function DirectionsTab(): JSX.Element {
  const { results, timeline } = useLab();
  const focus = useFocus(undefined, (index) => results.value?.methods[index]?.finalGap.median ?? Number.NaN);
  const element = useRef<HTMLDivElement>(null);
  const width = Math.min(useSize(element).width, WIDEST);
  const height = Math.round(width / ASPECT);
  const isMany = (results.value?.experiment.dimension ?? 0) > 2;
  const { value: found, isCurrent } = useAnalysis(
    "directions",
    focus && isMany ? { method: focus.index, aspect: ASPECT } : undefined,
  );
  const shown = JSON.stringify(focus?.choices);
  const whole = useMemo(() => found && mainPlane(found, focus?.choices ?? [], width, height), [found, shown, width]);
  const plane = whole && { ...whole, step: timeline.moment.value };
  const curves = useMemo(() => found && eigenvectorErrors(found), [found]);
  const isPartial = !isCurrent;
  return (
    <>
      {focus ? <FocusOptions focus={focus} /> : <p class="hint">Show a method to see its path.</p>}
      <div class="side-by-side">
        <div class="stack" ref={element}>
          <div class="options">
            <p class="hint">The plane in which this method's path spreads most, through its end</p>
            {plane && <ChartButtons subject={{ name: "main-directions", plane, isPartial }} />}
          </div>
          {plane && width > 0 && (
            <svg {...{ width, height }} role="img" aria-label="The paths in the plane of the two main directions">
              <PlaneContent figure={plane} palette={theme.value} />
            </svg>
          )}
        </div>
        {curves ? (
          <div class="tab-chart">
            <div class="options">
              <p class="hint">Its error along the Hessian's eigenvectors, by eigenvalue</p>
              <ChartButtons subject={{ name: "eigenvectors", curves, method: focus?.name, isPartial }} />
            </div>
            <CurveChart
              figure={curves}
              step={timeline.step.value}
              description="The error along each eigenvector against the steps"
            />
          </div>
        ) : (
          found && (
            <p class="hint">
              For a quadratic function of up to 512 coordinates and no penalty, this view also shows the error along
              each eigenvector.
            </p>
          )
        )}
      </div>
    </>
  );
}
