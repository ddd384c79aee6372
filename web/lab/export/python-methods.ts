// A method as a Python generator of its iterates. The core writes the lines of its text.

import { named } from "../document/catalog.ts";
import { computedPart, type Experiment, type Kinded, type Method } from "../document/document.ts";
import type { Pool } from "../workers/pool.ts";
import {
  builtIn,
  type Differentiated,
  defined,
  flag,
  fromFormula,
  fromPair,
  indented,
  RESERVED,
  snake,
} from "./python-code.ts";
import type { PythonObjective } from "./python-objective.ts";

type Lines = ReturnType<Pool["core"]["api"]["methodAsPython"]>;

const conjugate = (exponent: unknown): string => `${exponent} / (${exponent} - 1)`;

function matchedCall({ kind, power, near, far, norm, condition }: Kinded): string {
  if (kind === "quadratic") return `quadratic(p, 1 / ${condition})`;
  return kind === "power-tails"
    ? `power_tails(p, ${[near, far, norm].map(conjugate).join(", ")})`
    : `separable_power(p, ${conjugate(power)})`;
}

function energyOf(pool: Pool, { objective, dimension }: Experiment, kinetic: Kinded): Differentiated {
  if (kinetic.kind === "matched") return fromPair(matchedCall(objective));
  if (kinetic.kind === "nuclear" && objective.kind === "network")
    return fromPair(`smoothed_singular_values(p, ${kinetic.smoothing})`);
  return builtIn(kinetic, "p") ?? fromFormula(pool, dimension, kinetic, "p");
}

function withNoise(gradient: string, noise: Kinded, stream: number, variance: unknown): string {
  if (!variance) return gradient;
  const more = { multiplicative: [flag(noise.perCoordinate)], "student-t": [noise.degreesOfFreedom] }[noise.kind] ?? [];
  return `${snake(noise.kind)}(${[gradient, `draws(${stream}, t)`, variance, ...more].join(", ")})`;
}

function scheduleOf({ schedule }: Method): string | undefined {
  const { kind = "constant", timescale } = (schedule ?? {}) as Partial<Kinded>;
  return {
    inverse: `/ (1 + t / ${timescale})`,
    "inverse-sqrt": `/ np.sqrt(1 + t / ${timescale})`,
    cosine: "* (1 + np.cos(np.pi * t / steps)) / 2",
  }[kind];
}

/** Undefined for a method with inner iterations that the script has no code for. */
function linesOf({ core }: Pool, experiment: Experiment, index: number): Lines | undefined {
  const { kind, text, damping } = experiment.methods[index] as Method;
  if (text !== undefined || named(core.catalog.method, kind).text)
    return core.api.methodAsPython(core.open(computedPart(experiment)), index, RESERVED);
  if (kind !== "implicit" && kind !== "flow") return undefined;
  return {
    parameters: [`gamma = ${damping}`],
    once: ["p = p0"],
    repeated: [`x, p = ${kind}(x, p, eps, gamma, grad, gradk)`],
    assigned: [],
    called: ["grad", "gradk"],
    read: ["eps"],
    finiteStates: [],
  };
}

export function pythonMethod(
  pool: Pool,
  experiment: Experiment,
  index: number,
  name: string,
  { onBatch }: PythonObjective,
  rows: number,
): string | undefined {
  const lines = linesOf(pool, experiment, index);
  if (!lines) return undefined;
  const method = experiment.methods[index] as Method;
  const isExact = named(pool.core.catalog.method, method.kind).noisyGradients === "none";
  const noise = isExact ? { kind: "none" } : (method.noise ?? experiment.noise);
  const gradient =
    (noise.size ? onBatch?.(`draws(1, t).integers(${rows}, size=${noise.size})`) : undefined) ??
    withNoise("exactgrad(x)", noise, 1, noise.variance);
  const energy = energyOf(pool, experiment, method.kinetic ?? { kind: "quadratic" });
  const velocity = withNoise(energy.gradient, noise, 2, noise.kineticVariance ?? noise.variance);
  const schedule = scheduleOf(method);
  const calls = (...names: string[]): boolean => names.some((called) => lines.called.includes(called));
  const only = (isNeeded: unknown, ...some: string[]): string[] => (isNeeded ? some : []);
  const turns = (some: string[]): string[] => only(some.join().includes("next(turns)"), "turns = limit_of_turns()");
  return defined(
    `${name}(x, p0)`,
    ...only(lines.read.includes("eps"), `eps = ${method.stepSize ?? 1}`),
    ...lines.parameters,
    ...only(lines.read.includes("fmin"), "fmin = minimum"),
    ...only(calls("grad"), `grad = ${gradient === "exactgrad(x)" ? "exactgrad" : `lambda x: ${gradient}`}`),
    ...only(calls("k", "gradk"), ...(energy.lines ?? [])),
    ...only(calls("k"), `k = lambda p: ${energy.value}`),
    ...only(calls("gradk"), `gradk = lambda p: ${velocity}`),
    ...only(calls("rand", "randn", "randint"), "rng = np.random.default_rng(seed)"),
    ...only(/\b(t|grad|gradk)\b/.test(lines.once.join()), "t = np.float64(0)"),
    ...lines.once,
    "for t in np.arange(steps, dtype=float):",
    ...indented([
      ...only(schedule, `eps = ${method.stepSize} ${schedule}`),
      ...turns(lines.repeated),
      ...lines.repeated,
      lines.finiteStates.length > 0 ? `yield if_finite(x, ${lines.finiteStates.join(", ")})` : "yield x",
    ]),
  );
}
