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
import { formatCount, formatNumber } from "../engine/wording.ts";
import {
  type Axis,
  type Curve,
  dashesOf,
  drawn,
  PINNED_OPACITY,
  type Range,
  withinReach,
  type Zoom,
} from "../figures/curves.ts";
import { ticksOf } from "../figures/ticks.ts";
import type { Scene } from "./chart-marks.ts";

const PINNED_ALPHA = Math.round(255 * PINNED_OPACITY).toString(16);

interface DrawnPoint {
  x: number;
  y: number;
  /** Its place in the curve. */
  at: number;
}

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

/** The lowest and the highest point in each column of pixels: the same picture from far fewer points. */
function pointsOf({ figure }: Scene, curve: Curve, shown: Zoom, columns: number): DrawnPoint[] {
  const points: DrawnPoint[] = [];
  const perUnit = columns / (shown.x[1] - shown.x[0]);
  const xOf = (at: number): number => withinReach(drawn(figure.x, curve.x[at] as number), shown.x);
  const columnOf = (at: number): number => Math.floor((xOf(at) - shown.x[0]) * perUnit);
  const pointAt = (at: number): DrawnPoint => {
    const y = drawn(figure.y, curve.y[at] as number);
    return { x: xOf(at), y: y === Number.NEGATIVE_INFINITY ? shown.y[0] : withinReach(y, shown.y), at };
  };
  for (let first = 0, next = 1; first < curve.x.length; first = next++) {
    let [lowest, highest] = [first, first];
    // The first and the last point always stand alone.
    for (const column = columnOf(first); first > 0 && next < curve.x.length - 1 && columnOf(next) === column; next++) {
      if ((curve.y[next] as number) < (curve.y[lowest] as number)) lowest = next;
      if ((curve.y[next] as number) > (curve.y[highest] as number)) highest = next;
    }
    points.push(pointAt(Math.min(lowest, highest)));
    if (lowest !== highest) points.push(pointAt(Math.max(lowest, highest)));
  }
  return points;
}

export function datasetsOf(scene: Scene, shown: Zoom, width: number): ChartDataset<"line", DrawnPoint[]>[] {
  const dashes = dashesOf(scene.figure, shown);
  return scene.figure.curves.map((curve, index) => ({
    label: curve.name,
    data: pointsOf(scene, curve, shown, width / 2),
    borderColor: scene.theme.colourOf(curve.colour) + (curve.isPinned ? PINNED_ALPHA : ""),
    backgroundColor: scene.theme.colourOf(curve.colour),
    borderDash: dashes[index],
    borderWidth: 1.75 * scene.theme.scale ** 1.5,
    borderJoinStyle: "round",
    pointRadius: curve.x.length === 1 ? 3 : 0,
    pointHoverRadius: 3.5,
  }));
}

function scaleOf(
  { theme, nameWidth }: Scene,
  axis: Axis,
  [min, max]: Range,
  count: number,
): NonNullable<ChartOptions<"line">["scales"]>[string] {
  const ticks = ticksOf(axis, [min, max], Math.max(2, count / theme.scale));
  const font = { family: theme.font, size: 12 * theme.scale };
  return {
    type: "linear",
    min,
    max,
    afterBuildTicks(scale: Scale) {
      scale.ticks = ticks.map(({ value }) => ({ value }));
    },
    afterFit(scale: Scale) {
      if (scale.isHorizontal()) scale.paddingRight = Math.max(nameWidth, 22 * theme.scale);
    },
    ticks: { color: theme.muted, font, autoSkip: false, maxRotation: 0, callback: (_, index) => ticks[index]?.label },
    title: { display: axis.title !== "", text: axis.title, color: theme.muted, font, padding: 2 },
    grid: { color: theme.grid, tickLength: 4 },
    border: { color: theme.grid },
  };
}

export function optionsOf(
  scene: Scene,
  shown: Zoom,
  size: { width: number; height: number },
  onZoom?: (zoom: Zoom) => void,
): ChartOptions<"line"> {
  const { figure } = scene;
  const pointOf = ({ datasetIndex, raw }: TooltipItem<"line">): [Curve, number] => [
    figure.curves[datasetIndex] as Curve,
    (raw as DrawnPoint).at,
  ];
  const report = ({ chart: { scales } }: { chart: Chart }): void => {
    const [x, y] = [scales.x, scales.y].map((scale) => [scale?.min, scale?.max]) as [Range, Range];
    onZoom?.({ x, y });
  };
  return {
    animation: false,
    responsive: false,
    maintainAspectRatio: false,
    parsing: false,
    spanGaps: true,

    interaction: { mode: "eachCurve", intersect: false },
    scales: {
      x: scaleOf(scene, figure.x, shown.x, (size.width - scene.nameWidth) / 110),
      y: scaleOf(scene, figure.y, shown.y, size.height / 55),
    },
    plugins: {
      tooltip: {
        bodyFont: { size: 12 * scene.theme.scale },
        callbacks: {
          title: () => "",
          label(item) {
            const [{ name, x, y, band }, at] = pointOf(item);
            const where = Number.isInteger(x[at]) ? formatCount(x[at] as number) : formatNumber(x[at] as number);
            const spread = band
              ? ` (${formatNumber(band.low[at] as number, 2)} to ${formatNumber(band.high[at] as number, 2)})`
              : "";
            return `${name}: ${formatNumber(y[at] as number)}${spread} at ${figure.x.title} ${where}`;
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
