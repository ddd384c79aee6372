import { expect, test } from "vitest";
import { randomProblem, smooth } from "./random-texts.ts";
import { runsOf } from "./support.ts";

const x = [0.83, -0.41, 0.29];
const from = (objective, rest) => ({ objective, start: { kind: "point", x }, steps: 1, ...rest });
const rule = (text) => [{ kind: "rule", stepSize: 1, text }];

// The second rule takes central differences of f alone.
async function expectDifferences(objective) {
  const [exact] = await runsOf(from(objective, { methods: rule("x = grad(x)") }));
  const differences = "g = 0 x\nfor j = 1..n\n  u = 1e-6 eye(n)[j]\n  g[j] = (f(x + u) - f(x - u)) / 2e-6\nend\nx = g";
  const [near] = await runsOf(from(objective, { methods: rule(differences) }));
  const scale = Math.max(1, ...near.x.map(Math.abs));
  for (const [at, slope] of near.x.entries())
    expect(Math.abs(exact.x[at] - slope), objective.text).toBeLessThan(1e-6 * scale);
}

const parts = { V: "sin(x + b)", S: "cos(x[2])", M: "(A + outer(x, b))" };
const weighted = { V: (text) => `dot(b, ${text})`, S: (text) => text, M: (text) => `sum(A * ${text})` };

test.each(Object.entries(smooth).flatMap(([kind, patterns]) => patterns.map((pattern) => [pattern, kind])))(
  "the gradient of %s agrees with differences",
  (pattern, kind) => {
    const value = weighted[kind](pattern.replace(/\b[VSM]\b/g, (part) => parts[part]));
    return expectDifferences({ kind: "problem", text: `A = randn(n, n)\nb = rand(n)\nf = ${value}` });
  },
);

test.each([
  [3, 1],
  [3, 2],
  [2, 3],
])("so does that of the polar factor of a %i × %i matrix", (rows, columns) => {
  const matrix = `reshape(sin(randn(${rows * columns}, n) @ x), ${rows}, ${columns})`;
  return expectDifferences({ kind: "problem", text: `f = sum(randn(${rows}, ${columns}) * polar(${matrix}))` });
});

test("so does that of random texts", async () => {
  for (let seed = 0; seed < 150; seed++) await expectDifferences(randomProblem(seed));
});
