// Every entry of the catalog, one at a time, in blocks of many shapes.
import { freshKind } from "../../web/lab/document/catalog.ts";
import { nearestDimension } from "../../web/lab/moves/moves.ts";
import { allRuns, inLab, isPicked, oneCore, printTable, tableOf, timeInTurns } from "./timing.ts";

const SECONDS_A_ROUND = 0.02;
/** Fewer would time the setting up of runs. A cell whose fewest take over a second is left out. */
const FEWEST_STEPS = 100;
const TABLE_ROWS = 64;

const { core } = oneCore;
const hamiltonian = { kind: "first-explicit", stepSize: 1e-6, damping: 1 };
const rosenbrock = { kind: "rosenbrock" };
const awkwardTails = { kind: "power-tails", near: 2.5, far: 3.7, norm: 3.1 };
const on = (objective, method = hamiltonian, noise = undefined) => ({ objective, methods: [method], noise });
const each = (family, documentOf) =>
  core.catalog[family]
    .filter(({ needsData }) => !needsData)
    .map((kind) => [`${family} ${kind.name}`, documentOf(freshKind(kind))]);
const withEnergy = (kinetic) => on({ kind: "quadratic" }, { ...hamiltonian, kinetic });
const regression = (loss, noise = undefined) => on({ kind: "regression", loss, ridge: 0.1 }, hamiltonian, noise);

const workloads = [
  ...each("objective", on).filter(([name]) => !name.endsWith("formula")),
  ...each("kinetic", withEnergy).filter(([name]) => !name.endsWith("formula")),
  ...each("method", (method) =>
    method.kind === "frank-wolfe"
      ? { ...on(rosenbrock, method), penalty: { kind: "ball", radius: 1 } }
      : on(rosenbrock, { ...method, stepSize: 1e-6 }),
  ),
  ...each("noise", (noise) => on({ kind: "skewed-power" }, hamiltonian, noise)),
  ["objective separable-power 3.3", on({ kind: "separable-power", power: 3.3 })],
  ["objective skewed-power 2.7", on({ kind: "skewed-power", power: 2.7 })],
  ["objective power-tails 2.5, 3.7, 3.1", on(awkwardTails)],
  ["objective formula", on({ kind: "formula", expression: "sum(i=1..n, exp(x[i]) + |x[i]|^2.3 + cos(i x[i]))" })],
  ["kinetic formula", withEnergy({ kind: "formula", expression: "sum(i=1..n, log(cosh(p[i])))" })],
  ["schedule cosine", on(rosenbrock, { ...hamiltonian, schedule: { kind: "cosine" } })],
  ...["squared", "power", "huber"].map((loss) => [`regression ${loss}, for a row`, regression(loss)]),
  ["regression logistic, for a row", regression("logistic")],
  ["noise minibatch, for a row", regression("squared", { kind: "minibatch", size: TABLE_ROWS })],
];

const map = [{ path: "methods.0.stepSize", from: 1e-6, to: 2e-6, count: 256 }];
const shapes = [
  [2, 1],
  [2, 33],
  [2, 4096],
  [2, map],
  [17, 1],
  [17, 33],
  [17, 4096],
  [256, 1],
  [256, 33],
  [256, map],
  [10_000, 1],
  [10_000, 33],
];

async function withData(objective, dimension) {
  const table = tableOf(TABLE_ROWS, dimension);
  const values = table.values.map((value, at) => (at < TABLE_ROWS * (dimension - 1) ? value : at % 2));
  return { ...objective, data: await oneCore.data.add({ ...table, values }) };
}

/** Undefined for a shape that the workload does not allow. */
async function nanosecondsPerCoordinate(workload, wanted, runs) {
  const entry = core.catalog.objective.find(({ name }) => name === workload.objective.kind);
  const dimension = nearestDimension(entry.dimensions, wanted);
  const keepsMatrices = ["newton", "implicit"].includes(workload.methods[0].kind);
  if (dimension < wanted / 2 || (dimension > 256 && (entry.needsData || keepsMatrices))) return undefined;
  if (runs === map && !workload.methods[0].stepSize) return undefined;
  const objective = entry.needsData ? await withData(workload.objective, dimension) : workload.objective;
  const document = { ...workload, objective, dimension, [runs === map ? "sweep" : "replicates"]: runs };
  const fewest = core.estimateSeconds(JSON.stringify({ ...document, steps: FEWEST_STEPS }));
  if (fewest > 1) return undefined;
  document.steps = Math.round(FEWEST_STEPS * Math.max(1, SECONDS_A_ROUND / fewest));
  const taken = (await allRuns(oneCore, document)).reduce((sum, run) => sum + run.steps, 0);
  const [seconds] = await timeInTurns([inLab(document)], 1);
  return (seconds * 1e9) / taken / dimension / (entry.needsData ? TABLE_ROWS : 1);
}

export async function catalog() {
  const rows = [];
  for (const [name, workload] of workloads.filter(([name]) => isPicked(name))) {
    const cells = [];
    for (const shape of shapes) cells.push(await nanosecondsPerCoordinate(workload, ...shape));
    rows.push([name, ...cells]);
  }
  const logMean = ([, ...cells]) =>
    cells.filter(Boolean).reduce((sum, cell, _, all) => sum + Math.log(cell) / all.length, 0);
  console.log("Nanoseconds for a step and coordinate on one core, by dimension × runs, worst first");
  printTable(
    ["Entry", ...shapes.map(([dimension, runs]) => `${dimension}×${runs === map ? "sweep" : runs}`)],
    rows.sort((a, b) => logMean(b) - logMean(a)),
  );
}
