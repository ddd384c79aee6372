// Chart.js's configuration for a figure of curves.

import {
  Chart,
  type ChartDataset,
  type ChartOptions,
  Interaction,
  type InteractionModeFunction,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  type Scale,
  Tooltip,
  type TooltipItem,
} from "chart.js";
import type {} from "chartjs-plugin-zoom";
import { bisector } from "d3-array";
import { showNumber } from "../../lab/document/powers.ts";
import type { Range, Zoom } from "../../lab/document/view.ts";
import { formatCount } from "../../lab/document/wording.ts";
import type { Axis, Curve } from "../../lab/figures/curves.ts";
import { hasMath, plainLabel } from "../../lab/figures/label.ts";
import { type DrawnPoint, linesOf } from "../../lab/figures/marks.ts";
import { ticksOf } from "../../lab/figures/ticks.ts";
import { type Setting, shownBy } from "./chart-marks.ts";

export type CurveChartJs = Chart<"line", DrawnPoint[]>;

declare module "chart.js" {
  interface InteractionModeMap {
    eachCurve: InteractionModeFunction;
  }
}

Chart.register(LineController, LineElement, PointElement, LinearScale, Tooltip);

/** Zooming by drag, wheel and pinch, which the first picture does not wait for. */
export async function loadZoom(): Promise<void> {
  Chart.register((await import("chartjs-plugin-zoom")).default);
}

// Curves keep different steps, so hovering takes the point of each that is nearest along x.
Interaction.modes.eachCurve = (chart, { x }) =>
  chart.getSortedVisibleDatasetMetas().flatMap(({ data, index: datasetIndex }) => {
    const index = bisector((point: { x: number }) => point.x).center(data, x ?? 0);
    const element = data[index];
    const inSight = element && element.y >= chart.chartArea.top && (x ?? 0) < (data.at(-1)?.x ?? 0) + 12;
    return inSight ? [{ element, datasetIndex, index }] : [];
  });

export function datasetsOf(
  { figure, palette }: Setting,
  shown: Zoom,
  width: number,
): ChartDataset<"line", DrawnPoint[]>[] {
  return linesOf(figure, shown, palette, width / 2).map(({ name, points, ink, opacity, dash }) => ({
    label: name,
    data: points,
    borderColor: ink + (opacity < 1 ? Math.round(255 * opacity).toString(16) : ""),
    backgroundColor: ink,
    borderDash: dash,
    borderWidth: 1.75 * palette.scale ** 1.5,
    borderJoinStyle: "round",
    pointRadius: 0,
    pointHoverRadius: 3.5,
  }));
}

/** A low chart has room only for the first clause of its title. */
const fittedTo = (height: number, axis: Axis): Axis =>
  hasMath(axis.title) || 7 * axis.title.length < height - 30
    ? axis
    : { ...axis, title: axis.title.replace(/, .*/, "") };

function scaleOf(
  { palette, nameWidth }: Setting,
  axis: Axis,
  [min, max]: Range,
  count: number,
): NonNullable<ChartOptions<"line">["scales"]>[string] {
  const ticks = ticksOf(axis, [min, max], Math.max(2, count / palette.scale));
  const font = { family: palette.font, size: 12 * palette.scale };
  return {
    type: "linear",
    min,
    max,
    afterBuildTicks(scale: Scale) {
      scale.ticks = ticks.map(({ value }) => ({ value }));
    },
    afterFit(scale: Scale) {
      if (scale.isHorizontal()) scale.paddingRight = Math.max(nameWidth, 22 * palette.scale);
    },
    ticks: { color: palette.muted, font, autoSkip: false, maxRotation: 0, callback: (_, index) => ticks[index]?.label },
    title: {
      display: axis.title !== "",
      text: hasMath(axis.title) ? " " : axis.title,
      color: palette.muted,
      font,
      padding: 2,
    },
    grid: { color: palette.grid, tickLength: 4 },
    border: { color: palette.grid },
  };
}

export function optionsOf(
  setting: Setting,
  shown: Zoom,
  size: { width: number; height: number },
  onZoom?: (zoom: Zoom) => void,
): ChartOptions<"line"> {
  const { figure } = setting;
  const pointOf = ({ datasetIndex, raw }: TooltipItem<"line">): [Curve, number] => [
    figure.curves[datasetIndex] as Curve,
    (raw as DrawnPoint).at,
  ];
  const report = ({ chart }: { chart: Chart }): void => onZoom?.(shownBy(chart));
  return {
    animation: false,
    responsive: false,
    maintainAspectRatio: false,
    parsing: false,
    spanGaps: true,

    interaction: { mode: "eachCurve", intersect: false },
    scales: {
      x: scaleOf(setting, figure.x, shown.x, (size.width - setting.nameWidth) / 110),
      y: scaleOf(setting, fittedTo(size.height, figure.y), shown.y, size.height / 55),
    },
    plugins: {
      tooltip: {
        bodyFont: { size: 12 * setting.palette.scale },
        callbacks: {
          title: () => "",
          label(item) {
            const [{ name, x, y, band }, at] = pointOf(item);
            const where = Number.isInteger(x[at]) ? formatCount(x[at] as number) : showNumber(x[at] as number);
            const spread = band
              ? ` (${showNumber(band.low[at] as number, 2)} to ${showNumber(band.high[at] as number, 2)})`
              : "";
            return `${plainLabel(name)}: ${showNumber(y[at] as number)}${spread} at ${plainLabel(figure.x.title)} ${where}`;
          },
        },
      },
      zoom: onZoom && {
        zoom: {
          drag: { enabled: true, threshold: 8, backgroundColor: "#8883" },
          wheel: { enabled: true, modifierKey: "ctrl" },
          pinch: { enabled: true },
          onZoomComplete: report,
        },
        pan: { enabled: matchMedia("(pointer: fine)").matches, modifierKey: "shift", onPanComplete: report },
      },
    },
  };
}
