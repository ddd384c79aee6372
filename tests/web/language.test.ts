import { describe, expect, test } from "vitest";
import { read, runsOf } from "./support.ts";

const bowl = { kind: "problem", text: "A = [[2, 1, 0], [1, 3, 1], [0, 1, 4]]\nf = dot(x, A @ x) / 2\nfmin = 0" };
const at = (...x) => ({ dimension: x.length, start: { kind: "point", x } });
const withRule = (text, more = {}, method = {}) => ({
  objective: bowl,
  ...at(1, 4, 9),
  steps: 1,
  ...more,
  methods: [{ kind: "rule", text, stepSize: 0.1, ...method }],
});
const run = async (...parts) => (await runsOf(withRule(...parts)))[0];
const xAfter = async (...parts) => Array.from((await run(...parts)).x);
const near = (values, digits = 12) => values.map((value) => expect.closeTo(value, digits));

describe("habits from Python and MATLAB", () => {
  test.each([
    ["x = np.sqrt(x)", [1, 2, 3]],
    ["x = x / np.linalg.norm(x, ord=np.inf)", [1 / 9, 4 / 9, 1]],
    ["x = np.maximum(x, 2)**2", [4, 16, 81]],
    ["x = np.array([1, 2, 3]) + np.zeros_like(x)", [1, 2, 3]],
    ["x = np.ones((3, 3)) @ x", [14, 14, 14]],
    ["x = np.ones(len(x)) * math.pi", [Math.PI, Math.PI, Math.PI]],
    ["x = A.T @ x", [6, 22, 40]],
    ["x = np.linalg.solve(A, [6, 22, 40])", [1, 4, 9]],
    ["x = range(n)", [1, 2, 3]],
    ["if t > 0:\n    x = 1\nelif x[1] == 1:\n    x = 2\nelse:\n    x = 3\nx += 1", [3, 3, 3]],
    ["if t == 0: x = 5\nelse: x = 6", [5, 5, 5]],
    ["if t == 0:\n\tx = 5\r\n\tx *= 2\r\nend\r\n", [10, 10, 10]],
    ["if t > 0:\n    pass\nelse:\n    x = 2", [2, 2, 2]],
    ["j = 0\nwhile j < 3 and True:\n    j += 1\nx = j", [3, 3, 3]],
    ["x = (x +\n     1)", [2, 5, 10]],
    ["x = (x\n     + 1)", [2, 5, 10]],
    ["x = x .* x ./ 2 + x.^2", [1.5, 24, 121.5]],
    ["% a comment\nx = 2*x;", [2, 8, 18]],
    ["x = 2*x;  % it's doubled", [2, 8, 18]],
    ["a = 2; b = 3;\nx = a b;", [6, 6, 6]],
    ["if t ~= 0 || x[1] > 5\n  x = 1;\nelseif t == 0 && n == 3\n  x = 2;\nend;", [2, 2, 2]],
    ["x = x * numel(x)", [3, 12, 27]],
    ["x ← x − ε∇f(x)", [0.4, 1.8, 5]],
  ])("accepts %j", async (text, expected) => expect(await xAfter(text)).toEqual(near(expected)));

  test.each([
    ["x = x[0]", /count from 1/],
    ["x = x[-1]", /last x\[n\]/],
    ["x = x[end]", /x\[n\]/],
    ["x = x(1)", /Write x\[i\]/],
    ["x = A(1, 2)", /Write A\[i, j\]/],
    ["x(1) = 0", /Write x\[i\]/],
    ["s = 0\nfor i = 1..2\n  s += x(i + 1)\nend", /Write x\[i\]/],
    ["x = x[1:2]", /1\.\.n/],
    ["for i = 1:n\nend", /1\.\.n/],
    ["for i in range(n):\n  x[i] = 0", /Write for j = 1\.\.m/],
    ["x = x % 2", /mod\(a, b\)/],
    ["x = x // 2", /floor/],
    ["x = A * x", /A @ x/],
    ["x = A \\ x", /solve/],
    ["x = x' * x", /outer.*dot/],
    ["x = [1 2 3]", /commas/],
    ["x = [-1 2 3]", /commas/],
    ["x = [1, 2 3]", /line 1/],
    ["B = [1, 2; 3, 4]", /\[\[1, 2\], \[3, 4\]\]/],
    ["y = x.copy()", /copies/],
    ["x = np.max(A, 0)", /axis/],
    ["x = np.sum(A, axis=0)", /rowsums/],
    ["x = np.arange(n)", /range/],
    ["x = size(x)", /length/],
    ["x = gradient(x)", /grad\b/],
    ["if x = 1\nend", /==/],
    ["if x > 0\nend", /must be a number.*where/],
    ["if t > 0\n  x = 1", /no end/],
    ["a, b = 1, 2", /one name/],
    ["eps = 0.1", /step size/],
    ["def step(x):\n  return x", /body of one step/],
    ["import numpy as np", /no import/],
    ["while True:\n  break", /loop's test/],
  ])("says what to write for %j", (text, advice) => expect(() => read(withRule(text))).toThrow(advice));
});

describe("names, operators and shapes", () => {
  test.each([
    ["a = 2\nx = 2 a x + a(x + 1)", [8, 26, 56]],
    ["x = -x^2", [-1, -16, -81]],
    ["x = not x > 4 and x > 1 or x == 9", [0, 1, 1]],
    ["x = 1 + 1..2 + 2", [2, 3, 4]],
    ["e = 2\nk = 3\nsum = 4\nx = e k sum", [24, 24, 24]],
    ["v = x\nv = 2\nx = sum(v)", [6, 6, 6]],
    ["x = (A + x)[2]", [2, 7, 10]],
    ["x[1..2] *= 2\nx[[3]] = 0", [2, 8, 0]],
    ["B = A\nB[1] = x\nB[3, 2] -= 5\nx = colsums(B) + A[1]", [4, 4, 14]],
    ["x = reshape(concat(x, 2 x), 3, 2)[:, 1]", [1, 9, 8]],
    ["x = [argmin([2, 1, 1]), argmax([3, 3, 1]), mod(-1, 3)]", [2, 1, 2]],
    ["x = [norm(A)^2, eigmax(diag(x)), polar([[0, 2], [0, 0]])[1, 2]]", [33, 9, 1]],
    ["x = [softplus(1e3), logsumexp([1e3, 0]), sigmoid(-1e3) + norm([3e200, 4e200]) / 1e200]", [1e3, 1e3, 5]],
    ["x = where(x > 1, 1 / (x - 1), 7)", [7, 1 / 3, 1 / 8]],
    ["x = [t, steps, n]", [0, 1, 3]],
  ])("computes %j", async (text, expected) => expect(await xAfter(text)).toEqual(near(expected)));

  test.each([
    ["x = 1 < 2 < 3", /chained/],
    ["x = foo(x)", /unknown function/],
    ["x = X", /parameters\.X/],
    ["v = v + 1", /state v = 0/],
    ["if t > 0\n  v = 1\nend\nx = v", /line 4.*only in a branch/],
    ["norm = 1\nx = norm(x)", /cannot call/],
    ["t = 1", /cannot be assigned/],
    ["\nx = x + [1, 2]", /line 2.*length 3 and a vector of length 2/],
    ["x = A A", /A @ B/],
    ["x = A^-1 @ x", /inv\(A\)/],
    ["x = norm(A, 1)", /norm\(vec/],
    ["x = zeros(t)", /known before the run/],
    ["while t < 0\n  x = randn()\nend", /once a step/],
  ])("refuses %j", (text, reason) => expect(() => read(withRule(text))).toThrow(reason));

  test.each([
    ["x = x[t]", /index/],
    ["x = x[t + 1.5]", /index/],
    ["x = solve(outer(x, [1, 0, 0]), x)", /singular/],
    ["while 1\nend", /10,000 turns/],
    ["for j = 1..20000\n  x += 1\nend", /10,000 turns/],
  ])("fails the run of %j", async (text, reason) =>
    expect(await run(text)).toMatchObject({ status: "failed", reason: expect.stringMatching(reason) }),
  );

  test.each([
    ["B = ones(4000, 4000)", /4000 × 4000/],
    [`x = ${"(".repeat(300)}x${")".repeat(300)}`, /limit|deep/],
    [`${"if t\n".repeat(40)}${"end\n".repeat(40)}`, /limit of 30/],
    ["x = x + 1\n".repeat(2100), /20,?000/],
    [`${[..."abcd"].map((j) => `for ${j} = 1..16\n`).join("")}x = sin(x)\n${"end\n".repeat(4)}`, /limit/],
    ["x += randn()\n".repeat(201), /200 places/],
  ])("refuses text %# for its size", (text, limit) => expect(() => read(withRule(text))).toThrow(limit));

  test("allows 10,000 turns in each step", async () =>
    expect(await xAfter("j = 0\nwhile j < 10000\n  j += 1\nend\nx = j", { steps: 2 })).toEqual([1e4, 1e4, 1e4]));
});

describe("a rule's run", () => {
  test("converges after ten steps in a row, or at once with `stored`", async () => {
    expect(await run("x = 0", { steps: 50 })).toMatchObject({ status: "converged", steps: 10 });
    expect(await run("x = 0\nstored = 0", { steps: 50 })).toMatchObject({ status: "converged", steps: 1 });
    expect(await run("x = 0\nstored = t < 4", { steps: 50 })).toMatchObject({ status: "converged", steps: 5 });
    expect(await run("x = mod(t, 9) == 0", { steps: 50 })).toMatchObject({ status: "completed" });
  });

  test("has converged where conjugate gradients then divide 0 by 0", async () => {
    const text = `state r = -grad(x)
      state d = r
      a = dot(r, r) / dot(d, hess(x) @ d)
      x += a d
      next = -grad(x)
      d = next + dot(next, next) / dot(r, r) * d
      r = next`;
    const objective = { kind: "problem", text: "f = dot(x, x) / 2\nfmin = 0" };
    expect(await run(text, { objective, steps: 20 })).toMatchObject({ status: "converged", steps: 1, f: 0 });
  });

  test("counts the gradients and values that it really takes", async () => {
    const text = `state g = grad(x)
      if t < 2
        x -= eps exactgrad(x) / 9
      end
      s = f(x) + where(t == 0, f(x + 1), 0)
      x -= hess(x) @ g / 1e4`;
    expect(await run(text, { steps: 5 })).toMatchObject({ gradientEvaluations: 1 + 2 + 5 * 3 });
  });

  test("takes f as infinite outside its domain", async () => {
    const objective = { kind: "problem", text: "f = -sum(log(x))" };
    expect(await xAfter("x = 1 + (f(-x) == inf)", { objective })).toEqual([2, 2, 2]);
  });

  test.each([
    ["sum(exp(x) + x^4)", [0, 0], [1, 1]],
    ["-sum(log(x))", [1e-6, 1e3], [1e12, 1e-6]],
    ["-sum(log(1 - x))", [1 - 2 ** -20, 0], [2 ** 40, 1]],
    ["sum(sqrt(1e-8 + x^2))", [0, 0], [1e4, 1e4]],
    ["sum(sqrt(1e-12 + x^2))", [0, 0], [1e6, 1e6]],
  ])("has the Hessian of %s to 1e-6", async (f, x, diagonal) => {
    const objective = { kind: "problem", text: `f = ${f}` };
    const found = await xAfter(`x = diag(hess(x)) / [${diagonal}] / 2`, { objective, ...at(...x) });
    expect(found).toEqual(near([0.5, 0.5], 6));
  });

  test("meets one draw of noise in each step, that of the built-in methods", async () => {
    const noisy = { noise: { kind: "additive", variance: 1 }, steps: 4 };
    const [builtIn] = await runsOf({ ...withRule("", noisy), methods: [{ kind: "gradient-descent", stepSize: 0.1 }] });
    expect(await xAfter("x -= eps (3 grad(x) - 2 grad(x + 0))", noisy)).toEqual(near(Array.from(builtIn.x)));
  });

  test("meets that draw in a loop too, however many turns its neighbours take", async () => {
    const text = "u = x[1]\nj = 0\nwhile j < 1 + (u > 0)\n  x = grad(0 x)\n  j += 1\nend";
    const noisy = { noise: { kind: "additive", variance: 1 }, steps: 6, replicates: 8 };
    const ends = async (rule) => (await runsOf(withRule(rule, noisy))).map(({ x }) => Array.from(x));
    expect(await ends(text)).toEqual(await ends("x = grad(0 x)"));
  });

  test("starts a state from what a loop above it has summed", async () => {
    expect(await xAfter("a = 0\nfor j = 1..3\n  a += j\nend\nstate v = a\nx = v")).toEqual([6, 6, 6]);
    expect(await xAfter("a = 0\nwhile a < 30\n  a += 7\nend\nstate v = a\nx = v")).toEqual([35, 35, 35]);
    expect(() => read(withRule("a = 0\nif t < 1\n  a = 1\n  x = 2\nend\nstate v = a"))).toThrow(/Move the state/);
  });

  test.each([
    ["c = -1e-200 * 1e-200\nf = sum(x^2) + c", "while 1\n  x = x\nend", /10,000 turns/],
    ["i = floor(rand(3))\nf = sum(x^2)", "x = x[i]", /index/],
  ])("fails on the problem %j with the rule %j", async (text, rule, reason) =>
    expect((await run(rule, { objective: { kind: "problem", text } })).reason).toMatch(reason),
  );

  test.each([
    ["c = 0\nf = sum(where(x > 0, x^2, x / c))", [2, 8, 18]],
    ["v = zeros(3)\nv[[1, 1, 2]] = x\nf = sum(v)", [0, 1, 1]],
  ])("has the gradient of %j", async (text, gradient) =>
    expect(await xAfter("x = grad(x)", { objective: { kind: "problem", text } })).toEqual(gradient),
  );

  test.each([
    "f = x[1 + rand()]^2",
    "A = eye(3)\nf = A[1, 4 + floor(rand())] * sum(x^2)",
    "v = x\nv[4 + floor(rand())] = 0\nf = sum(v^2)",
  ])("has no value for %j, whose index is bad", async (text) =>
    expect((await run("x = x", { objective: { kind: "problem", text } })).status).not.toBe("completed"),
  );

  test.each(["v = x\nv[i] = 0\nf = sum(v^2)", "f = sum(x^2) + x[i]"])(
    "has no gradient for %j where only the look-ahead point gives a bad index",
    async (lines) => {
      const objective = { kind: "problem", text: `i = floor(abs(x[1]))\n${lines}` };
      expect((await run("x -= 0 grad(x)", { objective })).status).toBe("completed");
      expect((await run("x -= 0 grad(x + 5)", { objective })).status).not.toBe("completed");
    },
  );

  test.each(["sum(v^2)", "x[i]^2"])(
    "ignores a bad index in %s, on the side of where that is not taken",
    async (side) => {
      const text = `i = 4 + floor(abs(x[1]))\nv = x\nv[i] = 0\nf = where(i <= n, ${side}, sum(x^2))`;
      const doubled = (await xAfter("x = x")).map((value) => 2 * value);
      expect(await xAfter("x = grad(x)", { objective: { kind: "problem", text } })).toEqual(doubled);
    },
  );

  test("refuses a problem that its minibatch is too small for", () => {
    const objective = { kind: "problem", text: "A = randn(100, n)\nr = A[sample(100)] @ x\nf = mean(r^2) + r[10]" };
    expect(() => read(withRule("x = x", { objective, noise: { kind: "minibatch", size: 2 } }))).toThrow(/from 1 to 2/);
    expect(() => read(withRule("x = x", { objective }, { noise: { kind: "minibatch", size: 3 } }))).toThrow(
      /from 1 to 3/,
    );
  });

  test("draws once a step, whether or not the branch runs", async () => {
    const always = await xAfter("x = randn(n)", { steps: 3 });
    expect(await xAfter("if t == 2\n  x = randn(n)\nend", { steps: 3 })).toEqual(always);
    expect(await xAfter("x = randn(n)", { steps: 2 })).not.toEqual(always);
  });

  test("repeats lines for each layer of a network", async () => {
    const network = { objective: { kind: "network", hidden: [3], loss: "logistic", data: { name: "spirals" } } };
    const text = "x = 0\nfor j = 1..layers\n  W = layer(x, j)\n  layer(x, j) = W + j rows(W)\nend";
    const x = await xAfter(text, { ...network, dimension: undefined, start: undefined });
    expect(x).toEqual([3, 3, 3, 3, 3, 3, 0, 0, 0, 2, 2, 2, 0]);
  });
});

describe("a problem", () => {
  const on = (text, more = {}) => ({ objective: { kind: "problem", text, ...more } });

  test("ignores the side of `where` that it does not take, in the gradient too", async () =>
    expect(await xAfter("x = grad(x)", { ...on("f = sum(where(x > 0, sqrt(x), x^2))"), ...at(-1, 0, 4) })).toEqual([
      -2, 0, 0.25,
    ]));

  test("draws its constants from its own seed", async () => {
    const drawn = (seed, own) => xAfter("x = c", { ...on("c = randn(n)\nf = dot(c, x)", { seed: own }), seed });
    expect(await drawn(5, 1)).toEqual(await drawn(6, 1));
    expect(await drawn(5, 1)).not.toEqual(await drawn(5, 2));
  });

  test.each([
    ["g = sum(x)", /must assign f/],
    ["f = x^2", /must be a number/],
    ["if 1\nend", /has no if/],
    ["f = sum(x[sample(n)])", /mean/],
    ["f = mean(x[sample(2)]) + mean(x[sample(3)])", /share one draw/],
    ["f = sum(grad(x))", /only in a rule/],
  ])("refuses %j", (text, reason) => expect(() => read(withRule("x = x", on(text)))).toThrow(reason));
});
