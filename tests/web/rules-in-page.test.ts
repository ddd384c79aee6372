import { expect, test } from "vitest";
import { freshKind } from "../../web/lab/document/catalog.ts";
import { numbersAt } from "../../web/lab/document/numbers-of.ts";
import { describeFault, faultIn } from "../../web/lab/document/texts.ts";
import { stopsOf } from "../../web/lab/document/typed-numbers.ts";
import { methodNames } from "../../web/lab/document/wording.ts";
import { STARTING_POINTS } from "../../web/lab/examples/rules.ts";
import { curvesCsv } from "../../web/lab/export/csv.ts";
import { withNewMethod } from "../../web/lab/moves/moves.ts";
import { asRule, factsOf, withRuleNumber, withRuleText, withStartingPoint } from "../../web/lab/moves/rule-moves.ts";
import { tune, tuningRows, withTunedValues } from "../../web/lab/runs/tune.ts";
import { openLab, rested } from "./lab.ts";
import { catalog, hdlab, pool, read, runsOf } from "./support.ts";

const { core } = pool;
const objective = { kind: "quadratic", condition: 100 };
const withRule = (text, more = {}, rest = {}) =>
  read({ objective, steps: 200, methods: [{ kind: "rule", stepSize: 0.01, text, ...more }], ...rest });
const typed = (before, text) => read(withRuleText(core, before, 0, text, core.api.readText(text, false)).experiment);
const HEAVY_BALL = "state v = 0\nv = mu v - eps grad(x)\nx = x + v";

const builtIn = catalog.method
  .filter(({ text }) => text)
  .flatMap((kind) => {
    const method = {
      ...freshKind(kind),
      ...(kind.parameters.some(({ name }) => name === "stepSize") && { stepSize: 0.004 }),
    };
    const options = {
      "gradient-descent": { clip: 0.5 },
      "first-explicit": { dampGradient: false },
      adam: { weightDecay: 0.1 },
    };
    const penalty = { kind: "ball", radius: 3 };
    return [
      ...(kind.needsSet ? [] : [[kind.name, method, undefined]]),
      ...(kind.takesPenalty ? [[`${kind.name} on a ball`, method, penalty]] : []),
      ...(options[kind.name]
        ? [[`${kind.name} with its option`, { ...method, ...options[kind.name] }, undefined]]
        : []),
    ];
  });

test.each(builtIn)("%s gives the same bits as a rule", async (_, method, penalty) => {
  for (const noise of [{ kind: "none" }, { kind: "additive", variance: 0.1, kineticVariance: 0.01 }]) {
    const before = read({ objective, dimension: 3, steps: 150, replicates: 3, noise, penalty, methods: [method] });
    const { experiment } = asRule(core, before, 0);
    expect(experiment.methods[0].kind).toBe("rule");
    expect(await runsOf(experiment)).toEqual(await runsOf(before));
  }
});

test("a sweep follows a method's number into its rule", async () => {
  const sweep = [{ path: "methods.*.damping", values: [0.5, 2] }];
  const before = read({ objective, steps: 50, methods: [{ kind: "momentum", stepSize: 0.05, damping: 1 }], sweep });
  const { experiment } = asRule(core, before, 0);
  expect(experiment.sweep[0].path).toBe("methods.0.parameters.gamma");
  expect(await runsOf(experiment)).toEqual(await runsOf(before));
});

test("typing gives new names their values, and an energy only to a text that calls one", () => {
  const plain = withRule("x = x - eps grad(x)");
  expect(typed(plain, "state v = 0\nv = beta (v + q) - lr grad(x)\nx += v").methods[0].parameters).toEqual({
    beta: 0.9,
    q: 1,
    lr: 0.01,
  });
  expect(() => typed(plain, "x = x - eps gradd(x)")).toThrow("line 1, column 13");
  const energetic = typed(plain, "state p = 0\np = 0.9 p - eps grad(x)\nx = x + eps gradk(p)");
  expect([energetic.methods[0].kinetic, factsOf(core, energetic, 0).hasMomentum]).toEqual([{ kind: "matched" }, true]);
  expect(typed(energetic, HEAVY_BALL).methods[0].kinetic).toBeUndefined();
});

test("a problem's constants are not taken for parameters", () => {
  const problem = { kind: "problem", text: "L = 2 c\nf = L norm(x)^2 / 2", parameters: { c: 3 } };
  const before = withRule("x = x", {}, { objective: problem });
  expect(typed(before, "x = x - a c grad(x) / L").methods[0].parameters).toEqual({ a: 1 });
});

test("a refusal's line and column find their place in the text", () => {
  const text = "a = 1\nb = 2 +* 3";
  const fault = faultIn(text, "Text of “A”: line 2, column 8: Something.");
  expect([text[fault.position], describeFault(text, fault)]).toEqual(["*", "Line 2, column 8: Something."]);
});

test.each([
  [{ nu: [0, 1] }, "methods.0.ranges.nu: names neither"],
  [{ mu: [1, 0] }, "methods.0.ranges.mu: must have its lower end first"],
  [{ mu: [0] }, "methods.0.ranges.mu: must be a list of two"],
  [{ eps: [0, 1] }, "methods.0.ranges.eps: must lie above 0"],
  [[0, 1], "methods.0.ranges: must be an object"],
])("the ranges %j are refused", (ranges, message) => {
  expect(() => withRule(HEAVY_BALL, { parameters: { mu: 0.5 }, ranges })).toThrow(message);
});

test("a slider holds still as it is moved, and a sweep starts from its range", () => {
  const before = withRule(HEAVY_BALL, { parameters: { mu: 0.9 } });
  const number = factsOf(core, before, 0).read[1];
  const after = read({ ...before, methods: [withRuleNumber(before.methods[0], number, 0.1)] });
  expect(factsOf(core, after, 0).read[1].slider).toEqual(number.slider);
  expect(numbersAt(catalog, after, "methods.0.parameters.mu")[0].slider).toMatchObject({ low: 0, high: 0.999 });
  expect(stopsOf({ low: 1e20, high: 1e20 + 2 ** 14, logarithmic: false })).toHaveLength(2);
});

const PLAN = { goal: "late-gap", budget: 300, byGradients: false };

test("the tuner keeps to a rule's ranges, and leaves sizes and unread numbers alone", async () => {
  const parameters = { mu: 0.1, m: 3, held: 1, unread: 5 };
  const ranges = { mu: [0.01, 0.04], eps: [1e-4, 2e-3], held: [1, 1] };
  const before = withRule(`${HEAVY_BALL} held mean(ones(m))`, { stepSize: 1e-4, parameters, ranges });
  const tuning = await tune(pool, before, PLAN);
  expect(tuning.methods[0].ranges.map(({ name }) => name)).toEqual(["stepSize", "parameters.mu"]);
  // More of both is better on this quadratic, so the best is at the upper ends.
  const [tuned] = read(withTunedValues(before, tuning)).methods;
  expect([tuned.stepSize, tuned.parameters]).toEqual([2e-3, { ...parameters, mu: 0.04 }]);
  expect(tuningRows(catalog, before, tuning)[0].values[1]).toBe("mu 0.1 → 0.04");
});

test("the tuner takes a rule with many parameters, and one with none", async () => {
  const names = [..."abcdghijlm"];
  const parameters = Object.fromEntries(names.map((name) => [name, 1e-4]));
  const many = withRule(`x = x - (${names.join(" + ")}) grad(x)`, { parameters });
  const [found] = (await tune(pool, many, PLAN)).methods;
  expect([found.ranges.length, found.after.lateGap < found.before.lateGap]).toEqual([10, true]);
  const [none] = (await tune(pool, withRule("x = x - grad(x) / 200"), PLAN)).methods;
  expect(none.after).toEqual(none.before);
});

test("each starting point descends from the page's own choice of step size", async () => {
  const lab = await openLab({
    objective: { kind: "rosenbrock" },
    steps: 1000,
    methods: [{ kind: "adam", stepSize: 0.01 }],
  });
  expect(lab.edit(withNewMethod(catalog, lab.experiment.value, "rule"))).toBeUndefined();
  for (const point of STARTING_POINTS.filter(({ needs }) => needs !== "network")) {
    expect(lab.edit(withStartingPoint(core, lab.experiment.value, 1, point))).toBeUndefined();
    const { values, finalGap } = (await rested(lab)).methods[1];
    expect(finalGap.median, point.id).toBeLessThan(values[0] / 5);
  }
});

test.each([1, 5])("a rule's number is exported, from %i replicates", async (replicates) => {
  const experiment = read({
    objective,
    steps: 3,
    replicates,
    methods: [
      { kind: "rule", label: "A", stepSize: 0.001, text: "s = 2 t - 1\nx = x - eps grad(x)" },
      { kind: "adam", stepSize: 0.1 },
    ],
    view: { measure: "number", number: "s" },
  });
  const rows = [...(await curvesCsv(pool, experiment))].join("").trim().split("\n");
  expect(rows.map((row) => row.split(",")[3])).toEqual([`${replicates > 1 ? "median_" : ""}rule_s`, "-1", "1", "3"]);
});

test("the command line runs and tunes a rule with ranges", () => {
  const document = withRule(HEAVY_BALL, { parameters: { mu: 0.5 }, ranges: { mu: [0, 0.99] } });
  expect(hdlab(["run", "-"], document).stdout).toContain("Your own rule");
  const tuned = JSON.parse(hdlab(["tune", "-", "--json", "--budget", "200"], document).stdout);
  expect(tuned.methods[0].ranges).toEqual({ mu: [0, 0.99] });
  expect(tuned.methods[0].parameters.mu).not.toBe(0.5);
});

test("default names say Hamiltonian descent first, and labels stay", () => {
  const methods = ["first-explicit", "implicit", "momentum"].map((kind) => ({ kind, stepSize: 0.1, damping: 1 }));
  expect(
    methodNames(catalog, read({ objective, methods: [...methods, { ...methods[0], label: "First explicit" }] })),
  ).toEqual(["Hamiltonian descent, first explicit", "Hamiltonian descent, implicit", "Momentum", "First explicit"]);
});
