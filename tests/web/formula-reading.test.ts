// What people type or paste is read as they mean it, or refused with what to write.
import { describe, expect, test } from "vitest";
import { readFormula } from "../../web/lab/moves/formula-moves.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { pool, read, runsOf } from "./support.ts";

const { abs, sin, cos, tan, exp, log, sqrt, hypot, max, min, PI } = Math;
const r = String.raw;
const START = [0.7, -1.3, 0.4];
const A = 1.5;

function documentOf(expression, x, more = {}) {
  const { parameters = [] } = readFormula(pool.core, expression, false, x.length);
  return {
    objective: { kind: "formula", expression, parameters: Object.fromEntries(parameters.map((name) => [name, A])) },
    start: { kind: "point", x },
    steps: 0,
    methods: [{ kind: "gradient-descent", stepSize: 1 }],
    ...more,
  };
}

/** One step of size 1 moves by the gradient. */
async function evaluated(expression, x) {
  const [[still], [moved]] = [
    await runsOf(documentOf(expression, x)),
    await runsOf(documentOf(expression, x, { steps: 1 })),
  ];
  return { f: still.f, gradient: x.map((value, i) => value - moved.x[i]) };
}

const squares = (x, y, z) => x * x + y * y + z * z;
const rosenbrock = (x, y, z) => 100 * (y - x * x) ** 2 + (1 - x) ** 2 + 100 * (z - y * y) ** 2 + (1 - y) ** 2;

// Each row has a function, then ways to write it. Every parameter is A.
const READINGS = [
  [Math.asin, "asin(x)", "ArcSin[x]", r`\arcsin x`, r`\sin^{-1} x`, "sin⁻¹(x)", "np.arcsin(x)", "sin^-1(x)"],
  [Math.acos, "acos(x)", "math.acos(x)", "ARCCOS(x)"],
  [Math.atan, "arctan(x)", r`\operatorname{atan}\left(x\right)`, "tan^(-1)(x)"],
  [(_, y) => Math.asinh(y), "asinh(y)", "arsinh(y)", "np.arcsinh(y)", r`\sinh^{-1}(y)`],
  [(x) => Math.acosh(x + 1), "acosh(x + 1)", "arcosh(x + 1)"],
  [Math.atanh, "atanh(x)", "arctanh(x)", r`\mathrm{artanh}(x)`],
  [(x, y) => Math.atan2(x, y) + 2 * Math.atan2(y, x), "atan2(x, y) + 2np.arctan2(y, x)"],
  [(x, y, z) => 1 / cos(x) + 1 / sin(y) + 1 / tan(z), "sec(x) + csc(y) + cot(z)", r`\sec x + \csc y + \cot z`],
  [(x, y, z) => 1 / Math.cosh(x) + 1 / Math.sinh(y) + 1 / Math.tanh(z), "sech(x) + csch(y) + coth(z)"],
  [(_, y) => Math.acos(1 / y) + 2 * Math.asin(1 / y) + Math.atanh(1 / y), "asec(y) + 2acsc(y) + acoth(y)"],
  [(x, y) => Math.acosh(1 / x) + Math.asinh(1 / y), "asech(x) + acsch(y)"],
  [(x, y) => 1 / (1 + exp(-x)) + 2 / (1 + exp(-y)), "sigmoid(x) + 2 scipy.special.expit(y)"],
  [(x, y) => log(1 + exp(x)) + 2 * log(1 + exp(y)), "softplus(x) - 2logsigmoid(-y)", "ln(1 + e^x) + 2log1p(exp(y))"],
  [(x, y) => log(x / (1 - x)) + log(Math.cosh(y)), "logit(x) + logcosh(y)"],
  [(x, y, z) => log(exp(x) + exp(y) + exp(z)), "logsumexp(x)", "logaddexp(x, y, z)", r`\log\sum_i e^{x_i}`],
  [(x, y) => x - y, "ReLU(x) + F.relu(y) + sgn(y) y", "np.maximum(x, y) + np.fabs(y)", r`\max\{x, 0\} - y`],
  [
    (x, y, z) => -2 * x + y + z,
    "floor(y) x + ceil(x) y + np.clip(z, 0, 1) + clip(y, 0, 1)",
    r`\lfloor y \rfloor x + y + z`,
  ],
  [
    hypot,
    "hypot(x, y, z)",
    "||x||",
    "‖x‖₂",
    r`\|x\|_2`,
    r`\lVert \mathbf{x} \rVert`,
    "np.linalg.norm(x)",
    r`\left\|x\right\|`,
  ],
  [
    squares,
    "||x||_2^2",
    "||x||^2_2",
    "‖x‖₂²",
    r`\left|\left|x\right|\right|^{2}`,
    "sum(x.^2)",
    "np.sum(x**2)",
    "dot(x, x)",
  ],
  [
    squares,
    r`\sum_{i=1}^{n} x_i^2`,
    r`\sum\limits_{j=1}^n x_{j}^{2}`,
    r`\sum x_i^2`,
    "∑ᵢ xᵢ²",
    "Σ_i x_i^2",
    "sum(i=1:n, x(i)^2)",
  ],
  [squares, "f(x, y, z) = x² + y² + z²", "f = @(x) x(1)^2 + x(2)^2 + x(3)^2;", "lambda x, y, z: x*x + y*y + z*z"],
  [squares, "$f(x_1, x_2, x_3) := x_{1}^{2} + x₂² + 𝑥₃²$", r`f(x_1, \dots, x_n) = n\,\mathrm{mean}(np.square(x))`],
  [(x, y, z) => abs(x) + abs(y) + abs(z), "‖x‖₁", r`\|x\|_{1}`, "norm(x, ord=1)", "sum(abs(x))", r`\sum_i |x_i|`],
  [(_, y) => abs(y), r`\|x\|_\infty`, "norm(x, Inf)", "np.linalg.norm(x, np.inf)", "||x||_inf", r`\lvert y \rvert`],
  [(x, y, z) => hypot(x - A, y - A, z - A), "||x - a||", "norm(x - alpha)"],
  [(x, y, z) => squares(x, y, z) - (x + y + z) ** 2 / 3, "sum((x - mean(x))^2)", "‖x - mean(x)‖²"],
  [(x, y, z) => x * y * z, "prod(x)", r`\prod_{i=1}^{3} x_i`, "xyz", r`x \cdot y \times z`, "x.*y./(1./z)"],
  [rosenbrock, r`\sum_{i=1}^{n-1} \left[100(x_{i+1} - x_i^2)^2 + (1 - x_i)^2\right]`],
  [rosenbrock, "sum(i=1..n-1, 100(x(i+1) - x(i)^2)^2 + (1 - x(i))^2)"],
  [(x, y, z) => (x * x + 2 * y * y + 3 * z * z) / 3, r`\frac{1}{d}\sum_{i=1}^{d} i x_i^2`, "sum(i=1..d, i x[i]^2)/d"],
  [(x, y, z) => x + y + z * z, "x(d)^2 + sum(i=1..d-1, x[i])"],
  [(x, y, z) => A * squares(x, y, z), "d sum(i=1..n, x[i]^2)"],
  [(x, y, z) => squares(x, y, z) + y, r`\sum_i x_i^2 + y`],
  [(x) => x * (1 - x), "x(1-x)", "y = x (1 - x)", "x{1 - x}"],
  [
    (x, y) => abs(abs(x) - 2) + abs(x + 2 * abs(y)),
    "||x| - 2| + |x + 2*|y||",
    r`||x|-2| + \left|x + 2\left|y\right|\right|`,
  ],
  [
    (x, y) => sin(x) ** 2 * cos(y),
    r`\sin^2 x \cos y`,
    "sin²(x)Cos(y)",
    r`\sin^{2}{\left(x \right)} \cos{\left(y \right)}`,
  ],
  [(x) => sin(x * x), r`\sin x^2`, "Math.sin(Math.pow(x, 2))", "sin(np.power(x, 2))"],
  [(x, y) => sqrt(x) + Math.cbrt(y), r`\sqrt{x} + \sqrt[3]{y}`, r`\sqrt x + ∛y`, "Sqrt(x) + nthroot(y, 3)"],
  [(_, y) => -((-y) ** 0.2), r`\sqrt[5]{y}`, r`y^{\frac{1}{5}}`, r`y^\frac15`],
  [(x, y) => x / 2 / (y + 1), r`\frac12 \dfrac{x}{y+1}`, "½x ÷ (y + 1)", r`\frac{x/2}{y + 1}`],
  [(x) => Math.log2(x), r`\log_2 x`, "log₂(x)", r`\log_{10}(x)/\log_{10}(2)`, r`\log_a(x) / \log_a(2)`],
  [(_, y) => log(-y), r`\ln|y|`, "log|y|"],
  [(x) => exp(-x) + 1 / x + 2 ** x, "e⁻ˣ + x⁻¹ + exp2(x)", r`\mathrm{e}^{-x} + x^{-1} + np.e**(x log(2))`],
  [(x, y) => A * x + A * y, r`\alpha x + \varepsilon y`, "beta*x + lambda*y", "𝛼x + µy", "f(x, y; a) = a(x + y)"],
  [(x) => sin(2 * PI * x), "sin(2pix)", "sin(2*np.pi*x)", r`\sin(2\pi x)`, "sin(2 PI x)"],
  [(x, y) => max(x, y) - min(x, y), "MAX(x, y) − np.minimum(x, y)"],
];

describe.each(READINGS.map(([f, ...texts]) => ({ f, texts, first: texts[0] })))("$first", ({ f, texts }) => {
  test("has its value and gradient in every spelling", async () => {
    const nudged = (i, h) => f(...START.with(i, START[i] + h));
    for (const text of texts) {
      const got = await evaluated(text, START).catch((error) => expect.unreachable(`${text}: ${error.message}`));
      expect(got.f, text).toBeCloseTo(f(...START), 11);
      for (const i of [0, 1, 2])
        expect(got.gradient[i], text).toBeCloseTo((nudged(i, 1e-6) - nudged(i, -1e-6)) / 2e-6, 5);
    }
  });
});

test.each([
  ["sqr(x)", /unknown function.*nearest name is sqrt/],
  ["sni(x)", /nearest name is sin\./],
  ["xsin(x)", /x\*sin/],
  ["gamma(x)", /unknown function/],
  ["np.erf(x)", /unknown function/],
  [r`\int x`, /unknown function/],
  ["σ(x)", /sigmoid/],
  ["lg(x)", /log10/],
  ["acot(x)", /atan\(1\/x\)/],
  ["log(x, 2)", /log\(x\)\/log\(b\)/],
  ["expx", /exp\(x\)/],
  ["lnx", /ln\(x\)/],
  ["sin x", /needs brackets/],
  [r`\sin 2x`, /brackets around/],
  [r`\sin x / 2`, /brackets around/],
  [r`\sin{x}^2`, /brackets around/],
  ["log^-1(x)", /after the brackets/],
  ["(x+1)2", /\^2.*\*2/],
  ["x 2 + y 2", /\^2/],
  ["|x|2", /\^2/],
  [r`x + 2\frac12`, /\+ or \*/],
  ["x^T x", /transpose/],
  [r`x^\top x`, /transpose/],
  ["x'*x", /dot\(x, x\)/],
  ["x @ x", /dot\(x, x\)/],
  [r`\mathbf{x} \cdot \mathbf{x}`, /whole vector/],
  ["E^x", /Write e/],
  ["scale*x", /one letter/],
  ["a_1 x", /one letter/],
  ["sum(i=1..n, a[i] x[i])", /takes no index/],
  ["x(1) + y(2)", /takes no index/],
  ["sum(i=1..n, xi^2)", /x_i/],
  ["sum(j=1..n, xj^2)", /x_j/],
  ["x(0)", /from 1/],
  ["x(end)", /x\[n\]/],
  ["x[1:]", /sum\(/],
  ["max(x)", /norm\(x, inf\)/],
  ["sum(x[i]^2)", /sum\(i=1\.\.n/],
  ["sum(x[i]**2 for i in range(n))", /sum\(i=1\.\.n/],
  ["||x + y||", /whole vector/],
  ["||x - |x|||", /two ways/],
  [r`\sum_{i=1}^n x_i^2 + (1 - x_i)^2`, /Put brackets/],
  [r`\prod_i x_i / 2`, /Put brackets/],
  ["sum(i=1..n, norm(x - i))", /as a sum/],
  ["f(x, t) = x^2 + t^2", /arguments must be/],
  ["f(y, x) = x^2 + y^4", /in this order/],
  ["y = x^2 + y^2", /both sides/],
  ["x^2 + y^2 = 1", /no equation/],
  ["X^2 + Y^2", /no coordinate.*lower case/],
  ["2 + 3", /no coordinate/],
  ["sum(i=1..d, x[i]^n)", /Both n and d/],
  [r`\sum_{i=1}^{N} x_i^2`, /Write n for the dimension/],
  ["x[d]^2", /Write n for the dimension/],
])("%s is refused with what to write", (text, message) => {
  expect(() => read(documentOf(text, START))).toThrow(message);
});

test("an error's position counts as the page does, after a letter of two units and a command", () => {
  const text = r`𝑥 \cdot y + #`;
  expect(readFormula(pool.core, text, false, 2).position).toBe(text.indexOf("#"));
});

describe("overflow", () => {
  test.each([
    ["1/(1 + exp(-100x))", -8, 0, 0],
    ["x/(1 + e^(-x)) + x", -800, -800, 1],
    ["1/cosh(x) + atan(exp(x)) + tanh(sinh(x))", 800, PI / 2 + 1, 0],
    ["exp(-exp(x)) + min(exp(x), 2) + (1 + 2^x)^-0.5", 2000, 2, 0],
    ["1/(1 + x^400) + sigmoid(exp(x))", 800, 1, 0],
    ["log(1 + exp(x))", 800, 800, 1],
    ["log(e^(-2x) + 1) + log1p(exp(-x))", -800, 2400, -3],
    ["sum(i=1..n, log2(3 + exp(x[i])))", 800, 800 * Math.LOG2E, Math.LOG2E],
    ["softplus(x) + softplus(-x) + sigmoid(x) + sigmoid(-x)", 800, 801, 1],
    ["logcosh(x) + logsumexp(x) + logaddexp(x, 0)", 800, 2400 - Math.LN2, 3],
    ["hypot(x, 1)/1e200 + asinh(x) - acosh(x)", 1e200, 1, 0],
  ])("%s at %d is finite", async (text, x, f, slope) => {
    const got = await evaluated(text, [x]);
    expect(got.f).toBeCloseTo(f, 10);
    expect(got.gradient[0]).toBeCloseTo(slope, 10);
  });

  test.each([
    ["log(cosh(x))", 800, /^In the function f, cosh\(x\) overflows.*logcosh/],
    ["1/(1 + exp(x)) + e^(2x)/(1 + e^(2x))", 800, /e\^\(2x\) overflows.*sigmoid/],
    ["log(exp(x) + exp(-x))", -800, /exp\(-x\) overflows.*logaddexp/],
    ["sqrt(1 + x^2)", 1e200, /within sqrt\(1 \+ x\^2\) overflows.*hypot/],
    ["x^4 + sqrt(x)", 1e200, undefined],
  ])("%s at %d names the part that overflows", async (text, x, reason) => {
    const [run] = await runsOf(documentOf(text, [x]));
    expect(run).toMatchObject({ status: "diverged", reason: reason && expect.stringMatching(reason) });
    const [result] = await summarize(pool, read(documentOf(text, [x])));
    expect(result.reason).toBe(run.reason ?? "");
  });

  test("a kinetic energy names its part too", async () => {
    const kinetic = { kind: "formula", expression: "log(cosh(p))" };
    const methods = [{ kind: "first-explicit", stepSize: 1, damping: 1, kinetic }];
    const [{ status, reason }] = await runsOf(documentOf("x^2", [1e4], { steps: 5, methods }));
    expect([status, reason]).toEqual(["diverged", expect.stringMatching(/kinetic energy k, cosh\(p\) overflows/)]);
  });

  test.each([
    ["asin", Math.asin, [1e-200, 1e-9, 0.3, -0.999999, 1]],
    ["acos", Math.acos, [-1, -0.9999, 1e-9, 0.5, 0.99999999]],
    ["asinh", Math.asinh, [1e-200, -1e-9, 0.5, 3e8, -1e308]],
    ["acosh", Math.acosh, [1.0000000001, 2, 3e8, 1e308]],
    ["atanh", Math.atanh, [1e-200, -0.4, 0.9999999999]],
    ["softplus", (x) => Math.log1p(exp(x)), [-700, -40, 0, 30]],
    ["sigmoid", (x) => 1 / (1 + exp(-x)), [-700, -40, 0, 30]],
    ["logcosh", (x) => Math.log1p(2 * Math.sinh(x / 2) ** 2), [1e-100, -0.1, 700]],
  ])("%s keeps its digits", async (name, exact, points) => {
    for (const x of points) {
      const [{ f }] = await runsOf(documentOf(`${name}(x)`, [x]));
      expect(abs(f / exact(x) - 1), `at ${x}`).toBeLessThan(2e-15);
    }
  });

  test.each([
    ["asin(x)", 2, /asin or acos/],
    ["acosh(x)", -1e20, /below 1/],
    ["atanh(x)", 1, /between/],
  ])("%s at %d has left its domain", async (text, x, reason) => {
    expect(await runsOf(documentOf(text, [x]))).toMatchObject([
      { status: "failed", reason: expect.stringMatching(reason) },
    ]);
  });
});
