import type { Experiment, Kinded } from "../document/document.ts";

export const REPLICATES_UNDER_NOISE = 32;

export function isNoisy(noise: Kinded): boolean {
  return Number(noise.variance) > 0 || Number(noise.kineticVariance) > 0 || noise.size !== undefined;
}

/** A call of rand, randn or randint, outside a comment. */
const DRAWS = /^[^#\n]*\brand(n|int)?\b/m;

/** True if one replicate can differ from another. */
export function isRandom({ objective, noise, methods, start, startMomentum }: Experiment): boolean {
  return (
    methods.some((method) => isNoisy(method.noise ?? noise) || DRAWS.test(method.text ?? "")) ||
    (objective.kind === "network" && start.kind === "default") ||
    [start, startMomentum].some(({ kind }) => kind === "random")
  );
}
