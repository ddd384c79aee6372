// One method's picture of each kind. Drawings span 100 by 100, and are stretched to fit.
import { groups, range } from "d3-array";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Range } from "../../lab/document/view.ts";
import {
  confusionOf,
  fieldPixels,
  fieldSize,
  labelColour,
  type PictureKind,
  type Scenery,
} from "../../lab/figures/network.ts";
import { Scroller } from "../ui/scroller.tsx";
import { theme } from "../ui/theme.ts";

interface PanelProps {
  scenery: Scenery;
  /** The weights, and what they predict for the rows shown. Both are absent until the first frame has come. */
  x?: Float64Array;
  predictions?: Float64Array;
  isPlaying: boolean;
  colour: number;
  description: string;
}

const CURVE_POINTS = 160;
/** A table of more labels lists only those that are most often mistaken. */
const MOST_LABELS_TABULATED = 10;

const across = (value: number, [low, high]: Range): number => (100 * (value - low)) / (high - low);
/** A prediction beyond the picture stays in sight on its edge. */
const up = (value: number, span: Range): number => Math.min(Math.max(100 - across(value, span), 1), 99);

interface DotsProps {
  scenery: Scenery;
  place(row: number): [number, number];
  inkOf(row: number): string;
}

/** A dot for each row shown, and a ring for one that is held out. Each dot is a line of no length. */
function Dots({ scenery: { rows }, place, inkOf }: DotsProps): JSX.Element {
  const pathOf = (some: number[]): string =>
    some
      .map(place)
      .flatMap(([a, b]) => (Number.isFinite(a + b) ? `M${a.toFixed(1)} ${b.toFixed(1)}h0` : []))
      .join("");
  const held = range(rows.trained, rows.targets.length);
  return (
    <>
      {groups(range(rows.trained), inkOf).map(([ink, some]) => (
        <path key={ink} class="dots" stroke={ink} d={pathOf(some)} />
      ))}
      {groups(held, inkOf).map(([ink, some]) => (
        <path key={`held ${ink}`} class="rings" stroke={ink} d={pathOf(some)} />
      ))}
      <path class="holes" d={pathOf(held)} />
    </>
  );
}

function Stretched({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      {children}
    </svg>
  );
}

function Boundary({ scenery, x, isPlaying, description }: PanelProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = fieldSize(scenery, isPlaying);
  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (x) context?.putImageData(new ImageData(fieldPixels(scenery.picture.field(x, size)), size), 0, 0);
    else context?.clearRect(0, 0, size, size);
  }, [scenery, x, size]);
  const dots = useMemo(() => {
    const { first, second, targets, firstRange, secondRange, targetRange } = scenery.rows;
    const inkOf = (row: number): string => {
      if (scenery.labels) return labelColour(targets[row] as number);
      const share = 10 * Math.round(across(targets[row] as number, targetRange) / 10);
      return `color-mix(in oklab, ${labelColour(1)} ${share}%, ${labelColour(0)})`;
    };
    const place = (row: number): [number, number] => [
      across(first[row] as number, firstRange),
      up(second[row] as number, secondRange),
    ];
    return (
      <Stretched>
        <Dots {...{ scenery, place, inkOf }} />
      </Stretched>
    );
  }, [scenery]);
  return (
    <div class="drawing" role="img" aria-label={description}>
      <canvas ref={canvas} width={size} height={size} />
      {dots}
    </div>
  );
}

function FittedCurve({ scenery, x, colour, description }: PanelProps): JSX.Element {
  const { first, targets, firstRange, targetRange } = scenery.rows;
  const dots = useMemo(
    () => (
      <Stretched>
        <Dots
          scenery={scenery}
          place={(row) => [across(first[row] as number, firstRange), up(targets[row] as number, targetRange)]}
          inkOf={() => "var(--edge)"}
        />
      </Stretched>
    ),
    [scenery],
  );
  const points = Array.from(x ? scenery.picture.curve(x, CURVE_POINTS) : []).flatMap((value, at) =>
    Number.isNaN(value) ? [] : `${(100 * (at + 0.5)) / CURVE_POINTS},${up(value, targetRange).toFixed(2)}`,
  );
  return (
    <div class="drawing" role="img" aria-label={description}>
      {dots}
      <Stretched>
        <polyline class="fitted" points={points.join(" ")} stroke={theme.value.colourOf(colour)} />
      </Stretched>
    </div>
  );
}

function Predicted({ scenery, predictions, colour, description }: PanelProps): JSX.Element {
  const { targets, targetRange } = scenery.rows;
  const ink = theme.value.colourOf(colour);
  return (
    <div class="drawing" role="img" aria-label={description}>
      <Stretched>
        <path class="diagonal" d="M0 100L100 0" />
        <Dots
          scenery={scenery}
          place={(row) => [
            across(targets[row] as number, targetRange),
            up(predictions?.[row] ?? Number.NaN, targetRange),
          ]}
          inkOf={() => ink}
        />
      </Stretched>
    </div>
  );
}

function Confusion({ scenery, predictions = new Float64Array(), colour, description }: PanelProps): JSX.Element {
  const { labels = [] } = scenery;
  const counts = confusionOf(scenery, predictions);
  const countOf = (actual: number, predicted: number): number => counts[actual]?.[predicted] ?? 0;
  const totals = counts.map((line) => line.reduce((sum, count) => sum + count, 0));
  const mistakesOf = (label: number): number => (totals[label] as number) - countOf(label, label);
  const shown = [...labels.keys()]
    .sort((a, b) => mistakesOf(b) - mistakesOf(a))
    .slice(0, MOST_LABELS_TABULATED)
    .sort((a, b) => a - b);
  const tint = (actual: number, predicted: number): string =>
    `color-mix(in srgb, ${theme.value.colourOf(colour)} ${(35 * countOf(actual, predicted)) / (totals[actual] || 1)}%, transparent)`;
  return (
    <Scroller label={description} class="confusion">
      <table>
        {shown.length < labels.length && <caption>The {shown.length} labels that are most often missed</caption>}
        <tbody>
          <tr>
            <td />
            {shown.map((label) => (
              <th key={label} scope="col" title={labels[label]}>
                {labels[label]}
              </th>
            ))}
          </tr>
          {shown.map((actual) => (
            <tr key={actual}>
              <th scope="row" title={labels[actual]}>
                {labels[actual]}
              </th>
              {shown.map((predicted) => (
                <td key={predicted} style={{ background: tint(actual, predicted) }}>
                  {countOf(actual, predicted)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export const PANELS: Record<PictureKind, (props: PanelProps) => JSX.Element> = {
  boundary: Boundary,
  curve: FittedCurve,
  predicted: Predicted,
  confusion: Confusion,
};
