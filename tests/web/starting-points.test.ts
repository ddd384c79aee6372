// Each starting point against its definition, written here in another form and with no code of the lab.
import { expect, test } from "vitest";
import { STARTING_POINTS } from "../../web/lab/examples/rules.ts";
import { runsOf } from "./support.ts";

const START = [1.5, -0.7];
const STEPS = 40;
const objective = { kind: "formula", expression: "x1^4/4 + x1^2/2 + 3 x2^2 + x1 x2", minimum: 0 };
const f = ([a, b]) => a ** 4 / 4 + (a * a) / 2 + 3 * b * b + a * b;
const grad = ([a, b]) => [a ** 3 + a + b, 6 * b + a];

const dot = (u, v) => u.reduce((sum, entry, i) => sum + entry * v[i], 0);
const times = (a, v) => v.map((entry) => a * entry);
/** u + a v */
const plus = (u, a, v) => u.map((entry, i) => entry + a * v[i]);
const mean = (list) =>
  times(
    1 / list.length,
    list.reduce((sum, v) => plus(sum, 1, v)),
  );
const gradk = (p) => times(1 / Math.sqrt(1 + dot(p, p)), p);

/** Each takes the step size and the parameters, and gives the step from x at the time t. */
const DEFINITIONS = {
  // O'Donoghue and Candès's gradient scheme, with their θ² = (1 − θ)θ_old² and β.
  "restarted-nesterov"(eps) {
    let [y, theta] = [START, 1];
    return (x) => {
      const next = plus(y, -eps, grad(y));
      const move = plus(next, -1, x);
      if (dot(grad(y), move) > 0) theta = 1;
      const later = (Math.sqrt(theta ** 4 + 4 * theta ** 2) - theta ** 2) / 2;
      y = plus(next, (theta * (1 - theta)) / (theta ** 2 + later), move);
      theta = later;
      return next;
    };
  },
  polyak: () => (x) => plus(x, -f(x) / dot(grad(x), grad(x)), grad(x)),
  "barzilai-borwein"(eps) {
    const past = [];
    return (x, t) => {
      past.push(x);
      if (t === 0) return plus(x, -eps, grad(x));
      const [s, y] = [plus(x, -1, past[t - 1]), plus(grad(x), -1, grad(past[t - 1]))];
      return plus(x, -dot(s, y) / dot(y, y), grad(x));
    };
  },
  backtracking:
    (eps, { c, tau }) =>
    (x) => {
      const tried = Array.from({ length: 60 }, (_, j) => plus(x, -eps * tau ** j, grad(x)));
      return tried.find((y) => f(y) <= f(x) + c * dot(grad(x), plus(y, -1, x)));
    },
  "schedule-free"(eps, { beta }) {
    const zs = [];
    return (x) => {
      const z = zs.at(-1) ?? START;
      zs.push(plus(z, -eps, grad(plus(z, beta, plus(x, -1, z)))));
      return mean(zs);
    };
  },
  // Lion's own average m of the gradients, with ∇k in the place of the sign.
  "lion-k"(eps, { beta1, beta2 }) {
    let m = [0, 0];
    return (x) => {
      const update = gradk(plus(times(beta1, m), 1 - beta1, grad(x)));
      m = plus(times(beta2, m), 1 - beta2, grad(x));
      return plus(x, -eps, update);
    };
  },
  "dual-preconditioning": (eps) => (x) => plus(x, -eps, gradk(grad(x))),
  "conformal-leapfrog"(eps, { gamma }) {
    let p = [0, 0];
    const decay = Math.exp((-gamma * eps) / 2);
    return (x) => {
      const middle = plus(x, eps / 2, gradk(times(decay, p)));
      const kicked = plus(times(decay, p), -eps, grad(middle));
      p = times(decay, kicked);
      return plus(middle, eps / 2, gradk(kicked));
    };
  },
  "averaged-sgd"(eps, { burn }) {
    const zs = [];
    return () => {
      const z = zs.at(-1) ?? START;
      zs.push(plus(z, -eps, grad(z)));
      return zs.length > burn ? mean(zs.slice(burn)) : zs.at(-1);
    };
  },
};

const methodOf = (id) => STARTING_POINTS.find((point) => point.id === id).method;

function expectClose(found, wanted) {
  const error = plus(found, -1, wanted);
  expect(Math.sqrt(dot(error, error) / dot(wanted, wanted))).toBeLessThan(1e-7);
}

test("every starting point is checked", () => {
  expect([...Object.keys(DEFINITIONS), "svrg", "muon"]).toEqual(STARTING_POINTS.map(({ id }) => id));
});

test.each(Object.keys(DEFINITIONS))("%s follows its definition", async (id) => {
  const own = methodOf(id);
  const method = {
    ...own,
    stepSize: id === "backtracking" ? 1 : 0.1,
    kinetic: own.text.includes("gradk") ? { kind: "relativistic" } : undefined,
    ...(id === "averaged-sgd" && { parameters: { burn: 7 } }),
  };
  const steps = id === "barzilai-borwein" ? 8 : STEPS;
  const step = DEFINITIONS[id](method.stepSize, method.parameters);
  let x = START;
  for (let t = 0; t < steps; t++) x = step(x, t);
  const [run] = await runsOf({ objective, start: { kind: "point", x: START }, steps, methods: [method] });
  expect(run.steps).toBe(steps);
  expectClose(run.x, x);
});

test("SVRG follows its definition, on the rows that the lab draws", async () => {
  const problem = (text) => ({
    objective: { kind: "problem", text: `a = [1, 2, 3, 4]\ni = sample(4)\n${text}` },
    start: { kind: "point", x: START },
    noise: { kind: "minibatch", size: 1 },
  });
  // With f = aᵢx₁, a step of gradient descent gives the row away.
  const sums = [START[0]];
  for (let steps = 1; steps <= 12; steps++) {
    const methods = [{ kind: "gradient-descent", stepSize: 1 }];
    sums.push((await runsOf({ ...problem("f = mean(a[i] x[1])"), steps, methods }))[0].x[0]);
  }
  const rows = sums.slice(1).map((sum, t) => sums[t] - sum);
  expect(new Set(rows).size).toBe(4);

  const gradOf = (a, [u, v]) => times(a * u + v - 1, [a, 1]);
  let [x, snapshot] = [START, START];
  for (const [t, a] of rows.entries()) {
    if (t % 5 === 0) snapshot = x;
    const full = mean([1, 2, 3, 4].map((each) => gradOf(each, snapshot)));
    x = plus(x, -0.03, plus(plus(gradOf(a, x), -1, gradOf(a, snapshot)), 1, full));
  }
  const methods = [{ ...methodOf("svrg"), stepSize: 0.03, parameters: { m: 5 } }];
  const [run] = await runsOf({ ...problem("f = mean((a[i] x[1] + x[2] - 1)^2) / 2"), steps: 12, methods });
  expectClose(run.x, x);
});

test("Muon's steps are the quintic's of each layer's look-ahead", async () => {
  const network = { kind: "network", hidden: [3], activation: "tanh", loss: "logistic", data: { name: "spirals" } };
  const after = async (x, steps, method) =>
    (await runsOf({ objective: network, start: { kind: "point", x }, steps, methods: [method] }))[0].x;
  const product = (A, B) =>
    A.map((row) =>
      B[0].map((_, j) =>
        dot(
          row,
          B.map((other) => other[j]),
        ),
      ),
    );
  const transposed = (A) => A[0].map((_, j) => A.map((row) => row[j]));
  // X ← X(aI + bXᵀX + c(XᵀX)²), from the other side than the rule's.
  const orthogonalized = (G) => {
    let X = G.map((row) => times(1 / (Math.hypot(...G.flat()) + 1e-7), row));
    for (let turn = 0; turn < 5; turn++) {
      const B = product(transposed(X), X);
      const BB = product(B, B);
      X = product(
        X,
        B.map((row, i) => row.map((b, j) => (i === j) * 3.4445 - 4.775 * b + 2.0315 * BB[i][j])),
      );
    }
    return times(Math.sqrt(Math.max(1, G.length / G[0].length)), X.flat());
  };
  const method = methodOf("muon");
  const { beta } = method.parameters;
  const start = Array.from({ length: 13 }, (_, i) => Math.sin(3 * i + 1));
  let [x, m] = [start, times(0, start)];
  for (let t = 0; t < 3; t++) {
    const g = plus(x, -1, await after(x, 1, { kind: "gradient-descent", stepSize: 1 }));
    m = plus(times(beta, m), 1 - beta, g);
    const u = plus(times(beta, m), 1 - beta, g);
    x = plus(x, -method.stepSize, [
      ...orthogonalized([u.slice(0, 2), u.slice(2, 4), u.slice(4, 6)]),
      ...u.slice(6, 9).map(Math.sign),
      ...orthogonalized([u.slice(9, 12)]),
      Math.sign(u[12]),
    ]);
  }
  expectClose(await after(start, 3, method), x);
});
