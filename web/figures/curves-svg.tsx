// A figure of curves as a vector drawing that stands alone.
import type { JSX } from "preact";
import {
  type Curve,
  type CurveFigure,
  dashesOf,
  drawn,
  markedPoints,
  PINNED_OPACITY,
  wholeOf,
  withinReach,
  type Zoom,
} from "./curves.ts";
import { type Drawing, Frame, legendDrawing, type Plot, plotFor } from "./frame-svg.tsx";
import { Marker } from "./markers.tsx";
import { PRINT } from "./palette.ts";

function lineThrough(
  { figure, plot }: { figure: CurveFigure; plot: Plot },
  x: ArrayLike<number>,
  y: ArrayLike<number>,
): string[] {
  return Array.from(x, (value, at) => [
    plot.xAt(withinReach(drawn(figure.x, value), plot.shown.x)),
    plot.yAt(withinReach(drawn(figure.y, y[at] as number), plot.shown.y)),
  ])
    .filter((point) => point.every(Number.isFinite))
    .map((point) => point.map((pixel) => pixel.toFixed(2)).join(","));
}

export function curvesDrawing(figure: CurveFigure, zoom?: Zoom): Drawing {
  const plot = plotFor(zoom ?? wholeOf(figure), 720, 440);
  const line = (curve: Curve, y: ArrayLike<number>): string[] => lineThrough({ figure, plot }, curve.x, y);
  const dashes = dashesOf(figure, plot.shown);
  const entries = figure.curves.map(({ name, colour, isPinned, divergence, note = divergence }, index) => ({
    name: note ? `${name}: ${note}` : name,
    colour,
    isPinned,
    dash: dashes[index],
  }));
  const floor = figure.y.floor ? plot.yAt(drawn(figure.y, figure.y.floor)) : Number.NaN;
  const marks = figure.curves.map((curve, index): JSX.Element => {
    const stroke = PRINT.colourOf(curve.colour);
    const { band, singles = [] } = curve;
    return (
      <g
        key={curve.name}
        fill="none"
        stroke={stroke}
        stroke-linejoin="round"
        opacity={curve.isPinned ? PINNED_OPACITY : undefined}
      >
        {band && (
          <polygon
            points={[...line(curve, band.high), ...line(curve, band.low).reverse()].join(" ")}
            fill={stroke}
            fill-opacity={0.2}
            stroke="none"
          />
        )}
        {singles.map((single, at) => (
          <polyline key={at} points={line(curve, single).join(" ")} stroke-width={0.6} stroke-opacity={0.45} />
        ))}
        <polyline
          points={line(curve, curve.y).join(" ")}
          stroke-width={1.5}
          stroke-dasharray={dashes[index]?.join(" ") || undefined}
        />
        {markedPoints(figure, plot.shown, index).map((at) => (
          <Marker
            key={at}
            at={[plot.xAt(drawn(figure.x, curve.x[at] as number)), plot.yAt(drawn(figure.y, curve.y[at] as number))]}
            colour={curve.colour}
            palette={PRINT}
          />
        ))}
      </g>
    );
  });
  const legend = legendDrawing(entries, plot.width, plot.height);
  return {
    width: plot.width,
    height: plot.height + legend.height,
    content: (
      <>
        <Frame plot={plot} x={figure.x} y={figure.y} palette={PRINT}>
          {marks.reverse()}
          {floor < plot.bottom && (
            <>
              <path d={`M${plot.left} ${floor}H${plot.right}`} stroke={PRINT.muted} stroke-dasharray="2 3" />
              <text x={plot.left + 6} y={floor - 4} fill={PRINT.muted}>
                rounding floor
              </text>
            </>
          )}
        </Frame>
        {legend.content}
      </>
    ),
  };
}
