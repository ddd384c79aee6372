import type { JSX } from "preact";
import { Marker } from "./markers.tsx";
import type { Palette } from "./palette.ts";

export const THUMBNAIL = { width: 240, height: 120 };

export interface Thumbnail {
  lines: { name: string; colour: number; d: string; end?: number[] }[];
  bands: { colour: number; d: string }[];
  cells: [fill: string, d: string][];
}

export function ThumbnailContent({ thumbnail, palette }: { thumbnail: Thumbnail; palette: Palette }): JSX.Element {
  const { lines, bands, cells } = thumbnail;
  return (
    <g stroke-linejoin="round">
      {cells.map(([fill, d]) => (
        <path key={fill} d={d} fill={fill} shape-rendering="crispEdges" />
      ))}
      {bands.map(({ colour, d }) => (
        <path key={d} d={d} fill={palette.colourOf(colour)} opacity={0.2} />
      ))}
      {lines.toReversed().map(({ name, colour, d, end = [] }) => (
        <g key={name}>
          <path d={d} fill="none" stroke={palette.colourOf(colour)} stroke-width={1.5} />
          <Marker at={end} colour={colour} size={0.75 / palette.scale} palette={palette} />
        </g>
      ))}
    </g>
  );
}
