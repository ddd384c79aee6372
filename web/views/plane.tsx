// The parts that every picture of a plane is made of.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Extent, Grid } from "../engine/core.ts";
import { ticksOf } from "../figures/curves.ts";
import { contourRegions, type Frame, toPixels } from "../figures/landscape.ts";

/** Shaded contours of a grid that covers `extent`. */
export function Contours({ frame, grid, extent }: { frame: Frame; grid: Grid; extent: Extent }): JSX.Element {
  const regions = useMemo(() => contourRegions(grid).map((region, level) => <path key={level} d={region} />), [grid]);
  const [left, bottom] = toPixels(frame, extent.left, extent.bottom);
  const [right, top] = toPixels(frame, extent.right, extent.top);
  return (
    <g
      class="contours"
      transform={`matrix(${(right - left) / grid.columns} 0 0 ${(top - bottom) / grid.rows} ${left} ${bottom})`}
    >
      {regions}
    </g>
  );
}

/** Ticks along the bottom and the left edge, and the axes' names. */
export function PlaneAxes({ frame, names }: { frame: Frame; names: [string, string] }): JSX.Element {
  const { extent, width, height } = frame;
  const linear = { title: "", logarithmic: false };
  const along = ticksOf(linear, [extent.left, extent.right], width / 80).map(({ value, label }) => ({
    label,
    x: toPixels(frame, value, extent.bottom)[0],
  }));
  const up = ticksOf(linear, [extent.bottom, extent.top], height / 80).map(({ value, label }) => ({
    label,
    y: toPixels(frame, extent.left, value)[1],
  }));
  return (
    <g class="plane-axes">
      {along
        .filter(({ x }) => x > 24 && x < width - 16)
        .map(({ x, label }) => (
          <text key={label} x={x} y={height - 5} text-anchor="middle">
            {label}
          </text>
        ))}
      {up
        .filter(({ y }) => y > 28 && y < height - 20)
        .map(({ y, label }) => (
          <text key={label} x={5} y={y + 4}>
            {label}
          </text>
        ))}
      <text class="axis-name" x={width - 6} y={height - 20} text-anchor="end">
        {names[0]}
      </text>
      <text class="axis-name" x={6} y={16}>
        {names[1]}
      </text>
    </g>
  );
}
