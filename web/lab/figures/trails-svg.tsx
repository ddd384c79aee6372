// The runs on a plane: fading trails, the leader on top, clouds of replicates, and pointers to runs out of sight.
import { range } from "d3-array";
import type { JSX } from "preact";
import type { Cloud } from "../workers/core.ts";
import type { LegendEntry } from "./frame-svg.tsx";
import { labelWidth, shortened } from "./label.ts";
import { svgLabel } from "./label-svg.tsx";
import { between, clamp, type Frame, isInSight, type PlanePoint, pointAtStep, toPixels } from "./landscape.ts";
import { LineMarkers, Marker, markerShares } from "./markers.tsx";
import { dashOf, type Palette } from "./palette.ts";
import { atEdge, cloudAt, iteratesOf, lastStepBeyond, lengthOf, type Stroke, strokesOf } from "./trails.ts";

export interface Trail extends LegendEntry {
  /** (step, a, b) triples. */
  path: ArrayLike<number>;
  cloud?: Cloud;
  isLeader?: boolean;
}

interface TrailsProps {
  frame: Frame;
  trails: Trail[];
  step?: number;
  palette: Palette;
  /** A small round frame, with no room for words. */
  isLens?: boolean;
  /** Takes the frame's pixels to the picture's, where the ground is not flat. */
  drape?(point: PlanePoint): PlanePoint;
}

const MOST_ITERATES = 70;
/** The latest steps are drawn this many times over, each time fewer, so that a trail fades with age. */
const COATS = 4;
/** Paths follow uneven ground in pieces this many pixels long. */
const PIECE = 5;
const [MOST_NAMED, WIDEST_NAME] = [4, 160];

const pixels = ([x, y]: PlanePoint): string => `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;

function inPieces(stroke: Stroke): Stroke {
  return stroke.flatMap(([x, y], at) => {
    const [lastX, lastY] = stroke[at - 1] ?? [x, y];
    const count = Math.ceil(Math.hypot(x - lastX, y - lastY) / PIECE) || 1;
    return range(1, count + 1).map((n): PlanePoint => [between(lastX, x, n / count), between(lastY, y, n / count)]);
  });
}

function Line({ trail, frame, trails, step, palette, isLens, drape }: TrailsProps & { trail: Trail }): JSX.Element {
  const { path, colour, cloud, isLeader, dash = dashOf(colour) } = trail;
  const until = step ?? Number.POSITIVE_INFINITY;
  const placed = (points: PlanePoint[]): PlanePoint[] => (drape ? points.map(drape) : points);
  const outline = (strokes: Stroke[]): string =>
    strokes
      .map(
        (stroke) =>
          `M${placed(drape ? inPieces(stroke) : stroke)
            .map(pixels)
            .join(" ")}`,
      )
      .join("");
  const dots = (points: PlanePoint[]): string => placed(points).reduce((d, point) => `${d}M${pixels(point)}h0`, "");

  // Earlier, wider swings would only cross a lens as straight lines.
  const strokes = strokesOf(frame, path, isLens ? lastStepBeyond(frame, path, 0.9) : 0, until);
  const d = outline(strokes);
  const size = palette.scale ** 2 * (isLens ? 0.8 : 1);
  const width = (isLeader ? 2.4 : 1.5) * size;
  // The more ink a path takes, the fainter it is, so that a scribble hides nothing.
  const sparseness = (1.5 * (frame.width + frame.height)) / lengthOf(strokes);
  const strength = clamp(sparseness, isLeader ? 0.75 : 0.16, isLeader || !trails.some((one) => one.isLeader) ? 1 : 0.7);
  const opacity = step === undefined ? strength : strength * (isLeader ? 0.4 : 0.5);
  const iterates = isLens ? [] : iteratesOf(frame, path, until, MOST_ITERATES);
  const tail = clamp(until / 3, 12, 90);
  return (
    <g stroke={palette.colourOf(colour)} stroke-width={width}>
      {isLeader && (
        <path d={d} stroke={palette.surface} stroke-width={width + 2.5} stroke-opacity={0.6 * opacity ** 2} />
      )}
      <path
        class={isLens ? undefined : "trail"}
        d={d}
        stroke-width={width}
        stroke-opacity={opacity}
        stroke-dasharray={dash.join(" ") || undefined}
        stroke-linecap="butt"
      />
      {step !== undefined &&
        range(1, COATS + 1).map((coat) => (
          <path
            key={coat}
            d={outline(strokesOf(frame, path, Math.max(0, step - tail * (coat / COATS) ** 2), step))}
            stroke-opacity={isLeader ? 0.45 : 0.35}
          />
        ))}
      {iterates.length > 0 && (
        <path
          class="iterates"
          d={dots(iterates)}
          stroke-width={width + 2.6 * size}
          stroke-opacity={Math.min(1.3 * opacity, (MOST_ITERATES - iterates.length) / 25, 1)}
        />
      )}
      {cloud && <path class="cloud" d={dots(cloudAt(frame, cloud, until))} stroke-width={5.5 * size} opacity={0.55} />}
      {step === undefined && !isLens && (
        <LineMarkers
          line={placed(strokes.flat())}
          shares={markerShares(1, trails.indexOf(trail), trails.length)}
          {...{ colour, palette }}
        />
      )}
    </g>
  );
}

/** Each run's marker where it is now, or at the edge beyond which it is, with its name if there is room. */
function Heads({ frame, trails, step, palette, isLens, drape = (point) => point }: TrailsProps): JSX.Element {
  const { scale } = palette;
  const radius = frame.width / 2;
  const inset = (isLens ? 12 : clamp(frame.height / 6, 22, 36)) * scale;
  const pointers: PlanePoint[] = [];
  const placed = trails.flatMap((trail): (Trail & { at: PlanePoint; angle?: number })[] => {
    const head = toPixels(frame, ...pointAtStep(trail.path, step ?? Number.POSITIVE_INFINITY));
    if (!Number.isFinite(head[0] + head[1])) return [];
    if (isLens ? Math.hypot(head[0] - radius, head[1] - radius) < radius : isInSight(frame, head))
      return [{ ...trail, at: head }];
    // Pointers to runs that lie the same way stand side by side.
    const angle = Math.atan2(head[1] - frame.height / 2, head[0] - frame.width / 2);
    const places = range(40).map((turn) => atEdge(frame, angle + ((-1) ** turn * turn * 3) / radius, inset, isLens));
    const isFree = ([x, y]: PlanePoint): boolean => pointers.every(([a, b]) => Math.hypot(x - a, y - b) > inset / 2);
    const at = places.find(isFree) ?? (places[0] as PlanePoint);
    pointers.push(at);
    return [{ ...trail, at, angle }];
  });
  // A name keeps clear of the pointers and of the names before it.
  const named = pointers.map(drape).map(([x, y]) => ({ from: x - 8 * scale, to: x + 8 * scale, y }));
  const heads = placed.map(({ name, colour, isLeader, at, angle }) => {
    if (angle === undefined) {
      const size = (isLeader ? 1.25 : 1) * (isLens ? 0.7 : step === undefined ? 0.85 : 1.15);
      return <Marker key={name} at={drape(at)} {...{ colour, palette, size }} />;
    }
    const [x, y] = drape(at);
    const [towardsX, towardsY] = drape([at[0] + Math.cos(angle), at[1] + Math.sin(angle)]);
    const turn = (Math.atan2(towardsY - y, towardsX - x) * 180) / Math.PI;
    const text = shortened(name, WIDEST_NAME);
    const side = at[0] > frame.width / 2 ? -1 : 1;
    const near = x + side * 11 * scale;
    const far = near + side * labelWidth(text) * scale;
    const [from, to] = [Math.min(near, far), Math.max(near, far)];
    const inwards = at[1] > frame.height / 2 ? -1 : 1;
    const line = [0, inwards, 2 * inwards]
      .map((lines) => y + 16 * scale * lines)
      .find((y) => named.every((other) => other.to < from || to < other.from || Math.abs(other.y - y) > 14 * scale));
    if (line !== undefined) named.push({ from, to, y: line });
    return (
      <g key={name} class="left-behind">
        <path
          d="M8-4 12.5 0 8 4"
          transform={`translate(${pixels([x, y])}) rotate(${turn.toFixed(1)}) scale(${scale * (isLens ? 0.7 : 1)})`}
          stroke={palette.colourOf(colour)}
          stroke-width={2}
        />
        <Marker at={[x, y]} size={isLens ? 0.7 : 1} {...{ colour, palette }} />
        {!isLens && pointers.length <= MOST_NAMED && line !== undefined && (
          <text
            x={near}
            y={line + 4 * scale}
            text-anchor={side < 0 ? "end" : undefined}
            font-size={12 * scale}
            font-weight={600}
            fill={palette.colourOf(colour)}
            stroke={palette.surface}
            stroke-width={3}
            stroke-opacity={0.8}
            paint-order="stroke"
          >
            {svgLabel(text, 12 * scale)}
          </text>
        )}
      </g>
    );
  });
  return <g>{heads}</g>;
}

export function Trails(props: TrailsProps): JSX.Element {
  const backToFront = props.trails.toReversed().sort((a, b) => Number(!!a.isLeader) - Number(!!b.isLeader));
  return (
    <g fill="none" stroke-linejoin="round" stroke-linecap="round">
      {backToFront.map((trail) => (
        <Line key={trail.name} trail={trail} {...props} />
      ))}
      <Heads {...props} trails={backToFront} />
    </g>
  );
}
