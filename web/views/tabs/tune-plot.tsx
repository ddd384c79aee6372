// One method's search: its candidates over its first two parameters, or its only one against the order tried.
import { group, range as indices, ticks } from "d3-array";
import { interpolateViridis } from "d3-scale-chromatic";
import type { JSX } from "preact";
import type { Method } from "../../engine/document.ts";
import { type Candidate, type MethodTuning, parameterOf, type SearchedRange } from "../../engine/tune.ts";
import { formatNumber } from "../../engine/wording.ts";
import { useLab } from "../../state/lab.ts";

const [WIDTH, HEIGHT] = [280, 200];
const FRAME = { left: 56, right: 270, top: 6, bottom: 166 };
/** Keeps the marks at a range's ends inside the frame. */
const INSET = 5;
const SHADES = 12;
const SHADE_COLOURS = indices(SHADES).map((shade) => interpolateViridis((0.95 * (shade + 1)) / SHADES));

const SCALES = {
  linear: { to: (value: number) => value, from: (position: number) => position },
  log: { to: Math.log10, from: (position: number) => 10 ** position },
  nines: { to: (value: number) => -Math.log10(1 - value), from: (position: number) => 1 - 10 ** -position },
};

function axisOf({ scale, now, first }: Pick<SearchedRange, "scale" | "now" | "first">, start: number, end: number) {
  const { to, from } = SCALES[scale];
  const [low, high] = [to(now[0]), to(now[1])];
  const inset = Math.sign(end - start) * INSET;
  const place = (value: number): number =>
    Math.round(start + inset + (end - start - 2 * inset) * Math.min(1, Math.max(0, (to(value) - low) / (high - low))));
  const positions = ticks(low - 1e-9, high + 1e-9, 4).filter((at) => scale === "linear" || Number.isInteger(at));
  return {
    place,
    marks: positions.map(from),
    firstEnds: [first[0] === now[0] ? start : place(first[0]), first[1] === now[1] ? end : place(first[1])],
  };
}

function byRank(a: Candidate, b: Candidate): number {
  const at = a.rank.findIndex((part, index) => part !== b.rank[index]);
  return at < 0 ? 0 : Math.sign((a.rank[at] as number) - (b.rank[at] as number));
}

/** Shades go by order of merit, as scores span hundreds of powers of ten. Equal scores share a shade. */
function shadesOf(candidates: Candidate[]): Map<number, Candidate[]> {
  const worstFirst = candidates.toSorted((a, b) => byRank(b, a));
  let place = 0;
  return group(worstFirst, (candidate, index) => {
    if (byRank(candidate, worstFirst[place] as Candidate) !== 0) place = index;
    return Math.floor(SHADES * (place / worstFirst.length));
  });
}

const cross = (at: string): string => `M${at}m-2-2l4 4m0-4l-4 4`;
const ring = (at: string): string => `M${at}m-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0`;
const diamond = (at: string): string => `M${at}m0-5l5 5-5 5-5-5z`;

export function SearchPlot({ method, search }: { method: Method; search: MethodTuning }): JSX.Element {
  const { catalog } = useLab();
  const { ranges, candidates, best } = search;
  const [across, up] = ranges;
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  if (!across) return <svg viewBox={viewBox} aria-hidden="true" />;

  const { left, right, top, bottom } = FRAME;
  const tried: [number, number] = [0, Math.max(candidates.length, 10)];
  const x = axisOf(across, left, right);
  const y = axisOf(up ?? { scale: "linear", first: tried, now: tried }, bottom, top);
  const [xTitle, yTitle = "Order tried"] = ranges.map((range) => {
    const { label, symbol } = parameterOf(catalog, method, range);
    return `${label} ${symbol}`;
  });
  const places = new Map(
    candidates.map((one, index) => [one, `${x.place(one.values[0] as number)} ${y.place(one.values[1] ?? index)}`]),
  );
  const path = (some: Candidate[], mark: (at: string) => string): string =>
    some.map((one) => mark(places.get(one) as string)).join("");
  // A range that has moved to tiny step sizes leaves its first candidates behind.
  const inRange = candidates.filter(({ values: [value = 0] }) => value >= across.now[0] && value <= across.now[1]);
  const sound = inRange.filter(({ score }) => score.diverged === 0);
  const diverged = inRange.filter(({ score }) => score.diverged > 0);
  const frame = `M${left} ${top}H${right}V${bottom}H${left}z`;
  const firstFrame = `M${x.firstEnds[0]} ${y.firstEnds[0]}H${x.firstEnds[1]}V${y.firstEnds[1]}H${x.firstEnds[0]}z`;
  return (
    <svg viewBox={viewBox} role="img" aria-label={`The candidates tried: ${yTitle} against ${xTitle}`}>
      <path class="widened" d={frame + firstFrame} />
      <path class="frame" d={frame} />
      {x.marks.map((value) => (
        <g key={value} transform={`translate(${x.place(value)} ${bottom})`}>
          <path class="frame" d="M0 0v3" />
          <text y={14} text-anchor="middle">
            {formatNumber(value, 9)}
          </text>
        </g>
      ))}
      {y.marks.map((value) => (
        <g key={value} transform={`translate(${left} ${y.place(value)})`}>
          <path class="frame" d="M0 0h-3" />
          <text x={-5} y={3} text-anchor="end">
            {formatNumber(value, 9)}
          </text>
        </g>
      ))}
      <text x={(left + right) / 2} y={HEIGHT - 5} text-anchor="middle">
        {xTitle}
      </text>
      <text transform={`translate(10 ${(top + bottom) / 2}) rotate(-90)`} text-anchor="middle">
        {yTitle}
      </text>
      <path class="diverged" d={path(diverged, cross)} />
      {[...shadesOf(sound)].map(([shade, some]) => (
        <path key={shade} class="tried" stroke={SHADE_COLOURS[shade]} d={path(some, (at) => `M${at}h0`)} />
      ))}
      <path class="given" d={path(candidates.slice(0, 1), diamond)} />
      <path class="best" d={path(candidates.slice(best, best + 1), ring)} />
    </svg>
  );
}

export function SearchKey(): JSX.Element {
  const keys = [
    ["diverged", cross("8 8"), "diverged"],
    ["given", diamond("8 8"), "before"],
    ["best", ring("8 8"), "best"],
    ["widened", "M1 1h14v14h-14z", "widened range"],
  ];
  return (
    <p class="hint search-key">
      <span>
        worse <i style={{ background: `linear-gradient(to right, ${SHADE_COLOURS.join()})` }} /> better
      </span>
      {keys.map(([name, outline, words]) => (
        <span key={name}>
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path class={name} d={outline} />
          </svg>
          {words}
        </span>
      ))}
    </p>
  );
}
