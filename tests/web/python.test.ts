import { spawnSync } from "node:child_process";
import { bisectLeft } from "d3-array";
import { expect, test } from "vitest";
import { freshKind } from "../../web/lab/document/catalog.ts";
import { exampleText } from "../../web/lab/examples/example.ts";
import { paperExamples } from "../../web/lab/examples/paper.ts";
import { pythonScript } from "../../web/lab/export/python.ts";
import { datasets } from "../../web/lab/tables/datasets.ts";
import { catalog, pool, read, runsOf } from "./support.ts";

async function runScript(document, repeats = 1) {
  const written = await pythonScript(pool, read(document));
  const script = written.replace("in methods:", `in methods * ${repeats}:`);
  const { status, stdout, stderr } = spawnSync(process.env.HDLAB_PYTHON ?? "python3", ["-X", "utf8", "-"], {
    input: script,
    encoding: "utf8",
  });
  expect([status, stderr], script).toEqual([0, ""]);
  return [...stdout.matchAll(/^(.*): f = (\S+) after \d+ steps$/gm)].map(([, name, f]) => ({ name, f: Number(f) }));
}

async function expectAgreement(document) {
  const [ours, theirs] = [await runsOf(document), await runScript(document)];
  expect(theirs).toHaveLength(ours.length);
  for (const [index, { status, f }] of ours.entries()) {
    if (status === "diverged") expect(Number.isFinite(theirs[index].f)).toBe(false);
    else expect(Math.abs(theirs[index].f / f - 1), theirs[index].name).toBeLessThan(1e-6);
  }
}

const DRAWS = 2000;

/** The two draw different numbers, so their final values are compared as distributions, by Kolmogorov and Smirnov's test. */
async function expectSameDistribution(document) {
  const [ours, theirs] = [await runsOf({ ...document, replicates: DRAWS }), await runScript(document, DRAWS)];
  for (const [method, { noise }] of document.methods.entries()) {
    const a = ours.filter((run) => run.method === method).map(({ f }) => f);
    const b = theirs.filter((_, at) => at % document.methods.length === method).map(({ f }) => f);
    expect([a.length, b.length, new Set(b).size > DRAWS / 2]).toEqual([DRAWS, DRAWS, true]);
    for (const values of [a, b]) values.sort((x, y) => x - y);
    const distance = Math.max(...a.map((value, rank) => Math.abs(rank - bisectLeft(b, value)) / DRAWS));
    // Equal distributions are this far apart one time in 10,000.
    expect(distance, JSON.stringify(noise)).toBeLessThan(2.23 * Math.sqrt(2 / DRAWS));
  }
}

const noiseless = paperExamples
  .filter(({ id }) => id === "figure-1" || id === "figure-2")
  .flatMap((example) => example.panels.map((_, panel) => read(exampleText(example, panel))));

test.each(noiseless)("agrees with the lab to 1e-6 over 1,000 steps: $title", (experiment) =>
  expectAgreement({ ...experiment, steps: 1000 }),
);

const explicit = { kind: "first-explicit", stepSize: 0.002, damping: 1 };

test.each(catalog.objective.filter(({ needsData }) => !needsData))("runs on $name", (kind) =>
  expectAgreement({
    objective: freshKind(kind),
    dimension: Math.min(4, kind.dimensions.most),
    steps: 30,
    methods: [explicit],
  }),
);

test("has every energy, schedule and rule of the paper's methods", () =>
  expectAgreement({
    objective: { kind: "power-tails", far: 3 },
    startMomentum: { kind: "point", x: [0.5, -1] },
    steps: 20,
    methods: [
      ...catalog.kinetic.map((kind) => ({ ...explicit, stepSize: 0.1, kinetic: freshKind(kind) })),
      ...catalog.schedule.map((kind) => ({ ...explicit, stepSize: 0.1, schedule: freshKind(kind) })),
      ...["implicit", "flow"].map((kind) => ({ ...explicit, kind, stepSize: 0.1 })),
      { ...explicit, stepSize: 0.1, dampGradient: false },
      { kind: "gradient-descent", stepSize: 0.1, clip: 0.5 },
    ],
  }));

test("has the whole grammar of formulas", () => {
  const expression =
    "-x^2/9 + 2^-x^2 + 1/2y^(4/3) + x^(-1/3) + |y|^2.5 + a prod(i=1..n, cos(x[n-i+1]/i)) + √(x² + 1) + cbrt(y) + max(x, y, 0) " +
    "+ min(x, 007) + ln(norm(x, 3)) + log10(pi + e^x) + atan(2e-1 y) + 2(x - y)²";
  return expectAgreement({
    objective: { kind: "formula", expression, parameters: { a: -2 } },
    start: { kind: "point", x: [0.7, -1.3] },
    steps: 20,
    methods: [explicit],
  });
});

test("has the lab's distribution of results under every noise", () => {
  const noises = catalog.noise.filter(({ name }) => name !== "minibatch" && name !== "none").map(freshKind);
  const variants = [
    { kind: "multiplicative", perCoordinate: true },
    { kind: "additive", kineticVariance: 0 },
  ];
  const methods = [...noises, ...variants].map((noise) => ({
    ...explicit,
    stepSize: 0.3,
    noise: { ...noise, variance: 0.3 },
  }));
  return expectSameDistribution({ objective: { kind: "quadratic", condition: 2 }, steps: 3, methods });
});

test("leaves other methods out, and keeps labels as text", async () => {
  const label = '"); raise SystemExit(3) #\n"""{1/0}\\ γ';
  const methods = [
    { ...explicit, label },
    { kind: "adam", stepSize: 0.1, label: `${label}.` },
  ];
  const printed = await runScript({
    title: label,
    objective: { kind: "quadratic" },
    start: { kind: "random", radius: 1 },
    steps: 5,
    methods,
  });
  expect(printed.map(({ name }) => name)).toEqual([label.replace("\n", " ")]);
});

test.each(datasets)("agrees on the data set $name, and runs with minibatches", async ({ name, target, loss }) => {
  const objective = { kind: "regression", data: { name }, target, loss, ridge: 0.01 };
  await pool.data.detach(JSON.stringify({ objective }));
  await expectAgreement({ objective, steps: 50, methods: [{ ...explicit, stepSize: 0.1 }] });
  await expectAgreement({
    objective: { ...objective, intercept: false, standardize: false },
    steps: 5,
    methods: [explicit],
  });
  const methods = [{ ...explicit, stepSize: 0.1, noise: { kind: "minibatch", size: 4 } }];
  await expectSameDistribution({ objective, steps: 3, methods });
});

test("has every function of formulas", () =>
  expectAgreement({
    objective: {
      kind: "formula",
      expression: String.raw`asin(x) + acos(x/2) + atan2(y, -x) + asec(y) + acsc(2y) + asinh(y) + acosh(-y) + atanh(x)
        + asech(x) + acsch(y) + acoth(y) + sec(x) + csc(y) + cot(z) + sech(x) + csch(y) + coth(z) + exp2(x) + cbrt(y)
        + sigmoid(y) + logsigmoid(x - y) + logit(z) + softplus(y) + logcosh(y) + logaddexp(x, y, z) + logsumexp(2x)
        + hypot(x, y, z) + relu(x) + relu(y) + sign(y) x + floor(y) z + ceil(x) y + clip(z, 0, 1) + pow(x + z, y)
        + \sqrt[5]{y} + \frac{x}{2y}^2 + \log_3 z + ||x - 1||_1 + norm(x, inf) + mean(x sum(i=1..n, x^i)) + dot(x, x + 1)`,
    },
    start: { kind: "point", x: [0.7, -1.3, 0.4] },
    steps: 5,
    methods: [{ kind: "gradient-descent", stepSize: 0.002 }],
  }));
