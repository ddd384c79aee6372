import { allRuns, oneCore, timeInTurns } from "./timing.ts";

const WORK = 4e6;
const hamiltonian = { kind: "first-explicit", stepSize: 1e-5, damping: 1 };
const on = (objective, method = hamiltonian, noise = undefined) => ({ objective, methods: [method], noise });

const workloads = {
  "skewed-power 4": on({ kind: "skewed-power" }),
  "skewed-power 4, noise": on({ kind: "skewed-power" }, hamiltonian, { kind: "multiplicative", variance: 0.1 }),
  "separable-power 3.3": on({ kind: "separable-power", power: 3.3 }),
  "power-tails 2, 8": on({ kind: "power-tails" }),
  "power-tails 2.5, 3.7, 3.1": on({ kind: "power-tails", near: 2.5, far: 3.7, norm: 3.1 }),
  "quadratic, gradient-descent": on({ kind: "quadratic" }, { kind: "gradient-descent", stepSize: 1e-7 }),
  "rosenbrock, relativistic": on({ kind: "rosenbrock" }),
};

const shapes = [
  [2, 1],
  [2, 33],
  [2, 4096],
  [18, 33],
  [256, 1],
  [256, 33],
  [10_000, 1],
  [100_000, 1],
];

export async function nanosecondsPerCoordinate(workload, dimension, replicates) {
  const steps = Math.max(200, Math.round(WORK / dimension / replicates));
  const document = { ...workload, dimension, replicates, steps };
  const taken = (await allRuns(oneCore, document)).reduce((sum, run) => sum + run.steps, 0);
  const [seconds] = await timeInTurns([() => allRuns(oneCore, document)], 2);
  return (seconds * 1e9) / taken / dimension;
}

export async function catalog() {
  console.log("Nanoseconds for a step and coordinate on one core, by dimension × replicates");
  console.log(`  ${"".padEnd(30)}${shapes.map((shape) => shape.join("×").padStart(9)).join("")}`);
  for (const [name, workload] of Object.entries(workloads)) {
    const cells = [];
    for (const shape of shapes) cells.push((await nanosecondsPerCoordinate(workload, ...shape)).toFixed(1).padStart(9));
    console.log(`  ${name.padEnd(30)}${cells.join("")}`);
  }
}
