// Each example's caption, and the figures of an independent NumPy computation.
import { expect, test } from "vitest";
import { summarize } from "../../web/engine/summarize.ts";
import { exampleText } from "../../web/examples/example.ts";
import { examples } from "../../web/examples/index.ts";
import { pool, read, runsOf } from "./support.ts";

function panelsOf(id) {
  const example = examples.find((candidate) => candidate.id === id);
  return example.panels.map((_, panel) => read(exampleText(example, panel)));
}

const digits = async (experiment) => (await runsOf(experiment)).map(({ f }) => Math.log10(f));
const near = (values, within) => values.map((value) => expect.toSatisfy((got) => Math.abs(got - value) <= within));

test("the opening comparison", async () => {
  const [experiment] = panelsOf("opening");
  expect(await digits(experiment)).toEqual(near([-38, -27, -9, -4], 1));
  const trends = (await summarize(pool, experiment)).map(({ rate }) => rate.trend);
  expect(trends).toEqual(["linear", "linear", "stalled", "sublinear"]);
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
