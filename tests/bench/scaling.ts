// How the cost follows the dimension, the workers, and the state that runs are in.
import { availableParallelism } from "node:os";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { openPool } from "../../web/lab/workers/node-host.ts";
import { allRuns, built, inLab, noisyQuarticDocument, oneCore, printTable, timeInTurns } from "./timing.ts";

const DIMENSIONS = [1000, 10_000, 100_000];
const hamiltonian = { kind: "first-explicit", stepSize: 1e-6, damping: 1 };

async function byDimension() {
  const typed = { kind: "formula", expression: "sum(i=1..n-1, 100(x[i+1] - x[i]^2)^2 + (1 - x[i])^2)" };
  const workloads = {
    "noisy quartic": { ...noisyQuarticDocument(1, 0), methods: [hamiltonian] },
    "quadratic, gradient descent": {
      objective: { kind: "quadratic" },
      methods: [{ kind: "gradient-descent", stepSize: 1e-7 }],
    },
    "Rosenbrock, Adam": { objective: { kind: "rosenbrock" }, methods: [{ kind: "adam", stepSize: 1e-6 }] },
    "typed Rosenbrock": { objective: typed, methods: [hamiltonian] },
  };
  const rows = [];
  for (const [name, workload] of Object.entries(workloads)) {
    const work = 1e8;
    const jobs = DIMENSIONS.map((dimension) => inLab({ ...workload, dimension, steps: work / dimension }));
    const costs = (await timeInTurns(jobs, 2)).map((seconds) => (1e9 * seconds) / work);
    rows.push([name, ...costs, Math.max(...costs) / Math.min(...costs)]);
  }
  console.log("Nanoseconds for a step and coordinate of one run, by dimension");
  printTable(["Workload", ...DIMENSIONS.map(String), "Most over least"], rows);
}

async function byWorkers() {
  if (availableParallelism() < 2) return;
  const pools = [await openPool(built, 1, 0), await openPool(built, 2, 0)];
  const ensemble = oneCore.core.read(JSON.stringify(noisyQuarticDocument(16_384, 2000)));
  const sweep = ["stepSize", "damping"].map((name) => ({
    path: `methods.0.${name}`,
    from: 0.001,
    to: 0.01,
    count: 128,
  }));
  const jobs = {
    "16,384 replicates": (pool) => inLab(ensemble, pool),
    "the same with bands": (pool) => () => summarize(pool, ensemble),
    "a 128 × 128 map": (pool) => inLab({ ...ensemble, replicates: 1, sweep }, pool),
  };
  const rows = [];
  for (const [name, jobOn] of Object.entries(jobs)) {
    const [one, two] = await timeInTurns(pools.map(jobOn));
    rows.push([name, one, two, one / two]);
  }
  for (const pool of pools) pool.close();
  console.log("Seconds for 2,000 steps of the noisy quartic");
  printTable(["Job", "One worker", "Two", "Gain"], rows);
}

async function byState() {
  const steps = 200_000;
  // Its first coordinate barely moves, so a run goes on while the second decays.
  const bowl = (x2, from, to) => ({
    objective: { kind: "quadratic", condition: 1000 },
    start: { kind: "point", x: [1, x2] },
    methods: [{ kind: "momentum", stepSize: 1e-8, damping: 1 }],
    sweep: [{ path: "methods.0.stepSize", from, to, count: 64, scale: "log" }],
    steps,
  });
  const states = {
    live: [bowl(1, 1e-7, 1e-6), ({ steps: taken }) => taken === steps, 1],
    // x₂² is subnormal at every step here, and p₂ in the next.
    "f's terms subnormal": [bowl(1e-158, 1e-7, 1e-6), ({ steps: taken }) => taken === steps, 1],
    "the momentum subnormal": [bowl(1e-307, 1e-7, 1e-6), ({ steps: taken }) => taken === steps, 1],
    "most runs diverged": [bowl(1, 1e-7, 1e60), ({ status }) => status === "diverged", 0.8],
    "all runs diverged": [bowl(1, 10, 100), ({ status }) => status === "diverged", 1],
  };
  for (const [name, [document, isAsMeant, share]] of Object.entries(states)) {
    if ((await allRuns(oneCore, document)).filter(isAsMeant).length < 64 * share) throw new Error(`Not ${name}.`);
  }
  const times = await timeInTurns(Object.values(states).map(([document]) => inLab(document)));
  console.log("64 runs of 200,000 steps at d = 2");
  printTable(
    ["State", "Milliseconds", "Against live"],
    Object.keys(states).map((name, at) => [name, 1000 * times[at], times[at] / times[0]]),
  );
}

export async function scaling() {
  await byDimension();
  await byWorkers();
  await byState();
}
