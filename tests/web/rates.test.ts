import { expect, test } from "vitest";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { pool, read } from "./support.ts";

async function rateOf(objective, stepSize, rest = {}) {
  const methods = [{ kind: "gradient-descent", stepSize }];
  const start = { kind: "point", x: [2, 1] };
  return (await summarize(pool, read({ objective, dimension: 2, start, methods, steps: 1000, ...rest })))[0].rate;
}

const bowlAt = (a, b, stated = { minimizer: { kind: "point", x: [a, b] } }) => ({
  kind: "formula",
  expression: `(x-${a})^2+3(y-${b})^2`,
  minimum: 0,
  ...stated,
});

// The slower coordinate's error shrinks by 1 - 2ε a step, and the gap by its square.
test.each([
  ["a stated minimizer", bowlAt(5, 4), 0.2],
  ["a stated minimum alone", bowlAt(5, 4, {}), 0.2],
  ["a far minimizer", bowlAt(5e6, 4e6), 0.2],
  ["small steps", bowlAt(5, 4), 0.02],
])("the rate is taken before the rounding of x stops a run: %s", async (_, objective, stepSize) => {
  expect(await rateOf(objective, stepSize)).toEqual({
    trend: "linear",
    value: expect.closeTo((1 - 2 * stepSize) ** 2, 3),
  });
});

test("a run that faint noise stops has stalled", async () => {
  expect((await rateOf(bowlAt(5, 4), 0.2, { noise: { kind: "additive", variance: 1e-14 } })).trend).toBe("stalled");
});

test.each([
  [1e-6, "stalled"],
  [2e-5, "unknown"],
  [1e-2, "linear"],
])("a rate is named only once the gap has halved: ε = %d is %s", async (stepSize, trend) => {
  expect((await rateOf(bowlAt(5, 4), stepSize)).trend).toBe(trend);
});
