// Short rules to start from.
import type { Method } from "../document/document.ts";

export interface StartingPoint {
  id: string;
  title: string;
  /** What it reads that not every function has. */
  needs?: "minimum" | "network";
  /** Its step size is right for any function, so the page does not search for one. */
  hasOwnStepSize?: boolean;
  method: Method;
}

/** Each parameter's value, and the two ends of its slider. */
type Parameters = Record<string, [value: number, low: number, high: number]>;

function rule(stepSize: number, parameters: Parameters, text: string): Method {
  const entries = Object.entries(parameters);
  return {
    kind: "rule",
    text: text.trim(),
    stepSize,
    ...(entries.length > 0 && {
      parameters: Object.fromEntries(entries.map(([name, [value]]) => [name, value])),
      ranges: Object.fromEntries(entries.map(([name, [, ...range]]) => [name, range])),
    }),
  };
}

export const STARTING_POINTS: StartingPoint[] = [
  {
    id: "restarted-nesterov",
    title: "Restarted Nesterov",
    method: rule(
      0.001,
      {},
      `
state y = x
state s = 1
g = grad(y)
z = y - eps g
if dot(g, z - x) > 0  # uphill
  s = 1
end
r = (1 + sqrt(1 + 4 s^2)) / 2
y = z + (s - 1) / r * (z - x)
x = z
s = r`,
    ),
  },
  {
    id: "polyak",
    title: "Polyak's step",
    needs: "minimum",
    method: rule(
      1,
      {},
      `
g = grad(x)
s = 0
if norm(g) > 0
  s = (f(x) - fmin) / norm(g)^2
end
x = x - s g`,
    ),
  },
  {
    id: "barzilai-borwein",
    title: "Barzilai–Borwein",
    method: rule(
      0.001,
      {},
      `
state x_old = x
state g_old = 0 x
state s = eps  # the first step
g = grad(x)
u = x - x_old
y = g - g_old
if dot(u, y) != 0  # the short step
  s = abs(dot(u, y)) / dot(y, y)
end
x_old = x
g_old = g
x = x - s g`,
    ),
  },
  {
    id: "backtracking",
    title: "Backtracking",
    hasOwnStepSize: true,
    method: rule(
      1,
      { c: [0.1, 1e-4, 0.5], tau: [0.5, 0.1, 0.9] },
      `
g = grad(x)
s = eps
drop = c norm(g)^2
while f(x - s g) > f(x) - s drop
  s = tau s
end
x = x - s g`,
    ),
  },
  {
    id: "schedule-free",
    title: "Schedule-free descent",
    method: rule(
      0.001,
      { beta: [0.9, 0, 0.999] },
      `
state z = x
y = (1 - beta) z + beta x
z = z - eps grad(y)
c = 1 / (t + 1)
x = (1 - c) x + c z  # the average`,
    ),
  },
  {
    id: "lion-k",
    title: "Lion with any kinetic energy",
    method: rule(
      0.001,
      { beta1: [0.9, 0, 0.999], beta2: [0.99, 0, 0.999] },
      `
state p = p0
g = grad(x)
q = beta1 p - (1 - beta1) g
x = x + eps gradk(q)
p = beta2 p - (1 - beta2) g`,
    ),
  },
  {
    id: "dual-preconditioning",
    title: "Dual-space preconditioning",
    method: rule(
      0.01,
      {},
      `
# k stands in for the conjugate of f
x = x - eps gradk(grad(x))
stored = 0`,
    ),
  },
  {
    id: "conformal-leapfrog",
    title: "Conformal leapfrog",
    method: rule(
      0.01,
      { gamma: [0.5, 0.01, 100] },
      `
state p = p0
delta = exp(-gamma eps / 2)
p = delta p
x = x + eps / 2 * gradk(p)
p = p - eps grad(x)
x = x + eps / 2 * gradk(p)
p = delta p
stored = k(p)`,
    ),
  },
  {
    id: "averaged-sgd",
    title: "Averaged SGD",
    method: rule(
      0.001,
      { burn: [100, 1, 10_000] },
      `
state z = x
z = z - eps grad(z)
# x is the mean of z after the burn-in
c = 1 / max(1, t + 1 - burn)
x = (1 - c) x + c z`,
    ),
  },
  {
    id: "svrg",
    title: "SVRG",
    method: rule(
      0.001,
      { m: [50, 1, 1000] },
      `
state w = x
state full = 0 x
if mod(t, ceil(m)) == 0  # a snapshot
  w = x
  full = exactgrad(w)
end
# both calls meet the same draw
g = grad(x) - grad(w) + full
x = x - eps g`,
    ),
  },
  {
    id: "muon",
    title: "Muon",
    needs: "network",
    method: rule(
      0.03,
      { beta: [0.9, 0, 0.999], turns: [5, 0, 10] },
      `
state m = 0
g = grad(x)
m = beta m + (1 - beta) g
ahead = beta m + (1 - beta) g  # Nesterov's look-ahead
d = sign(ahead)  # for the biases
for j = 1..layers
  X = layer(ahead, j)
  X = X / (norm(X) + 1e-7)
  done = 0
  while done < turns  # Newton–Schulz
    A = X @ X'
    X = 3.4445 X + (2.0315 A @ A - 4.775 A) @ X
    done += 1
  end
  layer(d, j) = sqrt(max(1, rows(X) / cols(X))) X
end
x = x - eps d`,
    ),
  },
];
