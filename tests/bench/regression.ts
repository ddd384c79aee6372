import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { peakAndTime } from "./memory.ts";
import { allRuns, oneCore, tableOf, timeInTurns } from "./timing.ts";

const ROWS_PER_PIECE = 200;
const COLUMNS = 100;

// Gradient descent that also takes f at every step, as the lab does. It prints the least seconds.
const NUMPY = `
import sys, time, numpy as np
rows, d, runs, steps = map(int, sys.argv[1:])
random = np.random.default_rng(1)
A, y = random.random((rows, d)) - 0.5, random.random((rows, 1))
def once():
    x, start = np.zeros((d, runs)), time.perf_counter()
    for _ in range(steps):
        r = A @ x - y
        f = np.einsum("ij,ij->j", r, r) / (2 * rows)
        x -= 1e-3 / rows * (A.T @ r)
    return time.perf_counter() - start
print(min(once() for _ in range(5)))
`;

const documentOn = (data, rest) => ({
  objective: { kind: "regression", data },
  methods: [{ kind: "gradient-descent", stepSize: 1e-3 }],
  ...rest,
});

function loading() {
  console.log(`\`hdlab run --data\` with ${COLUMNS} columns and no steps: reading, the design and f*`);
  const folder = mkdtempSync(join(tmpdir(), "hdlab-"));
  for (const rows of [200, 10_000, 100_000]) {
    // Written in pieces, as the child's peak memory would start at this process's.
    const { columns, values } = tableOf(ROWS_PER_PIECE, COLUMNS);
    const lines = Array.from(
      { length: ROWS_PER_PIECE },
      (_, row) => `${values.subarray(row * COLUMNS, (row + 1) * COLUMNS)}\n`,
    );
    const file = join(folder, "table.csv");
    writeFileSync(file, `${columns.map(({ name }) => name)}\n`);
    for (let row = 0; row < rows; row += ROWS_PER_PIECE) appendFileSync(file, lines.join(""));
    console.log(`  ${`${rows} rows`.padEnd(14)}${peakAndTime(documentOn(undefined, { steps: 0 }), ["--data", file])}`);
  }
  rmSync(folder, { recursive: true });
}

async function minibatchSteps() {
  console.log(`A minibatch step of 32 rows at d = ${COLUMNS}, checkpoints included`);
  const steps = 200_000;
  for (const rows of [10_000, 100_000]) {
    const data = await oneCore.data.add(tableOf(rows, COLUMNS));
    const document = documentOn(data, { steps, noise: { kind: "minibatch", size: 32 } });
    const [seconds] = await timeInTurns([() => allRuns(oneCore, document)], 3);
    console.log(`  ${`${rows} rows`.padEnd(14)}${((1e6 * seconds) / steps).toFixed(1)} µs`);
  }
}

async function fullSteps() {
  const python = process.env.HDLAB_PYTHON;
  console.log(`A full-batch step of one run, on one core${python ? "" : " (set HDLAB_PYTHON to compare with NumPy)"}`);
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env;
  for (const [rows, dimension, replicates] of [
    [500, 10, 1],
    [500, 10, 64],
    [10_000, 100, 1],
    [10_000, 100, 16],
    [100_000, 100, 1],
  ]) {
    const steps = 2000;
    const peerSteps = Math.min(steps, Math.ceil(5e8 / rows / dimension / replicates));
    const data = await oneCore.data.add(tableOf(rows, dimension));
    const [seconds] = await timeInTurns([() => allRuns(oneCore, documentOn(data, { steps, replicates }))]);
    const each = (total, count) => `${((1e6 * total) / count / replicates).toFixed(1)} µs`.padStart(12);
    const peer =
      python &&
      spawnSync(python, ["-c", NUMPY, ...[rows, dimension, replicates, peerSteps].map(String)], {
        encoding: "utf8",
        env: { ...env, OPENBLAS_NUM_THREADS: "1", OMP_NUM_THREADS: "1" },
      });
    const name = `${rows} × ${dimension}, ${replicates} at once`;
    console.log(
      `  ${name.padEnd(28)}${each(seconds, steps)}${peer ? `   NumPy${each(Number.parseFloat(peer.stdout), peerSteps)}` : ""}`,
    );
  }
}

export async function regression() {
  loading();
  await minibatchSteps();
  await fullSteps();
}
