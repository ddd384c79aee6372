// What choosing data and its columns does to a document.

import { inPageWords } from "../../lab/document/control-names.ts";
import { type DataReference, type Experiment, type Kinded, Refusal } from "../../lab/document/document.ts";
import { type View, viewOf, withView } from "../../lab/document/view.ts";
import { givenPoint, type Move, POINTS, withObjective } from "../../lab/moves/moves.ts";
import { networkAfter, readyForTraining, regressionAfter } from "../../lab/moves/network-moves.ts";
import { type Dataset, datasets } from "../../lab/tables/datasets.ts";
import type { Core } from "../../lab/workers/core.ts";
import type { Lab } from "./lab.ts";

/** The data fix the dimension. A point start was for other coordinates, so it gives way to the default. Throws a Refusal. */
function withRegression(core: Core, present: Experiment, given: Kinded): Move {
  const isNewNetwork = given.kind === "network" && present.objective.kind !== "network";
  const readied = isNewNetwork ? readyForTraining(present) : { experiment: present };
  const before = readied.experiment;
  const { objective, dimension } = core.read(
    JSON.stringify({
      objective: given.kind === "problem" ? { ...given, loss: undefined } : given,
      methods: [{ kind: "rule", text: "x = x", stepSize: 1 }],
    }),
  );
  const isLost = (start: Kinded): boolean =>
    start.kind === "point" && (dimension !== before.dimension || before.objective.kind !== objective.kind);
  const [start, startMomentum] = [before.start, before.startMomentum].map((old) =>
    isLost(old) ? { kind: "default" } : old,
  ) as [Kinded, Kinded];
  const move = withObjective(core.catalog, { ...before, dimension, start, startMomentum }, objective);
  // The next function from the list gets back what the table took away.
  const view = viewOf(before);
  const setAside: Partial<View> = { wantedDimension: view.wantedDimension ?? before.dimension };
  for (const [field, note] of before.objective.data ? [] : POINTS) {
    const x = present[field].x as number[] | undefined;
    setAside[note] = x && givenPoint(x, view[note]);
  }
  return {
    experiment: withView(move.experiment, setAside),
    changes: [
      ...(readied.changes ?? []),
      ...(isLost(before.start) ? [`The start is now ${objective.kind === "network" ? "random" : "zero"}.`] : []),
      ...(move.changes ?? []),
    ],
  };
}

/** Makes that move, or returns why not. */
export function editRegression(lab: Lab, objective: Kinded): string | undefined {
  try {
    return lab.edit(withRegression(lab.pool.core, lab.experiment.value, objective));
  } catch (error) {
    if (error instanceof Refusal) return inPageWords(lab.catalog, error.message, { objective });
    throw error;
  }
}

/** The present model on other data. A problem keeps its text, a network its layers, and a fit its share of held-out rows. */
export function modelOn(present: Kinded, data: DataReference): Kinded {
  const { kind, hidden, activation, holdout, text, parameters, seed, minimum } = present;
  if (kind === "problem") return { kind, text, parameters, seed, minimum, data };
  return kind === "network" ? { kind, hidden, activation, holdout, data } : { kind: "regression", holdout, data };
}

/** The table takes a while to load, and gives way to any function that is chosen after `from`. */
export async function chooseDataset(
  lab: Lab,
  { name, target, loss }: Pick<Dataset, "name" | "loss"> & { target?: string },
  from: Kinded = lab.experiment.value.objective,
  model: Kinded = from,
): Promise<void> {
  const objective = { ...modelOn(model, { name }), loss, target };
  const refusal = await lab.pool.data.detach(JSON.stringify({ objective })).then(
    () => (lab.experiment.value.objective.kind === from.kind ? editRegression(lab, objective) : undefined),
    () => "The data set could not be loaded. Reload the page to try again.",
  );
  if (refusal) lab.say(refusal, true);
}

/** Turns to a regression or a network, on the present table if there is one and it suits. */
export async function chooseModel(lab: Lab, kind: string, from: Kinded): Promise<void> {
  if (lab.experiment.value.objective.kind !== from.kind) return;
  const { data, target, features, dropMissing } = from;
  const fit = from.kind === "problem" ? { kind, data, target, features, dropMissing } : from;
  if (kind === "network") {
    const refusal = editRegression(lab, networkAfter(fit));
    if (refusal) lab.say(refusal, true);
    return;
  }
  const isOnTable = from.data !== undefined && !("seed" in (from.data as DataReference));
  if (isOnTable && editRegression(lab, regressionAfter(fit)) === undefined) return;
  await chooseDataset(lab, datasets[0] as Dataset, from, { kind });
}
