// What is drawn on a chart beside its lines: bands, markers, names at the curves' ends, divergences and the cursor.
import type { Chart, Plugin, Scale } from "chart.js";
import {
  type Curve,
  type CurveFigure,
  drawn,
  indexAtStep,
  markedPoints,
  PINNED_OPACITY,
  withinReach,
  type Zoom,
} from "../figures/curves.ts";
import { shapeOf } from "../figures/markers.tsx";
import type { Palette } from "../figures/palette.ts";

export interface Scene {
  figure: CurveFigure;
  shown: Zoom;
  theme: Palette;
  /** The room for names at the right; 0 where a legend is used instead. */
  nameWidth: number;
  /** The step that the timeline is at. */
  step?: number;
}

/** The room for its marker before a name. */
export const NAME_INDENT = 19;
const lineHeightOf = ({ scale }: Palette): number => 15 * scale;

interface Pen extends Scene {
  chart: Chart;
  xAt(value: number): number;
  yAt(value: number): number;
}

function penFor(chart: Chart, scene: Scene): Pen {
  const at = (name: "x" | "y") => {
    const scale = chart.scales[name] as Scale;
    return (value: number) =>
      scale.getPixelForValue(withinReach(drawn(scene.figure[name], value), [scale.min, scale.max]));
  };
  return { ...scene, chart, xAt: at("x"), yAt: at("y") };
}

function drawBand({ chart: { ctx }, theme, xAt, yAt }: Pen, { x, band, colour }: Curve): void {
  if (!band) return;
  ctx.beginPath();
  for (let i = 0; i < x.length; i++) ctx.lineTo(xAt(x[i] as number), yAt(band.high[i] as number));
  for (let i = x.length - 1; i >= 0; i--) ctx.lineTo(xAt(x[i] as number), yAt(band.low[i] as number));
  ctx.fillStyle = theme.colourOf(colour);
  ctx.fill();
}

function drawSingles({ chart: { ctx }, theme, xAt, yAt }: Pen, { x, singles = [], colour }: Curve): void {
  ctx.beginPath();
  for (const single of singles) {
    ctx.moveTo(xAt(x[0] as number), yAt(single[0] as number));
    for (let i = 1; i < x.length; i++) ctx.lineTo(xAt(x[i] as number), yAt(single[i] as number));
  }
  ctx.strokeStyle = theme.colourOf(colour);
  ctx.lineWidth = 0.7;
  ctx.stroke();
}

function drawFloor({ chart: { ctx, chartArea }, figure, theme, yAt }: Pen): void {
  const y = yAt(figure.y.floor ?? 0);
  if (!figure.y.floor || y > chartArea.bottom || y < chartArea.top) return;
  ctx.fillStyle = theme.muted;
  for (let x = chartArea.left; x < chartArea.right; x += 5) ctx.fillRect(x, y, 2, 1);
  ctx.fillText("rounding floor", chartArea.left + 6, y - 9);
}

function drawMarker({ chart: { ctx }, theme }: Pen, curve: Curve, left: number, top: number, size = 1): void {
  const shape = new Path2D(shapeOf(curve.colour));
  ctx.save();
  ctx.translate(left, top);
  ctx.scale(size * theme.scale, size * theme.scale);
  ctx.globalAlpha = curve.isPinned ? PINNED_OPACITY : 1;
  ctx.fillStyle = theme.colourOf(curve.colour);
  ctx.strokeStyle = theme.surface;
  ctx.lineWidth = 2.5;
  ctx.lineJoin = "round";
  ctx.stroke(shape);
  ctx.fill(shape);
  ctx.restore();
}

function drawMarkers(pen: Pen): void {
  for (const [index, curve] of pen.figure.curves.entries()) {
    for (const at of markedPoints(pen.figure, pen.shown, index))
      drawMarker(pen, curve, pen.xAt(curve.x[at] as number), pen.yAt(curve.y[at] as number));
  }
}

/** Each curve's marker at the timeline's step, and a line where the steps are the axis. */
function drawCursor(pen: Pen): void {
  const { chart, figure, theme, step, xAt, yAt } = pen;
  const { ctx, chartArea } = chart;
  if (step === undefined) return;
  const inside = (x: number, y = chartArea.top): boolean =>
    x >= chartArea.left - 1 && x <= chartArea.right + 1 && y >= chartArea.top && y <= chartArea.bottom;
  ctx.fillStyle = theme.muted;
  if (figure.curves.every(({ x, steps }) => x === steps) && inside(xAt(step)))
    ctx.fillRect(xAt(step), chartArea.top, 1, chartArea.height);
  for (const curve of figure.curves) {
    const { x, y, steps = [] } = curve;
    const at = indexAtStep(steps, step);
    const [left, top] = [xAt(x[at] ?? Number.NaN), yAt(y[at] ?? Number.NaN)];
    if (inside(left, top)) drawMarker(pen, curve, left, top, 1.2);
  }
}

function fitted(ctx: CanvasRenderingContext2D, text: string, width: number): string {
  let kept = text.length;
  while (kept > 1 && ctx.measureText(text.slice(0, kept)).width > width) kept--;
  return kept === text.length ? text : `${text.slice(0, kept - 1)}…`;
}

export const endName = ({ name, isPinned }: Curve): string => (isPinned ? "pinned" : name);

function drawNames(pen: Pen): void {
  const { chart, figure, theme, nameWidth, xAt, yAt } = pen;
  const { ctx, chartArea } = chart;
  const indent = NAME_INDENT * theme.scale;
  const lineHeight = lineHeightOf(theme);
  const labels = figure.curves
    .filter((curve) => !curve.divergence && (curve.y[curve.y.length - 1] as number) < Number.POSITIVE_INFINITY)
    .map((curve) => {
      let last = curve.x.length - 1;
      while (last > 0 && xAt(curve.x[last] as number) > chartArea.right + 1) last--;
      return { curve, y: Math.max(chartArea.top, yAt(curve.y[last] as number)) };
    })
    .sort((a, b) => a.y - b.y);
  // Push overlapping names down, then back up from the bottom edge.
  for (const [at, label] of labels.entries()) label.y = Math.max(label.y, (labels[at - 1]?.y ?? 0) + lineHeight);
  labels.reverse();
  for (const [at, label] of labels.entries()) {
    label.y = Math.min(label.y, (labels[at - 1]?.y ?? chartArea.bottom + lineHeight) - lineHeight);
  }
  for (const { curve, y } of labels) {
    ctx.fillStyle = theme.colourOf(curve.colour);
    ctx.fillText(fitted(ctx, endName(curve), nameWidth - indent), chartArea.right + indent, y);
    drawMarker(pen, curve, chartArea.right + 0.55 * indent, y, 0.9);
  }
}

function drawDivergences({ chart: { ctx, chartArea }, figure, theme, xAt, yAt }: Pen): void {
  const lineHeight = lineHeightOf(theme);
  const room = Math.floor(chartArea.height / 2 / lineHeight);
  for (const [row, curve] of figure.curves
    .filter(({ divergence, note }) => divergence ?? note)
    .slice(0, room)
    .entries()) {
    let leaving = 0;
    while (leaving < curve.x.length - 1 && yAt(curve.y[leaving] as number) > chartArea.top) leaving++;
    const text = fitted(ctx, `↑ ${curve.name}: ${curve.divergence ?? curve.note}`, chartArea.width - 8);
    const leftmost = Math.min(xAt(curve.x[leaving] ?? 0), chartArea.right - ctx.measureText(text).width - 6);
    const [x, y] = [Math.max(chartArea.left, leftmost) + 6, chartArea.top + (row + 0.6) * lineHeight];
    ctx.strokeStyle = theme.surface;
    ctx.lineWidth = 4;
    ctx.lineJoin = "round";
    ctx.strokeText(text, x, y);
    ctx.fillStyle = theme.colourOf(curve.colour);
    ctx.fillText(text, x, y);
  }
}

export function nameFont(theme: Palette): string {
  return `600 ${12 * theme.scale}px ${theme.font}`;
}

export function marksPlugin(sceneNow: () => Scene): Plugin<"line"> {
  return {
    id: "marks",
    beforeDatasetsDraw(chart) {
      const pen = penFor(chart, sceneNow());
      const { ctx, chartArea } = chart;
      ctx.save();
      ctx.beginPath();
      ctx.rect(chartArea.left, chartArea.top, chartArea.width, chartArea.height);
      ctx.clip();
      ctx.globalAlpha = 0.2;
      for (const curve of pen.figure.curves) drawBand(pen, curve);
      ctx.globalAlpha = 0.45;
      for (const curve of pen.figure.curves) drawSingles(pen, curve);
      ctx.restore();
    },
    afterDatasetsDraw(chart) {
      const pen = penFor(chart, sceneNow());
      chart.ctx.save();
      chart.ctx.font = nameFont(pen.theme);
      chart.ctx.textBaseline = "middle";
      // While the timeline is at a step, the only markers are those that show where.
      if (pen.step === undefined || !pen.figure.curves.some(({ steps }) => steps)) drawMarkers(pen);
      if (pen.nameWidth > 0) drawNames(pen);
      drawDivergences(pen);
      drawFloor(pen);
      drawCursor(pen);
      chart.ctx.restore();
    },
  };
}
