import { summarize } from "../../web/lab/runs/summarize.ts";
import { coarsestStride, runSweep } from "../../web/lab/runs/sweep.ts";
import { allRuns, inLab, median, noisyQuarticDocument, oneCore, printTable, timeInTurns } from "./timing.ts";

const SIDE = 128;
const base = {
  objective: { kind: "skewed-power" },
  steps: 2000,
  methods: [{ kind: "first-explicit", stepSize: 0.01, damping: 1 }],
};
// In these ranges no run ends early, so the map takes every step that the ensemble does.
const axes = [
  { path: "methods.0.stepSize", from: 0.001, to: 0.05, count: SIDE, scale: "log" },
  { path: "methods.0.damping", from: 0.1, to: 2, count: SIDE, scale: "log" },
];

const logAxis = (name, from, to) => ({ path: `methods.0.${name}`, from, to, count: 64, scale: "log" });

/** A wide map's time for each step that its runs take, over that of a narrow map in which no run ends. */
async function endedRuns() {
  const momentum = { objective: { kind: "rosenbrock" }, methods: [{ kind: "momentum", stepSize: 0.01, damping: 1 }] };
  const rows = [];
  for (const [name, document, from, to] of [
    ["Quartic, first explicit", base, 0.001, 10],
    ["The same with larger steps", base, 0.03, 100],
    ["Rosenbrock, momentum", { ...base, ...momentum }, 0.01, 10],
  ]) {
    const maps = [
      [logAxis("stepSize", from, to), logAxis("damping", 0.01, 100)],
      [logAxis("stepSize", 1e-5, 1e-4), logAxis("damping", 0.5, 1)],
    ].map((sweep) => ({ ...document, sweep }));
    const stepsOf = async (map) => (await allRuns(oneCore, map)).reduce((sum, { steps }) => sum + steps, 0);
    const [live, all] = [await stepsOf(maps[0]), await stepsOf(maps[1])];
    const [wide, narrow] = await timeInTurns(
      maps.map((map) => inLab(map)),
      10,
    );
    rows.push([name, live / all, wide / narrow, wide / live / (narrow / all)]);
  }
  console.log("64 × 64 maps of step size and damping in which runs end early, against one in which none does");
  printTable(["Map", "Share of steps taken", "Share of the time", "Time for a step taken"], rows);
}

/** Three methods in one noisy experiment, over each in one of its own. A new seed keeps any draws from being used again. */
async function sharedDraws() {
  const methods = [
    { kind: "gradient-descent", stepSize: 1e-4 },
    { kind: "momentum", stepSize: 0.001, damping: 1 },
    { kind: "first-explicit", stepSize: 0.001, damping: 1 },
  ];
  let seed = 0;
  const inGroups = (groups) => async () => {
    for (const methods of groups) await inLab({ ...noisyQuarticDocument(4096, 1000), methods, seed: ++seed })();
  };
  const [together, apart] = await timeInTurns([inGroups([methods]), inGroups(methods.map((method) => [method]))]);
  console.log(`Three noisy methods take ${(together / apart).toFixed(2)}× as long together as apart`);
}

export async function sweep() {
  await endedRuns();
  await sharedDraws();
  const map = oneCore.core.read(JSON.stringify({ ...base, sweep: axes }));
  if ((await allRuns(oneCore, map)).some(({ steps }) => steps < base.steps)) throw new Error("A cell ended early.");
  const ensemble = oneCore.core.read(JSON.stringify({ ...base, replicates: SIDE * SIDE }));

  const coarseTimes = [];
  const runMap = async () => {
    const start = performance.now();
    let coarse: number | undefined;
    const onProgress = (_, { grid, methods: [{ gap }] }) => {
      const lastOfFirstPass = (SIDE - coarsestStride(grid)) * (SIDE + 1);
      if (!Number.isNaN(gap[lastOfFirstPass])) coarse ??= (performance.now() - start) / 1000;
    };
    await runSweep(oneCore, map, { onProgress });
    coarseTimes.push(coarse);
  };
  const [mapTime, ensembleTime] = await timeInTurns([runMap, () => summarize(oneCore, ensemble, { curves: false })]);
  console.log("A 128 × 128 map of 2,000 steps a cell, on one core");
  console.log(`  ${mapTime.toFixed(3)} s: ${(mapTime / ensembleTime).toFixed(2)}× an ensemble of as many steps`);
  console.log(`  first coarse picture after 1/${(mapTime / median(coarseTimes)).toFixed(0)} of the whole`);

  // Quarters and their conjugates take many different routes through wasm/math/power.cpp.
  const overPowers = (from, to) =>
    inLab({
      ...base,
      steps: 500,
      sweep: [
        { ...axes[0], to: 0.002, from: 1e-4 },
        { path: "objective.power", from, to, count: 17 },
      ],
    });
  const [simple, awkward] = await timeInTurns([overPowers(2, 6), overPowers(2.01, 6.01)]);
  console.log(
    `A map over 17 simple powers takes ${(simple / awkward).toFixed(2)}× as long as one over 17 awkward ones`,
  );
}
