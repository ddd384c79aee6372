import { Chart } from "chart.js";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Zoom } from "../../lab/document/view.ts";
import { type CurveFigure, legendOf, wholeOf } from "../../lab/figures/curves.ts";
import type { LegendEntry } from "../../lab/figures/frame-svg.tsx";
import { endName, NAME_INDENT } from "../../lab/figures/marks.ts";
import { canTypeset, Label, measureLabel } from "../ui/labels.tsx";
import { Swatch } from "../ui/swatch.tsx";
import { theme } from "../ui/theme.ts";
import { useSize } from "../ui/use-size.ts";
import { marksPlugin, nameFont, type Setting } from "./chart-marks.ts";
import { type CurveChartJs, datasetsOf, loadZoom, optionsOf } from "./chart-setup.ts";

interface CurveChartProps {
  figure: CurveFigure;
  /** What the chart shows, for people who cannot see it. */
  description: string;
  zoom?: Zoom;
  onZoom?(zoom: Zoom): void;
  /** Leaves the naming of curves to a legend outside. */
  unnamed?: boolean;
  /** The step that the timeline is at. */
  step?: number;
  /** The curves grow with the timeline. */
  grows?: boolean;
  /** A click, at this place on the x-axis in drawn coordinates. */
  onPick?(position: number): void;
  /** Makes the chart take the focus. `description` should say what the keys do. */
  onKey?(event: KeyboardEvent): void;
}

const LEAST_WIDTH_FOR_NAMES = 440;
/** A legend of more may scroll, and so takes the focus. */
const FEW_NAMES = 4;
const MOST_NAMES = 10;

export function Legend({ curves }: { curves: LegendEntry[] }): JSX.Element {
  return (
    <ul class="legend" tabIndex={curves.length > FEW_NAMES ? 0 : undefined}>
      {curves
        .filter(({ isPinned }) => !isPinned)
        .map(({ name, colour, dash }) => (
          <li key={name}>
            <Swatch colour={colour} dash={dash} />
            <Label text={name} />
          </li>
        ))}
      {curves.some(({ isPinned }) => isPinned) && <li class="hint">faint: pinned</li>}
    </ul>
  );
}

export function CurveChart({
  figure,
  description,
  zoom,
  onZoom,
  unnamed,
  step,
  grows,
  onPick,
  onKey,
}: CurveChartProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<CurveChartJs>(null);
  const setting = useRef<Setting>(null);
  const size = useSize(frame);
  const [canZoom, setCanZoom] = useState(false);
  const colours = theme.value;
  const shown = useMemo(() => zoom ?? wholeOf(figure), [figure, zoom]);
  const listed = figure.curves.filter(({ isUnlisted }) => !isUnlisted);
  const isTypeset = canTypeset([figure.x.title, figure.y.title, ...listed.map(({ name }) => name)]);
  const namesAtEnds = !unnamed && size.width >= LEAST_WIDTH_FOR_NAMES * colours.scale && listed.length <= MOST_NAMES;

  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context || size.width === 0) return;
    context.font = nameFont(colours);
    const longest = Math.max(0, ...listed.map((curve) => measureLabel(context, endName(curve))));
    setting.current = {
      figure,
      step,
      grows,
      palette: colours,
      nameWidth: namesAtEnds ? Math.min(longest + NAME_INDENT * colours.scale + 2, size.width / 3) : 0,
    };
    const options = optionsOf(setting.current, shown, size, onZoom);
    const datasets = datasetsOf(setting.current, shown, size.width);
    const { current } = chart;
    if (!current) {
      Object.assign(context.canvas, size);
      const plugins = [marksPlugin(() => setting.current as Setting)];
      chart.current = new Chart(context, { type: "line", data: { datasets }, options, plugins });
      // What Chart.getChart would give, for the console and the tests, from which the bundle hides Chart.
      Object.assign(context.canvas, { chart: chart.current });
      return;
    }
    current.options = options;
    // Chart.js reuses a dataset's elements only while the dataset is the same object.
    current.data.datasets = datasets.map((dataset, index) =>
      Object.assign(current.data.datasets[index] ?? dataset, dataset),
    );
    if (current.width !== size.width || current.height !== size.height) current.resize(size.width, size.height);
    current.update("none");
  }, [figure, zoom, size, colours, namesAtEnds, canZoom, isTypeset]);
  useLayoutEffect(() => {
    if (!setting.current || setting.current.step === step) return;
    setting.current.step = step;
    chart.current?.draw();
  }, [step]);
  useLayoutEffect(() => () => chart.current?.destroy(), []);

  const allowZoom = async (): Promise<void> => {
    if (!onZoom || canZoom) return;
    await loadZoom();
    setCanZoom(true);
  };

  return (
    <div class="chart" onPointerEnter={allowZoom}>
      <div class="chart-frame" ref={frame}>
        <canvas
          ref={canvas}
          role="img"
          aria-label={description}
          tabIndex={onKey && 0}
          onKeyDown={onKey}
          onClick={({ offsetX }) => onPick?.(chart.current?.scales.x?.getValueForPixel(offsetX) ?? 0)}
        />
      </div>
      {!unnamed && !namesAtEnds && size.width > 0 && <Legend curves={legendOf(figure, shown)} />}
    </div>
  );
}
