// One method's search: its candidates over its first two parameters, or its only one against the order tried.

import { group, range as indices } from "d3-array";
import { interpolateViridis } from "d3-scale-chromatic";
import type { ComponentChildren, JSX } from "preact";
import type { Catalog } from "../document/catalog.ts";
import type { Method } from "../document/document.ts";
import { showNumber } from "../document/powers.ts";
import { type Candidate, type MethodTuning, parameterOf, type SearchedRange } from "../runs/tune.ts";
import { CHARACTER_WIDTH, type Drawing } from "./frame-svg.tsx";
import { type Palette, PRINT } from "./palette.ts";
import { ticksOf } from "./ticks.ts";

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
  // A scale of nines is logarithmic in 1 − value, and runs the other way.
  const isNines = scale === "nines";
  const axis = { title: "", logarithmic: scale !== "linear" };
  const marks = ticksOf(axis, isNines ? [-high, -low] : [low, high], 3).map((tick) => {
    const value = from(isNines ? -tick.value : tick.value);
    return { value, label: isNines ? showNumber(value, 9) : tick.label };
  });
  return {
    place,
    marks,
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

const inksOf = (palette: Palette) =>
  ({
    faint: { fill: "none", stroke: palette.muted, "stroke-opacity": 0.7 },
    given: { fill: palette.surface, stroke: palette.text },
    best: { fill: "none", stroke: "#e5484d", "stroke-width": 2 },
    widened: { fill: palette.colourOf(0), "fill-opacity": 0.14, "fill-rule": "evenodd" },
  }) as const;

export interface SearchFigure {
  name: string;
  catalog: Catalog;
  method: Method;
  search: MethodTuning;
}

export function SearchPlot({ figure, palette }: { figure: SearchFigure; palette: Palette }): JSX.Element {
  const { catalog, method, search } = figure;
  const inks = inksOf(palette);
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
    <svg
      viewBox={viewBox}
      fill={palette.muted}
      font-size={11}
      role="img"
      aria-label={`The candidates tried: ${yTitle} against ${xTitle}`}
    >
      <path {...inks.widened} d={frame + firstFrame} />
      <path {...inks.faint} d={frame} />
      {x.marks.map(({ value, label }) => (
        <g key={value} transform={`translate(${x.place(value)} ${bottom})`}>
          <path {...inks.faint} d="M0 0v3" />
          <text y={14} text-anchor="middle">
            {label}
          </text>
        </g>
      ))}
      {y.marks.map(({ value, label }) => (
        <g key={value} transform={`translate(${left} ${y.place(value)})`}>
          <path {...inks.faint} d="M0 0h-3" />
          <text x={-5} y={3} text-anchor="end">
            {label}
          </text>
        </g>
      ))}
      <text x={(left + right) / 2} y={HEIGHT - 5} text-anchor="middle">
        {xTitle}
      </text>
      <text transform={`translate(10 ${(top + bottom) / 2}) rotate(-90)`} text-anchor="middle">
        {yTitle}
      </text>
      <path {...inks.faint} d={path(diverged, cross)} />
      {[...shadesOf(sound)].map(([shade, some]) => (
        <path
          key={shade}
          stroke-width={5}
          stroke-linecap="round"
          stroke={SHADE_COLOURS[shade]}
          d={path(some, (at) => `M${at}h0`)}
        />
      ))}
      <path {...inks.given} d={path(candidates.slice(0, 1), diamond)} />
      <path {...inks.best} d={path(candidates.slice(best, best + 1), ring)} />
    </svg>
  );
}

/** What the marks mean, an entry at a time. */
export function searchKey(palette: Palette): Drawing[] {
  const inks = inksOf(palette);
  const shades = SHADE_COLOURS.map((colour, at) => (
    <rect key={colour} x={4 * at} y={4} width={4} height={8} fill={colour} />
  ));
  const entries: [mark: ComponentChildren, room: number, words: string][] = [
    [shades, 4 * SHADES, "worse to better"],
    [<path key="cross" {...inks.faint} d={cross("8 8")} />, 16, "diverged"],
    [<path key="diamond" {...inks.given} d={diamond("8 8")} />, 16, "before"],
    [<path key="ring" {...inks.best} d={ring("8 8")} />, 16, "best"],
    [<path key="square" {...inks.widened} d="M1 1h14v14h-14z" />, 16, "widened range"],
  ];
  return entries.map(([mark, room, words]) => ({
    width: room + 18 + words.length * CHARACTER_WIDTH,
    height: 16,
    content: (
      <>
        {mark}
        <text x={room + 4} y={12} font-size={12} fill={palette.muted}>
          {words}
        </text>
      </>
    ),
  }));
}

const PLOTS_IN_A_ROW = 2;
const NAME_HEIGHT = 22;

export function searchesDrawing(figures: SearchFigure[]): Drawing {
  const plots = figures.map((figure, at) => (
    <g
      key={figure.name}
      transform={`translate(${(at % PLOTS_IN_A_ROW) * WIDTH} ${Math.floor(at / PLOTS_IN_A_ROW) * (HEIGHT + NAME_HEIGHT)})`}
    >
      <text x={FRAME.left} y={18} font-size={12} font-weight="bold">
        {figure.name}
      </text>
      <svg y={NAME_HEIGHT} width={WIDTH} height={HEIGHT} role="presentation">
        <SearchPlot figure={figure} palette={PRINT} />
      </svg>
    </g>
  ));
  const top = Math.ceil(figures.length / PLOTS_IN_A_ROW) * (HEIGHT + NAME_HEIGHT) + 4;
  let left = 12;
  const key = searchKey(PRINT).map(({ width, content }) => {
    left += width;
    return (
      <g key={left} transform={`translate(${left - width} ${top})`}>
        {content}
      </g>
    );
  });
  return { width: Math.max(left, PLOTS_IN_A_ROW * WIDTH), height: top + 24, content: [plots, key] };
}
