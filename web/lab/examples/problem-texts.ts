// The gallery's problems.
import type { Kinded } from "../document/document.ts";

export interface Problem {
  title: string;
  /** A few words for its card. */
  about: string;
  /** Its formula, in plain characters. */
  sign: string;
  objective: Kinded;
  dimension: number;
  penalty?: Kinded;
  /** The energy that matches it. */
  kinetic?: Kinded;
}

const written = (lines: string[], parameters: Record<string, number>, minimum?: "find"): Kinded => ({
  kind: "problem",
  text: lines.join("\n"),
  parameters,
  minimum,
});

export const problems = {
  spectrum: {
    title: "Least squares",
    about: "with a spectrum that you choose",
    sign: "‖𝐴𝑥 − 𝑏‖²",
    dimension: 30,
    objective: written(
      [
        "# Eigenvalues from 1 down to 1/kappa",
        "s = kappa^((1 - range(n)) / max(n - 1, 1))",
        "A = diag(sqrt(s)) @ polar(randn(n, n))",
        "xmin = randn(n)",
        "b = A @ xmin",
        "f = sum((A @ x - b)^2) / 2",
        "fmin = 0",
      ],
      { kappa: 100 },
    ),
  },
  lasso: {
    title: "Lasso",
    about: "finds the few columns that matter",
    sign: "𝑓(𝑥) + ‖𝑥‖₁",
    dimension: 100,
    penalty: { kind: "l1", weight: 0.05 },
    objective: written(
      [
        "A = randn(m, n)",
        "w = range(n) <= kept",
        "b = A @ w + sigma * randn(m)",
        "i = sample(m)",
        "f = mean((A[i] @ x - b[i])^2) / 2",
      ],
      { m: 50, kept: 5, sigma: 0.1 },
      "find",
    ),
  },
  centre: {
    title: "Analytic centre",
    about: "of 200 inequalities in a box",
    sign: "−Σ log 𝑠ᵢ(𝑥)",
    dimension: 100,
    objective: written(["A = randn(m, n)", "f = -sum(log(1 - A @ x)) - sum(log(1 - x^2))"], { m: 200 }, "find"),
  },
  svm: {
    title: "Support vector machine",
    about: "a hinge loss, which has kinks",
    sign: "Σ (1 − 𝑦ᵢ𝑎ᵢ𝑥)₊",
    dimension: 20,
    objective: written(
      [
        "A = randn(m, n)",
        "y = sign(A @ ones(n) + randn(m))",
        "i = sample(m)",
        "margin = y[i] * (A[i] @ x)",
        "f = mean(max(1 - margin, 0)) + lambda * sum(x^2) / 2",
      ],
      { m: 200, lambda: 0.01 },
    ),
  },
  logSumExp: {
    title: "Log-sum-exp",
    about: "a smooth maximum of linear forms",
    sign: "log Σ exp 𝑎ᵢ𝑥",
    dimension: 20,
    objective: written(
      ["A = randn(m, n)", "b = randn(m)", "f = rho * logsumexp((A @ x - b) / rho)"],
      { m: 100, rho: 0.2 },
      "find",
    ),
  },
  worst: {
    title: "Nesterov's worst function",
    about: "each step reaches one more coordinate",
    sign: "Σ (𝑥ᵢ − 𝑥ᵢ₊₁)²",
    dimension: 201,
    objective: written(
      [
        "d = concat(x, [0]) - concat([0], x)",
        "f = sum(d^2) / 8 - x[1] / 4",
        "xmin = 1 - range(n) / (n + 1)",
        "fmin = -n / (n + 1) / 8",
      ],
      {},
    ),
  },
  lowRank: {
    title: "Low-rank factorization",
    about: "not convex, with a saddle at 0",
    sign: "‖𝑈𝑈ᵀ − 𝑀‖²",
    dimension: 40,
    objective: written(
      [
        "m = floor(n / rank)",
        "B = randn(m, rank) / sqrt(m)",
        "U = reshape(x[1..m * rank], m, rank)",
        "f = sum((U @ U' - B @ B')^2) / 4",
        "x0 = 0.001 randn(n)",
        "fmin = 0",
      ],
      { rank: 2 },
    ),
  },
  fourthPower: {
    title: "Fourth-power regression",
    about: "with its matched energy",
    sign: "Σ (𝑎ᵢ𝑥 − 𝑏ᵢ)⁴",
    dimension: 20,
    kinetic: { kind: "power-tails", near: 4 / 3, far: 4 / 3, norm: 2 },
    objective: written(
      [
        "A = randn(m, n)",
        "xmin = randn(n)",
        "b = A @ xmin",
        "i = sample(m)",
        "f = mean((A[i] @ x - b[i])^4) / 4",
        "fmin = 0",
      ],
      { m: 100 },
    ),
  },
} satisfies Record<string, Problem>;

/** What a problem of the user's own begins as. */
export const OWN_PROBLEM = written(
  ["A = randn(m, n)", "b = A @ ones(n) + 0.1 randn(m)", "f = mean((A @ x - b)^2) / 2"],
  { m: 50 },
  "find",
);
