// Each example's caption, and the figures of an independent NumPy computation.
import { expect, test } from "vitest";
import { exampleText } from "../../web/lab/examples/example.ts";
import { examples } from "../../web/lab/examples/index.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { runSweep } from "../../web/lab/runs/sweep.ts";
import { pool, read, runsOf } from "./support.ts";

function panelsOf(id) {
  const example = examples.find((candidate) => candidate.id === id);
  return example.panels.map((_, panel) => read(exampleText(example, panel)));
}

const digits = async (experiment) => (await runsOf(experiment)).map(({ f }) => Math.log10(f));
const near = (values, within) => values.map((value) => expect.toSatisfy((got) => Math.abs(got - value) <= within));

test("the opening race, whose baselines end within a digit or so of their best settings", async () => {
  const [experiment] = panelsOf("opening");
  const [matched, momentum, descent] = await digits(experiment);
  expect([matched, momentum, descent]).toEqual(near([-18.5, -7, -4.9], 1));
  const trends = (await summarize(pool, experiment)).map(({ rate }) => rate.trend);
  expect(trends).toEqual(["linear", "sublinear", "sublinear"]);
  const best = async (methods) =>
    Math.min(
      ...(await Promise.all(methods.map((method) => digits({ ...experiment, methods: [method] }))))
        .flat()
        .filter(Number.isFinite),
    );
  const stepSizes = [0.05, 0.1, 0.12, 0.15, 0.2, 0.3, 0.5];
  const dampings = [0.1, 0.2, 0.3, 0.5, 0.7, 1, 2];
  expect(await best(stepSizes.map((stepSize) => ({ kind: "gradient-descent", stepSize })))).toBeGreaterThan(
    descent - 0.3,
  );
  const balls = stepSizes.flatMap((stepSize) => dampings.map((damping) => ({ kind: "momentum", stepSize, damping })));
  expect(await best(balls)).toBeGreaterThan(momentum - 1.5);
});

test("Figure 1", async () => {
  const [experiment] = panelsOf("figure-1");
  expect(await digits(experiment)).toEqual(near([1.5, -1.3, -11, -21, -29, -31], 0.6));
  const methods = [4, 10].map((damping) => ({ ...experiment.methods[0], damping }));
  expect(await digits({ ...experiment, methods })).toEqual(near([-118, -67], 1));
});

test("Figure 2", async () => {
  for (const experiment of panelsOf("figure-2")) {
    const runs = await runsOf(experiment);
    const diverged = runs.map(({ status }) => status === "diverged");
    if (experiment.start.value === 2) {
      expect(diverged).toEqual([false, false, experiment.dimension >= 16, true]);
      expect(Math.max(runs[0].f, runs[1].f)).toBeLessThan(experiment.dimension === 256 ? 0.3 : 1e-5);
    } else {
      expect(Math.max(...runs.map(({ f }) => f))).toBeLessThan(1e-11);
      expect(runs[3].f).toBe(Math.min(...runs.map(({ f }) => f)));
    }
  }
});

test("Figure 3", async () => {
  const wanted = [
    [-12.0, -11.5, -11.2, -11.7],
    [-12.9, -11.5, -10.9, -11.7],
    [-43.4, -41.9, -41.1, -43.6],
    [-42.3, -40.7, -39.3, -43.6],
  ];
  const panels = panelsOf("figure-3");
  for (const [panel, experiment] of panels.entries()) {
    const [noisy, quiet] = await summarize(pool, experiment);
    const { low, median, high } = noisy.finalGap;
    expect([low, median, high, quiet.finalGap.median].map(Math.log10)).toEqual(near(wanted[panel], 0.4));
    expect(Math.log10(median / quiet.finalGap.median)).toBeLessThan(3.5);
    expect(noisy.rate.trend).toBe("linear");
  }
  const [blownUp] = await summarize(pool, { ...panels[3], noise: { ...panels[3].noise, variance: 50 } });
  expect(Math.log10(blownUp.finalGap.median)).toBeGreaterThan(20);
});

test("unbounded curvature", async () => {
  const [first, second, ...baselines] = await digits(panelsOf("unbounded-curvature")[0]);
  expect(Math.max(first, second)).toBeLessThan(-100);
  expect(baselines).toEqual(near([-2, -2], 1));
});

const mapsOf = async (id) => (await runSweep(pool, panelsOf(id)[0])).methods;
const countDiverged = ({ diverged }) => diverged.filter((share) => share > 0).length;

test("the sweep of step size and damping", async () => {
  const { grid, methods } = await runSweep(pool, panelsOf("step-and-damping")[0]);
  const [first, second, implicit] = methods.map(countDiverged);
  expect([0 < first, first < second, implicit]).toEqual([true, true, 0]);
  for (const { gap } of methods.slice(0, 2)) {
    const best = gap.indexOf(Math.min(...gap));
    expect(grid.first[Math.floor(best / grid.second.length)]).toBeGreaterThan(0.2);
    expect(grid.second[best % grid.second.length]).toBeGreaterThan(1);
  }
});

test("the sweep of noise and step size", async () => {
  const [experiment] = panelsOf("noise-and-step");
  const digitsAt = async (stepSize, values) => {
    const sweep = [
      { path: "noise.variance", values },
      { path: "methods.0.stepSize", values: [stepSize] },
    ];
    return [...(await runSweep(pool, { ...experiment, sweep })).methods[0].gap].map(Math.log10);
  };
  const [quiet, noisy, nearEdge, pastEdge] = await digitsAt(0.01, [0, 1, 18, 42]);
  expect(noisy - quiet).toBeLessThan(4);
  expect([nearEdge < -10, pastEdge > 2]).toEqual([true, true]);
  expect((await digitsAt(0.1, [2, 4])).map((digits) => digits < 0)).toEqual([true, false]);
});

test("the sweep of dimension", async () => {
  const [first, second, momentum, descent] = await mapsOf("dimension");
  expect([first, second, descent].map(countDiverged)).toEqual([0, 0, 12]);
  expect([...momentum.diverged]).toEqual([0, 0, ...Array(10).fill(1)]);
  for (const { gap } of [first, second]) expect([gap[0], gap[11]].map(Math.log10)).toEqual(near([-9, 0], 0.6));
});

test("the conjugate ridge", async () => {
  const [experiment] = panelsOf("conjugate-ridge");
  for (const power of [1.25, 1.5, 2, 3, 4, 5]) {
    const values = [1, 1.2].map((factor) => (factor * power) / (power - 1));
    const sweep = [
      { path: "objective.power", values: [power] },
      { path: "methods.0.kinetic.power", values },
    ];
    const [on, off] = (await runSweep(pool, { ...experiment, sweep })).methods[0].gap;
    expect([on < 1e-60, off > 1e-20], `power ${power}: ${on}, ${off}`).toEqual([true, true]);
  }
});

async function resultsOf(id) {
  const text = await pool.data.detach(exampleText(examples.find((example) => example.id === id)));
  const results = await summarize(pool, read(text));
  return { results, gaps: results.map(({ finalGap }) => finalGap.median) };
}

test("fourth-power regression", async () => {
  const { results, gaps } = await resultsOf("fourth-power-regression");
  expect(results.map(({ stepsToTarget }) => stepsToTarget)).toEqual([
    ...near([250, 250], 20),
    ...Array(4).fill(Number.POSITIVE_INFINITY),
  ]);
  expect(gaps.indexOf(Math.min(...gaps))).toBe(1);
  expect(results[2].rate.trend).toBe("stalled");
});

test("logistic regression", async () => {
  const { gaps } = await resultsOf("logistic-regression");
  expect(gaps.indexOf(Math.min(...gaps))).toBe(1);
  expect(Math.max(...gaps) / gaps[1]).toBeLessThan(2);
});

test("the noise floor", async () => {
  const { results, gaps } = await resultsOf("noise-floor");
  expect(results.slice(0, 4).map(({ rate }) => rate.trend)).toEqual(["stalled", "stalled", "stalled", "sublinear"]);
  expect([gaps[0] / gaps[2]]).toEqual(near([50], 10));
  expect(Math.max(gaps[3], gaps[4])).toBeLessThan(gaps[2]);
});
