// A NumPy script for the Hamiltonian methods and the paper's baselines.

import { named } from "../document/catalog.ts";
import {
  computedPart,
  type DataReference,
  type Experiment,
  type Kinded,
  type Method,
  Refusal,
} from "../document/document.ts";
import { methodNames } from "../document/wording.ts";
import { stemOf } from "../links/file.ts";
import { readFormula } from "../moves/formula-moves.ts";
import { rowsOfTable, type Table } from "../tables/table.ts";
import type { Pool } from "../workers/pool.ts";
import { FORMULA_PARTS } from "./python-formula-parts.ts";
import { HEADER, LOOP, PARTS } from "./python-parts.ts";

const MOST_WRITTEN_VALUES = 50_000;
const SUPPORTED = ["first-explicit", "second-explicit", "implicit", "flow", "momentum", "gradient-descent"];

/** Python reads a JSON string as the same text, and one line of it cannot end a comment. */
const quoted = (text: string): string => JSON.stringify(text.replace(/[\p{Cc}\u2028\u2029]/gu, " "));
const snake = (kind: string): string => kind.replaceAll("-", "_");
const conjugate = (exponent: unknown): string => `${exponent} / (${exponent} - 1)`;

async function formulaCall(
  pool: Pool,
  experiment: Experiment,
  { expression, parameters }: Kinded,
  vector: "x" | "p",
): Promise<string> {
  const input = { expression: expression as string, isKinetic: vector === "p" };
  const reading = readFormula(pool.core, input.expression, input.isKinetic, experiment.dimension);
  const code = await pool.run("python", input, { text: computedPart(experiment), seconds: Number.POSITIVE_INFINITY });
  const values = "tex" in reading ? reading.parameters.map((name) => (parameters as Record<string, number>)[name]) : [];
  return `differentiated(lambda v, c: ${code}, ${vector}, [${values.join(", ")}])`;
}

/** A call that gives a built-in function's value and gradient; undefined for one that the script has no code for. */
function builtInCall(
  { kind, power, near, far, norm, condition, smoothing }: Kinded,
  vector: "x" | "p",
): string | undefined {
  return {
    "skewed-power": `skewed_power(${vector}, ${power})`,
    "separable-power": `separable_power(${vector}, ${power})`,
    "power-tails": `power_tails(${vector}, ${near}, ${far}, ${norm})`,
    relativistic: `power_tails(${vector}, 2, 1, 2)`,
    quadratic: vector === "x" ? `quadratic(x, ${condition})` : "(p @ p / 2, p)",
    nuclear: `smoothed_length(p, ${smoothing})`,
    absolute: `smoothed_sizes(p, ${smoothing})`,
    rosenbrock: "rosenbrock(x)",
  }[kind];
}

function regressionCall({ loss, power, ridge }: Kinded, batch?: unknown): string {
  return `regression(x, "${loss}", ${loss === "power" ? power : 2}, ${ridge}${batch ? `, batch=${batch}` : ""})`;
}

/** A small table is written into the script; a large one is read from the experiment's saved file. */
function dataLines(experiment: Experiment, table: Table | undefined): string[] {
  if (!table) return [];
  const { features, target, standardize, intercept } = experiment.objective;
  const source =
    table.values.length <= MOST_WRITTEN_VALUES
      ? `json.loads(${JSON.stringify(JSON.stringify(rowsOfTable(table)))})`
      : `json.load(open(${quoted(`${stemOf(experiment)}.json`)}, encoding="utf-8"))["objective"]["data"]  # from "Save as a file"`;
  const choices = [
    JSON.stringify(features),
    JSON.stringify(target),
    ...[standardize, intercept].map((flag) => (flag ? "True" : "False")),
  ];
  return ["import json", `table = ${source}`, `a, y = design(table, ${choices.join(", ")})`];
}

function matchedCall({ kind, power, near, far, norm, condition }: Kinded): string {
  if (kind === "quadratic") return `quadratic(p, 1 / ${condition})`;
  return kind === "power-tails"
    ? `power_tails(p, ${[near, far, norm].map(conjugate).join(", ")})`
    : `separable_power(p, ${conjugate(power)})`;
}

function withNoise(gradient: string, { kind, perCoordinate, degreesOfFreedom }: Kinded, variance: unknown): string {
  if (!variance) return gradient;
  const more = { multiplicative: [perCoordinate ? "True" : "False"], "student-t": [degreesOfFreedom] }[kind] ?? [];
  return `${snake(kind)}(${[gradient, variance, ...more].join(", ")})`;
}

function stepSizeAt({ stepSize, schedule }: Method): string {
  const { kind = "constant", timescale } = (schedule ?? {}) as Partial<Kinded>;
  const factor = {
    inverse: ` / (1 + t / ${timescale})`,
    "inverse-sqrt": ` / np.sqrt(1 + t / ${timescale})`,
    cosine: " * (1 + np.cos(np.pi * t / steps)) / 2",
  }[kind];
  return `${stepSize}${factor ?? ""}`;
}

async function stepOf(pool: Pool, experiment: Experiment, method: Method): Promise<string> {
  const { kind, kinetic, damping, clip } = method;
  const noise =
    named(pool.core.catalog.method, kind).noisyGradients === "none"
      ? { kind: "none" }
      : (method.noise ?? experiment.noise);
  const gradient = noise.size
    ? `${regressionCall(experiment.objective, noise.size)}[1]`
    : withNoise("f(x)[1]", noise, noise.variance);
  const ofF = `lambda x: ${clip ? `clipped(${gradient}, ${clip})` : gradient}`;
  if (kind === "gradient-descent") return `gradient_descent(x, p, ${stepSizeAt(method)}, ${ofF})`;

  let velocity = "p";
  if (kinetic) {
    const call =
      kinetic.kind === "matched"
        ? matchedCall(experiment.objective)
        : (builtInCall(kinetic, "p") ?? (await formulaCall(pool, experiment, kinetic, "p")));
    velocity = withNoise(`${call}[1]`, noise, noise.kineticVariance ?? noise.variance);
  }
  const rule =
    snake(kind === "momentum" ? "first-explicit" : kind) + (method.dampGradient === false ? "_as_printed" : "");
  return `${rule}(x, p, ${stepSizeAt(method)}, ${damping}, ${ofF}, lambda p: ${velocity})`;
}

function vectorOf({ kind, x, value, radius }: Kinded, own: number[], dimension: number): string {
  if (kind === "random") return `on_sphere(${radius}, ${dimension})`;
  const point = kind === "constant" ? [value] : ((x as number[] | undefined) ?? own);
  const period = [1, 2, 4].find((length) => point.every((coordinate, at) => coordinate === point[at % length]));
  const listed = `np.array([${point.slice(0, period).join(", ")}], dtype=float)`;
  return Math.min(period ?? dimension, point.length) < dimension ? `np.resize(${listed}, ${dimension})` : listed;
}

/** The parts that `code` calls, with those that they call. */
function partsFor(code: string): string[] {
  const parts = { ...PARTS, ...FORMULA_PARTS };
  const names = Object.keys(parts);
  const called = new Set<string>();
  const visit = (text: string): void => {
    for (const name of names.filter((other) => !called.has(other) && new RegExp(`(?<![\\w.])${other}\\(`).test(text))) {
      called.add(name);
      visit(parts[name] as string);
    }
  };
  visit(code);
  return names.filter((name) => called.has(name)).map((name) => parts[name] as string);
}

export async function pythonScript(pool: Pool, experiment: Experiment): Promise<string> {
  const { core, data } = pool;
  const { title, objective, dimension, steps, seed, start, startMomentum } = experiment;
  if (objective.kind === "network" || objective.holdout)
    throw new Refusal("A Python script cannot be written for a network, or for a fit with held-out rows.");
  const handle = core.open(JSON.stringify(experiment));
  const ownStart = Array.from(handle.ownStart());
  const table = objective.data ? data.tableOf(objective.data as DataReference) : undefined;
  const f =
    (table ? regressionCall(objective) : builtInCall(objective, "x")) ??
    (await formulaCall(pool, experiment, JSON.parse(core.api.objectiveAsFormula(handle)), "x"));
  const methods = methodNames(core.catalog, experiment).map(async (name, index) => {
    const method = experiment.methods[index] as Method;
    if (!SUPPORTED.includes(method.kind)) return `    # Left out, as it is not one of the paper's: ${quoted(name)}`;
    return `    (${quoted(name)},\n     lambda x, p, t: ${await stepOf(pool, experiment, method)}),`;
  });
  const setting = [
    ...dataLines(experiment, table),
    `rng = np.random.default_rng(${seed})`,
    `steps = ${steps}`,
    `x0 = ${vectorOf(start, ownStart, dimension)}`,
    `p0 = ${vectorOf(startMomentum, [0], dimension)}`,
    "methods = [",
    ...(await Promise.all(methods)),
    "]",
  ].join("\n");
  const definition = `def f(x):\n    """The value and the gradient."""\n    return ${f}`;
  const head = `${title ? `# ${quoted(title)}\n` : ""}${HEADER}\nimport numpy as np`;
  return `${[head, ...partsFor(`${definition}\n${setting}`), definition, `${setting}\n\n${LOOP}`].join("\n\n\n")}\n`;
}
