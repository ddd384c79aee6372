import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { CheckField, SelectField } from "../controls/fields.tsx";
import { formatCount } from "../engine/wording.ts";
import { convergenceFigure } from "../figures/convergence.ts";
import { type Range, wholeOf, type Zoom } from "../figures/curves.ts";
import { useLab } from "../state/lab.ts";
import { withPlane } from "../state/use-landscape.ts";
import { useRecording } from "../state/use-runs.ts";
import type { View } from "../state/view.ts";
import { IconButton } from "../ui/icon.tsx";
import { ActivityBar } from "./activity.tsx";
import { CurveChart } from "./curve-chart.tsx";
import { ExportButton } from "./export-button.tsx";

/** Up to here a curve already holds every step. */
const FULLY_RECORDED_STEPS = 250;

/** Scales a range about its low end for x and its top for y, where runs begin, and keeps it inside `whole`. */
function scaled({ x, y }: Zoom, factor: number, whole: Zoom): Zoom | undefined {
  const inside = (low: number, length: number, [least, most]: Range): Range => {
    const start = Math.max(least, Math.min(low, most - length));
    return [start, Math.min(most, start + length)];
  };
  const [width, height] = [(x[1] - x[0]) * factor, (y[1] - y[0]) * factor];
  if (width >= whole.x[1] - whole.x[0] && height >= whole.y[1] - whole.y[0]) return undefined;
  return { x: inside(x[0], width, whole.x), y: inside(y[1] - height, height, whole.y) };
}

/** The steps in view, where a closer look at them would show more. */
function stepsInView({ zoom, cost, logSteps }: View, steps: number): { from: number; to: number } | undefined {
  if (!zoom || cost || steps <= FULLY_RECORDED_STEPS) return undefined;
  const [from, to] = zoom.x.map((end) => Math.min(Math.max(logSteps ? 10 ** end : end, 0), steps)) as Range;
  return { from: Math.floor(from), to: Math.ceil(to) };
}

function AxisOptions(): JSX.Element {
  const lab = useLab();
  const view = lab.view.value;
  const look = (change: Partial<View>): void => lab.look({ ...change, zoom: undefined });
  const hasMinimizer = withPlane(lab, (plane) => plane.minimizers().length > 0);
  const measures = [
    { name: "", title: Number.isNaN(lab.reference.value.minimum) ? "f itself" : "Gap" },
    { name: "gradientNorm", title: "Gradient's norm" },
    ...(hasMinimizer || view.measure === "distance" ? [{ name: "distance", title: "Distance to the minimum" }] : []),
  ];
  const costs = [
    { name: "", title: "Steps" },
    { name: "gradients", title: "Gradient evaluations" },
    ...(lab.experiment.value.objective.data ? [{ name: "passes", title: "Passes over the data" }] : []),
  ];
  return (
    <div class="options">
      <SelectField
        label="Show"
        value={view.measure ?? ""}
        choices={measures}
        onChange={(name) => look({ measure: (name || undefined) as View["measure"] })}
      />
      <SelectField
        label="Against"
        value={view.cost ?? ""}
        choices={costs}
        onChange={(name) => look({ cost: (name || undefined) as View["cost"] })}
      />
      <CheckField label="Logarithmic" checked={view.logSteps === true} onChange={(logSteps) => look({ logSteps })} />
      {lab.experiment.value.replicates > 1 && (
        <CheckField
          label="Single replicates"
          checked={view.singles === true}
          onChange={(singles) => lab.look({ singles })}
        />
      )}
      {!hasMinimizer && <p class="hint">The distance to the minimum needs a stated minimizer.</p>}
    </div>
  );
}

export function Convergence(): JSX.Element {
  const lab = useLab();
  const [showOptions, setShowOptions] = useState(false);
  const results = lab.results.value;
  const experiment = results?.experiment ?? lab.experiment.value;
  const view = lab.view.value;
  const { zoom, measure } = view;

  const window = stepsInView(view, experiment.steps);
  const other = useRecording(measure && { measure });
  const closer = useRecording(window && { ...window, measure: measure ?? "gap" });
  const wholeCurves = measure ? (other.value ?? []) : results?.methods;
  const curves = closer.isCurrent && closer.value ? closer.value : wholeCurves;
  const reference = results?.reference ?? lab.reference.value;

  // An edit's own render comes before its results do; the chart waits for those.
  const { step: _step, tab: _tab, ...looks } = (experiment.view as Partial<View>) ?? {};
  const drawnFrom = [results?.methods, curves, JSON.stringify([looks, experiment.methods.map(({ label }) => label)])];
  const figure = useMemo(
    () => convergenceFigure(lab.pool.core, experiment, reference, results?.methods ?? [], curves),
    drawnFrom,
  );
  const stableZoom = useMemo(() => zoom, [JSON.stringify(zoom)]);
  const zoomBy = (factor: number): void => {
    const whole = wholeOf(convergenceFigure(lab.pool.core, experiment, reference, results?.methods ?? [], wholeCurves));
    lab.look({ zoom: scaled(zoom ?? whole, factor, whole) });
  };
  const isBusy = lab.runner.activity.value.state !== "idle" || !other.isCurrent || !closer.isCurrent;

  return (
    <section class="card convergence" aria-label="Convergence" aria-busy={isBusy}>
      <header>
        <h2>Convergence</h2>
        <span class="hint">
          {experiment.replicates > 1 ? `median, 10–90% of ${formatCount(experiment.replicates)}` : "lower is better"}
        </span>
        {zoom && (
          <button type="button" class="small" onClick={() => lab.look({ zoom: undefined })}>
            Show all
          </button>
        )}
        {zoom && <IconButton icon="zoomOut" label="Zoom out" onClick={() => zoomBy(2)} />}
        <IconButton icon="zoomIn" label="Zoom in (or drag across the chart)" onClick={() => zoomBy(0.5)} />
        <IconButton
          icon="axes"
          label="Choose the axes"
          expanded={showOptions}
          onClick={() => setShowOptions(!showOptions)}
        />
        <ExportButton subject={{ name: "convergence", curves: figure, zoom }} />
      </header>
      {showOptions && <AxisOptions />}
      <CurveChart
        figure={figure}
        description={`Each method's ${figure.y.title} against ${figure.x.title}. The results table gives the figures.`}
        zoom={stableZoom}
        onZoom={(chosen) => lab.look({ zoom: chosen })}
        step={lab.timeline.step.value}
      />
      <ActivityBar runner={lab.runner} />
    </section>
  );
}
