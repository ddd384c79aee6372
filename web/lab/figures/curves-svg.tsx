// A figure of curves as a vector drawing that stands alone.

import type { JSX } from "preact";
import type { Zoom } from "../document/view.ts";
import { type CurveFigure, legendOf, wholeOf } from "./curves.ts";
import { type Drawing, Frame, legendDrawing, plotFor } from "./frame-svg.tsx";
import { labelWidth } from "./label.ts";
import { svgLabel } from "./label-svg.tsx";
import { Marker } from "./markers.tsx";
import { linesOf, type Mark, marksBehind, marksInFront, type Pixel } from "./marks.ts";
import { PRINT } from "./palette.ts";

function elementOf(mark: Mark): JSX.Element {
  const opacity = mark.opacity === 1 ? undefined : mark.opacity;
  if (mark.kind === "marker") return <Marker {...mark} opacity={opacity} palette={PRINT} />;
  if (mark.kind === "text") {
    const [x, y] = mark.at;
    return (
      <text x={x} y={y + 4} font-size={12} fill={mark.ink} stroke={PRINT.surface} stroke-width={3} paint-order="stroke">
        {svgLabel(mark.text)}
      </text>
    );
  }
  const points = mark.points.map((point) => point.map((pixel) => pixel.toFixed(2))).join(" ");
  if (mark.kind === "area") return <polygon points={points} fill={mark.ink} opacity={opacity} />;
  const stroke = {
    stroke: mark.ink,
    "stroke-width": mark.width,
    "stroke-dasharray": mark.dash?.join(" ") || undefined,
  };
  return <polyline points={points} fill="none" opacity={opacity} {...stroke} />;
}

export function curvesDrawing(figure: CurveFigure, zoom?: Zoom, width = 720, height = 440): Drawing {
  const shown = zoom ?? wholeOf(figure);
  const plot = plotFor(shown, width, height, undefined, figure.y);
  const scene = {
    figure,
    plot,
    palette: PRINT,
    nameWidth: 0,
    widthOf: labelWidth,
  };
  // Two columns to a pixel are as fine as 200 dots an inch.
  const lines = linesOf(figure, shown, PRINT, 2 * width).map(({ points, ...line }): Mark => {
    const pixels = points.map(({ x, y }): Pixel => [plot.xAt(x), plot.yAt(y)]);
    return { ...line, kind: "line", width: 1.5, points: pixels.filter(([x, y]) => Number.isFinite(x + y)) };
  });
  const legend = legendDrawing(legendOf(figure, shown), width, height);
  const content = (
    <g stroke-linejoin="round">
      <Frame plot={plot} x={figure.x} y={figure.y} palette={PRINT}>
        {[...marksBehind(scene), ...lines.reverse()].map(elementOf)}
      </Frame>
      {marksInFront(scene).map(elementOf)}
      {legend.content}
    </g>
  );
  return { width, height: height + legend.height, content };
}
