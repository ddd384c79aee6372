// Paints a figure's marks on Chart.js's canvas, behind and in front of its lines.

import type { Chart, Plugin, Scale } from "chart.js";
import type { Zoom } from "../../lab/document/view.ts";
import { plotIn } from "../../lab/figures/frame-svg.tsx";
import { inkOf } from "../../lab/figures/inks.ts";
import { hasMath } from "../../lab/figures/label.ts";
import { shapeOf } from "../../lab/figures/markers.tsx";
import {
  FUTURE_OPACITY,
  grownTo,
  type Mark,
  marksBehind,
  marksInFront,
  type Pixel,
  type Scene,
} from "../../lab/figures/marks.ts";
import type { Palette } from "../../lab/figures/palette.ts";
import { measureLabel, paintLabel } from "../ui/labels.tsx";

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
  ctx.fillStyle = mark.kind === "marker" ? inkOf(palette, mark.colour) : mark.ink;
  ctx.strokeStyle = mark.kind === "line" ? mark.ink : palette.surface;
  ctx.lineJoin = "round";
  if (mark.kind === "text") {
    ctx.lineWidth = 4;
    const start: Pixel = [mark.at[0], mark.at[1] + 4 * palette.scale];
    paintLabel(ctx, mark.text, start, "strokeText");
    paintLabel(ctx, mark.text, start);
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

/** Chart.js leaves room for a title with mathematics in it, but cannot set one. */
function paintTitles({ ctx, chartArea: area, scales }: Chart, { figure, palette }: Setting): void {
  const { scale, font, muted } = palette;
  const places = [
    [figure.x.title, area.left + area.width / 2, (scales.x?.bottom ?? 0) - 6 * scale, 0],
    [figure.y.title, (scales.y?.left ?? 0) + 14 * scale, area.top + area.height / 2, -Math.PI / 2],
  ] as const;
  for (const [title, x, y, angle] of places.filter(([text]) => hasMath(text))) {
    ctx.save();
    Object.assign(ctx, { font: `${12 * scale}px ${font}`, fillStyle: muted });
    ctx.translate(x, y);
    ctx.rotate(angle);
    paintLabel(ctx, title, [-measureLabel(ctx, title) / 2, 0]);
    ctx.restore();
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
    const widthOf = (text: string): number => measureLabel(ctx, text);
    for (const mark of marksOf({ ...setting, plot: plotIn(chartArea, shownBy(chart)), widthOf })) {
      ctx.save();
      paint(ctx, mark, setting.palette);
      ctx.restore();
    }
    ctx.restore();
  };
  return {
    id: "marks",
    beforeDraw: (chart) => paintTitles(chart, settingNow()),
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
