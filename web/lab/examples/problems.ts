// Where the notes say "tuned", `hdlab tune` found the values: with 150 runs for each method on the fourth power,
// and 40 on the log-sum-exp.
import type { Method } from "../document/document.ts";
import type { Example } from "./example.ts";
import { problems } from "./problem-texts.ts";

function on(name: keyof typeof problems, question: string, notes: string, steps: number, methods: Method[]): Example {
  const { title, objective, dimension, ...rest } = problems[name];
  const penalty = "penalty" in rest ? rest.penalty : undefined;
  return {
    id: `problem-${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`,
    question,
    title: `Problem: ${title.replace(/^[A-MO-Z]/, (capital) => capital.toLowerCase())}`,
    notes,
    panels: [{ label: "", document: { objective, penalty, dimension, steps, methods } }],
  };
}

const descent = (stepSize: number): Method => ({ kind: "gradient-descent", stepSize });

export const problemExamples: Example[] = [
  on(
    "fourthPower",
    "Where does a matched energy shine?",
    "The matched energy reaches 10⁻⁸ in 9 steps and keeps a linear rate, because this minimum is flat to the fourth order. " +
      "Tuned alike, Adam takes 30 steps and the relativistic energy about 300, and the other two do not get there.",
    400,
    [
      {
        kind: "first-explicit",
        label: "Matched energy",
        stepSize: 1.59,
        damping: 11.9,
        kinetic: problems.fourthPower.kinetic,
      },
      {
        kind: "first-explicit",
        label: "Relativistic",
        stepSize: 0.849,
        damping: 0.109,
        kinetic: { kind: "relativistic" },
      },
      { kind: "adam", stepSize: 0.435, beta1: 0.026, beta2: 0.379 },
      { kind: "momentum", stepSize: 0.14, damping: 0.199 },
      descent(0.035),
    ],
  ),
  on(
    "spectrum",
    "How does the condition number set the rate?",
    "With κ = 100, gradient descent shrinks the gap by about (1 − 1/κ)² a step, and the heavy ball by about (9/11)², which depends on √κ. " +
      "Directions, under Inside a step, shows the error along each eigenvector.",
    300,
    [descent(1), { kind: "heavy-ball", stepSize: 4 / 1.21, momentum: 81 / 121 }],
  ),
  on(
    "lasso",
    "Can 50 rows pick 5 columns out of 100?",
    "Both methods end with the five true coordinates as their largest, and with most of the others exactly 0. " +
      "FISTA reaches 10⁻⁸ first, but its gap does not fall at every step.",
    400,
    [descent(0.15), { kind: "fista", stepSize: 0.15 }],
  ),
  on(
    "centre",
    "When is Newton's method worth its cost?",
    "Newton's method reaches 10⁻⁸ in 7 steps, each of which costs about 100 gradients. " +
      "The barrier is steep near its walls, so gradient descent is still far off after 300 steps, even with a line search.",
    300,
    [{ kind: "newton", stepSize: 1 }, { kind: "line-search", stepSize: 0.1 }, descent(0.0015)],
  ),
  on(
    "svm",
    "Why must a step size shrink at a kink?",
    "The hinge's gradient does not vanish at the minimum, so with a constant step size f stalls above it. " +
      "The same step size under a cosine schedule ends lower.",
    1000,
    [descent(1), { ...descent(1), schedule: { kind: "cosine" } }],
  ),
  on(
    "logSumExp",
    "Does acceleration always win?",
    "Near its minimum this function is strongly convex, which gradient descent gains from and FISTA does not, so tuned, both take about 270 steps. " +
      "L-BFGS learns the curvature, and takes about 30.",
    500,
    [descent(0.0948), { kind: "fista", stepSize: 0.0639 }, { kind: "lbfgs", stepSize: 0.00437 }],
  ),
  on(
    "worst",
    "How fast can a gradient method possibly be?",
    "After t steps, only the first t coordinates have moved, so the gap is at least (1/(t + 1) − 1/202)/8. " +
      "L-BFGS comes closest to that bound, then FISTA, and gradient descent is far above it.",
    200,
    [descent(1), { kind: "fista", stepSize: 1 }, { kind: "lbfgs", stepSize: 1 }],
  ),
  on(
    "lowRank",
    "How does a method leave a saddle?",
    "From a start close to the saddle at 0, the gap hardly moves for the first 15 steps. " +
      "Then both methods converge linearly to a global minimum, although f is not convex.",
    300,
    [descent(0.1), { kind: "momentum", stepSize: 0.3, damping: 1 }],
  ),
];
