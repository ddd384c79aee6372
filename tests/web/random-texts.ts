// Seeded random rules, formulas and problems, which between them use every operation of the language.
import { randomLcg } from "d3-random";

function writer(seed) {
  const random = randomLcg(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  /** Fills each V, S and M of a pattern with a vector, a number and a square matrix. */
  function write(kind, depth, names, patterns) {
    const pattern = pick(depth === 0 ? names[kind] : patterns[kind]);
    return pattern.replace(/\b[VSM]\b/g, (part) => write(part, Math.floor(depth * random() ** 0.3), names, patterns));
  }
  return { random, pick, write };
}

const list = (text) => text.trim().split(/\s*;\s*/);

/** These have a slope almost everywhere, and stay finite. */
export const smooth = {
  V: list(`(V + V); (V - S); (V * V); (S * V); (V / (2 + V^2)); tanh(V); sin(V); cos(V); exp(-V^2); sqrt(1 + V^2);
    log(2 + V^2); softplus(V); sigmoid(V); abs(V - 0.123); max(V, V + 0.01); min(V, S + 0.01); ((1.5 + cos(V))^(1/3));
    ((2 + sin(V))^cos(S)); atan(V); hypot(V, 1); clip(V, -0.71, 0.93); where(V > 0.37, V, V); mod(V + 0.011, 3);
    where(x > 0.05, sqrt(x) * log(x), V); (M @ V); (M' @ V); (V @ M); diag(M); rowsums(M); colsums(M); M[n]; M[:, 1];
    solve(M / (1 + norm(M)) + 9 n eye(n) (2 + norm(x)), V); concat(V, V)[2..n + 1]; V[n + 1 - range(n)]; vec(M)[1..n];
    reshape(concat(V, V), 2, n)[2]; concat([S, S], V)[1..n]`),
  S: list(`(S + S); (S * S); cos(S); sum(V); mean(V); dot(V, V); norm(V + 0.3); norm(V + 0.3, 1); norm(V + 0.3, 3);
    norm(V + range(n), inf); (norm(V)^2); logsumexp(V); max(V + range(n) / 7); min(V - range(n) / 7); V[1]; V[n];
    V[argmax(x)]; M[argmin(x), 1]; mean(M); norm(M + 0.3); eigmax(outer(x, x) + diag(V + 3 range(n)));
    eigmin(diag(V + 3 range(n)) + S ones(n, n))`),
  M: list(`outer(V, V); diag(V); (M + M); (M * M); (M @ M); (M' @ M); (M)'; (M + V); (S * M); tanh(M);
    inv(tanh(M) + 3 n eye(n)); polar(tanh(M) + 3 n eye(n))`),
};

export function randomProblem(seed) {
  const { write } = writer(seed);
  const names = { V: ["x", "x", "y", "b"], S: ["x[1]", "0.7", "c"], M: ["A", "outer(x, b)"] };
  const part = (kind, depth) => write(kind, depth, names, smooth);
  return {
    kind: "problem",
    seed,
    parameters: { c: 0.4 },
    text: `A = randn(n, n)\nb = rand(n)\ny = x / 2\ny[argmax(x)] = ${part("S", 1)}\ny[1] *= 2\nf = ${part("S", 4)} + mean(${part("V", 3)})`,
  };
}

const plain = {
  V: list(`(V + V); (V - S); (V * V); (S * V); (V / (1 + V^2)); abs(V); sign(V); floor(V); max(V, V); min(V, S);
    sqrt(abs(V)); where(V > S, V, V); (V <= V); (V != V); -V`),
  S: list("(S + S); (S * S); sum(V); dot(V, V); V[1]; V[n]; max(V); (S < S and S == S or not S); mod(t, 3)"),
};
const ofRules = {
  V: [...plain.V, ...smooth.V.filter((pattern) => !/\bM\b/.test(pattern)), ...list("grad(V); gradk(V); exactgrad(V)")],
  S: [...plain.S, ...list("f(V); k(V); norm(V); V[argmax(V)]; (M @ V)[1]; abs(S)^a")],
  M: list("outer(V, V); diag(V)"),
};

function randomRule({ random, pick, write }) {
  const patterns = pick([plain, plain, ofRules]);
  const names = { V: ["x", "g", "v", "w"], S: ["a", "s", "eps", "0.5"], M: ["eye(n)"] };
  const part = (kind) => write(kind, 2, names, patterns);
  const line = () =>
    pick([
      `v = 0.5 v + ${part("V")} / 9`,
      `s = ${part("S")} / 9`,
      "w = v",
      "v = x",
      `w[1] = ${part("S")}`,
      pick(["v = grad(w)", "w = gradk(v)", "s = f(v)", "w = g"]),
    ]);
  const blocks = [
    line,
    line,
    () => `if ${part("S")} > 0.3\n${line()}\nelse\n${line()}\nend`,
    () => `j = 0\nwhile j < 1 + abs(sin(${part("S")})) * 2\nj += 1\n${line()}\nif j > 1\n${line()}\nend\nend`,
    () => `for j = 1..2\n${line()}\nend`,
  ];
  const body = [0, 1, 2].map(() => pick(patterns === plain ? blocks.slice(0, 3) : blocks)());
  const draw = random() < 0.2 ? " + randn(n) / 9 + randint(3) / 9" : "";
  const move = `x -= eps (g + v / (1 + abs(v)) + tanh(s w)${draw})`;
  const last = pick(["", line(), line(), pick(["w = randn(n)", "v = rand(n)", "s = randn()", "x = randn(n)"])]);
  const text = ["state v = zeros(n)", "state w = x", "state s = 1", "g = grad(x)", ...body, move, last].join("\n");
  return { kind: "rule", text, parameters: { a: 0.8 } };
}

export function randomExperiments(count) {
  return Array.from({ length: count }, (_, seed) => {
    const hand = writer(seed + 1);
    const { pick } = hand;
    const terms = list(`x[i]^2; sin(x[i])^2; abs(x[i])^c; softplus(x[i] x[1]); max(x[i], x[n]); exp(-x[i]^2);
      log(1 + exp(x[i])); i x[n + 1 - i]^4; x[i]^(4/3); cos(x[i]) sin(x[i]); 1/(1 + x[i]^2)`);
    const expression = `sum(i=1..n, ${pick(terms)} + ${pick(terms)}) + ${pick(["norm(x)", "x1^2", "prod(x)/9"])}`;
    const objective = pick([
      { kind: "formula", expression, parameters: { c: 2.5 } },
      { kind: "formula", expression: "sum(i=1..n, i x[i]^2 + x[i]^4)", minimum: 0 },
      { kind: "quadratic", condition: 9 },
      { kind: pick(["rosenbrock", "skewed-power", "power-tails"]) },
      randomProblem(seed),
    ]);
    const isEven = ["rosenbrock", "skewed-power"].includes(objective.kind);
    const kinetic = { kind: "formula", expression: "sum(i=1..n, p[i]^2 - log(4 - p[i]^2))" };
    const builtIn = pick([
      { kind: "adam" },
      { kind: "second-explicit", damping: 1 },
      { kind: "relativistic-descent" },
      { kind: "first-explicit", damping: 1, kinetic },
    ]);
    const method = hand.random() < 0.8 ? { ...randomRule(hand), ...pick([{}, {}, { kinetic }]) } : builtIn;
    return {
      objective,
      dimension: pick(isEven ? [2, 2, 4, 10] : [1, 2, 2, 3, 5, 9, 13]),
      start: { kind: "random", radius: 1.5 },
      noise: pick([{ kind: "none" }, { kind: "none" }, { kind: pick(["additive", "multiplicative"]), variance: 0.1 }]),
      steps: 70,
      targetGap: 0.5,
      replicates: pick([1, 2, 4, 8, 32]),
      methods: [{ ...method, stepSize: 0.002, schedule: pick([undefined, undefined, { kind: "cosine" }]) }],
      sweep: pick([undefined, [{ path: "methods.0.stepSize", values: [0.002, 0.03, 0.5, 20] }]]),
    };
  });
}

/** A few steps each, with enough coordinates that a kernel loops over them, and formulas that read single entries. */
export function shortWideExperiments(count) {
  const expressions = list(`sum(i=1..n, (x[i] - x[1])^2 + x[n] x[i]^3 / 9); logsumexp(x) + norm(x)^2 x[3]^2;
    sum(i=2..n, (x[i] - x[i-1])^2 + x[i]^4) + x[2]^2; sum(i=1..n-2, x[i] x[i+2] x[i+1] / 9 + x[i]^2) + sum(x)^2 / 9`);
  return randomExperiments(count).map((document, at) => ({
    ...document,
    objective: { kind: "formula", expression: expressions[at % 4] },
    dimension: [9, 10, 11, 16, 17][at % 5],
    replicates: [2, 4, 8][at % 3],
    steps: 8,
    sweep: undefined,
  }));
}
