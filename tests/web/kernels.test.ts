// A compiled kernel must give the bits of the tape. tests/browser and tests/webkit run the same cases.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { randomExperiments, shortWideExperiments } from "./random-texts.ts";
import { pool, runsOf } from "./support.ts";

const compileAfter = (work) => pool.core.api.setWorkBeforeCompiling(work);
afterEach(() => compileAfter(1e6));

/** Returns the tape's runs. */
async function expectKernelAsTape(document) {
  compileAfter(Infinity);
  const onTape = await runsOf({ ...document, title: "tape" });
  compileAfter(0);
  expect(await runsOf({ ...document, tolerance: 2e-300 }), JSON.stringify(document)).toEqual(onTape);
  return onTape;
}

test.each([...randomExperiments(160), ...shortWideExperiments(240)].map((document, at) => [at, document]))(
  "random experiment %i",
  async (_, document) => {
    const onTape = await expectKernelAsTape(document);
    const [alone] = await runsOf({ ...document, replicates: 1, sweep: undefined });
    expect({ ...onTape[0], cell: undefined, minimum: undefined }, JSON.stringify(document)).toEqual(alone);
  },
);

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

// A kernel looks at f only against a window, which must hold wherever f and f* lie around 0.
test.each([0, 3, -3, -1e-4, 1e-4])(
  "an oscillating run meets its target as a plain loop does, with f* = %d",
  async (minimum) => {
    const values = Array.from({ length: 24 }, (_, at) => 0.75 + at / 100);
    const [steps, targetGap] = [700, 1e-3];
    const expected = values.map((momentum) => {
      let [x, v, lastAbove] = [2, 0, 0];
      for (let step = 1; step <= steps; step++) {
        v = momentum * v + 2 * x;
        x -= 0.05 * v;
        if (x * x > targetGap) lastAbove = step;
      }
      return lastAbove + 1;
    });
    compileAfter(0);
    const runs = await runsOf({
      objective: { kind: "formula", expression: `x^2 + ${minimum}`, minimum },
      dimension: 1,
      start: { kind: "point", x: [2] },
      methods: [{ kind: "heavy-ball", stepSize: 0.05, momentum: 0.9 }],
      sweep: [{ path: "methods.0.momentum", values }],
      steps,
      targetGap,
    });
    expect(runs.map(({ stepsToTarget }) => stepsToTarget)).toEqual(expected);
  },
);

test("each run of a map says why its typed energy failed, whichever step that was at", async () => {
  const kinetic = { kind: "formula", expression: "-log(1 - p1^2)" };
  compileAfter(0);
  const runs = await runsOf({
    objective: { kind: "formula", expression: "-x" },
    dimension: 1,
    methods: [{ kind: "second-explicit", stepSize: 0.1, damping: 0.001, kinetic }],
    sweep: [{ path: "methods.0.stepSize", from: 0.0113, to: 0.3, count: 40 }],
  });
  expect(new Set(runs.map(({ steps }) => steps)).size).toBeGreaterThan(10);
  for (const { reason } of runs) expect(reason).toMatch(/kinetic energy k left its domain: it takes the logarithm/);
});

const wavy = "sum(i=1..n, sin(x[i]) + x[i]^2)";
test.each([
  ["a draw goes straight into a state", wavy, "state z = 0 x\nx -= eps (grad(x) + z)\nz = randn(n)"],
  [
    "a loop reads one entry of a vector that is no longer needed",
    "sum(i=1..n, i x[i]^2 + x[i]^4)",
    "state v = zeros(n)\nstate w = x\nstate s = 1\ng = grad(x)\nif mod(t, 3) > 0.3\nv = 0.5 v + (g[1] * (g <= v)) / 9\nend\n" +
      "x -= eps (g + v / (1 + abs(v)) + tanh(s w))",
  ],
])("a kernel gives the tape's numbers where %s", async (_, expression, text) => {
  const document = {
    objective: { kind: "formula", expression },
    dimension: 9,
    noise: { kind: "multiplicative", variance: 0.1 },
    start: { kind: "random", radius: 1.5 },
    steps: 50,
    replicates: 2,
    methods: [{ kind: "rule", stepSize: 0.002, text }],
  };
  await expectKernelAsTape(document);
});

// The energy has no value beyond 1. The first run overflows at step 876, and the second takes the branch.
test.each([
  ["at an earlier step", "x *= where(k(x + where(t == 3, 5, -x)) < 1 or t == 3, grow, 0.5)"],
  ["in a branch that only its neighbour takes", "if grow < 1\nx -= 0 gradk(x)\nend\nx *= grow"],
])("a run's divergence is not laid to a fault of its energy %s", async (_, text) => {
  const kinetic = { kind: "formula", expression: "1 - sqrt(1 - p1^2)" };
  const document = {
    objective: { kind: "formula", expression: "x^2", minimum: 0 },
    dimension: 1,
    start: { kind: "point", x: [0.9] },
    steps: 2000,
    methods: [{ kind: "rule", stepSize: 0.1, text, kinetic, parameters: { grow: 1.5 } }],
  };
  const [alone] = await runsOf(document);
  const [first] = await runsOf({ ...document, sweep: [{ path: "methods.0.parameters.grow", values: [1.5, 0.999] }] });
  for (const run of [alone, first]) expect([run.status, run.steps]).toEqual(["diverged", 876]);
});

// From the first start, p leaves the domain at once. From the second, it does so on its way back.
test.each([
  ["flow", [3, 1]],
  ["flow", [-3, -1]],
  ["implicit", [3, 1]],
  ["implicit", [-3, -1]],
])("%s names the energy whose domain stops it, from %j", async (kind, x) => {
  const kinetic = { kind: "formula", expression: "p1^1.5 + p2^1.5" };
  const [run] = await runsOf({
    objective: { kind: "quadratic", condition: 1 },
    start: { kind: "point", x },
    methods: [{ kind, stepSize: 0.1, damping: 0.1, kinetic }],
  });
  expect(run.reason).toMatch(/ k leaves its domain, where it raises a negative number to a fractional power\.$/);
});

test("implicit names a kink, not a guess outside its energy's domain that it had discarded", async () => {
  const kinetic = { kind: "formula", expression: "1 - sqrt(1 - p1^2 - p2^2)" };
  const [run] = await runsOf({
    objective: { kind: "formula", expression: "abs(x) + 2 abs(y)" },
    start: { kind: "point", x: [1, 1] },
    methods: [{ kind: "implicit", stepSize: 2, damping: 0.1, kinetic }],
  });
  expect(run.reason).toMatch(/f has a kink near x = /);
});

test("kernels that are no longer kept are freed", async () => {
  const { Instance } = WebAssembly;
  const made = [];
  onTestFinished(() => void Object.assign(WebAssembly, { Instance }));
  WebAssembly.Instance = new Proxy(Instance, {
    construct: (_, given) => made[made.push(new WeakRef(new Instance(...given))) - 1].deref(),
  });
  compileAfter(0);
  for (let number = 1; number <= 400; number++) {
    const push = [...number.toString(2)].reduce(
      (inner, bit) => (bit === "1" ? `sin(${inner})` : `(${inner} + x)`),
      "x",
    );
    const methods = [{ kind: "rule", stepSize: 0.1, text: `x -= eps ${push}` }];
    await runsOf({ objective: { kind: "quadratic" }, steps: 2, methods });
  }
  await new Promise((resume) => setTimeout(resume));
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  expect(made.length).toBeGreaterThanOrEqual(400);
  expect(made.filter((instance) => instance.deref()).length).toBeLessThan(200);
});

test("methods that share their draws end as each does alone", async () => {
  const methods = [
    { kind: "gradient-descent", stepSize: 0.001 },
    { kind: "first-explicit", stepSize: 0.003, damping: 1 },
    { kind: "second-explicit", stepSize: 0.003, damping: 1 },
  ];
  const noise = { kind: "multiplicative", variance: 0.1 };
  const document = { objective: { kind: "skewed-power" }, noise, steps: 300, replicates: 37 };
  const alone = [];
  for (const [method, own] of methods.entries())
    alone.push(...(await runsOf({ ...document, methods: [own] })).map((run) => ({ ...run, method })));
  expect(await runsOf({ ...document, methods })).toEqual(alone);
});
