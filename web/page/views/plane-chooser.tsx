import type { JSX } from "preact";
import { NumberField } from "../controls/fields.tsx";
import { useLab } from "../state/lab.ts";
import { withPlane } from "../state/use-landscape.ts";

export function PlaneChooser(): JSX.Element {
  const lab = useLab();
  const { dimension } = lab.experiment.value;
  const { plane } = lab.view.value;
  if (!plane) {
    const through = withPlane(lab, (handle) => handle.minimizers().length > 0) ? "the minimum" : "the origin";
    return (
      <p class="hint">
        A plane through the start and {through}, with the paths projected onto it.{" "}
        <button type="button" class="link" onClick={() => lab.look({ plane: [0, 1], frame: undefined })}>
          Choose coordinates
        </button>
        {(lab.rules?.offersTab("directions") ?? true) && (
          <>
            {" or "}
            <button type="button" class="link" onClick={() => lab.look({ tab: "directions" })}>
              see the path's main directions
            </button>
          </>
        )}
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
    return void lab.look({ plane: chosen as [number, number], frame: undefined });
  };
  return (
    <div class="options">
      <NumberField label="Across" whole value={plane[0] + 1} onChange={(coordinate) => choose(0, coordinate)} />
      <NumberField label="Up" whole value={plane[1] + 1} onChange={(coordinate) => choose(1, coordinate)} />
      <p class="hint">
        The other coordinates are the start's.{" "}
        <button type="button" class="link" onClick={() => lab.look({ plane: undefined, frame: undefined })}>
          Reset
        </button>
      </p>
    </div>
  );
}
