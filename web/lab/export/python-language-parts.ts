// Python for the functions of formulas, rules and problems that NumPy lacks, or lacks for the complex numbers
// by which a script differentiates. At a kink they have the lab's slopes.
export const LANGUAGE_PARTS = `
def slope_of(function, v):
    """The imaginary part of function(v + ih) is h times the derivative, exactly to rounding."""
    if np.isnan(function(v)):  # outside the domain, where a complex root or logarithm would still have a value
        return np.full(len(v), np.nan)
    h = 1e-30 * (np.max(np.abs(v)) or 1)
    return np.array([np.imag(function(v + 1j * h * (np.arange(len(v)) == i))) / h for i in range(len(v))])

def magnitude(z):
    return z * np.sign(np.real(z))

def odd_root(z, degree):
    return np.sign(np.real(z)) * magnitude(z) ** (1 / degree)

def norm(v, q=2):
    top = np.max(np.abs(np.real(v))) or 1
    return greatest_entry(magnitude(v)) if q == np.inf else top * np.sum(magnitude(v / top) ** q) ** (1 / q)

def hypot(*sides):
    return np.sqrt(sum(magnitude(side) ** 2 for side in sides))

def greatest(a, b, *more):
    """Values that tie share the slope."""
    both = np.where(np.real(a) > np.real(b), a, np.where(np.real(a) < np.real(b), b, (a + b) / 2))[()]
    return greatest(both, *more) if more else both

def least(*values):
    return -greatest(*(-value for value in values))

def greatest_entry(v):
    return np.mean(np.extract(~(np.real(v) < np.max(np.real(v))), v))

def least_entry(v):
    return -greatest_entry(-v)

def argmin(v):
    return np.argmin(np.real(v)) + 1.0

def argmax(v):
    return np.argmax(np.real(v)) + 1.0

def clip(v, low, high):
    return least(greatest(v, low), high)

def relu(z):
    return np.where(np.real(z) > 0, z, 0.0)[()]

def mod(a, b):
    return a - b * np.floor(np.real(a / b))

def sigmoid(z):
    return np.where(np.real(z) < 0, np.exp(z) / (1 + np.exp(z)), 1 / (1 + np.exp(-z)))[()]

def log_sum_exp(*values):
    values = np.sort(np.broadcast_arrays(*values), axis=0)
    rest = np.sum(np.exp(values[:-1] - values[-1]), axis=0)
    return values[-1] + np.log1p(rest.real) + (1j * rest.imag / (1 + rest.real) if np.iscomplexobj(rest) else 0)

def log_cosh(z):
    return np.where(np.abs(z) < 20, np.log1p(2 * np.sinh(z / 2) ** 2), magnitude(z) - np.log(2))[()]

def angle(y, x):
    theta = np.arctan2(np.real(y), np.real(x))
    return theta + np.arctan((y * np.cos(theta) - x * np.sin(theta)) / (x * np.cos(theta) + y * np.sin(theta)))

def span(first, last):
    """From first to last, with both ends included."""
    return np.real(first) + np.arange(np.floor(np.real(last - first) + 1e-9) + 1)

def at(index):
    """The lab counts from 1, and NumPy from 0."""
    index = np.real(index)
    if np.any((index < 1) | (index % 1 != 0)):
        raise IndexError("An index must be a whole number of at least 1.")
    return np.int64(index) - 1

def sample(m, batch):
    return span(1, m) if batch is None else batch + 1.0

def rows(a):
    return len(np.atleast_1d(a))

def cols(a):
    return np.size(a) // rows(a)

def length(v):
    return np.size(v)

def rowsums(a):
    return np.sum(a, axis=1)

def colsums(a):
    return np.sum(a, axis=0)

def concat(*pieces):
    return np.concatenate([np.atleast_1d(piece) for piece in pieces]) * 1.0

def eigmax(a):
    v = np.linalg.eigh(np.real(a))[1][:, -1]
    return v @ a @ v

def eigmin(a):
    return -eigmax(-a)

def polar(a):
    matrix = np.atleast_2d(a)
    u, s, vt = np.linalg.svd(np.real(matrix), full_matrices=False)
    kept = s > s[0] * max(matrix.shape) * 2.0**-52
    if np.iscomplexobj(a):  # A (AᵀA)^(-1/2) by Newton and Schulz's iteration, which needs no conjugate
        matrix = matrix / (s[0] or 1)
        for _ in range(8 + int(np.log(s[0] / s[kept][-1]) / np.log(1.5)) if s[0] else 0):
            matrix = 1.5 * matrix - 0.5 * matrix @ matrix.T @ matrix
        return matrix.reshape(np.shape(a))
    return (u[:, kept] @ vt[kept]).reshape(np.shape(a))

def hess(v):
    """Central differences of gradients. Their shift shrinks for as long as that makes them agree better."""
    def row(i):
        shifts = (2.0**-k * max(abs(v[i]), 1) * (np.arange(len(v)) == i) for k in range(15, 112, 4))
        tries = ((h[i], exactgrad(v + h), exactgrad(v - h)) for h in shifts)
        tries = (((ahead - behind) / (2 * h), np.max(np.abs(ahead)) / h) for h, ahead, behind in tries)
        best, least_change = next(tries)[0], np.inf
        last = best
        for now, steepest in tries:
            change, size = np.max(np.abs(now - last)), np.max(np.abs(now))
            if least_change < np.inf and not change < least_change:
                break
            spans_bend = change > size / 2 and size > 1e-6 * steepest
            best, last, least_change = last, now, np.inf if spans_bend or change != change else change
        return best

    matrix = np.array([row(i) for i in range(len(v))])
    return (matrix + matrix.T) / 2

def if_finite(x, *states):
    """A run ends when a state overflows, even if x has not done so."""
    return x if all(np.isfinite(state).all() for state in states) else x * np.nan

def limit_of_turns():
    yield from [True] * 10_001
    raise ArithmeticError("The loop did not end within 10,000 turns in one step.")

@functools.cache
def in_turn(*places):
    return itertools.cycle(places)

@functools.cache
def lab_words(seed, place, count):
    """Pairs of words from the lab's stream for a problem's constant: four xoshiro128++, seeded by SplitMix64."""
    def mixed(z):
        for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
            z = (z % 2**64 ^ z % 2**64 >> shift) * factor % 2**64
        return z ^ z >> 31

    golden = 0x9E3779B97F4A7C15
    key = mixed((seed << 32 | place << 8 | 4) + golden)
    a, b, c, d = np.array([mixed(key + i * golden) for i in range(1, 9)], "<u8").view("<u4").reshape(4, 4)
    words = np.empty((2 * -(-count // 4), 4), np.uint32)
    for word in words:
        word[:] = (a + d << 7 | a + d >> 25) + a
        a, b, c, d = a ^ d ^ b, b ^ c ^ a, c ^ a ^ b << 9, (d ^ b) << 11 | (d ^ b) >> 21
    return words[0::2].ravel()[:count], words[1::2].ravel()[:count]

def lab_uniform(seed, place, shape):
    high, low = lab_words(seed, place, int(np.prod(shape)))
    return (high * 2.0**-32 + (low >> 11) * 2.0**-53).reshape(shape)[()]

def lab_normal(seed, place, shape):
    """Box and Muller's transform in single precision, which gives the lab's numbers to the last bit."""
    count, single = int(np.prod(shape)), np.float32
    first, second = lab_words(seed, place, (count + 1) // 2)
    series = lambda z, *terms: np.polyval(single(terms[::-1]), z)
    bits = (-(first | 0x80000000).astype(np.uint32).view(np.int32).astype(single)).view(np.int32) - 0x3F3504F3
    m = ((bits & 0x7FFFFF) + 0x3F3504F3).view(single)
    s = (1 - m) / (1 + m)
    radius = np.sqrt(single(31 - (bits >> 23)) * single(0.69314718) + s * series(s * s, 2, 0.66666685, 0.39988778, 0.29580053))
    t = single(second.view(np.int32)) * single(2.0**-31)
    sine = t * series(t * t, 0.78539816, -0.080745435, 0.0024900068, -3.5954291e-05)
    cosine = series(t * t, 1, -0.30842425, 0.015849911, -0.00031887747)
    pairs = radius * (cosine + sine) * (-1.0) ** (second & 1), radius * (cosine - sine) * (-1.0) ** (second >> 1 & 1)
    return np.column_stack(pairs).ravel()[:count].reshape(shape)[()]
`;
