// A plane with contours and paths, in SVG: the landscape and the phase portrait, on the page and off it.
import { least, sum } from "d3-array";
import type { JSX } from "preact";
import { squareAbout } from "./camera.ts";
import { bandsOf, outsideOf, type Terrain } from "./contours.ts";
import { type Drawing, legendDrawing } from "./frame-svg.tsx";
import { clamp, type Frame, isInSight, type PlanePoint, toPixels } from "./landscape.ts";
import { type Palette, PRINT } from "./palette.ts";
import { Axes, Scale } from "./plane-axes-svg.tsx";
import { strokesOf } from "./trails.ts";
import { type Trail, Trails } from "./trails-svg.tsx";

/** A round close-up of the minimum, whose radius is 10^power. */
export interface Lens {
  power: number;
  terrain?: Terrain;
}

export interface PlaneFigure {
  frame: Frame;
  terrain?: Terrain;
  /** The ground nearer to the camera, which takes over as the frame shrinks. */
  closeUp?: Terrain;
  trails: Trail[];
  minima: PlanePoint[];
  axisNames?: [string, string];
  /** The point that a zoomed frame's ticks count from. */
  origin?: PlanePoint;
  magnified?: { centre: PlanePoint; lenses: Lens[] };
  /** Trails end here, which may be between two steps. */
  step?: number;
}

interface GroundProps {
  frame: Frame;
  terrain: Terrain;
  palette: Palette;
}

/** A browser cannot draw a grid that is more than this many times larger than the picture, or this far from it. */
const MOST_ENLARGED = 500;

/** Until its own ground is in, a frame shows the last one, which may be of any size. Both ends are in pixels. */
function isDrawable({ width, height }: Frame, from: number, to: number): boolean {
  const farthest = MOST_ENLARGED * Math.max(width, height);
  return to - from >= 1 && to - from < farthest && Math.abs(from) < farthest;
}

/** A veil over what a constraint rules out, in the grid's own cells. */
function Outside({ grid, palette }: { grid: Terrain["grid"]; palette: Palette }): JSX.Element | null {
  const outline = outsideOf(grid);
  return outline ? <path class="outside" d={outline} fill={palette.muted} fill-opacity={0.38} /> : null;
}

function Contours({ frame, terrain, palette }: GroundProps): JSX.Element | null {
  const { grid, extent, isNested } = terrain;
  const [left, bottom] = toPixels(frame, extent.left, extent.bottom);
  const [right, top] = toPixels(frame, extent.right, extent.top);
  const [across, down] = [(right - left) / grid.columns, (top - bottom) / grid.rows];
  const enlargement = (right - left) / Math.max(frame.width, frame.height);
  if (!isDrawable(frame, left, right) || !isDrawable(frame, top, bottom)) return null;
  return (
    <g
      class="contours"
      transform={`matrix(${across} 0 0 ${down} ${left} ${bottom})`}
      stroke={palette.terrain}
      stroke-width={0.9 / Math.sqrt(-across * down)}
    >
      {bandsOf(terrain).map(({ outline, size }, level) => {
        // Nested rings take their colour from their size in the picture, so it flows through them as the camera moves.
        const height = isNested ? (size * enlargement) ** 0.75 : size;
        const opacity = isNested ? clamp(4 * (height - 0.14), 0, 0.26) : 0.26;
        // The highest bands are the largest to paint, and have the colour of what lies under them.
        const fill = height < 1 ? palette.shadeOf(height) : "none";
        return <path key={level} d={outline} fill={fill} stroke-opacity={opacity.toFixed(2)} />;
      })}
      <Outside {...{ grid, palette }} />
    </g>
  );
}

/** In one dimension the terrain is the graph of f. */
function Graph({ frame, terrain: { grid, extent }, palette }: GroundProps): JSX.Element {
  const cell = (extent.right - extent.left) / grid.columns;
  const points = Array.from(grid.gaps).flatMap((gap, column) =>
    Number.isFinite(gap) ? [column, extent.left + (column + 0.5) * cell, gap] : [],
  );
  const d = strokesOf(frame, points).map((stroke) => `M${stroke.join(" ")}`);
  const [[left], [right]] = [toPixels(frame, extent.left, 0), toPixels(frame, extent.right, 0)];
  return (
    <>
      {isDrawable(frame, left, right) && (
        <g transform={`matrix(${(right - left) / grid.columns} 0 0 ${frame.height} ${left} 0)`}>
          <Outside {...{ grid, palette }} />
        </g>
      )}
      <path d={d.join("")} stroke={palette.terrain} stroke-width={2.5} stroke-opacity={0.7} />
    </>
  );
}

function Ground({ figure, palette }: { figure: PlaneFigure; palette: Palette }): JSX.Element {
  const { frame, terrain, closeUp, minima } = figure;
  const isGraph = terrain?.grid.rows === 1;
  const Layer = isGraph ? Graph : Contours;
  const widthOf = ({ extent }: Frame | Terrain): number => extent.right - extent.left;
  // The wide ground fades out while the frame shrinks to half of it.
  const opacity = terrain && closeUp ? clamp(1 + Math.log2(widthOf(frame) / widthOf(terrain)), 0, 1) : 1;
  const crosses = minima.map((minimum) => toPixels(frame, ...minimum)).filter((point) => isInSight(frame, point));
  return (
    <g fill="none" stroke-linejoin="round">
      <rect width={frame.width} height={frame.height} fill={palette.shadeOf(isGraph ? 0.05 : 1)} />
      {closeUp && <Layer terrain={closeUp} {...{ frame, palette }} />}
      {terrain && opacity > 0 && (
        <g opacity={opacity}>
          <Layer {...{ frame, terrain, palette }} />
        </g>
      )}
      <path
        d={crosses.map((point) => `M${point}m-4-4 8 8m0-8-8 8`).join("") || undefined}
        stroke={palette.text}
        stroke-width={1.6 * palette.scale}
      />
    </g>
  );
}

const lensRadius = ({ width, height }: Frame): number => Math.round(clamp(0.115 * Math.min(width, height), 26, 72));
const [LENS_GAP, LENS_INSET] = [10, 28];

/** How many lenses a frame has room for. */
export function roomForLenses(frame: Frame): number {
  const size = 2 * lensRadius(frame) + LENS_GAP;
  // In a low frame the row is level with the minimum, and so keeps to one side of it.
  const room = frame.height / 2 < size + LENS_INSET ? frame.width / 2 - LENS_INSET : frame.width - 2 * LENS_INSET;
  return frame.height < size + LENS_INSET ? 0 : clamp(Math.floor(room / size), 0, 3);
}

/** The top left of a row of this size, in the corner where it covers least of the paths, and above all not their start. */
function emptiestCorner({ frame, trails }: PlaneFigure, width: number, height: number): PlanePoint {
  const [right, bottom] = [frame.width - 8 - width, frame.height - LENS_INSET - 4 - height];
  // Two of the corners hold the axes' names.
  const corners: PlanePoint[] = [
    [right, 8],
    [LENS_INSET, bottom],
    [LENS_INSET, 24],
    [right, bottom - 16],
  ];
  const points = trails.flatMap(({ path }) => strokesOf(frame, path).flat());
  const covers = ([left, top]: PlanePoint, [x, y]: PlanePoint): boolean =>
    x > left - 12 && x < left + width + 12 && y > top - 12 && y < top + height + 20;
  const cost = (corner: PlanePoint): number => sum(points, (point, at) => (covers(corner, point) ? (at ? 1 : 1e4) : 0));
  return least(corners, cost) as PlanePoint;
}

/** A row of ever closer looks at the minimum. */
function Lenses({ figure, palette }: { figure: PlaneFigure; palette: Palette }): JSX.Element {
  const { frame, trails, magnified } = figure;
  const { centre, lenses } = magnified as NonNullable<typeof magnified>;
  const radius = lensRadius(frame);
  const pitch = 2 * radius + LENS_GAP;
  const [first, top] = emptiestCorner(figure, lenses.length * pitch - LENS_GAP, 2 * radius);
  const [x, y] = toPixels(frame, ...centre);
  const clip = `lens-${radius}`;
  return (
    <g class="lenses" fill="none">
      <clipPath id={clip}>
        <circle cx={radius} cy={radius} r={radius} />
      </clipPath>
      <path
        d={`M${x} ${y}L${first + radius} ${top + radius}h${(lenses.length - 1) * pitch}`}
        stroke={palette.muted}
        stroke-dasharray="2 3"
      />
      {lenses.map(({ power, terrain }, at) => {
        const frame = { extent: squareAbout(centre, 10 ** power), width: 2 * radius, height: 2 * radius };
        return (
          <g key={at} transform={`translate(${first + at * pitch} ${top})`}>
            <circle cx={radius} cy={radius} r={radius + 2} fill={palette.surface} stroke={palette.muted} />
            <g clip-path={`url(#${clip})`}>
              <Ground figure={{ frame, terrain, trails, minima: [] }} palette={palette} />
              <Trails {...{ frame, trails, palette }} isLens />
            </g>
            <Scale power={power} at={[radius, 2 * radius + 3]} size={12 * palette.scale} palette={palette} />
          </g>
        );
      })}
    </g>
  );
}

export function PlaneContent({ figure, palette }: { figure: PlaneFigure; palette: Palette }): JSX.Element {
  const { frame, terrain, trails, axisNames, origin, magnified, step } = figure;
  return (
    <g>
      <Ground {...{ figure, palette }} />
      <Trails {...{ frame, trails, step, palette }} />
      {axisNames && <Axes names={axisNames} isGraph={terrain?.grid.rows === 1} {...{ frame, origin, palette }} />}
      {!!magnified?.lenses.length && <Lenses {...{ figure, palette }} />}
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
