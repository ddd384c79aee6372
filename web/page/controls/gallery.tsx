import type { JSX } from "preact";
import { type Catalog, freshKind } from "../../lab/document/catalog.ts";
import { showNumber } from "../../lab/document/powers.ts";
import { withView } from "../../lab/document/view.ts";
import { withMargin } from "../../lab/figures/landscape.ts";
import { PlaneContent } from "../../lab/figures/plane-svg.tsx";
import { nearestDimension, withFunction } from "../../lab/moves/moves.ts";
import { useLab } from "../state/lab.ts";
import { useJob } from "../state/use-job.ts";
import { Dialog } from "../ui/dialog.tsx";
import { theme } from "../ui/theme.ts";

const SIZE = 132;

function Card({ kind, onChoose }: { kind: Catalog["objective"][number]; onChoose(): void }): JSX.Element {
  const { pool } = useLab();
  const dimension = nearestDimension(kind.dimensions, 2);
  const text = JSON.stringify({
    objective: freshKind(kind),
    dimension,
    methods: [{ kind: "gradient-descent", stepSize: 1 }],
  });
  const extent = withMargin(kind.window);
  const { value } = useJob(text, async (signal) => ({
    minimum: pool.core.open(text).minimum(),
    grid: await pool.run("landscape", { extent, across: -1, up: -1 }, { text, seconds: 1, signal }),
  }));
  const { least, most } = kind.dimensions;
  const minimum = value && (Number.isNaN(value.minimum) ? "no minimum" : `f* = ${showNumber(value.minimum, 4)}`);
  const figure = {
    frame: { extent: kind.window, width: SIZE, height: SIZE },
    terrain: value && { extent, grid: value.grid },
    trails: [],
    minima: [],
  };
  return (
    <li>
      <button type="button" title={kind.help} onClick={onChoose}>
        <svg viewBox={`0 0 ${SIZE} ${SIZE}`} aria-hidden="true">
          <PlaneContent figure={figure} palette={theme.value} />
        </svg>
        <b>{kind.title}</b>
        <span>
          {minimum}
          {least === most ? `; d = ${least} only` : ` at d = ${dimension}`}
        </span>
        {kind.convex !== undefined && <span>{kind.convex ? "convex" : "not convex: outside the theory"}</span>}
      </button>
    </li>
  );
}

export function GalleryDialog({ onClose }: { onClose(): void }): JSX.Element {
  const lab = useLab();
  const choose = (kind: Catalog["objective"][number]): void => {
    // A function from the gallery comes with its own start.
    const experiment = withView({ ...lab.experiment.value, start: { kind: "default" } }, { givenStart: undefined });
    lab.editOrSay(withFunction(lab.catalog, experiment, kind.name));
    onClose();
  };
  return (
    <Dialog wide title="Functions" onClose={onClose}>
      <ul class="choices gallery">
        {lab.catalog.objective
          .filter(({ gallery, convex, needsData }) => gallery || (convex !== undefined && !needsData))
          .map((kind) => (
            <Card key={kind.name} kind={kind} onChoose={() => choose(kind)} />
          ))}
      </ul>
    </Dialog>
  );
}
