// The relief in vectors: tiles painted from back to front, with the paths over them.
import { cross, range } from "d3-array";
import { interpolateRgb } from "d3-interpolate";
import type { JSX } from "preact";
import { formatNumber } from "../document/wording.ts";
import { type Drawing, legendDrawing } from "./frame-svg.tsx";
import { Marker, markerShares } from "./markers.tsx";
import { dashOf, type Palette, PRINT } from "./palette.ts";
import type { PlaneFigure, Terrain } from "./plane-svg.tsx";
import { LOWLAND, type Point, type Projection, Relief } from "./relief.ts";

const [WIDTH, HEIGHT] = [640, 480];
const TILES = 40;

const pixelsOf = ([x, y]: Point, width: number, height: number): number[] => [
  ((1 + x) * width) / 2,
  ((1 - y) * height) / 2,
];

interface ReliefMarkersProps {
  figure: PlaneFigure;
  relief: Relief;
  project: Projection;
  width: number;
  height: number;
  palette: Palette;
}

export function ReliefMarkers({ figure, relief, project, width, height, palette }: ReliefMarkersProps): JSX.Element[] {
  return figure.trails.map(({ name, colour, path }, index) => {
    // The pieces of a draped path are about equally long, so these points stay put while the view turns.
    const points = relief.drape(path, figure.step);
    const marked = markerShares(2, index, figure.trails.length).flatMap((share) =>
      points.slice(share * points.length).slice(0, 1),
    );
    return (
      <g key={name}>
        {marked.map((point, at) => (
          <Marker key={at} at={pixelsOf(project(point), width, height)} {...{ colour, palette }} />
        ))}
      </g>
    );
  });
}

export function reliefDrawing(
  figure: PlaneFigure,
  terrain: Terrain,
  projectionFor: (aspect: number) => Projection,
): Drawing {
  const { trails, step, axisNames = ["", ""] } = figure;
  const relief = new Relief(terrain);
  const project = projectionFor(WIDTH / HEIGHT);
  const pixels = (point: Point): string =>
    pixelsOf(project(point), WIDTH, HEIGHT)
      .map((pixel) => pixel.toFixed(1))
      .join();
  const corner = (column: number, row: number): Point => {
    const [x, y] = [(2 * column) / TILES - 1, (2 * row) / TILES - 1];
    return [x, y, relief.heightAt(x, y)];
  };
  const shade = interpolateRgb(LOWLAND, PRINT.terrain);
  const tiles = cross(range(TILES), range(TILES), (column, row) => {
    const middle = corner(column + 0.5, row + 0.5);
    const corners = [
      corner(column, row),
      corner(column + 1, row),
      corner(column + 1, row + 1),
      corner(column, row + 1),
    ];
    return { outline: corners.map(pixels).join(" "), fill: shade(0.7 * middle[2]), depth: project(middle)[2] };
  }).sort((a, b) => b.depth - a.depth);

  const { left, right, bottom, top } = terrain.extent;
  const edges: [string, number, number, Point[]][] = [
    [axisNames[0], left, right, [corner(TILES / 2, 0), corner(TILES / 2, TILES)]],
    [axisNames[1], bottom, top, [corner(0, TILES / 2), corner(TILES, TILES / 2)]],
  ];
  const titles = edges.map(([name, from, to, middles]) => {
    const [x, y, z] = middles.sort((a, b) => project(a)[2] - project(b)[2])[0] as Point;
    return (
      <text key={name} transform={`translate(${pixels([1.25 * x, 1.25 * y, z])})`}>
        {`${name}: ${formatNumber(from, 2)} to ${formatNumber(to, 2)}`}
      </text>
    );
  });
  const legend = legendDrawing(trails, WIDTH, HEIGHT);
  const content = (
    <>
      <svg width={WIDTH} height={HEIGHT} role="presentation" stroke-linejoin="round" font-size={12}>
        <g stroke={PRINT.terrain} stroke-width={0.25}>
          {tiles.map(({ outline, fill }) => (
            <polygon key={outline} points={outline} fill={fill} />
          ))}
        </g>
        {trails.toReversed().map(({ name, colour, path, dash = dashOf(colour) }) => (
          <polyline
            key={name}
            points={relief.drape(path, step).map(pixels).join(" ")}
            fill="none"
            stroke={PRINT.colourOf(colour)}
            stroke-width={1.4}
            stroke-dasharray={dash.join(" ") || undefined}
          />
        ))}
        <ReliefMarkers {...{ figure, relief, project }} width={WIDTH} height={HEIGHT} palette={PRINT} />
        <g text-anchor="middle">{titles}</g>
        <text transform={`translate(16 ${HEIGHT / 2}) rotate(-90)`} text-anchor="middle">
          height: fourth root of the rise in f
        </text>
      </svg>
      {legend.content}
    </>
  );
  return { width: WIDTH, height: HEIGHT + legend.height, content };
}
