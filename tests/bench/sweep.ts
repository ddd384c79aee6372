import { summarize } from "../../web/lab/runs/summarize.ts";
import { coarsestStride, runSweep } from "../../web/lab/runs/sweep.ts";
import { allRuns, inLab, median, oneCore, timeInTurns } from "./timing.ts";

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

export async function sweep() {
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
