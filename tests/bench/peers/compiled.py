"""Each workload for Numba: plain loops over one run, which give its last f."""

import math

import numba
import numpy as np

# Every liberty of fastmath but those that would drop the test for overflow.
jit = numba.njit(fastmath={"reassoc", "contract", "nsz", "arcp", "afn"}, error_model="numpy")


@jit
def goes_on(f):
    return 1e-300 < f < math.inf


@jit
def skewed(x1, x2):
    u, v = x1 + x2, 0.5 * (x1 - x2)
    u3, v3 = u * u * u, v * v * v
    return u3 * u + v3 * v, 4 * u3 + 2 * v3, 4 * u3 - 2 * v3


@jit
def rosenbrock(x, y):
    r = y - x * x
    return 100 * r * r + (1 - x) ** 2, 2 * (x - 1) - 400 * x * r, 200 * r


@jit
def noisy_quartic(job, random, x, eps, gamma):
    delta = 1 / (1 + gamma * eps)
    x1, x2, p1, p2 = x[0], x[1], 0.0, 0.0
    for step in range(job.steps + 1):
        f, g1, g2 = skewed(x1, x2)
        if step == job.steps or not goes_on(f):
            break
        p1 = delta * (p1 - eps * g1 * (1 + job.sigma * random.standard_normal()))
        p2 = delta * (p2 - eps * g2 * (1 + job.sigma * random.standard_normal()))
        x1 += eps * np.cbrt(p1) * (1 + job.sigma * random.standard_normal())
        x2 += eps * np.cbrt(p2) * (1 + job.sigma * random.standard_normal())
    return f


@jit
def quartic_map(job, random, x, eps, gamma):
    kept = 1 - eps * gamma
    x1, x2, p1, p2 = x[0], x[1], 0.0, 0.0
    for _ in range(job.steps):
        x1 += eps * np.cbrt(p1)
        x2 += eps * np.cbrt(p2)
        f, g1, g2 = skewed(x1, x2)
        if not goes_on(f):
            break
        p1, p2 = kept * p1 - eps * g1, kept * p2 - eps * g2
    return f


@jit
def awkward_power(job, random, x, eps, gamma):
    delta = 1 / (1 + gamma * eps)
    p, g = np.zeros_like(x), np.zeros_like(x)
    for step in range(job.steps + 1):
        f = 0.0
        for i in range(len(x)):
            g[i] = math.copysign(abs(x[i]) ** 2.3, x[i])
            f += g[i] * x[i]
        if step == job.steps or not goes_on(f):
            break
        for i in range(len(x)):
            p[i] = delta * (p[i] - eps * (g[i] + job.sigma * random.standard_normal()))
            x[i] += eps * (math.copysign(abs(p[i]) ** (1 / 2.3), p[i]) + job.sigma * random.standard_normal())
    return f / 3.3


@jit
def power_tails(job, random, x, eps, gamma):
    delta = 1 / (1 + gamma * eps)
    p = np.zeros_like(x)
    radial = 1 + (x * x).sum()
    for step in range(job.steps + 1):
        slope = radial**3
        f = (slope * radial - 1) / 8
        if step == job.steps or not goes_on(f):
            break
        squared = 1.0
        for i in range(len(x)):
            p[i] = delta * (p[i] - eps * slope * x[i] * (1 + job.sigma * random.standard_normal()))
            squared += p[i] * p[i]
        speed, radial = eps * squared ** (-3 / 7), 1.0
        for i in range(len(x)):
            x[i] += speed * p[i] * (1 + job.sigma * random.standard_normal())
            radial += x[i] * x[i]
    return f


@jit
def heavy_ball(job, random, x, eps, mu):
    v, weights = np.zeros_like(x), np.logspace(0, 2, len(x))
    for _ in range(job.steps):
        f = 0.0
        for i in range(len(x)):
            v[i] = mu * v[i] + weights[i] * x[i] + job.sigma * random.standard_normal()
            x[i] -= eps * v[i]
            f += weights[i] * x[i] * x[i]
        if not goes_on(f):
            break
    return f / 2


@jit
def rastrigin(job, random, x, eps, _):
    turn = 2 * math.pi
    for _step in range(job.steps):
        f = 0.0
        for i in range(len(x)):
            x[i] -= eps * (2 * x[i] + 10 * turn * math.sin(turn * x[i]) + job.sigma * random.standard_normal())
            f += x[i] * x[i] + 10 - 10 * math.cos(turn * x[i])
        if not goes_on(f):
            break
    return f


@jit
def adam(job, random, start, eps, beta1):
    x, y = start[0], start[1]
    m1 = m2 = s1 = s2 = c1 = c2 = 0.0
    for step in range(job.steps + 1):
        f, g1, g2 = rosenbrock(x, y)
        if step == job.steps or not goes_on(f):
            break
        m1, m2, c1 = beta1 * m1 + (1 - beta1) * g1, beta1 * m2 + (1 - beta1) * g2, beta1 * c1 + (1 - beta1)
        s1, s2, c2 = 0.999 * s1 + 0.001 * g1 * g1, 0.999 * s2 + 0.001 * g2 * g2, 0.999 * c2 + 0.001
        root = math.sqrt(c2)
        rate = eps * root / c1
        x -= rate * m1 / (math.sqrt(s1) + 1e-8 * root)
        y -= rate * m2 / (math.sqrt(s2) + 1e-8 * root)
    return f


@jit
def valley(job, random, start, eps, _):
    x, y = start[0], start[1]
    for step in range(job.steps + 1):
        f, g1, g2 = rosenbrock(x, y)
        if step == job.steps or not goes_on(f):
            break
        x, y = x - eps * g1, y - eps * g2
    return f


@jit
def bowl(job, random, start, eps, _):
    x, y = start[0], start[1]
    for step in range(job.steps + 1):
        f = 0.5 * (x * x + 100 * y * y)
        if step == job.steps or not goes_on(f):
            break
        x, y = x - eps * x, y - eps * 100 * y
    return f


@jit
def logistic(job, random, x, eps, _):
    features, targets = job.features, job.targets
    for step in range(job.steps + 1):
        f, slopes = 0.0, features @ x
        for row in range(len(targets)):
            margin = targets[row] * slopes[row]
            e = math.exp(-abs(margin))
            f += max(-margin, 0.0) + math.log1p(e)
            slopes[row] = -targets[row] * (e if margin > 0 else 1.0) / (1 + e)
        if step == job.steps or not goes_on(f):
            break
        x -= eps / len(targets) * (slopes @ features)
    return f / len(targets)


@jit
def minibatch(job, random, x, eps, _):
    """f is taken at the steps where the lab takes it."""
    features, targets, g = job.features, job.targets, np.zeros_like(x)
    for step in range(job.steps + 1):
        if job.examined[step]:
            f = ((features @ x - targets) ** 2).mean() / 2
            if step == job.steps or not goes_on(f):
                break
        g[:] = 0
        for _drawn in range(16):
            row = int(random.random() * len(targets))
            residual = -targets[row]
            for j in range(len(x)):
                residual += features[row, j] * x[j]
            for j in range(len(x)):
                g[j] += residual * features[row, j]
        for j in range(len(x)):
            x[j] -= eps / 16 * g[j]
    return f


@jit
def wide_map(job, random, start, eps, mu):
    x, y, u, v = start[0], start[1], 0.0, 0.0
    for step in range(job.steps + 1):
        f = 0.5 * (x * x + 100 * y * y)
        if step == job.steps or not goes_on(f):
            break
        u, v = mu * u + x, mu * v + 100 * y
        x, y = x - eps * u, y - eps * v
    return f


@jit
def noisy_sweep(job, draws, x, eps, gamma):
    delta = 1 / (1 + gamma * eps)
    x1, x2, p1, p2 = x[0], x[1], 0.0, 0.0
    for step in range(job.steps + 1):
        f, g1, g2 = skewed(x1, x2)
        if step == job.steps or not goes_on(f):
            break
        p1 = delta * (p1 - eps * g1 * (1 + job.sigma * draws[step, 0]))
        p2 = delta * (p2 - eps * g2 * (1 + job.sigma * draws[step, 1]))
        x1 += eps * np.cbrt(p1) * (1 + job.sigma * draws[step, 2])
        x2 += eps * np.cbrt(p2) * (1 + job.sigma * draws[step, 3])
    return f


@jit
def tall_table(job, random, x, eps, _):
    gram, moments, g = job.features, job.targets, np.empty_like(x)
    for step in range(job.steps + 1):
        np.dot(gram, x, g)
        f = moments[-1]
        for j in range(len(x)):
            f += x[j] * (g[j] - 2 * moments[j])
            x[j] -= eps * (g[j] - moments[j])
        if step == job.steps or not goes_on(f):
            break
    return f / 2


@jit
def restarted_nesterov(job, random, start, eps, mu):
    x, y, u, v = start[0], start[1], 0.0, 0.0
    for step in range(job.steps + 1):
        f = rosenbrock(x, y)[0]
        if step == job.steps or not goes_on(f):
            break
        _, g1, g2 = rosenbrock(x + mu * u, y + mu * v)
        kept = 0.0 if g1 * u + g2 * v > 0 else mu
        u, v = kept * u - eps * g1, kept * v - eps * g2
        x, y = x + u, y + v
    return f


@jit
def amsgrad(job, random, start, eps, mu):
    x, y = start[0], start[1]
    m1 = m2 = s1 = s2 = most1 = most2 = 0.0
    for step in range(job.steps + 1):
        f, g1, g2 = rosenbrock(x, y)
        if step == job.steps or not goes_on(f):
            break
        m1, m2 = mu * m1 + (1 - mu) * g1, mu * m2 + (1 - mu) * g2
        s1, s2 = 0.999 * s1 + 0.001 * g1 * g1, 0.999 * s2 + 0.001 * g2 * g2
        most1, most2 = max(most1, s1), max(most2, s2)
        x -= eps * m1 / (math.sqrt(most1) + 1e-8)
        y -= eps * m2 / (math.sqrt(most2) + 1e-8)
    return f


@jit
def every_run_sharing(rule, job, random, starts, eps, second):
    """The rule is given its replicate's draws in place of the generator."""
    draws = random.standard_normal((job.replicates, job.steps, job.shared_draws))
    finals = np.empty(len(eps))
    for run in range(len(eps)):
        finals[run] = rule(job, draws[run % job.replicates], starts[run].copy(), eps[run], second[run])
    return finals


@jit
def every_run(rule, job, random, starts, eps, second):
    finals = np.empty(len(eps))
    for run in range(len(eps)):
        finals[run] = rule(job, random, starts[run].copy(), eps[run], second[run])
    return finals
