// Functions of formulas that NumPy lacks for complex numbers, by which a script differentiates.
export const FORMULA_PARTS: Record<string, string> = {
  log_sum_exp: `def log_sum_exp(*values):
    *others, top = sorted(values, key=np.real)
    rest = np.sum(np.exp(np.array(others) - top))
    return top + np.log1p(rest.real) + (1j * rest.imag / (1 + rest.real) if np.iscomplexobj(rest) else 0)`,

  log_cosh: `def log_cosh(z):
    return np.log1p(2 * np.sinh(z / 2) ** 2) if abs(z) < 20 else magnitude(z) - np.log(2)`,

  angle: `def angle(y, x):
    theta = np.arctan2(np.real(y), np.real(x))
    return theta + np.arctan((y * np.cos(theta) - x * np.sin(theta)) / (x * np.cos(theta) + y * np.sin(theta)))`,
};
