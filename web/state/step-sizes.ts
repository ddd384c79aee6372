import type { MethodResult } from "../engine/core.ts";
import { computedPart, type Experiment } from "../engine/document.ts";

import type { Pool } from "../engine/pool.ts";
import { viewOf, withMethodView } from "./view.ts";

/** The step size found for each of these methods, by index; one for which none was found is left out. */
export async function findStepSizes(
  pool: Pool,
  experiment: Experiment,
  methods: number[],
  signal?: AbortSignal,
): Promise<Map<number, number>> {
  // A search is some tens of short runs.
  const trial = computedPart({ ...experiment, replicates: 30, steps: Math.min(experiment.steps, 2000) });
  const options = { text: computedPart(experiment), seconds: pool.core.estimateSeconds(trial), signal };
  const found = await Promise.all(
    methods.map(async (method) => [method, await pool.run("stepSize", { method }, options)] as const),
  );
  return new Map(found.filter(([, stepSize]) => stepSize > 0));
}

export function withStepSizes(experiment: Experiment, found: Map<number, number>): Experiment {
  const methods = experiment.methods.map((method, index) => ({
    ...method,
    stepSize: found.get(index) ?? method.stepSize,
  }));
  return [...found.keys()].reduce((marked, index) => withMethodView(marked, index, { stepSizeBy: "page" }), {
    ...experiment,
    methods,
  });
}

/**
 * Diverged methods whose step size should be found anew: those that the page chose for another setting. One
 * that came with the document is left to diverge, as that is often the point, unless nothing else survives.
 */
export function methodsToRescue(experiment: Experiment, results: MethodResult[]): number[] {
  const diverged = results.map((result) => result.finalGap.median === Number.POSITIVE_INFINITY);
  return viewOf(experiment).methods.flatMap(({ stepSizeBy }, index) =>
    diverged[index] && (stepSizeBy === "page" || (!stepSizeBy && diverged.every(Boolean))) ? [index] : [],
  );
}
