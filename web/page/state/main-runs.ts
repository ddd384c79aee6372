import { computedPart, type Experiment } from "../../lab/document/document.ts";
import type { Reference } from "../../lab/document/wording.ts";
import { hasEstimatedMinimum, withLowerMinimum } from "../../lab/moves/lower-minimum.ts";
import { summarize } from "../../lab/runs/summarize.ts";
import type { MethodResult } from "../../lab/workers/core.ts";
import type { Pool } from "../../lab/workers/pool.ts";
import type { Outcome, Work } from "./runner.ts";

export interface MainRuns {
  methods: MethodResult[];
  reference: Reference;
  /** Where a run went below a minimum that the lab had found: the experiment with the lower one, which was run instead. */
  lowered?: Experiment;
}

export type Results = Outcome<MainRuns>;

/** The runs behind the convergence chart, the landscape's paths and the results table. */
export function mainRuns(pool: Pool, mayLowerMinimum: boolean): Work<MainRuns> {
  const race: Work<MainRuns>["run"] = async (experiment, signal, onProgress) => {
    await pool.data.solve(computedPart(experiment), signal);
    const reference = pool.core.reference(computedPart(experiment));
    const methods = await summarize(pool, experiment, {
      signal,
      path: "landscape",
      film: experiment.objective.kind === "network",
      minimaFound: true,
      onProgress: (share, soFar) => onProgress(share, () => ({ methods: soFar(), reference })),
    });
    return { methods, reference };
  };
  return {
    textOf: computedPart,
    mostTasks: ({ methods, replicates }) => methods.length * replicates,
    async run(experiment, signal, onProgress) {
      const runs = await race(experiment, signal, onProgress);
      const wentBelow = runs.methods.some(({ failed, lowestF }) => failed > 0 && lowestF < runs.reference.minimum);
      if (!wentBelow || !mayLowerMinimum || !hasEstimatedMinimum(experiment)) return runs;
      const lowered = await withLowerMinimum(pool, experiment, signal);
      const again = await race(lowered, signal, onProgress);
      return again.reference.minimum >= runs.reference.minimum ? runs : { ...again, lowered };
    },
  };
}
