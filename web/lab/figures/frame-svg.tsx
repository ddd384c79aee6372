// Axes and legends in SVG. Colours are attributes, so a drawing looks the same outside the page.

import type { ComponentChildren, JSX } from "preact";
import type { Zoom } from "../document/view.ts";
import { type Axis, PINNED_OPACITY, type Tick } from "./curves.ts";
import { inkOf } from "./inks.ts";
import { labelWidth, shortened } from "./label.ts";
import { svgLabel } from "./label-svg.tsx";
import { Marker } from "./markers.tsx";
import { dashOf, type Palette, PRINT } from "./palette.ts";
import { ticksOf } from "./ticks.ts";

export interface Drawing {
  width: number;
  height: number;
  content: ComponentChildren;
}

interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Plot extends Box {
  shown: Zoom;
  /** From drawn coordinates to pixels. */
  xAt(position: number): number;
  yAt(position: number): number;
}

export function plotIn({ left, right, top, bottom }: Box, shown: Zoom): Plot {
  const xAt = (position: number): number =>
    left + ((position - shown.x[0]) / (shown.x[1] - shown.x[0])) * (right - left);
  const yAt = (position: number): number =>
    bottom - ((position - shown.y[0]) / (shown.y[1] - shown.y[0])) * (bottom - top);
  return { left, right, top, bottom, shown, xAt, yAt };
}

const upTicks = (y: Axis, shown: Zoom, height: number): Tick[] => ticksOf(y, shown.y, Math.max(3, height / 50));

/** The plot of a drawing of this size. Given the y-axis, it leaves room for long labels. */
export function plotFor(shown: Zoom, width: number, height: number, rightMargin = 28, y?: Axis): Plot {
  const [top, bottom] = [10, height - 42];
  const labels = y ? upTicks(y, shown, bottom - top) : [];
  const left = Math.max(68, ...labels.map(({ label }) => 28 + labelWidth(label)));
  return plotIn({ left, right: width - rightMargin, top, bottom }, shown);
}

interface FrameProps {
  plot: Plot;
  x: Axis;
  y: Axis;
  palette: Palette;
  children: ComponentChildren;
}

/** Grid, ticks and titles around `children`, which are clipped to the plot. */
export function Frame({ plot, x, y, palette, children }: FrameProps): JSX.Element {
  const { left, right, top, bottom, shown } = plot;
  const [width, height] = [right - left, bottom - top];
  const ticks = ticksOf(x, shown.x, Math.max(3, width / 90)).map(({ value, label }) => ({
    label,
    at: plot.xAt(value),
  }));
  // A narrow plot keeps every second or third label.
  const crowding = ticks.slice(1).map(({ label, at }, before) => {
    const other = ticks[before] as (typeof ticks)[number];
    return ((labelWidth(label) + labelWidth(other.label)) / 2 + 2) / (Math.abs(at - other.at) || 1);
  });
  const along = ticks.filter((_, at) => at % Math.ceil(Math.max(1, ...crowding)) === 0);
  const up = upTicks(y, shown, height).map(({ value, label }) => ({ label, at: plot.yAt(value) }));
  return (
    <g fill={palette.muted} font-size={12}>
      <path
        d={[
          ...along.map(({ at }) => `M${at} ${top}V${bottom + 4}`),
          ...up.map(({ at }) => `M${left - 4} ${at}H${right}`),
        ].join("")}
        stroke={palette.grid}
        fill="none"
      />
      <svg
        x={left}
        y={top}
        width={width}
        height={height}
        viewBox={`${left} ${top} ${width} ${height}`}
        role="presentation"
      >
        {children}
      </svg>
      <rect x={left} y={top} width={width} height={height} fill="none" stroke={palette.grid} />
      {along.map(({ at, label }) => (
        <text key={label} x={at} y={bottom + 17} text-anchor="middle">
          {svgLabel(label)}
        </text>
      ))}
      {up.map(({ at, label }) => (
        <text key={label} x={left - 7} y={at + 4} text-anchor="end">
          {svgLabel(label)}
        </text>
      ))}
      <text x={left + width / 2} y={bottom + 36} text-anchor="middle">
        {svgLabel(shortened(x.title, width + 40))}
      </text>
      <text transform={`translate(14 ${top + height / 2}) rotate(-90)`} text-anchor="middle">
        {svgLabel(shortened(y.title, height + 20))}
      </text>
    </g>
  );
}

export interface LegendEntry {
  name: string;
  colour: number;
  dash?: number[];
  isPinned?: boolean;
}

export { CHARACTER_WIDTH } from "./label.ts";

/** A legend in rows across `width`, starting at the height `top`. */
export function legendDrawing(entries: LegendEntry[], width: number, top: number): Drawing {
  let [x, y] = [12, top + 12];
  const content = entries.map(({ name: whole, colour, isPinned, dash = dashOf(colour) }) => {
    const name = shortened(whole, width - 52);
    const length = 46 + labelWidth(name);
    if (x > 12 && x + length > width) [x, y] = [12, y + 18];
    x += length;
    return (
      <g key={whole} transform={`translate(${x - length} ${y})`}>
        <g opacity={isPinned ? PINNED_OPACITY : undefined}>
          <path
            d="M0 0h22"
            stroke={inkOf(PRINT, colour)}
            stroke-width={2}
            stroke-dasharray={dash.join(" ") || undefined}
          />
          {colour >= 0 && <Marker at={[11, 0]} colour={colour} palette={PRINT} />}
        </g>
        <text x={27} y={4} font-size={12}>
          {svgLabel(name)}
        </text>
      </g>
    );
  });
  return { width, height: y + 14 - top, content };
}
