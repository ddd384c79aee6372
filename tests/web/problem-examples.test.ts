// The claims of the problems' cards, and their functions against sums that are written out here.
import { expect, test } from "vitest";
import { computedPart } from "../../web/lab/document/document.ts";
import { exampleText } from "../../web/lab/examples/example.ts";
import { problemExamples } from "../../web/lab/examples/problems.ts";
import { constantFiles } from "../../web/lab/export/csv.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { pool, read, runsOf } from "./support.ts";

const exampleOf = (name) => read(exampleText(problemExamples.find(({ id }) => id === `problem-${name}`)));
const sum = (values) => values.reduce((a, b) => a + b);
const dot = (u, v) => sum(u.map((entry, i) => entry * v[i]));
const times = (A, x) => A.map((row) => dot(row, x));
const toTarget = async (name) => (await summarize(pool, exampleOf(name))).map(({ stepsToTarget }) => stepsToTarget);
const curvesOf = async (name) => (await summarize(pool, exampleOf(name), { points: 1000 })).map(({ values }) => values);
const between = (low, high) => expect.toSatisfy((value) => value >= low && value <= high);

function constantsOf(experiment) {
  const files = Object.entries(constantFiles(pool.core, experiment));
  const rowOf = (line) => (line.includes(",") ? line.split(",").map(Number) : Number(line));
  return Object.fromEntries(files.map(([name, csv]) => [name.split(/[.-]/)[0], csv.trim().split("\n").map(rowOf)]));
}

const residuals = ({ A, b }, x) => times(A, x).map((value, i) => value - b[i]);
const BY_HAND = {
  spectrum: (c, x) => sum(residuals(c, x).map((r) => r * r)) / 2,
  lasso: (c, x) => sum(residuals(c, x).map((r) => r * r)) / 100 + 0.05 * sum(x.map(Math.abs)),
  centre: ({ A }, x) => -sum([...times(A, x), ...x.map((v) => v * v)].map((v) => Math.log(1 - v))),
  svm: ({ A, y }, x) => sum(times(A, x).map((v, i) => Math.max(0, 1 - y[i] * v))) / 200 + 0.005 * dot(x, x),
  "log-sum-exp": (c, x) => 0.2 * Math.log(sum(residuals(c, x).map((r) => Math.exp(5 * r)))),
  worst: (_, x) => sum([...x, 0].map((v, i) => (v - (x[i - 1] ?? 0)) ** 2)) / 8 - x[0] / 4,
  "low-rank": ({ B }, x) =>
    sum(B.flatMap((u, i) => B.map((v, j) => (x[2 * i] * x[2 * j] + x[2 * i + 1] * x[2 * j + 1] - dot(u, v)) ** 2))) / 4,
  "fourth-power": (c, x) => sum(residuals(c, x).map((r) => r ** 4)) / 400,
};

test.each(Object.keys(BY_HAND))("%s is the function that it is called", async (name) => {
  const experiment = exampleOf(name);
  const [{ f, x }] = await runsOf({ ...experiment, steps: 3, methods: experiment.methods.slice(-1) });
  expect(f / BY_HAND[name](constantsOf(experiment), x)).toBeCloseTo(1, 12);
});

test("the fourth power", async () => {
  expect(await toTarget("fourth-power")).toEqual([9, between(280, 330), 30, Infinity, Infinity]);
  expect((await summarize(pool, exampleOf("fourth-power")))[0].rate.trend).toBe("linear");
});

test("the spectrum", async () => {
  const rates = (await summarize(pool, exampleOf("spectrum"))).map(({ rate }) => rate.value);
  expect(rates).toEqual([between(0.97, 0.99 ** 2), between((9 / 11) ** 2, 0.7)]);
});

test("the lasso", async () => {
  for (const { x } of await runsOf(exampleOf("lasso"))) {
    expect(Math.min(...x.slice(0, 5))).toBeGreaterThan(10 * Math.max(...x.slice(5).map(Math.abs)));
    expect(x.filter((entry) => entry === 0).length).toBeGreaterThan(80);
  }
  const [plain, fista] = await toTarget("lasso");
  expect(fista).toBeLessThan(plain);
  expect((await curvesOf("lasso"))[1].slice(0, 100).some((gap, at, gaps) => gap > gaps[at - 1])).toBe(true);
});

test("the analytic centre, whose found minimum is where Newton's method ends", async () => {
  const experiment = exampleOf("centre");
  const [newton, ...others] = await runsOf(experiment);
  const { minimum } = pool.core.reference(computedPart(experiment));
  expect(newton.stepsToTarget).toBe(7);
  expect(newton.gradientEvaluations / newton.steps).toEqual(between(95, 115));
  expect(newton.f).toBeCloseTo(minimum, 11);
  for (const { f } of others) expect(f - minimum).toBeGreaterThan(1e-5);
});

test("the support vector machine", async () => {
  const [constant, cosine] = await summarize(pool, exampleOf("svm"));
  expect(constant.rate.trend).toBe("stalled");
  expect(cosine.finalGap.median).toBeLessThan(constant.finalGap.median - 1e-3);
});

test("log-sum-exp", async () => {
  expect(await toTarget("log-sum-exp")).toEqual([between(260, 280), between(260, 280), between(25, 35)]);
});

test("Nesterov's worst function", async () => {
  const curves = await curvesOf("worst");
  for (const gaps of curves) expect(gaps.every((gap, t) => gap >= (1 / (t + 1) - 1 / 202) / 8 - 1e-15)).toBe(true);
  const [plain, fista, lbfgs] = curves.map((gaps) => gaps[100]);
  expect([lbfgs < fista, fista < plain / 3]).toEqual([true, true]);
});

test("the low-rank factorization", async () => {
  for (const gaps of await curvesOf("low-rank")) {
    expect(gaps[15] / gaps[0]).toBeGreaterThan(0.95);
    expect(gaps.at(-1)).toBeLessThan(1e-14);
  }
});
