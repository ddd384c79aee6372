// Found minima against closed forms and optimality conditions that are worked out here.
import { expect, onTestFinished, test } from "vitest";
import { computedPart } from "../../web/lab/document/document.ts";
import { problems } from "../../web/lab/examples/problem-texts.ts";
import { coefficientsAt } from "../../web/lab/runs/regression.ts";
import { openPool } from "../../web/lab/workers/node-host.ts";
import { built, hdlab, load, pool, runsOf } from "./support.ts";

const methods = [{ kind: "gradient-descent", stepSize: 1e-3 }];
const problem = (text, dimension, penalty = undefined, more = {}) => ({
  objective: { kind: "problem", text, minimum: "find" },
  ...{ dimension, penalty, methods, ...more },
});

async function referenceOf(document, on = pool) {
  const text = computedPart(await load(document, on));
  await on.data.solve(text);
  return on.core.reference(text);
}

const sum = (count, term) => Array.from({ length: count }, (_, i) => term(i + 1)).reduce((a, b) => a + b);

const rotated = (kappa) =>
  `A = diag(${kappa}^((1 - range(n)) / (n - 1) / 2)) @ polar(randn(n, n))\nf = 1 + sum((A @ (x - 3 randn(n)))^2)`;
// Separable, with curvatures from 1 to 10⁹ and the free minimum at 2.
const STIFF = "f = sum(10^(range(n) - 1) * (x - 2)^2) / 2";

test.each([
  ["a condition number of 10¹²", problem(rotated(1e12), 40), 1],
  ["Nesterov's worst function", problem(problems.worst.objective.text.split("\nxmin")[0], 201), -201 / 202 / 8],
  ["a barrier", problem("f = dot(range(n), x) - sum(log(x))", 6), 6 + Math.log(720)],
  [
    "a barrier that only the document's start is inside",
    problem("f = sum(x - log(x - 3))", 3, undefined, { start: { kind: "constant", value: 5 } }),
    12,
  ],
  ["a flat minimum", problem("f = 2 + mean((randn(60, n) @ (x - 1))^4)", 12), 2],
  ["a sharp one", problem("f = 2 + sum(abs(x - range(n) / 3)^1.5)", 4), 2],
  [
    "a squared hinge that reaches 0",
    problem("A = randn(30, n)\nf = mean(max(1 - sign(A @ ones(n)) * (A @ x), 0)^2)", 5),
    0,
  ],
  ["a stiff box", problem(STIFF, 10, { kind: "box", low: -1, high: 1 }), 1_111_111_111 / 2],
  [
    "a stiff lasso",
    problem(STIFF, 10, { kind: "l1", weight: 50 }),
    sum(10, (i) => (10 ** (i - 1) <= 25 ? 2 * 10 ** (i - 1) : 100 - 1250 / 10 ** (i - 1))),
  ],
  ["a ball", problem("f = sum((x - 3)^2)", 4, { kind: "ball", radius: 1 }), 25],
  ["an ℓ₁ ball", problem("f = sum((x - [3, -2.5, 0.5])^2)", 3, { kind: "l1-ball", radius: 1 }), 2 * 2.25 ** 2 + 0.25],
  ["a linear function on the simplex", problem("f = dot(range(n), x)", 5, { kind: "simplex" }), 1],
  [
    "the entropy on the simplex",
    problem("f = sum(x log(x)) + dot(range(n), x)", 5, { kind: "simplex" }),
    -Math.log(sum(5, (i) => Math.exp(-i))),
  ],
  [
    "a function of the catalog",
    { objective: { kind: "separable-power", power: 4 }, dimension: 10, penalty: { kind: "simplex" }, methods },
    2.5e-4,
  ],
])("the minimum is found to its floor for %s", async (_, document, wanted) => {
  const { minimum, floor } = await referenceOf(document);
  expect(Math.abs(minimum - wanted)).toBeLessThanOrEqual(floor);
  expect(floor).toBeLessThan(1e-13 * Math.max(1, Math.abs(wanted)));
});

test.each([
  ["a hinge loss", { objective: { ...problems.svm.objective, minimum: "find" }, dimension: 10, methods }],
  ["absolute residuals", problem("f = mean(abs(randn(30, n) @ x - randn(30)))", 5)],
  ["a slope that the penalty does not outweigh", problem("f = sum(x)", 5, { kind: "l1", weight: 0.5 })],
  ["a slight tilt", problem("f = x[1]^2 + 1e-9 x[2]", 2)],
  ["a logarithm", problem("f = -sum(log(x))", 2)],
  ["separable labels", problem("A = randn(30, n)\nf = mean(softplus(-sign(A @ ones(n)) * (A @ x)))", 5)],
  ["a function that is nowhere finite", problem("f = log(-1 - sum(x^2))", 2)],
])("no minimum is stated for %s", async (_, document) => {
  expect((await referenceOf(document)).minimum).toBeNaN();
});

test("a lasso on a table has the minimum and the columns that a long run ends with", async () => {
  const document = {
    objective: { kind: "regression", loss: "logistic", data: { name: "election-1996" } },
    ...{ penalty: { kind: "l1", weight: 0.02 }, steps: 3000, methods: [{ kind: "fista", stepSize: 0.5 }] },
  };
  const [{ f, x }] = await runsOf(document);
  expect((await referenceOf(document)).minimum).toBeCloseTo(f, 13);
  const coefficients = coefficientsAt(pool.core, computedPart(await load(document)), Float64Array.from(x));
  expect(coefficients.map(({ best }) => best === 0)).toEqual(coefficients.map(({ value }) => value === 0));
  expect(coefficients.some(({ best }) => best === 0)).toBe(true);
});

test("the command line says that a minimum was found, or that the search did not settle", () => {
  const said = (text) => Object.values(hdlab(["run", "-"], problem(text, 3, undefined, { steps: 5 })).output).join("");
  expect(said("f = 2 + sum((x - 1)^2)")).toMatch(/The minimum, 2, was found by a search\. Gaps of ≤\de-14/);
  expect(said("f = sum(x)")).toContain("did not settle");
});

test("a worker does the set-up once, with progress and the same bits, and it can be cancelled", async () => {
  const workers = await openPool(built, 1);
  onTestFinished(() => workers.close());
  const document = problem(`${rotated(1e4)} + sum(softplus(x))`, 150, undefined, { steps: 20 });
  const text = computedPart(await load(document, workers));
  const controller = new AbortController();
  await expect(workers.data.solve(text, controller.signal, () => controller.abort())).rejects.toThrow();
  expect(workers.data.isSolved(text)).toBe(false);

  const shares = [];
  await workers.data.solve(text, undefined, (share) => shares.push(share));
  expect(shares.at(-1)).toBe(1);
  const dragged = computedPart(await load({ ...document, methods: [{ kind: "fista", stepSize: 0.01 }] }, workers));
  expect(workers.core.api.secondsToSetUp(workers.core.open(dragged))).toBe(0);
  expect(workers.core.reference(text)).toEqual(await referenceOf(document));
  expect(await runsOf(document, workers)).toEqual(await runsOf(document));
});
