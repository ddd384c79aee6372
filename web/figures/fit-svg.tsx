// A regression's fit: predicted against actual, or the scores of the two classes.
import { extent } from "d3-array";
import type { Range } from "./curves.ts";
import { type Drawing, Frame, plotFor } from "./frame-svg.tsx";
import type { Palette } from "./palette.ts";

export interface FitFigure {
  /** (actual, predicted) in turn; for labels, (±1, score). */
  pairs: Float64Array;
  target: string;
  labels?: [string, string];
  colour: number;
}

function padded(values: number[]): Range {
  const [low = 0, high = 0] = extent(values.filter((value) => Math.abs(value) < 1e300));
  const margin = (high - low) * 0.06 || 1;
  return [low - margin, high + margin];
}

export function fitDrawing(
  { pairs, target, labels, colour }: FitFigure,
  palette: Palette,
  width = 560,
  height = 400,
): Drawing {
  const actual = Array.from(pairs.filter((_, at) => at % 2 === 0));
  const predicted = Array.from(pairs.filter((_, at) => at % 2 === 1));
  // Each class is a band, in which the golden ratio spreads the rows evenly.
  const points = actual.map(
    (value, row) =>
      (labels ? [predicted[row], value + (((row * 0.618034) % 1) - 0.5) * 1.2] : [value, predicted[row]]) as [
        number,
        number,
      ],
  );
  const plot = plotFor(
    labels
      ? { x: padded([...predicted, -1, 1]), y: [-2, 2] }
      : { x: padded(actual), y: padded([...actual, ...predicted]) },
    width,
    height,
  );
  const [x, y] = labels
    ? [
        { title: `score: above 0 predicts ${labels[1]}` },
        { title: "", ticks: labels.map((label, at) => ({ value: 2 * at - 1, label: label.slice(0, 9) })) },
      ]
    : [{ title: `actual ${target}` }, { title: "predicted" }];
  const [low, high] = plot.shown.x;
  const guide = labels
    ? `M${plot.xAt(0)} ${plot.top}V${plot.bottom}`
    : `M${plot.xAt(low)} ${plot.yAt(low)}L${plot.xAt(high)} ${plot.yAt(high)}`;
  const dots = points
    .map(([a, b]) => [plot.xAt(a), plot.yAt(b)])
    .filter((pixel) => pixel.every((value) => Math.abs(value) < 1e5));
  const content = (
    <Frame plot={plot} x={{ ...x, logarithmic: false }} y={{ ...y, logarithmic: false }} palette={palette}>
      <path d={guide} stroke={palette.muted} stroke-dasharray="4 3" />
      <path
        class="dots"
        d={dots.map(([a = 0, b = 0]) => `M${a.toFixed(1)} ${b.toFixed(1)}h.01`).join("")}
        stroke={palette.colourOf(colour)}
        stroke-opacity={0.65}
        stroke-width={4}
        stroke-linecap="round"
      />
    </Frame>
  );
  return { width, height, content };
}
