// Paints a figure's marks on Chart.js's canvas, behind and in front of its lines.
import type { Chart, Plugin, Scale } from "chart.js";
import type { Zoom } from "../../lab/document/view.ts";
import { plotIn } from "../../lab/figures/frame-svg.tsx";
import { shapeOf } from "../../lab/figures/markers.tsx";
import { FUTURE_OPACITY, grownTo, type Mark, marksBehind, marksInFront, type Scene } from "../../lab/figures/marks.ts";
import type { Palette } from "../../lab/figures/palette.ts";

/** A scene before Chart.js has laid out its plot. */
export type Setting = Omit<Scene, "plot" | "widthOf">;

export function nameFont({ scale, font }: Palette): string {
  return `600 ${12 * scale}px ${font}`;
}

export function shownBy({ scales }: Chart): Zoom {
  const [x, y] = [scales.x, scales.y] as [Scale, Scale];
  return { x: [x.min, x.max], y: [y.min, y.max] };
}

function paint(ctx: CanvasRenderingContext2D, mark: Mark, palette: Palette): void {
  ctx.globalAlpha = mark.opacity ?? 1;
  ctx.fillStyle = mark.kind === "marker" ? palette.colourOf(mark.colour) : mark.ink;
  ctx.strokeStyle = mark.kind === "line" ? mark.ink : palette.surface;
  ctx.lineJoin = "round";
  if (mark.kind === "text") {
    ctx.lineWidth = 4;
    ctx.textBaseline = "middle";
    ctx.strokeText(mark.text, ...mark.at);
    ctx.fillText(mark.text, ...mark.at);
  } else if (mark.kind === "marker") {
    const shape = new Path2D(shapeOf(mark.colour));
    ctx.translate(...mark.at);
    ctx.scale(mark.size * palette.scale, mark.size * palette.scale);
    ctx.lineWidth = 2.5;
    ctx.stroke(shape);
    ctx.fill(shape);
  } else {
    ctx.beginPath();
    for (const [x, y] of mark.points) ctx.lineTo(x, y);
    if (mark.kind === "area") ctx.fill();
    else {
      ctx.lineWidth = mark.width;
      ctx.setLineDash(mark.dash ?? []);
      ctx.stroke();
    }
  }
}

export function marksPlugin(settingNow: () => Setting): Plugin<"line"> {
  const layer = (marksOf: (scene: Scene) => Mark[], isClipped: boolean) => (chart: Chart) => {
    const { ctx, chartArea } = chart;
    const setting = settingNow();
    ctx.save();
    ctx.font = nameFont(setting.palette);
    if (isClipped) {
      ctx.beginPath();
      ctx.rect(chartArea.left, chartArea.top, chartArea.width, chartArea.height);
      ctx.clip();
    }
    const widthOf = (text: string): number => ctx.measureText(text).width;
    for (const mark of marksOf({ ...setting, plot: plotIn(chartArea, shownBy(chart)), widthOf })) {
      ctx.save();
      paint(ctx, mark, setting.palette);
      ctx.restore();
    }
    ctx.restore();
  };
  return {
    id: "marks",
    beforeDatasetsDraw: layer(marksBehind, true),
    beforeDatasetDraw: ({ ctx }) => {
      ctx.globalAlpha = grownTo(settingNow()) === undefined ? 1 : FUTURE_OPACITY;
    },
    afterDatasetDraw: ({ ctx }) => {
      ctx.globalAlpha = 1;
    },
    afterDatasetsDraw: layer(marksInFront, false),
  };
}
