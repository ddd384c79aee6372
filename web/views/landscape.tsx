import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { borrowing, type Extent, type Grid } from "../engine/core.ts";
import { shownMethods } from "../figures/convergence.ts";
import { extentAround, type Frame, type PlanePoint, pathLine, toPixels, withMargin } from "../figures/landscape.ts";
import { type Lab, useLab } from "../state/lab.ts";
import { withFittingReplicates } from "../state/moves.ts";
import { useJob } from "../state/use-job.ts";
import { cssColour, dashOf } from "../ui/theme.ts";
import { useSize } from "../ui/use-size.ts";
import { Contours, PlaneAxes } from "./plane.tsx";
import { StartHandle } from "./start-handle.tsx";

interface Landmarks {
  start: PlanePoint;
  minima: PlanePoint[];
  isUniform: boolean;
}

function landmarksOf({ pool: { core } }: Lab, text: string): Landmarks {
  return borrowing(new core.api.Plane(core.open(text)), (plane) => {
    const flat = plane.minimizers();
    const minima = Array.from(
      { length: flat.length / 2 },
      (_, i): PlanePoint => [flat[2 * i] as number, flat[2 * i + 1] as number],
    );
    return { start: plane.start(), minima, isUniform: plane.isUniform() };
  });
}

function axisNames(dimension: number, isUniform: boolean): [string, string] {
  if (dimension <= 2) return dimension === 1 ? ["x", "f(x) − f*"] : ["x₁", "x₂"];
  if (!isUniform) return ["odd coordinates", "even coordinates"];
  return [dimension > 4 ? "x₁ = x₃ = …" : "x₁ = x₃", ["x₂", "x₂ = x₄"][Math.floor(dimension / 2) - 1] ?? "x₂ = x₄ = …"];
}

/** In one dimension the landscape is the graph of f, up to twice the start's height. */
function graphExtent({ start, minima }: Landmarks): Extent {
  const { left, right } = extentAround([minima[0]?.[0] ?? 0, 0], [[start[0], 0]], 1);
  const height = start[1] > 0 && start[1] < 1e300 ? 2 * start[1] : 1;
  return { left, right, bottom: -0.12 * height, top: height };
}

function Graph({ frame, grid, extent }: { frame: Frame; grid: Grid; extent: Extent }): JSX.Element {
  const cell = (extent.right - extent.left) / grid.columns;
  const points = Array.from(grid.gaps, (gap, column) => toPixels(frame, extent.left + (column + 0.5) * cell, gap));
  const inSight = points.filter(([x, y]) => Number.isFinite(x + y) && y > -5000);
  return <polyline class="graph" points={inSight.join(" ")} />;
}

export function Landscape(): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const { objective, dimension, start, seed } = experiment;
  const text = lab.computedText.value;
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  const [heldExtent, setHeldExtent] = useState<Extent>();

  const place = JSON.stringify([objective, dimension, start, seed]);
  const landmarks = useMemo(() => landmarksOf(lab, text), [place]);
  const { minima, isUniform } = landmarks;
  const fitting =
    dimension === 1
      ? graphExtent(landmarks)
      : extentAround(minima[0] ?? [0, 0], [landmarks.start, ...minima], size.width / size.height);
  const extent = heldExtent ?? fitting;
  const frame = { extent, ...size };

  // Moving the start within the plane leaves the plane, and so the contours, as they are.
  const gridKey = JSON.stringify([objective, dimension, extent, isUniform || place]);
  const { value: terrain } = useJob(size.width > 0 ? gridKey : undefined, async (signal) => {
    const covered = withMargin(extent);
    return {
      extent: covered,
      grid: await lab.pool.run("landscape", covered, { text, seconds: 1e-4 * dimension, signal }),
    };
  });

  const moveStart = ([a, b]: PlanePoint): void => {
    const { core } = lab.pool;
    const x = borrowing(new core.api.Plane(core.open(lab.computedText.value)), (plane) =>
      Array.from(plane.pointAt(a, b)),
    );
    lab.edit(withFittingReplicates(lab.experiment.value, { ...lab.experiment.value, start: { kind: "point", x } }));
  };

  const results = lab.results.value;
  const methods = results ? shownMethods(lab.catalog, results.experiment, results.methods) : [];
  const Terrain = terrain?.grid.rows === 1 ? Graph : Contours;
  const notes = [
    dimension > 2 &&
      `A plane through the start and the minimum; paths are projected onto it from ${dimension} dimensions.`,
    experiment.replicates > 1 && "Paths are of the first replicate.",
  ].filter(Boolean);
  return (
    <section class="card landscape" aria-label="Landscape">
      <header>
        <h2>Landscape</h2>
        <span class="hint">drag the start</span>
      </header>
      <div class="plane" ref={element}>
        {size.width > 0 && (
          <>
            <svg
              width={size.width}
              height={size.height}
              role="img"
              aria-label="Contours of the function, with each method's path"
            >
              {terrain && <Terrain frame={frame} {...terrain} />}
              {methods.toReversed().map(({ name, colour, result }) => (
                <path
                  key={name}
                  class="trail"
                  d={pathLine(frame, result.path)}
                  style={{ stroke: cssColour(colour) }}
                  stroke-dasharray={dashOf(colour).join(" ")}
                />
              ))}
              {minima.map((minimum) => (
                <path key={String(minimum)} class="minimum" d={`M${toPixels(frame, ...minimum)}m-4-4 8 8m0-8-8 8`} />
              ))}
              <PlaneAxes frame={frame} names={axisNames(dimension, isUniform)} />
            </svg>
            <StartHandle
              frame={frame}
              at={landmarks.start}
              onMove={moveStart}
              onHold={(isHeld) => setHeldExtent(isHeld ? extent : undefined)}
            />
          </>
        )}
      </div>
      {notes.length > 0 && <p class="hint">{notes.join(" ")}</p>}
    </section>
  );
}
