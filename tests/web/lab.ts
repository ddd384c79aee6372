// The page's own Lab, with no browser: the real moves, search and runner, and a list in place of the address.
import { signal } from "@preact/signals";
import { awaitingSearch } from "../../web/lab/moves/step-sizes.ts";
import { FOUR_METHODS } from "./four-methods.ts";
import { pool } from "./support.ts";

Object.assign(globalThis, { location: { search: "" }, addEventListener() {} });
const { Lab } = await import("../../web/page/state/lab.ts");

export async function openLab(document = FOUR_METHODS, rules = undefined) {
  const entries = [];
  let navigate = () => {};
  const keeper = {
    canUndo: signal(false),
    canRedo: signal(false),
    read: async () => JSON.stringify(entries.at(-1) ?? document),
    isRevisit: () => entries.length > 0,
    write: (experiment, { isNew }) => entries.splice(isNew ? entries.length : -1, 1, experiment),
    flush() {},
    undo() {
      entries.pop();
      navigate();
    },
    redo() {},
  };
  const keep = (onNavigate) => {
    navigate = onNavigate;
    return keeper;
  };
  return Lab.open(pool, keep, rules);
}

const turn = () => new Promise((resume) => setTimeout(resume));

/** The experiment, once no step size is still being found. */
export async function searched(lab) {
  do await turn();
  while (awaitingSearch(lab.experiment.value).length > 0);
  return lab.experiment.value;
}

/** The results, once the lab is at rest. */
export async function rested(lab) {
  await searched(lab);
  while (lab.runner.activity.value.state !== "idle") await turn();
  return lab.results.value;
}
