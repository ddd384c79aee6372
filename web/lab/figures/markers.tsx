// Each series has a shape as well as a colour, for readers who cannot tell the colours apart.

import type { JSX } from "preact";
import { inkOf } from "./inks.ts";
import type { Palette } from "./palette.ts";

/** Paths about the origin, one for each colour: disc, square, triangle, diamond, wedge, plus, hourglass and star. */
const SHAPES = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "M-3.6-3.6h7.2v7.2h-7.2z",
  "M0-5 5 4H-5z",
  "M0-5 5 0 0 5-5 0z",
  "M0 5 5-4H-5z",
  "M-1.6-5h3.2v3.4H5v3.2H1.6V5h-3.2V1.6H-5v-3.2h3.4z",
  "M-4.5-4.5h9L1 0l3.5 4.5h-9L-1 0z",
  "M0-5.5 1.6-2 5.4-1.6 2.6 1 3.4 4.8 0 2.9-3.4 4.8-2.6 1-5.4-1.6-1.6-2z",
];

/** What is no method has a small dot. */
export const shapeOf = (colour: number): string =>
  colour < 0 ? "M-2 0a2 2 0 1 0 4 0a2 2 0 1 0-4 0" : (SHAPES[colour % SHAPES.length] as string);

/** How far along a line, from 0 to 1, the markers of one of `count` series go, so that the series take turns. */
export function markerShares(markers: number, index: number, count: number): number[] {
  return Array.from({ length: markers }, (_, at) => (at + (index + 1) / (count + 1)) / markers);
}

interface MarkerProps {
  at: number[];
  colour: number;
  palette: Palette;
  size?: number;
  opacity?: number;
}

export function Marker({ at, colour, palette, size = 1, opacity }: MarkerProps): JSX.Element {
  return (
    <path
      d={shapeOf(colour)}
      transform={`translate(${at.map((pixel) => pixel.toFixed(1))}) scale(${size * palette.scale})`}
      opacity={opacity}
      fill={inkOf(palette, colour)}
      stroke={palette.surface}
      stroke-width={2}
      paint-order="stroke"
    />
  );
}

interface LineMarkersProps extends Omit<MarkerProps, "at"> {
  /** The corners that are in sight, in pixels. */
  line: number[][];
  shares: number[];
}

/** Markers on the corners of a winding line, at these shares of its length. */
export function LineMarkers({ line, shares, ...marker }: LineMarkersProps): JSX.Element[] {
  let length = 0;
  const lengths = line.map(([x = 0, y = 0], at) => {
    const [lastX = x, lastY = y] = line[at - 1] ?? [];
    length += Math.hypot(x - lastX, y - lastY);
    return length;
  });
  return shares.flatMap((share) => {
    const at = line[lengths.findIndex((soFar) => soFar >= share * length)];
    return at ? [<Marker key={share} at={at} {...marker} />] : [];
  });
}
