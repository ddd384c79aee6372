// A plane with contours and paths, in SVG: the landscape and the phase portrait, on the page and off it.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Range } from "../document/view.ts";
import type { Extent, Grid } from "../workers/core.ts";
import type { Tick } from "./curves.ts";
import { type Drawing, type LegendEntry, legendDrawing } from "./frame-svg.tsx";
import { contourRegions, type Frame, type PlanePoint, pathPixels, pointAtStep, toPixels } from "./landscape.ts";
import { LineMarkers, Marker, markerShares } from "./markers.tsx";
import { dashOf, type Palette, PRINT } from "./palette.ts";
import { ticksOf } from "./ticks.ts";

export interface Terrain {
  grid: Grid;
  extent: Extent;
}

export interface Trail extends LegendEntry {
  /** (step, a, b) triples. */
  path: ArrayLike<number>;
}

export interface PlaneFigure {
  frame: Frame;
  terrain?: Terrain;
  trails: Trail[];
  minima: PlanePoint[];
  axisNames?: [string, string];
  /** Trails end here, in their marker. */
  step?: number;
}

interface GroundProps {
  frame: Frame;
  terrain: Terrain;
  palette: Palette;
}

function Contours({ frame, terrain: { grid, extent }, palette }: GroundProps): JSX.Element {
  const regions = useMemo(() => contourRegions(grid).map((region, level) => <path key={level} d={region} />), [grid]);
  const [left, bottom] = toPixels(frame, extent.left, extent.bottom);
  const [right, top] = toPixels(frame, extent.right, extent.top);
  const cell = (right - left) / grid.columns;
  return (
    <g
      class="contours"
      transform={`matrix(${cell} 0 0 ${(top - bottom) / grid.rows} ${left} ${bottom})`}
      fill={palette.surface}
      fill-opacity={0.14}
      stroke={palette.terrain}
      stroke-opacity={0.3}
      stroke-width={1 / cell}
    >
      {regions}
    </g>
  );
}

/** In one dimension the terrain is the graph of f. */
function Graph({ frame, terrain: { grid, extent }, palette }: GroundProps): JSX.Element {
  const cell = (extent.right - extent.left) / grid.columns;
  const points = Array.from(grid.gaps, (gap, column) => toPixels(frame, extent.left + (column + 0.5) * cell, gap));
  const inSight = points.filter(([x, y]) => Number.isFinite(x + y) && Math.abs(y) < 5000);
  return <polyline points={inSight.join(" ")} stroke={palette.terrain} stroke-width={2.5} stroke-opacity={0.7} />;
}

/** Ticks along the bottom and the left edge, and the axes' names. */
function Axes({ frame, names, palette }: { frame: Frame; names: [string, string]; palette: Palette }): JSX.Element {
  const { extent, width, height } = frame;
  const { scale } = palette;
  // The labels keep clear of the corners, which hold the names.
  const inner = (from: number, to: number, length: number, [before, after]: Range): Tick[] => {
    const at = (pixels: number): number => from + ((to - from) * pixels) / length;
    return ticksOf(
      { title: "", logarithmic: false },
      [at(before * scale), at(length - after * scale)],
      length / 100 / scale,
    );
  };
  return (
    <g fill={palette.muted} font-size={11.5 * scale}>
      {inner(extent.left, extent.right, width, [24, 16]).map(({ value, label }) => (
        <text key={label} x={toPixels(frame, value, extent.bottom)[0]} y={height - 5} text-anchor="middle">
          {label}
        </text>
      ))}
      {inner(extent.bottom, extent.top, height, [20, 28]).map(({ value, label }) => (
        <text key={label} x={5} y={toPixels(frame, extent.left, value)[1] + 4}>
          {label}
        </text>
      ))}
      <g fill={palette.text} font-size={13 * scale}>
        <text x={width - 6} y={height - 20 * scale} text-anchor="end">
          {names[0]}
        </text>
        <text x={6} y={16 * scale}>
          {names[1]}
        </text>
      </g>
    </g>
  );
}

export function PlaneContent({ figure, palette }: { figure: PlaneFigure; palette: Palette }): JSX.Element {
  const { frame, terrain, trails, minima, axisNames, step } = figure;
  const Ground = terrain?.grid.rows === 1 ? Graph : Contours;
  const lines = trails.map((trail) => ({ ...trail, line: pathPixels(frame, trail.path, step) }));
  const isInSight = ([x, y]: PlanePoint): boolean => x >= 0 && x <= frame.width && y >= 0 && y <= frame.height;
  return (
    <g fill="none" stroke-linejoin="round">
      <rect width={frame.width} height={frame.height} fill={palette.terrain} fill-opacity={0.16} />
      {terrain && <Ground frame={frame} terrain={terrain} palette={palette} />}
      {lines.toReversed().map(({ name, colour, line, dash = dashOf(colour) }) => (
        <path
          key={name}
          class="trail"
          d={line.map(([x, y], at) => `${at ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("")}
          stroke={palette.colourOf(colour)}
          stroke-width={1.6 * palette.scale ** 2}
          stroke-opacity={0.9}
          stroke-dasharray={dash.join(" ") || undefined}
        />
      ))}
      {lines.map(({ name, colour, path, line }, index) => {
        const head = step === undefined ? undefined : toPixels(frame, ...pointAtStep(path, step));
        if (head) return head.every(Number.isFinite) && <Marker key={name} at={head} {...{ colour, palette }} />;
        const shares = markerShares(2, index, lines.length);
        return <LineMarkers key={name} line={line.filter(isInSight)} {...{ shares, colour, palette }} />;
      })}
      {minima.map((minimum) => (
        <path
          key={String(minimum)}
          d={`M${toPixels(frame, ...minimum)}m-4-4 8 8m0-8-8 8`}
          stroke={palette.text}
          stroke-width={2 * palette.scale}
        />
      ))}
      {axisNames && <Axes frame={frame} names={axisNames} palette={palette} />}
    </g>
  );
}

export function planeDrawing(figure: PlaneFigure): Drawing {
  const { width, height } = figure.frame;
  const legend = legendDrawing(figure.trails, width, height);
  const content = (
    <>
      <svg width={width} height={height} role="presentation">
        <PlaneContent figure={figure} palette={PRINT} />
      </svg>
      {legend.content}
    </>
  );
  return { width, height: height + legend.height, content };
}
