import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { numbersOf } from "../../web/lab/document/numbers-of.ts";
import { withValue } from "../../web/lab/document/paths.ts";
import { runSweep } from "../../web/lab/runs/sweep.ts";
import { openPool } from "../../web/lab/workers/node-host.ts";
import { anyDocument } from "./documents.ts";
import { built, catalog, hdlab, pool, read, runsOf } from "./support.ts";

const workers = await openPool(built, 3, 0);
afterAll(() => workers.close());

const base = {
  objective: { kind: "skewed-power" },
  noise: { kind: "multiplicative", variance: 0.5 },
  steps: 150,
  replicates: 3,
  methods: [
    { kind: "first-explicit", stepSize: 0.05, damping: 1 },
    { kind: "gradient-descent", stepSize: 0.01 },
  ],
};

/** Each cell as its own document, run alone. */
async function cellsAlone(document, axes) {
  const runs = [];
  for (const [i, first] of axes[0].values.entries()) {
    for (const [j, second] of (axes[1]?.values ?? [undefined]).entries()) {
      const once = withValue(document, axes[0].path, first);
      const cell = axes[1] ? withValue(once, axes[1].path, second) : once;
      const minimum = pool.core.open(JSON.stringify(cell)).minimum();
      runs.push(...(await runsOf(cell)).map((run) => ({ ...run, cell: axes[1] ? [i, j] : [i], minimum })));
    }
  }
  return runs;
}

test.each([
  [
    { path: "objective.power", values: [4, 3, 2.5, 3.3] },
    { path: "methods.0.stepSize", values: [0.01, 0.1, 5] },
  ],
  [
    { path: "noise.variance", values: [0, 1] },
    { path: "dimension", values: [2, 40, 6] },
  ],
  [
    { path: "replicates", values: [1, 70] },
    { path: "seed", values: [7, 8] },
  ],
  [
    { path: "steps", values: [0, 10] },
    { path: "noise.kineticVariance", values: [0, 2] },
  ],
  [
    { path: "methods.1.clip", values: [0.1, 1000] },
    { path: "targetGap", values: [1, 1e-3] },
  ],
])("a cell equals the same run made alone, bit for bit: %j", async (...sweep) => {
  const wanted = await cellsAlone(base, sweep);
  expect(await runsOf({ ...base, sweep })).toEqual(wanted);
  expect(await runsOf({ ...base, sweep }, workers)).toEqual(wanted);
});

test("so it does over any number of any document", () =>
  fc.assert(
    fc.asyncProperty(anyDocument, fc.nat(), async (given, pick) => {
      const document = read(given);
      const numbers = numbersOf(catalog, document).filter(({ path }) => !path.includes("*") && path !== "dimension");
      const { path, value, slider } = numbers[pick % numbers.length];
      const sweep = [{ path, values: [value, slider?.low ?? value, value] }];
      expect(await runsOf({ ...document, sweep })).toEqual(await cellsAlone(document, sweep));
    }),
    { numRuns: 150 },
  ));

test("spaced values include their ends, and whole numbers are rounded to allowed ones", async () => {
  const gridOf = async (axis) => [...(await runSweep(pool, read({ ...base, steps: 0, sweep: [axis] }))).grid.first];
  expect(await gridOf({ path: "methods.*.stepSize", from: 0.001, to: 10, count: 5, scale: "log" })).toEqual([
    0.001, 0.01, 0.1, 1, 10,
  ]);
  expect(await gridOf({ path: "noise.variance", from: 0.6, to: 0, count: 4 })).toEqual([0.6, 0.4, 0.2, 0]);
  expect(await gridOf({ path: "dimension", values: [1, 4.4, 6.9] })).toEqual([2, 4, 6]);
});

test("a cell's figures are those of its runs", async () => {
  const sweep = [{ path: "methods.*.stepSize", values: [0.003, 0.03, 3] }];
  const document = { ...base, replicates: 5, sweep };
  const [runs, { methods }] = [await runsOf(document), await runSweep(workers, read(document))];
  for (const [method, { gap, diverged }] of methods.entries()) {
    for (const cell of [0, 1, 2]) {
      const own = runs.filter((run) => run.method === method && run.cell[0] === cell);
      const finals = own.map(({ status, f }) => (status === "diverged" ? Number.POSITIVE_INFINITY : f));
      expect(gap[cell]).toBe(finals.sort((a, b) => a - b || 0)[2]);
      expect(diverged[cell]).toBe(own.filter(({ status }) => status === "diverged").length / 5);
    }
  }
});

test.each([
  [[{ path: "methods.0.stepSize", values: [1, -1] }], /cell \[1\].*methods\.0\.stepSize: must be/],
  [
    [
      { path: "seed", values: [1, 2] },
      { path: "objective.power", from: 4, to: 1, count: 4 },
    ],
    /cell \[0, 3\].*objective\.power/,
  ],
  [[{ path: "methods.7.stepSize", values: [1] }], /sweep\.0\.path.*names no number/],
  [[{ path: "objective.kind", values: [1] }], /sweep\.0\.path.*names no number/],
  [[{ path: "methods.0.stepsize", values: [1] }], /Did you mean "stepSize"/],
  [
    [
      { path: "methods.*.stepSize", values: [1] },
      { path: "methods.1.stepSize", values: [1] },
    ],
    /sweep\.1\.path.*already/,
  ],
  [[{ path: "seed", from: 0, to: 9, count: 513 }], /sweep\.0\.count/],
  [[{ path: "seed", from: 0, to: 9, count: 3, scale: "log" }], /sweep\.0\.from: must be above 0/],
  [
    [
      { path: "seed", from: 0, to: 511, count: 512 },
      { path: "replicates", values: [1e4] },
    ],
    /at most 10000000/,
  ],
  [[], /sweep: must be a list of one or two/],
])("refuses %j", (sweep, message) => {
  const { status, stderr } = hdlab(["run", "-"], { ...base, sweep });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});
