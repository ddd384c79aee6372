// For each rule task of the shipped labs: right answers that are not written as its solution is, and typical mistakes.

const topByPowers = `G = reshape(grad(x), side, side)
u = sin(range(side))
change = 1
while change > 1e-11
  next = G @ (G' @ u)
  next = next / norm(next)
  change = norm(next - u)
  u = next
end
v = G' @ u / norm(G' @ u)
`;
const topLeft = `G = reshape(grad(x), side, side)
B = G @ G'
u = solve(B - (1 + 1e-10) eigmax(B) eye(side), ones(side))
u /= norm(u)
v = G' @ u / sqrt(eigmax(B))
`;
const logisticHessian = "p = sigmoid(A @ x)\nfresh = A' @ diag(p * (1 - p)) @ A / m + ridge eye(n)\n";
const plainOr = (z, beta) => `state d = 0
state old = 1
g = grad(x)
z = g / diag(Q)
d = -z + where(t > 0, ${beta} / old, 0) d
old = ${z}
x = x - dot(g, d) / dot(d, Q @ d) * d`;

export const answers = {
  "gradient-methods": {
    descent: {
      right: ["x -= A' @ (A @ x - b) / eigmax(A' @ A)", "state h = m / eigmax(A @ A')\nx ← x - h ∇f(x)"],
      wrong: ["x = x - grad(x) / eigmax(A' @ A)", "x = x - grad(x) m / norm(A)^2"],
    },
    "fixed-point": {
      right: ["x = (1 - theta) x + theta (x - grad(x))", "g = ∇f(x)\nx -= g * theta"],
      wrong: ["x = x - grad(x)", "x = (1 - theta) x + theta grad(x)", "x = (1 - theta) x + theta log(c + x)"],
    },
    newton: {
      right: ["x -= (x - log(c + x)) / (1 - 1 / (c + x))", "x = x - inv(hess(x)) @ grad(x)"],
      wrong: ["x = x - hess(x) @ grad(x)", "state H = hess(x)\nx = x - solve(H, grad(x))"],
    },
    torus: {
      right: [
        "state v = 0\nv = beta v - 0.2 grad(x) / w\nx += v",
        "state v = 0\nX = reshape(x, side, side)\nY = X'\nback = mod(range(side) - 2, side) + 1\nZ = Y[after] + Y[back]\nv = vec(X + X[after] + X[back] + Z') / 5 - x + beta v\nx += v",
      ],
      wrong: [
        "state v = 0\nv = beta v - grad(x) / (4 w)\nx += v",
        "state o = 0\ny = x - grad(x) / (5 w) + beta (x - o)\no = x\nx = y",
      ],
    },
  },
  "stochastic-methods": {
    schedule: {
      right: [
        "x -= 2 m / eigmin(A' @ A) / (t0 + t) * grad(x)",
        "state j = t0\nx = x - grad(x) / (j eigmin(A' @ A / m) / 2)\nj += 1",
      ],
      wrong: ["x -= 2 m grad(x) / (eigmin(A' @ A) (t + t0 + 1))", "x -= 2 m exactgrad(x) / (eigmin(A' @ A) (t + t0))"],
    },
    ball: {
      right: [
        "x -= eps / sqrt(1 + t) * grad(x)\nif dot(x, x) > R^2\n  x = R x / norm(x)\nend",
        "y = x - eps (t + 1)^(-0.5) grad(x)\nx = y / max(1, norm(y) / R)",
      ],
      wrong: [
        "y = x - eps grad(x) / sqrt(t + 1)\nx = R y / norm(y)",
        "y = x - eps grad(x) / sqrt(t + 1)\nx = y / max(1, norm(y))",
        "x = prox(x - eps grad(x) / sqrt(t + 1), 1)",
      ],
    },
    radial: {
      right: [
        "state w = x\nstate total = 0\nw -= eps grad(w)\ntotal += w\nx = total / (t + 1)",
        "state w = x\nw = w - eps grad(w)\nx = (t x + w) / (t + 1)",
      ],
      wrong: [
        "state w = x\nw -= eps grad(x)\nx += (w - x) / (t + 1)",
        "state w = x\nw -= eps grad(w)\nx += (w - x) / (t + 2)",
      ],
    },
    network: {
      right: [
        "state v = 0\nv += (1 - beta) (grad(x) - v)\nx -= eps v",
        "state o = x\ny = x + beta (x - o) - eps (1 - beta) grad(x)\no = x\nx = y",
      ],
      wrong: [
        "state v = 0\ng = grad(x)\nx = x - eps v\nv = beta v + (1 - beta) g",
        "v = 0 x\nv = beta v + (1 - beta) grad(x)\nx = x - eps v",
      ],
    },
  },
  constraints: {
    completion: {
      right: [
        `${topByPowers}share = 2 / (t + 2)\nx = (1 - share) x - share tau vec(outer(u, v))`,
        `${topLeft}x = (t x - 2 tau vec(outer(u, v))) / (t + 2)`,
      ],
      wrong: [
        `${topLeft}x = (t x + 2 tau vec(outer(u, v))) / (t + 2)`,
        `${topLeft}x = (t x - 2 tau vec(outer(v, u))) / (t + 2)`,
      ],
    },
    svm: {
      right: [
        "state i = 0\ni = where(i == n, 1, i + 1)\nw = Z' @ x / lambda\nx[i] = min(1, max(0, x[i] + lambda (1 - dot(Z[i], w)) / norm(A[i])^2))",
        "chosen = range(n) == mod(t, n) + 1\nx = clip(x - chosen * grad(x) * lambda / rowsums(Z^2), 0, 1)",
      ],
      wrong: [
        "i = mod(t, n) + 1\ng = grad(x)\nx[i] = clip(x[i] - g[i] / dot(Z[i], Z[i]), 0, 1)",
        "i = mod(t, n) + 1\ng = grad(x)\nx[i] = max(x[i] - lambda g[i] / dot(Z[i], Z[i]), 0)",
      ],
    },
    "group-lasso": {
      right: [
        "y = x - eps grad(x)\nr = sqrt(rowsums(reshape(y^2, groups, 3)))\nx = y * vec(outer(where(r > eps lambda, (r - eps lambda) / r, 0), ones(3)))",
        "x -= eps grad(x)\nj = 1\nwhile j < n\n  part = j + [0, 1, 2]\n  x[part] = x[part] * max(norm(x[part]) - lambda eps, 0) / norm(x[part])\n  j += 3\nend",
      ],
      wrong: [
        "y = x - eps grad(x)\nx = sign(y) * max(abs(y) - eps lambda, 0)",
        "Y = reshape(x - eps grad(x), groups, 3)\nx = vec(diag(max(0, 1 - lambda / sqrt(rowsums(Y^2)))) @ Y)",
        "Y = reshape(x - eps grad(x), groups, 3)\nx = vec(diag(1 - eps lambda / sqrt(rowsums(Y^2))) @ Y)",
      ],
    },
    mirror: {
      right: [
        "z = log(x) - eps grad(x)\nx = exp(z - logsumexp(z))",
        "state total = 0\ntotal += grad(x)\nw = exp(-eps (total - min(total)))\nx = w / sum(w)",
      ],
      wrong: ["w = exp(-eps grad(x))\nx = w / sum(w)", "w = x * (1 - eps grad(x))\nx = w / sum(w)"],
    },
  },
  "second-order": {
    centre: {
      right: [
        "d = -grad(x)\nj = 0\nwhile not (f(x) - f(x + beta^j d) >= alpha beta^j norm(d)^2)\n  j += 1\nend\nx += beta^j d",
        "g = A' @ (1 / (b - A @ x)) + 2 x / (1 - x^2)\nmove = g\nwhile f(x - move) + alpha dot(move, g) > f(x)\n  move *= beta\nend\nx -= move",
      ],
      wrong: [
        "g = grad(x)\nh = 1\nwhile f(x - h g) > f(x)\n  h *= beta\nend\nx -= h g",
        "g = grad(x)\nstate h = 1\nwhile f(x - h g) > f(x) - alpha h dot(g, g)\n  h *= beta\nend\nx -= h g",
      ],
    },
    reuse: {
      right: [
        "state B = inv(hess(x))\nif t > 0 and mod(t, every) == 0\n  B = inv(hess(x))\nend\nx -= B @ grad(x)",
        `state H = zeros(n, n)\n${logisticHessian}H = where(mod(t, every) == 0, fresh, H)\nx -= solve(H, grad(x))`,
      ],
      wrong: [
        "x -= solve(hess(x), grad(x))",
        "state H = hess(x)\nx -= solve(H, grad(x))",
        "state at = x\nif mod(t, every) == 0\n  at = x\nend\nx -= solve(hess(at), grad(x))",
      ],
    },
    diagonal: {
      right: ["x -= eps solve(diag(diag(hess(x))), grad(x))", `${logisticHessian}x -= eps grad(x) / diag(fresh)`],
      wrong: ["x -= grad(x) / diag(hess(x))", "x -= eps diag(inv(hess(x))) * grad(x)"],
    },
    conjugate: {
      right: [
        plainOr("dot(g, z)", "dot(g, z)"),
        "s = 1 / sqrt(diag(Q))\nstate r = -grad(x) / sqrt(diag(Q))\nstate d = r\nq = s * (Q @ (s * d))\na = dot(r, r) / dot(d, q)\nx += a s * d\nnext = r - a q\nd = next + dot(next, next) / dot(r, r) * d\nr = next",
      ],
      wrong: [plainOr("dot(g, g)", "dot(g, g)"), plainOr("dot(z, z)", "dot(z, z)")],
    },
  },
  "kinetic-energy": {
    "first-explicit": {
      right: [
        "state p = 0\nδ = 1 / (1 + gamma ε)\np = δ p - ε δ ∇f(x)\nx += ε ∇k(p)",
        "state q = 0\nq += eps grad(x)\nq /= 1 + eps gamma\nx = x + eps gradk(-q)",
      ],
      wrong: [
        "state p = 0\np = (1 - eps gamma) p - eps grad(x)\nx += eps gradk(p)",
        "state p = 0\np = (p - eps exactgrad(x)) / (1 + eps gamma)\nx += eps gradk(p)",
      ],
    },
    "second-explicit": {
      right: [
        "state p = 0\nx += ε ∇k(p)\np -= ε (gamma p + ∇f(x))",
        "state p = p0\ny = x + eps gradk(p)\np = p - eps gamma p - eps grad(y)\nx = y",
      ],
      wrong: [
        "state p = 0\ng = grad(x)\nx += eps gradk(p)\np = (1 - eps gamma) p - eps g",
        "state p = 0\nx += eps p\np = (1 - eps gamma) p - eps grad(x)",
      ],
    },
  },
};
