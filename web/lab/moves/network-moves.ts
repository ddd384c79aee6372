// What a new network is, and what its diagram does to it.
import type { Experiment, Kinded } from "../document/document.ts";
import { formatCount } from "../document/wording.ts";
import type { Move } from "./moves.ts";

export const MOST_HIDDEN_LAYERS = 8;
const WIDTHS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024];
const [MOST_STEPS, MOST_REPLICATES, BATCH] = [1000, 8, 32];

/** A network on the table of the present objective if it has one, or else on the spirals. */
export function networkAfter({ intercept: _, ...present }: Kinded): Kinded {
  const table = present.data ? present : { data: { name: "spirals" }, loss: "logistic" };
  return { ...table, kind: "network", hidden: [12, 12], holdout: present.holdout || 0.2 };
}

/** The linear model on a network's table. */
export function regressionAfter({ hidden: _hidden, activation: _activation, ...network }: Kinded): Kinded {
  return { ...network, kind: "regression" };
}

/** A step on a network costs hundreds of times one on a formula, and units that start equal stay equal. */
export function readyForTraining(before: Experiment): Move {
  const experiment = {
    ...before,
    start: { kind: "default" },
    noise: before.noise.kind === "minibatch" ? before.noise : { kind: "minibatch", size: BATCH },
    steps: Math.min(before.steps, MOST_STEPS),
    replicates: Math.min(before.replicates, MOST_REPLICATES),
  };
  const { noise, steps, replicates } = experiment;
  const runs = replicates < before.replicates ? `, ${replicates} times` : "";
  return {
    experiment,
    changes: [`The network trains from random weights for ${formatCount(steps)} steps of ${noise.size} rows${runs}.`],
  };
}

/** The next of the usual widths, in the direction of the sign; undefined past the last. */
export function nextWidth(width: number, direction: 1 | -1): number | undefined {
  return direction > 0 ? WIDTHS.find((other) => other > width) : WIDTHS.findLast((other) => other < width);
}
