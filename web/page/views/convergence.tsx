import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { scoreOf } from "../../lab/document/scores.ts";
import { formatCount } from "../../lab/document/wording.ts";
import { withTitles } from "../../lab/figures/curves.ts";
import { panned, scaled } from "../../lab/figures/zoom.ts";
import { ActivityBar } from "../charts/activity.tsx";
import { ChartButtons } from "../charts/chart-buttons.tsx";
import { CurveChart } from "../charts/curve-chart.tsx";
import { isEmbedded } from "../state/embedding.ts";
import { useLab } from "../state/lab.ts";
import { useConvergence } from "../state/use-convergence.ts";
import { ArrowButtons, type Direction, onArrow } from "../ui/arrows.tsx";
import { IconButton } from "../ui/icon.tsx";
import { lazy } from "../ui/lazy.tsx";
import { Tools } from "../ui/tools.tsx";

const AxisOptions = lazy(async () => (await import("./axis-options.tsx")).AxisOptions);

const ZOOM_KEYS: Record<string, number> = { "+": 0.5, "=": 0.5, "-": 2, "0": Number.POSITIVE_INFINITY };

function PinButton(): JSX.Element {
  const { pinned, results } = useLab();
  return (
    <IconButton
      icon="pin"
      label="Pin these results, to compare them with later ones"
      pressed={pinned.value !== undefined}
      disabled={!pinned.value && !results.value?.complete}
      onClick={() => {
        pinned.value = pinned.value ? undefined : results.value;
      }}
    />
  );
}

/** `children` lie over the chart. */
export function Convergence({ children }: { children?: ComponentChildren }): JSX.Element {
  const lab = useLab();
  const [showOptions, setShowOptions] = useState(false);
  const { replicates } = lab.results.value?.experiment ?? lab.experiment.value;
  const { zoom, titles, best, measure } = lab.view.value;
  const { figure, whole, isCurrent } = useConvergence();
  const titled = useMemo(() => withTitles(figure, titles?.convergence), [figure, titles?.convergence]);
  const stableZoom = useMemo(() => zoom, [JSON.stringify(zoom)]);
  const zoomBy = (factor: number): void => lab.look({ zoom: scaled(zoom ?? whole(), factor, whole()) });
  const pan = (direction: Direction): void => zoom && lab.look({ zoom: panned(zoom, direction, whole()) });
  const press = (event: KeyboardEvent): void => {
    const factor = ZOOM_KEYS[event.key];
    // With Ctrl, these keys zoom the page.
    if (factor && !event.ctrlKey && !event.metaKey) zoomBy(factor);
    if (zoom) onArrow(event, pan);
  };
  const isBusy = lab.runner.activity.value.state !== "idle" || !isCurrent;

  return (
    <section class="card convergence" aria-label="Convergence" aria-busy={isBusy}>
      <header>
        <div class="heading">
          <h2>Convergence</h2>
          <span class="hint">
            {replicates > 1
              ? `median${best ? "" : ", 10–90%"} of ${formatCount(replicates)}`
              : measure !== "number" && `${scoreOf(measure)?.isAccuracy ? "higher" : "lower"} is better`}
          </span>
        </div>
        <Tools of="chart">
          {!lab.rules && !isEmbedded && <PinButton />}
          <IconButton icon="zoomIn" label="Zoom in (or drag across the chart)" onClick={() => zoomBy(0.5)} />
          <IconButton
            icon="axes"
            label="Choose the axes"
            expanded={showOptions}
            onClick={() => setShowOptions(!showOptions)}
          />
          <ChartButtons subject={{ name: "convergence", curves: figure, zoom, isPartial: isBusy }} />
        </Tools>
      </header>
      {showOptions && <AxisOptions />}
      {zoom && (
        <div class="options zoomed">
          <ArrowButtons verb="Pan" onMove={pan} />
          <IconButton icon="zoomOut" label="Zoom out" onClick={() => zoomBy(2)} />
          <button type="button" class="small" onClick={() => lab.look({ zoom: undefined })}>
            Show all
          </button>
        </div>
      )}
      <CurveChart
        figure={titled}
        description={`Each method's ${figure.y.title} against ${figure.x.title}. Plus and minus zoom, the arrow keys pan, and 0 shows all.`}
        zoom={stableZoom}
        onZoom={(chosen) => lab.look({ zoom: chosen })}
        onKey={press}
        step={lab.timeline.step.value}
        grows
      />
      {children}
      <ActivityBar runner={lab.runner} />
    </section>
  );
}
