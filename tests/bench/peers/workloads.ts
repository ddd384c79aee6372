// What is timed. `rule` names each peer's version of the document. With `sharedDraws`, the cells of one replicate meet
// the same normal draws, that many a step. With `byGram`, the peers get the table's Gram matrix in place of its rows.
import { tableOf } from "../timing.ts";

const axis = (path, from, to, count) => ({ path: `methods.0.${path}`, from, to, count, scale: "log" });
const stepSizes = (from, to, count) => axis("stepSize", from, to, count);
const constant = (value) => ({ kind: "constant", value });
const plane = (a, b) => ({ kind: "point", x: [a, b] });
const starts = [0, 1].map((i) => ({ path: `start.x.${i}`, from: -1.5, to: 1.5, count: 64 }));
const additive = { kind: "additive", variance: 0.01 };
const firstExplicit = (stepSize) => [{ kind: "first-explicit", stepSize, damping: 1 }];
const descent = (stepSize) => [{ kind: "gradient-descent", stepSize }];
const regression = (loss) => ({ kind: "regression", loss, standardize: false, intercept: false });

const noisyQuartic = {
  objective: { kind: "skewed-power" },
  start: plane(2, 1),
  noise: { kind: "multiplicative", variance: 0.1 },
};
const valley = { objective: { kind: "rosenbrock" }, start: plane(-1.2, 1) };

/** Features in (-1, 1), and a last column that depends on them with some noise. */
function fitted(rows, dimension, target) {
  const table = tableOf(rows, dimension + 1);
  const values = table.values.map((value) => value / 50 - 1);
  for (let row = 0; row < rows; row++) {
    const last = dimension * rows + row;
    values[last] = target(values[row] - 2 * values[rows + row] + values[last]);
  }
  return { ...table, values };
}

export const ensembles = [
  {
    title: "Noisy quartic, d = 2, 4,096 runs",
    rule: "noisyQuartic",
    document: { ...noisyQuartic, methods: firstExplicit(0.003), replicates: 4096, steps: 1000 },
  },
  {
    title: "Quartic, second explicit, 64 × 64 map",
    rule: "quarticMap",
    document: {
      objective: { kind: "skewed-power" },
      start: plane(2, 1),
      methods: [{ kind: "second-explicit", stepSize: 0.01, damping: 1 }],
      sweep: [stepSizes(0.001, 0.005, 64), axis("damping", 0.5, 2, 64)],
      steps: 1000,
    },
  },
  {
    title: "Power 3.3, additive noise, d = 17, 33 runs",
    rule: "awkwardPower",
    document: {
      objective: { kind: "separable-power", power: 3.3 },
      dimension: 17,
      start: constant(1),
      noise: additive,
      methods: firstExplicit(0.001),
      replicates: 33,
      steps: 4000,
    },
  },
  {
    title: "Power tails, noise, d = 256, 33 runs",
    rule: "powerTails",
    document: {
      objective: { kind: "power-tails", near: 2, far: 8 },
      dimension: 256,
      start: constant(0.5),
      noise: { kind: "multiplicative", variance: 0.1 },
      methods: firstExplicit(0.001),
      replicates: 33,
      steps: 1000,
    },
  },
  {
    title: "Quadratic, heavy ball, noise, d = 10,000, 8 runs",
    rule: "heavyBall",
    document: {
      objective: { kind: "quadratic", condition: 100 },
      dimension: 10_000,
      start: constant(1),
      noise: additive,
      methods: [{ kind: "heavy-ball", stepSize: 0.001, momentum: 0.9 }],
      replicates: 8,
      steps: 200,
    },
  },
  {
    title: "Typed Rastrigin, noise, d = 10, 512 runs",
    rule: "rastrigin",
    document: {
      objective: { kind: "formula", expression: "sum(i=1..n, x[i]^2 + 10 - 10 cos(2 pi x[i]))", minimum: 0 },
      dimension: 10,
      start: constant(3.3),
      noise: additive,
      methods: descent(0.001),
      replicates: 512,
      steps: 1000,
    },
  },
  {
    title: "Rosenbrock, Adam, 64 × 64 map",
    rule: "adam",
    document: {
      ...valley,
      methods: [{ kind: "adam", stepSize: 0.001 }],
      sweep: [stepSizes(1e-4, 1e-3, 64), axis("beta1", 0.5, 0.95, 64)],
      steps: 2000,
    },
  },
  {
    title: "Rosenbrock, gradient descent, 64 × 64 starts",
    rule: "valley",
    document: {
      ...valley,
      methods: descent(1e-4),
      sweep: starts,
      steps: 4000,
    },
  },
  {
    title: "Quadratic, gradient descent, 64 × 64 starts",
    rule: "bowl",
    document: {
      objective: { kind: "quadratic", condition: 100 },
      start: plane(1, 1),
      methods: descent(1e-4),
      sweep: starts,
      steps: 4000,
    },
  },
  {
    title: "Logistic regression, 1,000 × 20, 32 step sizes",
    rule: "logistic",
    table: fitted(1000, 20, (score) => (score > 0 ? 1 : -1)),
    document: {
      objective: regression("logistic"),
      start: constant(0),
      methods: descent(0.1),
      sweep: [stepSizes(0.01, 0.5, 32)],
      steps: 100,
    },
  },
  {
    title: "Least squares, 2,000 × 20, batches of 16, 128 runs",
    rule: "minibatch",
    table: fitted(2000, 20, (score) => score),
    document: {
      objective: regression("squared"),
      start: constant(0),
      noise: { kind: "minibatch", size: 16 },
      methods: descent(0.01),
      replicates: 128,
      steps: 2000,
    },
  },
];

const typed = (lines, stepSize, parameters) => [{ kind: "rule", text: lines.join("\n"), stepSize, parameters }];

/** Work that can be skipped or shared, and typed rules. Their mean is reported apart. */
export const further = [
  {
    title: "Quadratic, heavy ball, wide 64 × 64 map with early ends",
    rule: "wideMap",
    endsEarly: true,
    document: {
      objective: { kind: "quadratic", condition: 100 },
      start: plane(1, 1),
      methods: [{ kind: "heavy-ball", stepSize: 0.01, momentum: 0.9 }],
      sweep: [stepSizes(0.003, 1, 64), axis("momentum", 0.3, 0.99, 64)],
      steps: 8000,
    },
  },
  {
    title: "Noisy quartic, 16 × 16 map, 16 replicates",
    rule: "noisySweep",
    sharedDraws: 4,
    document: {
      ...noisyQuartic,
      methods: firstExplicit(0.003),
      sweep: [stepSizes(0.0005, 0.005, 16), axis("damping", 0.5, 4, 16)],
      replicates: 16,
      steps: 1000,
    },
  },
  {
    title: "Least squares, 20,000 × 50, 64 step sizes",
    rule: "tallTable",
    table: fitted(20_000, 50, (score) => score),
    byGram: true,
    document: {
      objective: regression("squared"),
      start: constant(0),
      methods: descent(0.01),
      sweep: [stepSizes(0.001, 0.01, 64)],
      steps: 1000,
    },
  },
  {
    title: "Typed Rosenbrock, typed Nesterov with restarts, 64 × 64 map",
    rule: "restartedNesterov",
    document: {
      ...valley,
      objective: { kind: "formula", expression: "100 (y - x^2)^2 + (1 - x)^2", minimum: 0 },
      methods: typed(
        ["state v = 0", "g = grad(x + mu v)", "if dot(g, v) > 0", "  v = 0", "end", "v = mu v - eps g", "x = x + v"],
        1e-4,
        { mu: 0.9 },
      ),
      sweep: [stepSizes(1e-5, 2e-4, 64), axis("parameters.mu", 0.5, 0.95, 64)],
      steps: 2000,
    },
  },
  {
    title: "Rosenbrock, typed AMSGrad, 64 × 64 map",
    rule: "amsgrad",
    document: {
      ...valley,
      methods: typed(
        [
          "state m = 0",
          "state s = 0",
          "state most = 0",
          "g = grad(x)",
          "m = mu m + (1 - mu) g",
          "s = 0.999 s + 0.001 g^2",
          "most = max(most, s)",
          "x = x - eps m / (sqrt(most) + 1e-8)",
        ],
        0.001,
        { mu: 0.9 },
      ),
      sweep: [stepSizes(1e-4, 1e-3, 64), axis("parameters.mu", 0.5, 0.95, 64)],
      steps: 2000,
    },
  },
];

export const training = {
  title: "Network 2-12-12-1, 400 rows, batches of 32, 16 runs",
  rule: "network",
  without: "Numba",
  table: fitted(400, 2, (score) => (score > 0 ? 1 : -1)),
  document: {
    objective: { kind: "network", hidden: [12, 12], loss: "logistic", standardize: false },
    start: { kind: "point", x: Array.from({ length: 205 }, (_, at) => Math.sin(at * at) / 2) },
    noise: { kind: "minibatch", size: 32 },
    methods: [{ kind: "momentum", stepSize: 0.1, damping: 1 }],
    replicates: 16,
    steps: 500,
  },
};

// Small steps keep them from converging before their steps are up.
export const loneRuns = [
  {
    title: "Noisy quartic, one run",
    rule: "noisyQuartic",
    document: { ...noisyQuartic, methods: firstExplicit(1e-6), steps: 1e6 },
  },
  {
    title: "Rosenbrock, gradient descent, one run",
    rule: "valley",
    document: { ...valley, methods: descent(1e-6), steps: 2e6 },
  },
];
