import type { Experiment, Kinded } from "../document/document.ts";

export const REPLICATES_UNDER_NOISE = 32;

export function isNoisy(noise: Kinded): boolean {
  return Number(noise.variance) > 0 || Number(noise.kineticVariance) > 0 || noise.size !== undefined;
}

/** True if one replicate can differ from another. */
export function isRandom({ objective, noise, methods, start, startMomentum }: Experiment): boolean {
  return (
    methods.some((method) => isNoisy(method.noise ?? noise)) ||
    (objective.kind === "network" && start.kind === "default") ||
    [start, startMomentum].some(({ kind }) => kind === "random")
  );
}
