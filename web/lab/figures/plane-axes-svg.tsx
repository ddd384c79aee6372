// A plane's ticks and names, and the scale that says how far it is zoomed in.
import type { ComponentChildren, JSX } from "preact";
import type { Range } from "../document/view.ts";
import type { Tick } from "./curves.ts";
import { hasMath } from "./label.ts";
import { svgLabel } from "./label-svg.tsx";
import type { Frame, PlanePoint } from "./landscape.ts";
import type { Palette } from "./palette.ts";
import { ticksOf } from "./ticks.ts";

interface ScaleProps {
  power: number;
  /** The middle of its plate. */
  at: PlanePoint;
  size: number;
  palette: Palette;
}

const plateWidth = (power: number, size: number): number => size * (3.2 + 0.45 * String(power).length);

/** Such as × 10⁻⁴, on a plate. */
export function Scale({ power, at: [x, y], size, palette }: ScaleProps): JSX.Element {
  const [width, height] = [plateWidth(power, size), 1.65 * size];
  return (
    <g class="scale" transform={`translate(${x} ${y})`}>
      <rect
        x={-width / 2}
        y={-height / 2}
        {...{ width, height }}
        rx={height / 2}
        fill={palette.surface}
        opacity={0.9}
      />
      <text y={0.4 * size} text-anchor="middle" font-size={size} font-weight={600} fill={palette.text}>
        × 10
        <tspan dy={-0.42 * size} font-size={0.72 * size}>
          {String(power).replace("-", "−")}
        </tspan>
      </text>
    </g>
  );
}

/** The power of ten in which an axis is labelled, from a frame's reach about its origin. Down to 1, there is none. */
function powerFor(low: number, high: number): number {
  return Math.min(0, Math.floor(Math.log10(Math.max(-low, high) / 1.5)));
}

interface DepthScaleProps {
  frame: Frame;
  origin: PlanePoint;
  palette: Palette;
  width?: number;
}

/** In the top right corner of a picture of that width. */
export function DepthScale({ frame, origin: [a], palette, width = frame.width }: DepthScaleProps): JSX.Element | null {
  const power = powerFor(frame.extent.left - a, frame.extent.right - a);
  const size = 17 * palette.scale;
  if (power === 0) return null;
  return <Scale at={[width - 8 - plateWidth(power, size) / 2, 8 + 0.83 * size]} {...{ power, size, palette }} />;
}

interface AxesProps {
  frame: Frame;
  names: [string, string];
  /** Close to this point, ticks count from it in the units of the scale. */
  origin?: PlanePoint;
  isGraph: boolean;
  palette: Palette;
}

/** Ticks along the bottom and the left edge, and the axes' names. */
export function Axes({ frame, names, origin, isGraph, palette }: AxesProps): JSX.Element {
  const { extent, width, height } = frame;
  const { scale } = palette;
  const power = origin ? powerFor(extent.left - origin[0], extent.right - origin[0]) : 0;
  // A graph's heights shrink at a pace of their own, so they keep their own numbers.
  const isScaled = (axis: number): boolean => power < 0 && !(isGraph && axis === 1);
  // The labels keep clear of the corners, which hold the names.
  const ticks = (axis: number, ends: Range, length: number, [before, after]: Range): Tick[] => {
    const [from, to] = isScaled(axis)
      ? (ends.map((end) => (end - (origin?.[axis] as number)) / 10 ** power) as Range)
      : ends;
    const at = (pixels: number): number => from + ((to - from) * pixels) / length;
    const shown: Range = [at(before * scale), at(length - after * scale)];
    return ticksOf({ title: "", logarithmic: false }, shown, length / 100 / scale).map(({ value, label }) => ({
      value: ((value - from) / (to - from)) * length,
      label,
    }));
  };
  const typeset = (name: string): ComponentChildren => (hasMath(name) ? svgLabel(name, 13 * scale) : name);
  const nameOf = (axis: 0 | 1): string =>
    isScaled(axis) && origin?.[axis] !== 0 ? `${names[axis]}, from the minimum` : names[axis];
  return (
    <g fill={palette.muted} font-size={11.5 * scale}>
      {ticks(0, [extent.left, extent.right], width, [24, 16]).map(({ value, label }) => (
        <text key={label} x={value} y={height - 5} text-anchor="middle">
          {label}
        </text>
      ))}
      {ticks(1, [extent.bottom, extent.top], height, [20, 28]).map(({ value, label }) => (
        <text key={label} x={5} y={height - value + 4}>
          {label}
        </text>
      ))}
      <g fill={palette.text} font-size={13 * scale}>
        <text x={width - 6} y={height - 20 * scale} text-anchor="end">
          {typeset(nameOf(0))}
        </text>
        <text x={6} y={16 * scale}>
          {typeset(nameOf(1))}
        </text>
      </g>
      {origin && <DepthScale {...{ frame, origin, palette }} />}
    </g>
  );
}
