// How well a regression or a network fits its table, as measures of the convergence chart.
import type { Kinded } from "./document.ts";

export const SCORES = {
  loss: { title: "training loss", column: "training_loss", isHeldOut: false, isAccuracy: false },
  heldOutLoss: { title: "held-out loss", column: "held_out_loss", isHeldOut: true, isAccuracy: false },
  accuracy: { title: "training accuracy", column: "training_accuracy", isHeldOut: false, isAccuracy: true },
  heldOutAccuracy: { title: "held-out accuracy", column: "held_out_accuracy", isHeldOut: true, isAccuracy: true },
};

export type ScoreName = keyof typeof SCORES;

export const isScore = (measure: unknown): measure is ScoreName =>
  typeof measure === "string" && Object.hasOwn(SCORES, measure);

export const scoreOf = (measure: unknown): (typeof SCORES)[ScoreName] | undefined =>
  isScore(measure) ? SCORES[measure] : undefined;

/** Those that this objective has. */
export function scoresOf({ holdout, loss }: Kinded): ScoreName[] {
  return (Object.keys(SCORES) as ScoreName[]).filter(
    (name) => loss && (holdout || !SCORES[name].isHeldOut) && (loss === "logistic" || !SCORES[name].isAccuracy),
  );
}
