// A regression's fit: predicted against actual, or the scores of the two classes.
import { extent } from "d3-array";
import type { Range } from "../document/view.ts";
import { formatCount } from "../document/wording.ts";
import { CHARACTER_WIDTH, type Drawing, Frame, plotFor } from "./frame-svg.tsx";
import type { Palette } from "./palette.ts";

export interface FitFigure {
  /** (actual, predicted) in turn; for labels, (±1, score). */
  pairs: Float64Array;
  target: string;
  labels?: string[];
  method: string;
  step: number;
  colour: number;
}

const CAPTION_HEIGHT = 16;

const cut = (text: string, most: number): string =>
  [...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text;

/** Two names in `most` characters each, with the place where they differ among them. */
export function toldApart(names: [string, string], most: number): string[] {
  const [first = [], second = []] = names.map((name) => [...name]);
  const differ = first.findIndex((letter, at) => letter !== second[at]);
  const shared = differ < 0 ? first.length : differ;
  if (Math.max(first.length, second.length) <= most || shared < most - 1) return names.map((name) => cut(name, most));
  return [first, second].map((letters) => cut(`…${letters.slice(shared - Math.floor(most / 2)).join("")}`, most));
}

function padded(values: number[]): Range {
  const [low = 0, high = 0] = extent(values.filter((value) => Math.abs(value) < 1e300));
  const margin = (high - low) * 0.06 || 1;
  return [low - margin, high + margin];
}

export function fitDrawing(
  { pairs, target, labels, method, step, colour }: FitFigure,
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
    height - CAPTION_HEIGHT,
    undefined,
    labels ? undefined : { title: "", logarithmic: false },
  );
  const room = Math.floor((plot.right - plot.left - 12) / CHARACTER_WIDTH);
  const names = labels ? toldApart(labels as [string, string], room) : [];
  const when = `, at step ${formatCount(step)}`;
  const [x, y] = labels
    ? [
        { title: "score: above 0 predicts the upper class" },
        { title: cut(target, 36), ticks: ["−1", "+1"].map((label, at) => ({ value: 2 * at - 1, label })) },
      ]
    : [{ title: cut(`actual ${target}`, room) }, { title: "predicted" }];
  const [low, high] = plot.shown.x;
  const guide = labels
    ? `M${plot.xAt(0)} ${plot.top}V${plot.bottom}`
    : `M${plot.xAt(low)} ${plot.yAt(low)}L${plot.xAt(high)} ${plot.yAt(high)}`;
  const dots = points
    .map(([a, b]) => [plot.xAt(a), plot.yAt(b)])
    .filter((pixel) => pixel.every((value) => Math.abs(value) < 1e5));
  const chart = (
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
      {names.map((name, at) => (
        <text key={at} x={plot.left + 6} y={plot.yAt(2 * at - 0.4) - 6} fill={palette.text}>
          {name}
        </text>
      ))}
    </Frame>
  );
  const content = (
    <>
      <text x={plot.left} y={CAPTION_HEIGHT} font-size={12} fill={palette.text}>
        {cut(method, room - when.length) + when}
      </text>
      <g transform={`translate(0 ${CAPTION_HEIGHT})`}>{chart}</g>
    </>
  );
  return { width, height, content };
}
