import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { PlanePoint } from "../../lab/figures/landscape.ts";
import { PlaneContent } from "../../lab/figures/plane-svg.tsx";
import { withFittingReplicates } from "../../lab/moves/moves.ts";
import type { Extent } from "../../lab/workers/core.ts";
import { ChartButtons } from "../charts/chart-buttons.tsx";
import { NumberField } from "../controls/fields.tsx";
import { useLab } from "../state/lab.ts";
import { useLandscape, withPlane } from "../state/use-landscape.ts";
import { lazy } from "../ui/lazy.tsx";
import { theme } from "../ui/theme.ts";
import { useSize } from "../ui/use-size.ts";
import { StartHandle } from "./start-handle.tsx";

const Arrows = lazy(async () => (await import("../tabs/step.tsx")).Arrows);

function PlaneChooser(): JSX.Element {
  const lab = useLab();
  const { dimension } = lab.experiment.value;
  const { plane } = lab.view.value;
  if (!plane) {
    const through = withPlane(lab, (handle) => handle.minimizers().length > 0) ? "the minimum" : "the origin";
    return (
      <p class="hint">
        A plane through the start and {through}, with the paths projected onto it.{" "}
        <button type="button" class="link" onClick={() => lab.look({ plane: [0, 1] })}>
          Choose coordinates
        </button>
      </p>
    );
  }
  const choose = (axis: 0 | 1, coordinate: number): string | undefined => {
    if (!Number.isInteger(coordinate) || coordinate < 1 || coordinate > dimension)
      return `Coordinates run from 1 to ${dimension}.`;
    // Choosing the other axis's coordinate swaps the two.
    const chosen =
      plane.includes(coordinate - 1) && plane[axis] !== coordinate - 1
        ? plane.toReversed()
        : plane.with(axis, coordinate - 1);
    return void lab.look({ plane: chosen as [number, number] });
  };
  return (
    <div class="options">
      <NumberField label="Across" whole value={plane[0] + 1} onChange={(coordinate) => choose(0, coordinate)} />
      <NumberField label="Up" whole value={plane[1] + 1} onChange={(coordinate) => choose(1, coordinate)} />
      <p class="hint">
        The other coordinates are the start's.{" "}
        <button type="button" class="link" onClick={() => lab.look({ plane: undefined })}>
          Reset
        </button>
      </p>
    </div>
  );
}

export function Landscape(): JSX.Element {
  const lab = useLab();
  const { dimension, replicates } = lab.experiment.value;
  const element = useRef<HTMLDivElement>(null);
  const size = useSize(element);
  const [held, setHeld] = useState<Extent>();
  const figure = useLandscape(size, held);
  const { frame } = figure;
  const isStartFree = lab.rules?.isStartFree() ?? true;

  const moveStart = ([a, b]: PlanePoint): void => {
    if (lab.ready.value.dimension !== dimension) return;
    const x = withPlane(lab, (plane) => Array.from(plane.pointAt(a, b)));
    lab.edit(withFittingReplicates(lab.experiment.value, { ...lab.experiment.value, start: { kind: "point", x } }));
  };
  return (
    <section class="card landscape" aria-label="Landscape">
      <header>
        <h2>Landscape</h2>
        <span class="hint">
          {[replicates > 1 && "first replicate", isStartFree && "drag the start"].filter(Boolean).join("; ")}
        </span>
        <ChartButtons subject={{ name: "landscape", plane: figure, isPartial: figure.isPartial }} />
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
              <PlaneContent figure={figure} palette={theme.value} />
              {lab.view.value.tab === "step" && <Arrows frame={frame} />}
            </svg>
            {isStartFree && (
              <StartHandle
                frame={frame}
                at={figure.start}
                onMove={moveStart}
                onHold={(isHeld) => setHeld(isHeld ? frame.extent : undefined)}
              />
            )}
          </>
        )}
      </div>
      {dimension > 2 && <PlaneChooser />}
    </section>
  );
}
