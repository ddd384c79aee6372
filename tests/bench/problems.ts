import { spawnSync } from "node:child_process";
import { problems } from "../../web/lab/examples/problem-texts.ts";
import { openSite, settled } from "../browser/site.ts";
import { watchRedraws } from "./page-drags.ts";
import { drag, paste, slider, withTab } from "./page-support.ts";
import { allRuns, median, oneCore, tableOf, timeInTurns } from "./timing.ts";

const STEPS = 5000;

// Gradient descent that also takes f at every step, as the lab does. It prints the least seconds.
const NUMPY = `
import time, numpy as np
A = np.random.default_rng(1).standard_normal((200, 100))
def once():
    x, start = np.zeros(100), time.perf_counter()
    for _ in range(${STEPS}):
        slack, room = 1 - A @ x, 1 - x * x
        f = -np.log(slack).sum() - np.log(room).sum()
        x -= 1e-5 * (A.T @ (1 / slack) + 2 * x / room)
    return time.perf_counter() - start
print(min(once() for _ in range(5)))
`;

const { objective, dimension } = problems.centre;
const centre = (steps) => ({ objective, dimension, steps, methods: [{ kind: "gradient-descent", stepSize: 1e-5 }] });
const each = (seconds, steps) => `${((1e6 * seconds) / steps).toFixed(1)} µs`.padStart(12);

async function logistic() {
  console.log("A step of logistic regression: built in, as a problem, and their ratio");
  for (const [rows, columns, replicates] of [
    [500, 10, 1],
    [500, 10, 64],
    [10_000, 100, 1],
  ]) {
    const table = tableOf(rows, columns + 1);
    for (let at = rows * columns; at < table.values.length; at++) table.values[at] = Number(table.values[at] > 50);
    const data = await oneCore.data.add(table);
    const steps = Math.min(STEPS, Math.ceil(1e8 / rows / columns / replicates));
    const job = (objective) => () =>
      allRuns(oneCore, { objective, steps, replicates, methods: [{ kind: "gradient-descent", stepSize: 1e-3 }] });
    const [builtIn, written] = await timeInTurns([
      job({ kind: "regression", loss: "logistic", intercept: false, data }),
      job({ kind: "problem", text: "f = mean(softplus(-target * (features @ x)))", data }),
    ]);
    const figures = [builtIn, written].map((seconds) => each(seconds, steps * replicates)).join("");
    console.log(
      `  ${`${rows} × ${columns}, ${replicates} at once`.padEnd(28)}${figures}   ${(written / builtIn).toFixed(2)}`,
    );
  }
}

async function analyticCentre() {
  const python = process.env.HDLAB_PYTHON;
  console.log(`A step on the 200 × 100 analytic centre${python ? "" : " (set HDLAB_PYTHON to compare with NumPy)"}`);
  const [seconds] = await timeInTurns([() => allRuns(oneCore, centre(STEPS))]);
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env;
  const peer =
    python && spawnSync(python, ["-c", NUMPY], { encoding: "utf8", env: { ...env, OPENBLAS_NUM_THREADS: "1" } });
  console.log(`  ${each(seconds, STEPS)}${peer ? `   NumPy${each(Number.parseFloat(peer.stdout), STEPS)}` : ""}`);
}

async function dragging() {
  const site = await openSite();
  await withTab(site, async (tab) => {
    await tab.goto(site.address);
    await settled(tab);
    await paste(tab, centre(1000));
    await tab.getByText("was found by a search").waitFor();
    await tab.locator(".method-name").click();
    await tab.waitForTimeout(1000);
    await tab.evaluate(watchRedraws);
    await drag(tab, slider(tab, "Step size"), 60);
    const { moves, redraws } = await tab.evaluate("report()");
    console.log("Dragging the step size on it, with 1,000 steps");
    console.log(`  ${median(redraws).toFixed(0)} ms to a picture, for ${redraws.length} of ${moves} moves`);
  }).finally(() => site.close());
}

export async function writtenProblems() {
  await logistic();
  await analyticCentre();
  await dragging();
}
