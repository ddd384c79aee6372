// A compiled kernel must give the bits of the tape. tests/browser and tests/webkit run the same cases.
import { afterEach, expect, test } from "vitest";
import { randomExperiments } from "./random-texts.ts";
import { pool, runsOf } from "./support.ts";

const compileAfter = (work) => pool.core.api.setWorkBeforeCompiling(work);
afterEach(() => compileAfter(1e6));

test.each(randomExperiments(160).map((document, at) => [at, document]))("random experiment %i", async (_, document) => {
  compileAfter(Infinity);
  const onTape = await runsOf({ ...document, title: "tape" });
  compileAfter(0);
  expect(await runsOf({ ...document, tolerance: 2e-300 }), JSON.stringify(document)).toEqual(onTape);
  const [alone] = await runsOf({ ...document, replicates: 1, sweep: undefined });
  expect({ ...onTape[0], cell: undefined, minimum: undefined }, JSON.stringify(document)).toEqual(alone);
});

// Most of these runs end early, so those that are left move to other blocks.
test.each([
  [{ kind: "second-explicit", stepSize: 0.01, damping: 1 }, { kind: "none" }],
  [
    { kind: "nesterov", stepSize: 0.01, schedule: { kind: "cosine" } },
    { kind: "multiplicative", variance: 0.1 },
  ],
  [{ kind: "rule", stepSize: 0.01, text: "x -= eps (grad(x) + rand(n) - 0.5) / (1 + mod(t, 2))" }, { kind: "none" }],
])("a run of a repacked sweep is the same alone: %o", async (method, noise) => {
  const document = { objective: { kind: "skewed-power" }, noise, steps: 1500, replicates: 2, methods: [method] };
  const values = Array.from({ length: 300 }, (_, at) => 10 ** (-3 + ((at * 7) % 300) / 60));
  const runs = await runsOf({ ...document, sweep: [{ path: "methods.0.stepSize", values }] });
  expect(runs.filter(({ status }) => status === "diverged").length).toBeGreaterThan(200);
  for (let at = 0; at < values.length; at += 11) {
    const alone = await runsOf({ ...document, methods: [{ ...method, stepSize: values[at] }] });
    expect(runs.slice(2 * at, 2 * at + 2)).toEqual(alone.map((run) => ({ ...run, cell: [at], minimum: 0 })));
  }
});
