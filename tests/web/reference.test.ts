// Answers computed elsewhere: each case in tests/reference names its source.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { computedPart } from "../../web/lab/document/document.ts";
import { load, pool, readJson, runsOf } from "./support.ts";

const expectWithin = (got, wanted, allowed) =>
  expect(Math.abs(got - wanted), `${got} against ${wanted}`).toBeLessThanOrEqual(allowed);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

const checks = {
  status: ([run], status) => expect(run.status).toBe(status),
  steps: ([run], steps) => expect(run.steps).toBe(steps),
  stepsToTarget: ([run], steps) => expect(run.stepsToTarget).toBe(steps),
  gradientEvaluations: ([run], count) => expect(run.gradientEvaluations).toBe(count),
  f: ([run], f, { rtol }) => expectWithin(run.f, f, rtol * Math.abs(f)),
  eachF(runs, values, { rtol }) {
    for (const [i, f] of values.entries()) expectWithin(runs[i].f, f, rtol * Math.abs(f));
  },
  x([run], x, { rtol }) {
    for (const [i, value] of x.entries()) expectWithin(run.x[i], value, rtol * Math.max(...x.map(Math.abs)));
  },
  meanF(runs, wanted) {
    const got = mean(runs.map(({ f }) => f));
    const standardError = Math.sqrt(mean(runs.map(({ f }) => (f - got) ** 2)) / (runs.length - 1));
    expectWithin(got, wanted, Math.min(5 * standardError, wanted / 2));
  },
  share(runs, { fAbove, is }) {
    expectWithin(mean(runs.map(({ f }) => Number(f > fAbove))), is, 5 * Math.sqrt((is * (1 - is)) / runs.length));
  },
  cells: (runs, cells) => expect(runs.map(({ cell }) => cell)).toEqual(cells),
  minimum: (_, minimum, __, experiment) =>
    expectWithin(pool.core.open(computedPart(experiment)).minimum(), minimum, 1e-9 * minimum),
};

describe.each(readdirSync("tests/reference").filter((name) => name.endsWith(".json")))("%s", (file) => {
  test.each(readJson(`reference/${file}`))("$name", async ({ experiment, expect: { refused, ...wanted } }) => {
    if (refused) return expect(load(experiment)).rejects.toThrow(new RegExp(refused, "i"));
    const runs = await runsOf(experiment);
    expect(runs.length % (experiment.replicates ?? 1)).toBe(0);
    for (const [name, value] of Object.entries(wanted))
      if (name !== "rtol") checks[name](runs, value, wanted, await load(experiment));
  });
});
