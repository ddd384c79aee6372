"""Each workload on arrays of coordinates × runs, for NumPy and for JAX.

A rule gives its first state, which starts with x, and a step that returns the next state and f at the old x.
`xp` is the array library, and `random` has its draws.
"""


def skewed(xp, x):
    u, v = x[0] + x[1], 0.5 * (x[0] - x[1])
    u3, v3 = u * u * u, v * v * v
    return u3 * u + v3 * v, xp.stack([4 * u3 + 2 * v3, 4 * u3 - 2 * v3])


def rosenbrock(xp, x):
    r, off = x[1] - x[0] * x[0], x[0] - 1
    return 100 * r * r + off * off, xp.stack([2 * off - 400 * x[0] * r, 200 * r])


def noisy_quartic(xp, job, x, eps, gamma):
    delta = 1 / (1 + gamma * eps)

    def step(random, x, p):
        f, g = skewed(xp, x)
        factors = 1 + job.sigma * random.normal((2, *x.shape))
        p = delta * (p - eps * g * factors[0])
        return (x + eps * xp.cbrt(p) * factors[1], p), f

    return (x, xp.zeros_like(x)), step


def quartic_map(xp, job, x, eps, gamma):
    kept = 1 - eps * gamma

    def step(random, x, p, last):
        x = x + eps * xp.cbrt(p)
        f, g = skewed(xp, x)
        return (x, kept * p - eps * g, f), last

    return (x, xp.zeros_like(x), skewed(xp, x)[0]), step


def awkward_power(xp, job, x, eps, gamma):
    delta = 1 / (1 + gamma * eps)

    def step(random, x, p):
        g = xp.copysign(xp.abs(x) ** 2.3, x)
        noise = job.sigma * random.normal((2, *x.shape))
        p = delta * (p - eps * (g + noise[0]))
        return (x + eps * (xp.copysign(xp.abs(p) ** (1 / 2.3), p) + noise[1]), p), (g * x).sum(0) / 3.3

    return (x, xp.zeros_like(x)), step


def power_tails(xp, job, x, eps, gamma):
    delta = 1 / (1 + gamma * eps)

    def step(random, x, p):
        radial = 1 + (x * x).sum(0)
        slope = radial * radial * radial
        factors = 1 + job.sigma * random.normal((2, *x.shape))
        p = delta * (p - eps * slope * x * factors[0])
        return (x + eps * (1 + (p * p).sum(0)) ** (-3 / 7) * p * factors[1], p), (slope * radial - 1) / 8

    return (x, xp.zeros_like(x)), step


def heavy_ball(xp, job, x, eps, mu):
    weights = xp.logspace(0, 2, len(x))[:, None]

    def step(random, x, v):
        g = weights * x
        v = mu * v + g + job.sigma * random.normal(x.shape)
        return (x - eps * v, v), xp.einsum("ij,ij->j", g, x) / 2

    return (x, xp.zeros_like(x)), step


def rastrigin(xp, job, x, eps, _):
    def step(random, x):
        angle = 2 * xp.pi * x
        g = 2 * x + 20 * xp.pi * xp.sin(angle) + job.sigma * random.normal(x.shape)
        return (x - eps * g,), (x * x + 10 - 10 * xp.cos(angle)).sum(0)

    return (x,), step


def adam(xp, job, x, eps, beta1):
    def step(random, x, m, s, c1, c2):
        f, g = rosenbrock(xp, x)
        m, c1 = beta1 * m + (1 - beta1) * g, beta1 * c1 + (1 - beta1)
        s, c2 = 0.999 * s + 0.001 * g * g, 0.999 * c2 + 0.001
        root = xp.sqrt(c2)
        return (x - eps * root / c1 * m / (xp.sqrt(s) + 1e-8 * root), m, s, c1, c2), f

    return (x, xp.zeros_like(x), xp.zeros_like(x), xp.zeros_like(eps), xp.zeros(())), step


def valley(xp, job, x, eps, _):
    def step(random, x):
        f, g = rosenbrock(xp, x)
        return (x - eps * g,), f

    return (x,), step


def bowl(xp, job, x, eps, _):
    weights = xp.array([[1.0], [100.0]])

    def step(random, x):
        g = weights * x
        return (x - eps * g,), 0.5 * (g[0] * x[0] + g[1] * x[1])

    return (x,), step


def logistic(xp, job, x, eps, _):
    signed = xp.asarray(job.features * job.targets[:, None])

    def step(random, x):
        margin = signed @ x
        e = xp.exp(-xp.abs(margin))
        f = (xp.maximum(-margin, 0) + xp.log1p(e)).mean(0)
        return (x + eps / len(signed) * (signed.T @ (xp.where(margin > 0, e, 1) / (1 + e))),), f

    return (x,), step


def minibatch(xp, job, x, eps, _):
    """Its step gives no f, which `step.f` takes at the steps where the lab does."""
    features, targets = xp.asarray(job.features), xp.asarray(job.targets)

    def step(random, x):
        rows = random.integers(len(targets), (len(eps), 16))
        batch = features[rows]
        residuals = (batch @ x.T[:, :, None])[:, :, 0] - targets[rows]
        return (x - eps / 16 * (residuals[:, None, :] @ batch)[:, 0].T,), None

    step.f = lambda x: ((features @ x - targets[:, None]) ** 2).mean(0) / 2
    return (x,), step


def wide_map(xp, job, x, eps, mu):
    weights = xp.array([[1.0], [100.0]])

    def step(random, x, v):
        g = weights * x
        v = mu * v + g
        return (x - eps * v, v), 0.5 * (g[0] * x[0] + g[1] * x[1])

    return (x, xp.zeros_like(x)), step


def noisy_sweep(xp, job, x, eps, gamma):
    delta = 1 / (1 + gamma * eps)

    def step(random, x, p):
        f, g = skewed(xp, x)
        factors = xp.tile(1 + job.sigma * random.normal((2, 2, job.replicates)), len(eps) // job.replicates)
        p = delta * (p - eps * g * factors[0])
        return (x + eps * xp.cbrt(p) * factors[1], p), f

    return (x, xp.zeros_like(x)), step


def tall_table(xp, job, x, eps, _):
    gram, moments = xp.asarray(job.features), xp.asarray(job.targets[:-1, None])

    def step(random, x):
        g = gram @ x - moments
        return (x - eps * g,), (xp.einsum("ij,ij->j", x, g - moments) + job.targets[-1]) / 2

    return (x,), step


def restarted_nesterov(xp, job, x, eps, mu):
    def step(random, x, v):
        g = rosenbrock(xp, x + mu * v)[1]
        v = xp.where(g[0] * v[0] + g[1] * v[1] > 0, 0, mu) * v - eps * g
        return (x + v, v), 100 * (x[1] - x[0] * x[0]) ** 2 + (1 - x[0]) ** 2

    return (x, xp.zeros_like(x)), step


def amsgrad(xp, job, x, eps, mu):
    def step(random, x, m, s, most):
        f, g = rosenbrock(xp, x)
        m, s = mu * m + (1 - mu) * g, 0.999 * s + 0.001 * g * g
        most = xp.maximum(most, s)
        return (x - eps * m / (xp.sqrt(most) + 1e-8), m, s, most), f

    return (x, xp.zeros_like(x), xp.zeros_like(x), xp.zeros_like(x)), step


def network(xp, job, x, eps, gamma):
    """Momentum on a 2-12-12-1 tanh network. Here the runs lie along the first axis, for batched products."""
    features, targets = xp.asarray(job.features), xp.asarray(job.targets)
    runs, eps, delta = len(eps), eps[:, None], 1 / (1 + gamma * eps)[:, None]

    def forward(x, rows):
        w1, w2, w3 = x[:, :24].reshape(runs, 12, 2), x[:, 36:180].reshape(runs, 12, 12), x[:, None, 192:204]
        first = xp.tanh(w1 @ rows + x[:, 24:36, None])
        second = xp.tanh(w2 @ first + x[:, 180:192, None])
        return w2, w3, first, second, w3 @ second + x[:, 204:, None]

    def step(random, x, p):
        drawn = random.integers(len(targets), (runs, 32))
        rows, labels = features[drawn].mT, targets[drawn][:, None]
        w2, w3, first, second, output = forward(x, rows)
        d3 = -labels / (1 + xp.exp(labels * output)) / 32
        d2 = w3.mT * d3 * (1 - second**2)
        d1 = w2.mT @ d2 * (1 - first**2)
        parts = [part for d, a in ((d1, rows), (d2, first), (d3, second)) for part in (d @ a.mT, d.sum(2))]
        p = delta * (p - eps * xp.concatenate([part.reshape(runs, -1) for part in parts], 1))
        return (x + eps * p, p), None

    step.f = lambda x: xp.logaddexp(0, -targets * forward(x, features.T)[-1][:, 0]).mean(1)
    return (x.T, xp.zeros_like(x.T)), step
