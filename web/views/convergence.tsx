import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { summarize } from "../engine/jobs.ts";
import { formatCount } from "../engine/wording.ts";
import { convergenceFigure } from "../figures/convergence.ts";
import { type Range, wholeOf, type Zoom } from "../figures/curves.ts";
import { useLab } from "../state/lab.ts";
import { useJob } from "../state/use-job.ts";
import { IconButton } from "../ui/icon.tsx";
import { ActivityBar } from "./activity.tsx";
import { CurveChart } from "./curve-chart.tsx";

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

export function Convergence(): JSX.Element {
  const lab = useLab();
  const results = lab.results.value;
  const experiment = results?.experiment ?? lab.experiment.value;
  const { zoom } = lab.view.value;

  // A closer look runs the experiment again, and records only the steps in view.
  const clamp = (step: number): number => Math.min(Math.max(step, 0), experiment.steps);
  const steps: Range | undefined = zoom && [clamp(Math.floor(zoom.x[0])), clamp(Math.ceil(zoom.x[1]))];
  const wanted =
    steps && results?.complete && experiment === lab.experiment.value && experiment.steps > FULLY_RECORDED_STEPS;
  const closer = useJob(wanted ? `${steps} ${lab.computedText.value}` : undefined, (signal) =>
    summarize(lab.pool, experiment, { signal, window: steps }),
  );
  const detail = closer.isCurrent ? closer.value : undefined;

  // An edit's own render comes before its results do; the chart waits for those.
  const drawnFrom = [
    results?.methods,
    detail,
    JSON.stringify([experiment.view, experiment.methods.map(({ label }) => label)]),
  ];
  const figure = useMemo(() => convergenceFigure(lab.catalog, experiment, results?.methods ?? [], detail), drawnFrom);
  const stableZoom = useMemo(() => zoom, [JSON.stringify(zoom)]);
  const zoomBy = (factor: number): void => {
    const whole = wholeOf(convergenceFigure(lab.catalog, experiment, results?.methods ?? []));
    lab.look({ zoom: scaled(zoom ?? whole, factor, whole) });
  };
  const ensemble =
    experiment.replicates > 1 ? `median and 10–90% of ${formatCount(experiment.replicates)} runs` : "lower is better";

  return (
    <section class="card convergence" aria-label="Convergence" aria-busy={lab.runner.activity.value.state !== "idle"}>
      <header>
        <h2>Convergence</h2>
        <span class="hint">{ensemble}</span>
        {zoom && (
          <button type="button" class="small" onClick={() => lab.look({ zoom: undefined })}>
            Show all
          </button>
        )}
        <IconButton icon="zoomOut" label="Zoom out" disabled={!zoom} onClick={() => zoomBy(2)} />
        <IconButton icon="zoomIn" label="Zoom in (or drag across the chart)" onClick={() => zoomBy(0.5)} />
      </header>
      <CurveChart
        figure={figure}
        description="The gap to the minimum at each step, for each method. The results table gives the figures."
        zoom={stableZoom}
        onZoom={(chosen) => lab.look({ zoom: chosen })}
      />
      <ActivityBar />
    </section>
  );
}
