// A minimum that the lab found is only an estimate, so it gives way when a run goes below it.
import type { Experiment, Run } from "../document/document.ts";
import { penaltyOf } from "../document/problems.ts";
import { viewOf } from "../document/view.ts";
import { streamRuns } from "../runs/stream.ts";
import type { Pool } from "../workers/pool.ts";
import { withLowestSeen } from "./formula-moves.ts";

/** False where the minimum is the user's own statement, the catalog's, or that of a convex problem. */
export function hasEstimatedMinimum(experiment: Experiment): boolean {
  const { kind, minimum } = experiment.objective;
  if (kind !== "formula" || penaltyOf(experiment)) return false;
  return minimum === "find" || (minimum !== undefined && minimum === viewOf(experiment).lowestSeen);
}

/** The experiment with its minimum taken from the lowest end of a run. */
export async function withLowerMinimum(pool: Pool, before: Experiment, signal: AbortSignal): Promise<Experiment> {
  const { objective } = before;
  let lowest: Run | undefined;
  // With the minimum, a run stops just below it. Without, it goes on to the end, but may climb out again.
  for (const tried of [objective, { ...objective, minimum: undefined, minimizer: undefined }]) {
    for await (const runs of streamRuns(pool, { ...before, objective: tried, sweep: undefined }, { signal }))
      for (const run of runs) if (Number.isFinite(run.f) && !(lowest && lowest.f <= run.f)) lowest = run;
  }
  if (!lowest?.x?.every(Number.isFinite)) return before;
  if (objective.minimum !== "find") return withLowestSeen(before, lowest.f).experiment;
  return { ...before, objective: { ...objective, minimizer: { kind: "point", x: lowest.x } } };
}
