import type { ComponentType, JSX } from "preact";
import { type Drawing, Frame, type Plot, plotFor } from "./frame-svg.tsx";
import { labelWidth } from "./label.ts";
import { svgLabel } from "./label-svg.tsx";
import { DIVERGED, type MapFigure } from "./map.ts";
import { shapeOf } from "./markers.tsx";
import type { Palette } from "./palette.ts";
import { ticksOf } from "./ticks.ts";

const COLOUR_BAR_ROOM = 92;
const OVERLAY = "#ff3b6b";

export function paintOf({ keys }: MapFigure, fill: string): string {
  const colour = keys.find((key) => key.fill === fill)?.colour;
  if (colour !== undefined) return `url(#won-by-${colour})`;
  return fill === DIVERGED ? "url(#diverged)" : fill;
}

/** Calls `visit` for each run of like cells in a column: from `row` up to, but not with, `end`. */
export function eachRun(map: MapFigure, column: number, visit: (fill: string, row: number, end: number) => void): void {
  const fills = Array.from({ length: map.rows }, (_, row) => map.fillOf(column * map.rows + row));
  for (let row = 0, end = 1; row < map.rows; row = end++) {
    const fill = fills[row];
    while (end < map.rows && fills[end] === fill) end++;
    if (fill) visit(fill, row, end);
  }
}

/** One path for each paint, in which a run of like cells is one rectangle. */
export class CellPaths {
  readonly paths = new Map<string, string>();

  constructor(private readonly plot: Plot) {}

  add(paint: string, column: number, row: number, end: number): void {
    const { xAt, yAt } = this.plot;
    const [left, right, bottom, top] = [xAt(column), xAt(column + 1), yAt(row), yAt(end)].map((at) => at.toFixed(2));
    this.paths.set(paint, `${this.paths.get(paint) ?? ""}M${left} ${bottom}H${right}V${top}H${left}z`);
  }

  elements(): JSX.Element[] {
    return [...this.paths].map(([paint, path]) => <path key={paint} d={path} fill={paint} />);
  }
}

export interface CellsProps {
  map: MapFigure;
  plot: Plot;
}

function VectorCells({ map, plot }: CellsProps): JSX.Element[] {
  const paths = new CellPaths(plot);
  for (let column = 0; column < map.columns; column++)
    eachRun(map, column, (fill, row, end) => paths.add(paintOf(map, fill), column, row, end));
  return paths.elements();
}

function ColourBar({
  scale: { axis, range, shades },
  plot,
  palette,
}: {
  scale: NonNullable<MapFigure["scale"]>;
  plot: Plot;
  palette: Palette;
}): JSX.Element {
  const height = plot.bottom - plot.top;
  return (
    <g transform={`translate(${plot.right + 10} ${plot.top})`} fill={palette.muted} font-size={12}>
      {shades.map((fill, at) => (
        <rect
          key={at}
          y={height * (1 - (at + 1) / shades.length)}
          width={12}
          height={height / shades.length + 0.5}
          fill={fill}
        />
      ))}
      {ticksOf(axis, range, 5).map(({ value, label }) => (
        <text key={label} x={16} y={4 + (height * (range[1] - value)) / (range[1] - range[0])}>
          {svgLabel(label)}
        </text>
      ))}
      <text transform={`translate(76 ${height / 2}) rotate(-90)`} text-anchor="middle">
        {svgLabel(axis.title)}
      </text>
    </g>
  );
}

export function mapDrawing(
  map: MapFigure,
  palette: Palette,
  width = 640,
  height = 460,
  Cells: ComponentType<CellsProps> = VectorCells,
): Drawing & { plot: Plot } {
  const plot = plotFor(
    { x: [0, map.columns], y: [0, map.rows] },
    width,
    height,
    map.scale ? COLOUR_BAR_ROOM : undefined,
  );
  let [x, y] = [12, height + 4];
  const keys = [...map.keys, ...(map.overlay ? [{ name: map.overlay.name, fill: OVERLAY }] : [])].map(
    ({ name, fill }) => {
      const length = 34 + labelWidth(name);
      if (x > 12 && x + length > width) [x, y] = [12, y + 18];
      x += length;
      return (
        <g key={name} transform={`translate(${x - length} ${y})`}>
          <rect
            y={fill === OVERLAY ? 5 : 0}
            width={16}
            height={fill === OVERLAY ? 2 : 12}
            fill={paintOf(map, fill)}
            stroke={palette.muted}
            stroke-width={0.3}
          />
          <text x={21} y={10} font-size={12} fill={palette.text}>
            {svgLabel(name)}
          </text>
        </g>
      );
    },
  );
  const content = (
    <>
      <defs>
        <pattern id="diverged" width={6} height={6} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect width={6} height={6} fill={palette.surface} />
          <rect width={1.3} height={6} fill={palette.muted} />
        </pattern>
        {map.keys.map(
          ({ fill, colour }) =>
            colour !== undefined && (
              <pattern key={colour} id={`won-by-${colour}`} width={16} height={12} patternUnits="userSpaceOnUse">
                <rect width={16} height={12} fill={fill} />
                <path d={shapeOf(colour)} transform="translate(8 6) scale(.75)" fill={palette.surface} opacity={0.6} />
              </pattern>
            ),
        )}
      </defs>
      <Frame plot={plot} x={map.x} y={map.y} palette={palette}>
        <g class="cells" shape-rendering="crispEdges">
          <Cells map={map} plot={plot} />
        </g>
        {map.overlay && (
          <polyline
            points={map.overlay.points.map(([a, b]) => [plot.xAt(a), plot.yAt(b)]).join(" ")}
            fill="none"
            stroke={OVERLAY}
            stroke-width={1.5}
            stroke-dasharray="6 4"
          />
        )}
      </Frame>
      {map.scale && <ColourBar scale={map.scale} plot={plot} palette={palette} />}
      {keys}
    </>
  );
  return { width, height: y + 18, content, plot };
}
