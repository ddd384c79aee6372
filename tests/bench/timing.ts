import { streamRuns } from "../../web/lab/runs/stream.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { runSweep } from "../../web/lab/runs/sweep.ts";
import { openPool } from "../../web/lab/workers/node-host.ts";

export const built = new URL("../../dist/cli/", import.meta.url);
export const oneCore = await openPool(built, 0);

export const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

/** $HDLAB_ROWS is a pattern that picks some rows of `catalog`, `peers` or `page-jobs`. */
export const isPicked = (row) => new RegExp(process.env.HDLAB_ROWS ?? "").test(row);

export const ROUNDS = 4;

export async function timed(job) {
  const start = performance.now();
  await job();
  return (performance.now() - start) / 1000;
}

/** The least seconds of each job, warm. The jobs take turns, so that noise on the machine hits all alike. */
export async function timeInTurns(jobs, rounds = ROUNDS) {
  const least = jobs.map(() => Infinity);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      const seconds = await timed(job);
      if (round > 0) least[index] = Math.min(least[index], seconds);
    }
  }
  return least;
}

/** As Markdown, with numbers to three digits. */
export function printTable(heads, rows) {
  const textOf = (cell) =>
    typeof cell === "number" ? (cell < 1000 ? cell.toPrecision(3) : cell.toFixed(0)) : (cell ?? "–");
  const lines = [
    heads,
    heads.map((_, column) => (column === 0 ? "---" : "--:")),
    ...rows.map((row) => row.map(textOf)),
  ];
  const widths = heads.map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  const padded = (text, column) => (column === 0 ? text.padEnd(widths[0]) : text.padStart(widths[column]));
  for (const line of lines) console.log(`| ${line.map(padded).join(" | ")} |`);
}

/** Values spread evenly over 0 to 100. */
export function tableOf(rows, columns) {
  let state = 1;
  const values = new Float64Array(rows * columns).map(() => {
    state = (state * 48_271) % 2_147_483_647;
    return (state % 100_000) / 1000;
  });
  return { columns: Array.from({ length: columns }, (_, index) => ({ name: `c${index}` })), rows, values };
}

export async function allRuns(pool, document) {
  const runs = [];
  const experiment = pool.core.read(JSON.stringify(document));
  for await (const some of streamRuns(pool, experiment, { finalPoints: false })) runs.push(...some);
  return runs;
}

/** A job that gives each cell's or each method's final figures, as the page asks for them. */
export function inLab(document, pool = oneCore) {
  const experiment = pool.core.read(JSON.stringify(document));
  return () => (experiment.sweep ? runSweep(pool, experiment) : summarize(pool, experiment, { curves: false }));
}

export const noisyQuarticDocument = (replicates, steps) => ({
  objective: { kind: "skewed-power" },
  noise: { kind: "multiplicative", variance: 0.1 },
  steps,
  replicates,
  methods: [{ kind: "first-explicit", stepSize: 0.003, damping: 1 }],
});
