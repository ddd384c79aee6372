// The whole `hdlab run` process on one worker, with its start and its output.
import { spawnSync } from "node:child_process";
import { noisyQuarticDocument, printTable, timeInTurns } from "./timing.ts";

const slow = { ...noisyQuarticDocument(1, 0), methods: [{ kind: "first-explicit", stepSize: 1e-6, damping: 1 }] };
const sweep = ["stepSize", "damping"].map((name) => ({ path: `methods.0.${name}`, from: 1e-6, to: 1e-5, count: 64 }));

/** Dimension, runs, steps. */
const shapes = [
  [2, 1, 1e7],
  [2, 33, 1e6],
  [2, 4096, 1e4],
  [2, sweep, 1e4],
  [18, 33, 1e5],
  [256, 33, 1e4],
  [10_000, 1, 1e4],
];

const run = (document, options) => () => {
  const command = ["dist/cli/hdlab.js", "run", "-", "--workers", "1", ...options];
  const { status } = spawnSync(process.execPath, command, {
    input: JSON.stringify(document),
    stdio: ["pipe", "ignore", "inherit"],
  });
  if (status !== 0) throw new Error("hdlab run failed.");
};

export async function commandLine() {
  const rows = [];
  for (const [dimension, runs, steps] of shapes) {
    const document = { ...slow, dimension, steps, [runs === sweep ? "sweep" : "replicates"]: runs };
    const times = await timeInTurns([run(document, []), run(document, ["--json"])], 1);
    const work = dimension * (runs === sweep ? 4096 : runs) * steps;
    rows.push([`${dimension}×${runs === sweep ? "sweep" : runs}`, ...times.map((seconds) => (1e9 * seconds) / work)]);
  }
  const [empty] = await timeInTurns([run(slow, [])]);
  console.log(
    `\`hdlab run\` on the noisy quartic: nanoseconds for a step and coordinate, with the ${empty.toFixed(2)} s of an empty run`,
  );
  printTable(
    ["Dimension × runs", "The table", "--json"],
    rows.sort((a, b) => b[1] - a[1]),
  );
}
