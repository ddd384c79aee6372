import { openPool } from "../../web/cli/node-host.ts";
import { streamRuns } from "../../web/engine/stream.ts";

export const built = new URL("../../dist/cli/", import.meta.url);
export const oneCore = await openPool(built, 0);

export const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

/** The median seconds of each job, warm. The jobs take turns, so that noise on the machine hits all alike. */
export async function timeInTurns(jobs, rounds = 5) {
  const times = jobs.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      await job();
      if (round > 0) times[index].push((performance.now() - start) / 1000);
    }
  }
  return times.map(median);
}

export async function allRuns(pool, document) {
  const runs = [];
  const experiment = pool.core.read(JSON.stringify(document));
  for await (const some of streamRuns(pool, experiment, { finalPoints: false })) runs.push(...some);
  return runs;
}

export const noisyQuarticDocument = (replicates, steps) => ({
  objective: { kind: "skewed-power" },
  noise: { kind: "multiplicative", variance: 0.1 },
  steps,
  replicates,
  methods: [{ kind: "first-explicit", stepSize: 0.003, damping: 1 }],
});
