// What a document's penalty and problem allow.
import { type Catalog, named } from "./catalog.ts";
import type { Experiment, Kinded } from "./document.ts";

/** Undefined for the kind `none` too. */
export function penaltyOf({ penalty }: Experiment): Kinded | undefined {
  return penalty?.kind === "none" ? undefined : penalty;
}

/** Whether a method of this kind can run under the experiment's penalty, or without one. */
export function suitsPenalty(catalog: Catalog, experiment: Experiment, kind: string): boolean {
  const penalty = penaltyOf(experiment);
  const { takesPenalty, needsSet } = named(catalog.method, kind);
  return penalty ? takesPenalty && (!needsSet || named(catalog.penalty, penalty.kind).isSet) : !needsSet;
}

/** Whether the objective has rows for a minibatch to draw from. */
export function hasRows(catalog: Catalog, { kind, text }: Kinded): boolean {
  return named(catalog.objective, kind).needsData || /^[^#\n]*(?<![\p{L}_])sample\s*\(/mu.test(String(text ?? ""));
}
