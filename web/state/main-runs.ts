import type { MethodResult } from "../engine/core.ts";
import { computedPart } from "../engine/document.ts";
import type { Pool } from "../engine/pool.ts";
import { summarize } from "../engine/summarize.ts";
import type { Reference } from "../engine/wording.ts";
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
