import { computedPart } from "../../lab/document/document.ts";
import type { Reference } from "../../lab/document/wording.ts";
import { summarize } from "../../lab/runs/summarize.ts";
import type { MethodResult } from "../../lab/workers/core.ts";
import type { Pool } from "../../lab/workers/pool.ts";
import type { Outcome, Work } from "./runner.ts";

export interface MainRuns {
  methods: MethodResult[];
  reference: Reference;
}

export type Results = Outcome<MainRuns>;

/** The runs behind the convergence chart, the landscape's paths and the results table. */
export function mainRuns(pool: Pool): Work<MainRuns> {
  return {
    textOf: computedPart,
    mostTasks: ({ methods, replicates }) => methods.length * replicates,
    async run(experiment, signal, onProgress) {
      await pool.data.solve(computedPart(experiment), signal);
      const reference = pool.core.reference(computedPart(experiment));
      const methods = await summarize(pool, experiment, {
        signal,
        path: "landscape",
        minimaFound: true,
        onProgress: (share, soFar) => onProgress(share, () => ({ methods: soFar(), reference })),
      });
      return { methods, reference };
    },
  };
}
