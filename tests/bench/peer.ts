import { availableParallelism } from "node:os";
import { openPool } from "../../web/cli/node-host.ts";
import { summarize } from "../../web/engine/summarize.ts";
import { noisyQuartic } from "./javascript-peer.ts";
import { allRuns, built, median, noisyQuarticDocument, oneCore, timeInTurns } from "./timing.ts";

const inJavaScript = (runs, steps, stepSize = 0.003) =>
  noisyQuartic({ runs, steps, stepSize, damping: 1, variance: 0.1 });

function report(label, seconds, baseline, totalSteps) {
  const each = ((seconds / totalSteps) * 1e9).toFixed(1).padStart(6);
  console.log(`  ${label.padEnd(34)}${each} ns a step  ${(baseline / seconds).toFixed(2)}× JavaScript`);
}

export async function peer() {
  const [runs, steps] = [4096, 2000];
  const document = noisyQuarticDocument(runs, steps);
  const ours = median((await allRuns(oneCore, document)).map((run) => run.f));
  const theirs = median(inJavaScript(runs, steps));
  if (!(Math.abs(ours / theirs - 1) < 0.15)) throw new Error(`The median f differs: ${ours} against ${theirs}.`);

  const workers = Math.min(2, availableParallelism());
  const pool = await openPool(built, workers, 0);
  const experiment = oneCore.core.read(JSON.stringify(document));
  const jobs = {
    "JavaScript with a ziggurat": () => inJavaScript(runs, steps),
    "hdlab, one core": () => allRuns(oneCore, document),
    "hdlab, one core, with bands": () => summarize(oneCore, experiment),
    [`hdlab, ${workers} workers`]: () => allRuns(pool, document),
  };
  const times = await timeInTurns(Object.values(jobs));
  pool.close();
  console.log(
    `Noisy quartic, 4,096 runs × 2,000 steps (median f ${ours.toPrecision(3)}; JavaScript's ${theirs.toPrecision(3)})`,
  );
  for (const [index, label] of Object.keys(jobs).entries()) report(label, times[index], times[0], runs * steps);

  // A small step keeps the run from converging before its steps are up.
  const lone = { ...noisyQuarticDocument(1, 4e6), methods: [{ ...document.methods[0], stepSize: 1e-5 }] };
  const [script, core] = await timeInTurns([() => inJavaScript(1, lone.steps, 1e-5), () => allRuns(oneCore, lone)]);
  console.log("Noisy quartic, one run of 4,000,000 steps");
  report("JavaScript with a ziggurat", script, script, lone.steps);
  report("hdlab, one core", core, script, lone.steps);
}
