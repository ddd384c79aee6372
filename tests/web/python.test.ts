import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { bisectLeft } from "d3-array";
import { afterAll, expect, test } from "vitest";
import { freshKind } from "../../web/lab/document/catalog.ts";
import { exampleText } from "../../web/lab/examples/example.ts";
import { paperExamples } from "../../web/lab/examples/paper.ts";
import { problems } from "../../web/lab/examples/problem-texts.ts";
import { STARTING_POINTS } from "../../web/lab/examples/rules.ts";
import { pythonScript } from "../../web/lab/export/python.ts";
import { datasets } from "../../web/lab/tables/datasets.ts";
import { randomExperiments, randomProblem } from "./random-texts.ts";
import { catalog, load, pool, read, readJson, runsOf } from "./support.ts";

// One process runs all the scripts, each with globals of its own.
const SERVER = `
import contextlib, io, json, sys, traceback, warnings
warnings.simplefilter("error")
for line in sys.stdin:
    with contextlib.redirect_stdout(io.StringIO()) as out:
        try:
            exec(compile(json.loads(line).encode(), "script", "exec"), {})
        except BaseException:
            print(traceback.format_exc())
    print(json.dumps(out.getvalue()), flush=True)
`;
const python = spawn(process.env.HDLAB_PYTHON ?? "python3", ["-X", "utf8", "-c", SERVER], {
  stdio: ["pipe", "pipe", "inherit"],
  env: { ...process.env, OPENBLAS_NUM_THREADS: "1" },
});
const answers = createInterface(python.stdout)[Symbol.asyncIterator]();
afterAll(() => python.stdin.end());

const scriptOf = async (document) => (await pythonScript(pool, await load(document))).script;

async function printedBy(script) {
  python.stdin.write(`${JSON.stringify(script)}\n`);
  const printed = JSON.parse((await answers.next()).value);
  expect(printed, script).not.toContain("Traceback");
  return printed;
}

async function runScript(document, seeds = 1) {
  const written = await scriptOf(document);
  const printed = await printedBy(written.replace("curves = [", `for seed in range(${seeds}): [`));
  return [...printed.matchAll(/^(.*): (?:gap = (\S+), )?f(?: \+ h)? = (\S+) after \d+ steps(.*)$/gm)].map(
    ([, name, gap, f, failure]) => ({ name, gap: Number(gap), f: Number(f), failure }),
  );
}

async function expectAgreement(document) {
  const [ours, theirs] = [await runsOf({ ...document, replicates: 1 }), await runScript(document)];
  expect(theirs).toHaveLength(ours.length);
  for (const [index, { status, f }] of ours.entries()) {
    const { name, failure, f: theirF } = theirs[index];
    const place = `${name}: ${theirF}${failure}, against ${f}`;
    if (status === "diverged" || status === "failed") expect(!Number.isFinite(theirF) || failure, place).toBeTruthy();
    // The script goes on where the lab has stopped.
    else if (status === "converged") expect(Math.abs(theirF - f), place).toBeLessThan(1e-9 * (1 + Math.abs(f)));
    else expect(Math.abs(theirF - f), place).toBeLessThanOrEqual(1e-6 * Math.abs(f) + 1e-24);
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

test.each(catalog.objective.filter(({ needsData, name }) => !needsData && name !== "problem"))(
  "runs on $name",
  (kind) =>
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

const textMethods = catalog.method.filter(({ text }) => text);

test("has every method that is a text, with each of its options", () =>
  expectAgreement({
    objective: { kind: "power-tails", far: 3 },
    steps: 30,
    methods: [
      ...textMethods.filter(({ needsSet }) => !needsSet).map((kind) => ({ ...freshKind(kind), stepSize: 0.02 })),
      { kind: "adam", stepSize: 0.1, weightDecay: 0.1, schedule: { kind: "cosine" } },
    ],
  }));

test.each(catalog.penalty)("has the penalty $name", async (kind) => {
  const document = {
    objective: { kind: "problem", text: "A = randn(9, n)\nf = mean((A @ x - 3 rand(9))^2)" },
    dimension: 5,
    start: { kind: "random", radius: 3 },
    penalty: freshKind(kind),
    steps: 15,
    methods: [
      ...["gradient-descent", "fista"].map((name) => ({ kind: name, stepSize: 0.05 })),
      { kind: "gradient-descent", stepSize: 0.05, clip: 0.3 },
      ...(kind.isSet ? [{ kind: "frank-wolfe" }] : []),
    ],
  };
  await expectAgreement(document);
  const objective = { kind: "regression", data: { name: datasets[0].name }, holdout: 0.3 };
  await expectAgreement({ ...document, objective, dimension: undefined });
});

const isExact = ({ noise, methods }) =>
  ![noise, ...methods.map((method) => method.noise)].some((some) => some && some.kind !== "none") &&
  !methods.some(({ kind, text = "" }) => /rand/.test(text) || ["line-search", "newton", "lbfgs"].includes(kind));

test.each(
  ["rules", "problems", "networks"]
    .flatMap((file) => readJson(`reference/${file}.json`))
    .filter(({ experiment, expect }) => !expect.refused && !experiment.sweep && isExact(experiment)),
)("agrees on the reference case $name", ({ experiment }) =>
  expectAgreement({ ...experiment, steps: Math.min(experiment.steps, 60) }),
);

test("has a problem's constants to the last bit", async () => {
  const text = "A = randn(7, 301)\nu = rand(33)\ns = 0\nfor j = 1..3\n  s += j randn() + randint(9)\nend\n";
  const objective = { kind: "problem", seed: 4e9, text: `${text}x0 = concat(vec(A), u, s)\nf = sum(x)` };
  const script = await scriptOf({
    objective,
    dimension: 2141,
    steps: 1,
    methods: [{ kind: "rule", text: "x = x", stepSize: 1 }],
  });
  expect(await printedBy(`${script}print(np.abs(x0 - start).max(), len(set(start)))`)).toMatch(/^0.0 2141$/m);
});

test("has every function of rules and problems", async () => {
  const lines = `B = reshape(concat(v, v^2, sin(v)), 3, 3) + 3 eye(3)
S = B' @ B + outer(v, v) + diag(v)
w = solve(B, v) + inv(S) @ v + rowsums(B) - colsums(B) + diag(S) + polar(B)[2] + vec(B)[4..6] + B[:, 2] + polar(v)
w[argmax(v)] = mod(7 v[1], 2) + length(v) + rows(B) cols(B) - argmin(v)
w[1..2] += clip(v[[3, 1]], -1, 0.5) + hypot(v[2..n], 1, 2) + zeros(2) + ones_like(v[1..2]) + zeros_like(v[1..2])
u = where(v > 0 and not v > 0.5 or v < -2, softplus(v), sigmoid(v) + relu(v)) + (v > 0) + (v > -1) - (v < 1)
s = eigmax(S) - eigmin(S) + logsumexp(w) + norm(w) + norm(w, 3) + norm(w, inf) + max(w) min(w) + mean(B) + dot(u, w)
s += sum(max(v, 0, w) + min(u, v) + abs(v) + sign(v) + floor(v) + logcosh(v) + v^(1/3) + range(n) v - -v^2 e)
s += where(v[1] > 0, v[1], 2) + sum([[1, v[1]], [2, 3]] @ [v[2], 1]) + B[2, 3]`;
  const document = { dimension: 3, start: { kind: "point", x: [0.7, -1.3, 0.4] }, steps: 3 };
  await expectAgreement({
    ...document,
    objective: { kind: "problem", text: `v = x\n${lines}\nf = s` },
    methods: [{ kind: "gradient-descent", stepSize: 0.0005 }],
  });
  await expectAgreement({
    ...document,
    objective: { kind: "rosenbrock" },
    methods: [{ kind: "rule", stepSize: 0.0005, text: `v = x\n${lines}\nx -= eps (s + w + hess(x) @ u / 100 + f(0))` }],
  });
});

test("keeps names that Python needs, shared arrays and names with several values apart", () =>
  expectAgreement({
    objective: {
      kind: "problem",
      parameters: { seed: 2 },
      text: "np = 3\nk = [1, 2]\nc = 1\nf = c sum(x^2)\nc = 5\nstart = k\nstart[1] = x[2]\nf += c dot(start, x) + np seed",
    },
    steps: 5,
    methods: [
      {
        kind: "rule",
        stepSize: 0.01,
        parameters: { lambda: 0.5, lambda_: 0.25 },
        text: "state class = 0\nold = x\nx[1] = 1 / (1 + 1 / t)\nclass[2] += np c\nx -= eps grad(old) + lambda lambda_ k + class / 99",
      },
    ],
  }));

test("shares the slope at a tie, as the lab does", async () => {
  const document = {
    start: { kind: "point", x: [1, 1] },
    steps: 2,
    methods: [{ kind: "gradient-descent", stepSize: 0.1 }],
  };
  const expression = "min(x, y) + 3 max(y, x, 1) + relu(x - 1) + norm(x, inf) + x^2 y";
  await expectAgreement({ ...document, objective: { kind: "formula", expression } });
  await expectAgreement({
    ...document,
    objective: { kind: "problem", text: "f = min(x) + 3 max(x[1], 1) + x[1]^2 x[2]" },
  });
});

test("has no gradient outside a typed energy's domain", () =>
  expectAgreement({
    objective: { kind: "quadratic", condition: 1 },
    start: { kind: "point", x: [30, 10] },
    steps: 1,
    methods: [{ ...explicit, stepSize: 1, kinetic: { kind: "formula", expression: "-log(1 - p1^2 - p2^2)" } }],
  }));

test.each(["state s = 1\ns *= 1e200", "state s = inf\ns = 2 s"])("ends where the lab does with %j", (lines) =>
  expectAgreement({
    objective: { kind: "quadratic" },
    steps: 5,
    methods: [{ kind: "rule", stepSize: 0.01, text: `${lines}\nx -= eps grad(x)` }],
  }),
);

test("measures a typed energy from its value at rest", () =>
  expectAgreement({
    objective: { kind: "quadratic" },
    steps: 2,
    methods: [
      {
        kind: "rule",
        stepSize: 0.1,
        text: "x -= eps k(x)",
        kinetic: { kind: "formula", expression: "cosh(p1) + cosh(p2)" },
      },
    ],
  }));

test("makes zeros of a constant column, as the lab does", async () => {
  const rows = [1, 2, 4, 3, 7, 5, 9].map((y, at) => [0.1, 1e15 + 2, 0, at, y]);
  for (const intercept of [true, false]) {
    const objective = { kind: "regression", intercept, data: { columns: ["a", "b", "c", "d", "y"], rows } };
    await expectAgreement({ objective, steps: 2, methods: [{ kind: "adam", stepSize: 0.1 }] });
  }
});

test("trains a network from the lab's start, without its held-out rows", () =>
  expectAgreement({
    objective: { kind: "network", hidden: [4, 3], loss: "logistic", holdout: 0.2, data: { name: "spirals" } },
    seed: 7,
    steps: 10,
    methods: [{ ...explicit, stepSize: 0.1, kinetic: { kind: "nuclear", smoothing: 0.01 } }],
  }));

test("draws a problem's minibatch once for each step", () =>
  expectSameDistribution({
    objective: { kind: "problem", text: "A = randn(40, n)\ni = sample(40)\nf = mean((A[i] @ x - 1)^2)" },
    steps: 2,
    methods: [
      { kind: "rule", stepSize: 0.3, text: "x -= eps (3 grad(x) - 2 grad(x))", noise: { kind: "minibatch", size: 2 } },
    ],
  }));

test("names the methods that it leaves out, prints the gap, and keeps users' text as text", async () => {
  const label = '"); raise SystemExit(3) #\n"""{1/0}\\ γ';
  const document = {
    title: `Sparse coding: lasso ${label}`,
    objective: { kind: "formula", expression: "x^2 + y^2 + 5", minimum: 5 },
    start: { kind: "point", x: [1, 2] },
    steps: 1,
    methods: [
      { kind: "gradient-descent", stepSize: 0.25, label },
      { kind: "lbfgs", stepSize: 1, label: `coding: ${label}` },
      { kind: "newton", stepSize: 1 },
    ],
  };
  expect(await runScript(document)).toEqual([{ name: label.replace("\n", " "), gap: 1.25, f: 6.25, failure: "" }]);
  const { script, note } = await pythonScript(pool, read(document));
  expect(note).toMatch(/^The script leaves out "coding: .* and "Newton.*", because/);
  expect(script).toContain(`# ${note}\n`);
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

test.each(STARTING_POINTS.filter(({ method }) => !method.text.includes("rand")))(
  "agrees on $title",
  ({ method, needs }) =>
    expectAgreement({
      objective:
        needs === "network"
          ? { kind: "network", hidden: [4], loss: "logistic", data: { name: "spirals" } }
          : { kind: "power-tails", far: 3 },
      steps: 12,
      methods: [method],
    }),
);

test("has the lab's distribution of results for a rule's own draws", () =>
  expectSameDistribution({
    objective: { kind: "quadratic", condition: 2 },
    steps: 2,
    methods: [{ kind: "rule", stepSize: 1, text: "x[randint(n)] *= rand()\nx += randn(n) + randn() + rand(2, n)[2]" }],
  }));

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])("agrees on the random problem %i", (seed) =>
  expectAgreement({
    objective: randomProblem(seed),
    dimension: 3,
    start: { kind: "point", x: [0.7, -1.3, 0.4] },
    steps: 2,
    methods: [{ kind: "gradient-descent", stepSize: 0.001 }],
  }),
);

test.each(Object.values(problems))(
  "agrees on the gallery's problem $title",
  ({ objective, dimension, penalty, kinetic }) =>
    expectAgreement({
      objective,
      dimension,
      penalty,
      steps: 3,
      methods: [kinetic ? { ...explicit, kinetic } : { kind: "gradient-descent", stepSize: 0.001 }],
    }),
);

test.each(randomExperiments(20).filter(({ methods }) => !methods[0].text?.includes("rand")))(
  "agrees on the random experiment %#",
  (experiment) => expectAgreement({ ...experiment, sweep: undefined, noise: undefined, steps: 4 }),
);
