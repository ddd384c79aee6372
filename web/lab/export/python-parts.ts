// The pieces that "Copy as Python" puts together. A script gets only those that it calls.

/** By the name that each defines. Functions return the value and the gradient together. */
export const PARTS: Record<string, string> = {
  signed_power: `def signed_power(v, e):
    return np.sign(v) * np.abs(v) ** e`,

  separable_power: `def separable_power(v, m):
    return np.sum(np.abs(v) ** m) / m, signed_power(v, m - 1)`,

  skewed_power: `def skewed_power(x, m):
    u, w = x[0::2] + x[1::2], x[0::2] / 2 - x[1::2] / 2
    du, dw = m * signed_power(u, m - 1), m * signed_power(w, m - 1)
    return np.sum(np.abs(u) ** m + np.abs(w) ** m), np.column_stack([du + dw / 2, du - dw / 2]).ravel()`,

  power_tails: `def power_tails(v, near, far, q):
    r = np.linalg.norm(v, q)
    if r == 0:
        return 0.0, np.zeros_like(v)
    log_sum = np.log1p(r**near)  # so that small r does not cancel
    slope = np.exp((far / near - 1) * log_sum) * r ** (near - 1)
    return np.expm1(far / near * log_sum) / far, slope * signed_power(v / r, q - 1)`,

  smoothed_sizes: `def smoothed_sizes(v, s):
    return np.sum(np.hypot(v, s) - s), v / np.hypot(v, s)`,

  smoothed_length: `def smoothed_length(v, s):
    root = np.hypot(np.linalg.norm(v), s)
    return root - s, v / root`,

  quadratic: `def quadratic(v, condition):
    curvatures = condition ** np.linspace(0, 1, len(v))
    return np.sum(curvatures * v**2) / 2, curvatures * v`,

  rosenbrock: `def rosenbrock(x):
    r = x[1:] - x[:-1] ** 2
    gradient = np.append(2 * (x[:-1] - 1) - 400 * x[:-1] * r, 0) + np.append(0, 200 * r)
    return np.sum(100 * r**2 + (1 - x[:-1]) ** 2), gradient`,

  design: `def design(table, features, target, standardize, intercept):
    """The matrix of features and the targets. Rows that lack a value are left out."""
    column = {name: [row[i] for row in table["rows"]] for i, name in enumerate(table["columns"])}
    kept = [i for i in range(len(table["rows"])) if all(column[name][i] is not None for name in [*features, target])]
    parts = []
    for name in features:
        values = np.array([column[name][i] for i in kept])
        levels = sorted({value for value in column[name] if isinstance(value, str)})
        parts += [values == level for level in levels[intercept:]] if levels else [values]
    a = np.array(parts, dtype=float).reshape(-1, len(kept)).T
    if standardize:
        exact = np.all((a == np.round(a)) & (abs(a) < 2**53), axis=0)
        varies = a.std(0) > np.where(exact, 0, 1e-14 * abs(a.mean(0)))  # by more than rounding
        a = (a - intercept * a.mean(0)) / np.where(varies, a.std(0), np.inf if intercept else 1)
    return np.column_stack([a, np.ones(len(a))]) if intercept else a, np.array([column[target][i] for i in kept])`,

  regression: `def regression(x, loss, m, ridge, batch=None):
    rows = slice(None) if batch is None else rng.integers(len(y), size=batch)
    score = a[rows] @ x
    if loss == "logistic":
        sign = np.where(y[rows] == np.unique(y)[-1], 1, -1)
        value, slope = np.logaddexp(0, -sign * score), -sign * np.exp(-np.logaddexp(0, sign * score))
    elif loss == "huber":
        slope = np.clip(score - y[rows], -1, 1)
        value = slope * (score - y[rows] - slope / 2)
    else:
        value, slope = np.abs(score - y[rows]) ** m / m, signed_power(score - y[rows], m - 1)
    return value.mean() + ridge * x @ x / 2, slope @ a[rows] / len(score) + ridge * x`,

  differentiated: `def differentiated(formula, v, c):
    """The imaginary part of formula(v + ih) is h times the derivative, exactly to rounding."""
    h = 1e-30 * (np.max(np.abs(v)) or 1)
    nudged = (v + 1j * h * (np.arange(len(v)) == i) for i in range(len(v)))
    return formula(v, c), np.array([np.imag(formula(w, c)) / h for w in nudged])`,

  magnitude: `def magnitude(z):
    return z * np.sign(np.real(z))`,

  odd_root: `def odd_root(z, n):
    return np.sign(np.real(z)) * magnitude(z) ** (1 / n)`,

  norm: `def norm(v, q):
    return np.sum(magnitude(v) ** q) ** (1 / q)`,

  least: `def least(*values):
    return min(values, key=np.real)`,

  greatest: `def greatest(*values):
    return max(values, key=np.real)`,

  span: `def span(first, last):
    return range(round(first), round(last) + 1)`,

  on_sphere: `def on_sphere(radius, dimension):
    z = rng.standard_normal(dimension)
    return radius * z / np.linalg.norm(z)`,

  multiplicative: `def multiplicative(v, variance, per_coordinate):
    return v * (1 + np.sqrt(variance) * rng.standard_normal(len(v) if per_coordinate else 1))`,

  additive: `def additive(v, variance):
    return v + np.sqrt(variance) * rng.standard_normal(len(v))`,

  student_t: `def student_t(v, variance, nu):
    return v + np.sqrt(variance * (nu - 2) / nu) * rng.standard_t(nu, len(v))`,

  clipped: `def clipped(g, length):
    return g * length / max(np.linalg.norm(g), length)`,

  first_explicit: `def first_explicit(x, p, eps, gamma, grad_f, grad_k):
    p = (p - eps * grad_f(x)) / (1 + gamma * eps)
    return x + eps * grad_k(p), p`,

  first_explicit_as_printed: `def first_explicit_as_printed(x, p, eps, gamma, grad_f, grad_k):
    p = p / (1 + gamma * eps) - eps * grad_f(x)
    return x + eps * grad_k(p), p`,

  second_explicit: `def second_explicit(x, p, eps, gamma, grad_f, grad_k):
    x = x + eps * grad_k(p)
    return x, (1 - eps * gamma) * p - eps * grad_f(x)`,

  gradient_descent: `def gradient_descent(x, p, eps, grad_f):
    return x - eps * grad_f(x), p`,

  implicit: `def implicit(x, p, eps, gamma, grad_f, grad_k):
    """A general root finder is enough for moderate step sizes."""
    from scipy.optimize import root

    momentum = lambda u: (p - eps * grad_f(u)) / (1 + gamma * eps)
    u = root(lambda u: u - x - eps * grad_k(momentum(u)), x, method="lm", options={"xtol": 1e-14, "ftol": 1e-14}).x
    return u, momentum(u)`,

  flow: `def flow(x, p, eps, gamma, grad_f, grad_k):
    from scipy.integrate import solve_ivp

    d, state = len(x), np.append(x, p)
    field = lambda t, s: np.append(grad_k(s[d:]), -grad_f(s[:d]) - gamma * s[d:])
    end = solve_ivp(field, (0, eps), state, method="DOP853", rtol=1e-10, atol=1e-13 * np.max(np.abs(state))).y[:, -1]
    return end[:d], end[d:]`,
};

export const HEADER = `# Made by the Hamiltonian Descent Lab, as a start for your own work.
# Ordinary runs agree with the lab closely. Noisy runs differ, as NumPy draws other random numbers, and so do
# sensitive runs, which magnify a difference in rounding.`;

export const LOOP = `for name, step in methods:
    x, p = x0, p0
    values = [f(x)[0]]  # f at every step: plt.semilogy(values) draws it
    with np.errstate(all="ignore"):
        for t in range(steps):
            x, p = step(x, p, t)
            values.append(f(x)[0])
            if not np.isfinite(values[-1]):
                break
    print(f"{name}: f = {values[-1]:.15g} after {len(values) - 1} steps")`;
