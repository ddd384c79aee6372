// The relief in vectors: lit tiles painted from back to front, with the paths over them.
import { cross, range } from "d3-array";
import { interpolateRgb } from "d3-interpolate";
import type { JSX } from "preact";
import { showNumber } from "../document/powers.ts";
import type { Terrain } from "./contours.ts";
import { type Drawing, legendDrawing } from "./frame-svg.tsx";
import { between, type PlanePoint } from "./landscape.ts";
import { type Palette, PRINT } from "./palette.ts";
import { DepthScale } from "./plane-axes-svg.tsx";
import type { PlaneFigure } from "./plane-svg.tsx";
import { LIGHT, type Point, Projection, RELIEF_LEVELS, Relief, type Viewpoint } from "./relief.ts";
import { Trails } from "./trails-svg.tsx";

const [WIDTH, HEIGHT, MARGIN] = [640, 480, 36];
const TILES = 48;
/** Paths are worked out on a flat frame this many pixels high, and then laid on the surface. */
const SIDE = 400;

interface OverlayProps {
  figure: PlaneFigure;
  relief: Relief;
  projection: Projection;
  palette: Palette;
}

/** All that lies on the surface. */
export function ReliefOverlay({ figure, relief, projection, palette }: OverlayProps): JSX.Element {
  const { trails, step, origin } = figure;
  const frame = { extent: figure.frame.extent, width: SIDE * relief.aspect, height: SIDE };
  const drape = ([x, y]: PlanePoint): PlanePoint =>
    projection.pixelsOf(relief.pointAt((2 * x) / frame.width - 1, 1 - (2 * y) / SIDE));
  return (
    <>
      <Trails {...{ frame, trails, step, palette, drape }} />
      {origin && <DepthScale width={2 * projection.origin[0]} {...{ frame, origin, palette }} />}
    </>
  );
}

/** The points at which each contour crosses a tile's sides. */
function crossings(corners: Point[]): Point[][] {
  return range(1, RELIEF_LEVELS).map((level) =>
    corners.flatMap((from, at) => {
      const to = corners[(at + 1) % corners.length] as Point;
      const share = (level / RELIEF_LEVELS - from[2]) / (to[2] - from[2]);
      return share >= 0 && share < 1 ? [from.map((part, axis) => between(part, to[axis] ?? 0, share)) as Point] : [];
    }),
  );
}

/** The cosine between the light and a tile's normal, which is the cross product of its diagonals. */
function lightOn([a, b, c, d]: Point[]): number {
  const diagonal = (from?: Point, to?: Point): Point => from?.map((part, axis) => (to?.[axis] ?? 0) - part) as Point;
  const [[ux, uy, uz], [vx, vy, vz]] = [diagonal(a, c), diagonal(b, d)];
  const [x, y, z] = [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
  return Math.max(0, -(x * LIGHT[0] + y * LIGHT[1] + z * LIGHT[2]) / Math.hypot(x, y, z));
}

export function reliefDrawing(figure: PlaneFigure, terrain: Terrain, viewpoint: Viewpoint): Drawing {
  const { trails, axisNames = ["", ""] } = figure;
  const { left, right, bottom, top } = figure.frame.extent;
  const relief = new Relief(terrain, figure.frame.extent);
  const projection = new Projection(relief, viewpoint, WIDTH - 2 * MARGIN, HEIGHT - MARGIN);
  const pixels = (point: Point): string => String(projection.pixelsOf(point).map((pixel) => pixel.toFixed(1)));
  const corner = (column: number, row: number): Point =>
    relief.pointAt((2 * column) / TILES - 1, (2 * row) / TILES - 1);
  const tiles = cross(range(TILES), range(TILES), (column, row) => {
    const middle = corner(column + 0.5, row + 0.5);
    const corners = [
      corner(column, row),
      corner(column + 1, row),
      corner(column + 1, row + 1),
      corner(column, row + 1),
    ];
    const light = lightOn(corners.map((point) => projection.seen(point)));
    const lines = crossings(corners).flatMap((ends) => (ends.length > 1 ? `M${ends.map(pixels).join(" ")}` : []));
    return {
      outline: corners.map(pixels).join(" "),
      lines: lines.join(""),
      fill: interpolateRgb(PRINT.shadeOf(middle[2]), PRINT.terrain)(0.4 * (1 - light)),
      depth: projection.seen(middle)[2],
    };
  }).sort((a, b) => b.depth - a.depth);

  const span = (name: string, from: number, to: number): string => {
    const digits = 2 + Math.max(0, Math.round(Math.log10(Math.abs(from) / (to - from))));
    return `${name}: ${showNumber(from, digits)} to ${showNumber(to, digits)}`;
  };
  const edges: [string, Point[]][] = [
    [span(axisNames[0], left, right), [corner(TILES / 2, 0), corner(TILES / 2, TILES)]],
    [span(axisNames[1], bottom, top), [corner(0, TILES / 2), corner(TILES, TILES / 2)]],
  ];
  const titles = edges.map(([title, middles]) => {
    const [x, y, z] = middles.sort((a, b) => projection.seen(a)[2] - projection.seen(b)[2])[0] as Point;
    return (
      <text key={title} transform={`translate(${pixels([1.2 * x, 1.2 * y, z])})`} text-anchor="middle">
        {title}
      </text>
    );
  });
  const legend = legendDrawing(trails, WIDTH, HEIGHT);
  const content = (
    <>
      <g transform={`translate(${MARGIN} 4)`} stroke-linejoin="round" stroke-width={0.6} font-size={12}>
        {tiles.map(({ outline, fill, lines }) => (
          <g key={outline}>
            <polygon points={outline} fill={fill} stroke={fill} />
            {lines && <path d={lines} fill="none" stroke={PRINT.terrain} stroke-opacity={0.5} />}
          </g>
        ))}
        <ReliefOverlay {...{ figure, relief, projection }} palette={PRINT} />
        {titles}
      </g>
      <text transform={`translate(16 ${HEIGHT / 2}) rotate(-90)`} text-anchor="middle" font-size={12}>
        height: fourth root of the rise in f
      </text>
      {legend.content}
    </>
  );
  return { width: WIDTH, height: HEIGHT + legend.height, content };
}
