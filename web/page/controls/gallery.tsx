import { sort } from "d3-array";
import type { JSX } from "preact";
import { type Catalog, freshKind } from "../../lab/document/catalog.ts";
import { showNumber } from "../../lab/document/powers.ts";
import { withView } from "../../lab/document/view.ts";
import { OWN_PROBLEM, type Problem, problems } from "../../lab/examples/problem-texts.ts";
import { withMargin } from "../../lab/figures/landscape.ts";
import { PlaneContent } from "../../lab/figures/plane-svg.tsx";
import { nearestDimension, withFunction } from "../../lab/moves/moves.ts";
import { withProblem } from "../../lab/moves/problem-moves.ts";
import type { Extent } from "../../lab/workers/core.ts";
import { type Lab, useLab } from "../state/lab.ts";
import { useJob } from "../state/use-job.ts";
import { Dialog } from "../ui/dialog.tsx";
import { theme } from "../ui/theme.ts";

import "../style/cards.css";

type Kind = Catalog["objective"][number];

const [WIDTH, HEIGHT] = [180, 120];

/** The part of the plane that the function is known by, as wide as the card. */
function windowOf({ window: { left, right, bottom, top } }: Kind): Extent {
  const more = ((right - left) * (WIDTH / HEIGHT - 1)) / 2;
  return { left: left - more, right: right + more, bottom, top };
}

function Picture({ kind }: { kind: Kind }): JSX.Element {
  const { pool } = useLab();
  const dimension = nearestDimension(kind.dimensions, 2);
  const text = JSON.stringify({
    objective: freshKind(kind),
    dimension,
    methods: [{ kind: "gradient-descent", stepSize: 1 }],
  });
  const extent = withMargin(windowOf(kind));
  const { value } = useJob(text, async (signal) => ({
    minimum: pool.core.open(text).minimum(),
    grid: await pool.run("landscape", { extent, across: -1, up: -1 }, { text, seconds: 1, signal }),
  }));
  const { least, most } = kind.dimensions;
  const minimum = value && (Number.isNaN(value.minimum) ? "no minimum" : `f* = ${showNumber(value.minimum, 4)}`);
  const figure = {
    frame: { extent: windowOf(kind), width: WIDTH, height: HEIGHT },
    terrain: value && { extent, grid: value.grid },
    trails: [],
    minima: [],
  };
  return (
    <>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
        <PlaneContent figure={figure} palette={theme.value} />
      </svg>
      <b>{kind.title}</b>
      <span>
        {minimum}
        {least === most ? `; d = ${least} only` : ` at d = ${dimension}`}
      </span>
      {kind.convex !== undefined && <span>{kind.convex ? "convex" : "not convex"}</span>}
    </>
  );
}

/** A function that the user supplies has no picture yet. */
const isOwn = ({ name, needsData }: Kind): boolean => needsData || name === "formula";

function Sign({ kind }: { kind: Kind }): JSX.Element {
  return (
    <>
      <div class="card-sign" aria-hidden="true">
        {kind.name === "network" ? "𝑦 ≈ 𝑁(𝑎)" : kind.needsData ? "𝑦 ≈ 𝐴𝑥" : "𝑓(𝑥) = …"}
      </div>
      <b>{kind.title}</b>
      <span>
        {kind.name === "network"
          ? "trained on spirals, or a table"
          : kind.needsData
            ? "fitted to a table of data"
            : "typed as on paper"}
      </span>
    </>
  );
}

async function startFitting(lab: Lab, kind: string): Promise<void> {
  const from = lab.experiment.value.objective;
  await (await import("../state/regression-moves.ts")).chooseModel(lab, kind, from);
}

export function GalleryDialog({ onClose }: { onClose(): void }): JSX.Element {
  const lab = useLab();
  const present = lab.experiment.value;
  const choose = (kind: Kind): void => {
    onClose();
    if (kind.name === present.objective.kind) return;
    if (kind.needsData) return void startFitting(lab, kind.name);
    // A test function comes with its own start.
    const started = withView({ ...present, start: { kind: "default" } }, { givenStart: undefined });
    lab.editOrSay(withFunction(lab.catalog, kind.gallery ? started : present, kind.name));
  };
  const open = (problem: Problem): void => {
    onClose();
    lab.editOrSay(withProblem(lab.pool.core, present, problem));
  };
  const own = {
    title: "Your own problem",
    about: "with matrices, draws or a table",
    sign: "𝐴 = …",
    objective: OWN_PROBLEM,
    dimension: 10,
  };
  const kinds = lab.catalog.objective.filter(({ name }) => name !== "problem");
  const groups = {
    "The usual functions, and your own": kinds.filter(({ gallery }) => !gallery),
    "Test functions": kinds.filter(({ gallery }) => gallery),
  };
  return (
    <Dialog wide title="Choose a function" onClose={onClose}>
      {Object.entries(groups).map(([heading, group]) => (
        <section key={heading} class="stack gallery">
          <h3>{heading}</h3>
          <ul class="cards function-cards">
            {sort(group, isOwn).map((kind) => (
              <li key={kind.name}>
                <button
                  type="button"
                  value={kind.name}
                  title={kind.help}
                  aria-current={kind.name === present.objective.kind}
                  onClick={() => choose(kind)}
                >
                  {isOwn(kind) ? <Sign kind={kind} /> : <Picture kind={kind} />}
                </button>
              </li>
            ))}
          </ul>
        </section>
      ))}
      <section class="stack gallery">
        <h3>Problems, as texts that you can change</h3>
        <ul class="cards function-cards">
          {Object.entries<Problem>({ problem: own, ...problems }).map(([name, problem]) => (
            <li key={name}>
              <button
                type="button"
                value={name}
                aria-current={problem.objective.text === present.objective.text}
                onClick={() => open(problem)}
              >
                <div class="card-sign" aria-hidden="true">
                  {problem.sign}
                </div>
                <b>{problem.title}</b>
                <span>{problem.about}</span>
              </button>
            </li>
          ))}
        </ul>
      </section>
    </Dialog>
  );
}
