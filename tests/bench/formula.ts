import { allRuns, oneCore, timeInTurns } from "./timing.ts";

const WORK = 1e7;
const builtIn = { kind: "rosenbrock" };
const typed = { kind: "formula", expression: "sum(i=1..n-1, 100(x[i+1] - x[i]^2)^2 + (1 - x[i])^2)", minimum: 0 };
const methods = [
  { kind: "gradient-descent", stepSize: 1e-9 },
  { kind: "first-explicit", stepSize: 1e-7, damping: 1 },
];

const shapes = [
  [2, 1],
  [2, 2],
  [2, 1024],
  [1000, 1],
  [1000, 32],
  [10_000, 1],
  [100_000, 1],
];

export async function formula() {
  console.log("Rosenbrock: nanoseconds for a step and coordinate on one core, by dimension × replicates");
  for (const method of methods) {
    console.log(`  ${method.kind.padEnd(18)} built in    typed    ratio`);
    for (const [dimension, replicates] of shapes) {
      const steps = Math.max(300, Math.round(WORK / (dimension * replicates + 10)));
      const jobs = [builtIn, typed].map(
        (objective) => () =>
          allRuns(oneCore, {
            objective,
            methods: [method],
            start: { kind: "constant", value: -1 },
            dimension,
            replicates,
            steps,
          }),
      );
      const [own, tape] = (await timeInTurns(jobs)).map(
        (seconds) => (seconds * 1e9) / (steps * dimension * replicates),
      );
      const cells = [own, tape, tape / own].map((value) => value.toFixed(2).padStart(9));
      console.log(`  ${`${dimension}×${replicates}`.padEnd(18)}${cells.join("")}`);
    }
  }
}
