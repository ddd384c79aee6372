// Python for the built-in objectives, energies, penalties and noises, and for the two methods that SciPy can take.
// An objective or an energy returns its value and its gradient together.
export const CATALOG_PARTS = `
def signed_power(v, e):
    return np.sign(v) * np.abs(v) ** e

def separable_power(v, m):
    return np.sum(np.abs(v) ** m) / m, signed_power(v, m - 1)

def skewed_power(x, m):
    u, w = x[0::2] + x[1::2], x[0::2] / 2 - x[1::2] / 2
    du, dw = m * signed_power(u, m - 1), m * signed_power(w, m - 1)
    return np.sum(np.abs(u) ** m + np.abs(w) ** m), np.column_stack([du + dw / 2, du - dw / 2]).ravel()

def power_tails(v, near, far, q):
    r = np.linalg.norm(v, q)
    if r == 0:
        return 0.0, np.zeros_like(v)
    log_sum = np.log1p(r**near)  # so that small r does not cancel
    slope = np.exp((far / near - 1) * log_sum) * r ** (near - 1)
    return np.expm1(far / near * log_sum) / far, slope * signed_power(v / r, q - 1)

def smoothed_sizes(v, s):
    return np.sum(np.hypot(v, s) - s), v / np.hypot(v, s)

def smoothed_length(v, s):
    root = np.hypot(np.linalg.norm(v), s)
    return root - s, v / root

def quadratic(v, condition):
    curvatures = condition ** np.linspace(0, 1, len(v))
    return np.sum(curvatures * v**2) / 2, curvatures * v

def rosenbrock(x):
    r = x[1:] - x[:-1] ** 2
    gradient = np.append(2 * (x[:-1] - 1) - 400 * x[:-1] * r, 0) + np.append(0, 200 * r)
    return np.sum(100 * r**2 + (1 - x[:-1]) ** 2), gradient

def design(table, features, target, standardize, intercept, held_out=()):
    """The matrix of features and the targets. Rows that lack a value, or are held out, are left out."""
    column = {name: [row[i] for row in table["rows"]] for i, name in enumerate(table["columns"])}
    kept = [i for i in range(len(table["rows"])) if all(column[name][i] is not None for name in [*features, target])]
    kept = sorted(set(kept) - set(held_out))
    parts = []
    for name in features:
        values = np.array([column[name][i] for i in kept])
        levels = sorted({value for value in column[name] if isinstance(value, str)})
        parts += [values == level for level in levels[intercept:]] if levels else [values]
    a = np.array(parts, dtype=float).reshape(-1, len(kept)).T
    if standardize:
        exact = np.all((a == np.round(a)) & (abs(a) < 2**53), axis=0)
        centre, deviation = a[0] + (a - a[0]).mean(0), (a - a[0]).std(0)  # so that a constant column has no deviation
        varies = deviation > np.where(exact, 0, 1e-14 * abs(centre))  # by more than rounding
        a = (a - intercept * centre) / np.where(varies, deviation, np.inf if intercept else 1)
    return a, np.array([column[target][i] for i in kept])

def signs_of(labels):
    return np.where(labels == np.unique(labels)[-1], 1.0, -1.0)

def losses(scores, y, loss, m):
    if loss == "logistic":
        return np.logaddexp(0, -y * scores), -y * np.exp(-np.logaddexp(0, y * scores))
    if loss == "huber":
        slopes = np.clip(scores - y, -1, 1)
        return slopes * (scores - y - slopes / 2), slopes
    return np.abs(scores - y) ** m / m, signed_power(scores - y, m - 1)

def regression(x, loss, m, ridge, batch=slice(None)):
    values, slopes = losses(features[batch] @ x, target[batch], loss, m)
    return values.mean() + ridge * x @ x / 2, slopes @ features[batch] / len(values) + ridge * x

def pieces_of(v):
    """Each layer's weights and then its biases, as matrices that share their entries with v."""
    shapes = [shape for outputs, inputs in layer_shapes for shape in ((outputs, inputs), (1, outputs))]
    ends = np.cumsum([np.prod(shape) for shape in shapes])
    return [piece.reshape(shape) for piece, shape in zip(np.split(v, ends[:-1]), shapes)]

def layer(v, j):
    return pieces_of(v)[2 * round(j) - 2]

def network(x, activation, loss, m, ridge, batch=slice(None)):
    pieces, units, y = pieces_of(x), [features[batch]], target[batch]
    for weights, biases in zip(pieces[0::2], pieces[1::2]):
        scores = units[-1] @ weights.T + biases
        units.append(np.tanh(scores) if activation == "tanh" else np.maximum(scores, 0))
    if scores.shape[1] == 1:
        values, slopes = losses(scores, y[:, None], loss, m)
    else:  # the softmax's cross-entropy
        logs = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
        is_label = y[:, None] == np.unique(target)
        values, slopes = -logs[is_label], np.exp(logs) - is_label
    gradient = []
    for weights, inputs in zip(pieces[-2::-2], units[-2::-1]):
        gradient = [(slopes.T @ inputs).ravel(), slopes.sum(0), *gradient]
        slopes = slopes @ weights * (1 - inputs**2 if activation == "tanh" else inputs > 0)
    return values.mean() + ridge * x @ x / 2, np.concatenate(gradient) / len(y) + ridge * x

def smoothed_singular_values(p, s):
    factors = [np.linalg.svd(piece, full_matrices=False) for piece in pieces_of(p)]
    value = sum(smoothed_sizes(sizes, s)[0] for _, sizes, _ in factors)
    return value, np.concatenate([(u * smoothed_sizes(sizes, s)[1] @ vt).ravel() for u, sizes, vt in factors])

def shrunk(v, amount):
    return np.sign(v) * np.maximum(np.abs(v) - amount, 0)

def onto_simplex(v, total):
    v = v - np.max(v)
    return np.maximum(v - np.max((np.cumsum(np.sort(v)[::-1]) - total) / np.arange(1, len(v) + 1)), 0)

def corner(scores):
    """1 at the first of the least scores, and 0 elsewhere."""
    return 1.0 * (np.arange(len(scores)) == np.argmin(scores))

def draws(stream, t):
    """All calls in step t meet the same draws."""
    return np.random.default_rng([seed, stream, int(t)])

def multiplicative(v, rng, variance, per_coordinate):
    return v * (1 + np.sqrt(variance) * rng.standard_normal(len(v) if per_coordinate else 1))

def additive(v, rng, variance):
    return v + np.sqrt(variance) * rng.standard_normal(len(v))

def student_t(v, rng, variance, nu):
    return v + np.sqrt(variance * (nu - 2) / nu) * rng.standard_t(nu, len(v))

def implicit(x, p, eps, gamma, grad_f, grad_k):
    """A general root finder is enough for moderate step sizes."""
    from scipy.optimize import root

    momentum = lambda u: (p - eps * grad_f(u)) / (1 + gamma * eps)
    u = root(lambda u: u - x - eps * grad_k(momentum(u)), x, method="lm", options={"xtol": 1e-14, "ftol": 1e-14}).x
    return u, momentum(u)

def flow(x, p, eps, gamma, grad_f, grad_k):
    from scipy.integrate import solve_ivp

    d, state = len(x), np.append(x, p)
    field = lambda t, s: np.append(grad_k(s[d:]), -grad_f(s[:d]) - gamma * s[d:])
    end = solve_ivp(field, (0, eps), state, method="DOP853", rtol=1e-10, atol=1e-13 * np.max(np.abs(state))).y[:, -1]
    return end[:d], end[d:]
`;
