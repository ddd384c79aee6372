// The part of a Python script that defines f, its gradient and the penalty.

import { computedPart, type DataReference, type Experiment, type Kinded } from "../document/document.ts";
import { stemOf } from "../links/file.ts";
import { rowsOfTable } from "../tables/table.ts";
import type { Pool } from "../workers/pool.ts";
import { builtIn, type Differentiated, defined, flag, fromFormula, fromPair, quoted, RESERVED } from "./python-code.ts";

const MOST_WRITTEN_VALUES = 50_000;

export type Setting = ReturnType<Pool["core"]["api"]["settingForPython"]>;

export interface PythonObjective extends Differentiated {
  /** The gradient on the rows that an expression draws. */
  onBatch?(rows: string): string;
  ownPenalty?: string;
}

/** A small table is written into the script; a large one is read from the experiment's saved file. */
function dataLines({ data }: Pool, experiment: Experiment, { heldOut, layers }: Setting): string[] {
  const { objective } = experiment;
  const table = objective.data ? data.tableOf(objective.data as DataReference) : undefined;
  if (!table) return [];
  const { kind, features, target, standardize, intercept = true, loss } = objective;
  const source =
    table.values.length <= MOST_WRITTEN_VALUES
      ? `json.loads(${JSON.stringify(JSON.stringify(rowsOfTable(table)))})`
      : `json.load(open(${quoted(`${stemOf(experiment)}.json`)}, encoding="utf-8"))["objective"]["data"]  # from "Save as a file"`;
  const choices = [JSON.stringify(features), JSON.stringify(target), flag(standardize), flag(intercept)];
  if (heldOut.length > 0) choices.push(`held_out=[${heldOut.join(", ")}]`);
  const lines = [`table = ${source}`, `features, target = design(table, ${choices.join(", ")})`];
  if (kind === "regression" && intercept) lines.push("features = np.column_stack([features, np.ones(len(features))])");
  if (kind === "problem" || loss === "logistic")
    lines.push("if len(set(target)) == 2:", "    target = signs_of(target)");
  if (layers.length > 0) lines.push(`layer_shapes = ${JSON.stringify(layers)}`, `layers = ${layers.length}`);
  return lines;
}

function fitOf({ kind, activation, loss, power, ridge }: Kinded): PythonObjective {
  const start = kind === "network" ? `network(x, "${activation}"` : "regression(x";
  const call = `${start}, "${loss}", ${loss === "power" ? power : 2}, ${ridge}`;
  return { ...fromPair(`${call})`), onBatch: (rows) => `${call}, ${rows})[1]` };
}

function problemOf({ core }: Pool, experiment: Experiment): PythonObjective {
  const { parameters, once, repeated, assigned } = core.api.problemAsPython(
    core.open(computedPart(experiment)),
    RESERVED,
  );
  const hasOwnPenalty = assigned.includes("h");
  const f = (call: string): string => (hasOwnPenalty ? `${call}[0]` : call);
  return {
    lines: [
      ...(/lab_\w+\(/.test([...once, ...repeated].join()) ? [`problem_seed = ${experiment.objective.seed}`] : []),
      ...parameters,
      ...once,
      "\n",
      defined("problem(x, batch=None)", ...repeated, hasOwnPenalty ? "return f, h" : "return f"),
    ],
    value: f("problem(x)"),
    gradient: `slope_of(${hasOwnPenalty ? "lambda v: problem(v)[0]" : "problem"}, x)`,
    onBatch: (rows) =>
      `slope_of(functools.partial(${hasOwnPenalty ? "lambda v, batch: problem(v, batch)[0]" : "problem"}, batch=${rows}), x)`,
    ...(hasOwnPenalty && { ownPenalty: "problem(x)[1]" }),
  };
}

export function pythonObjective(pool: Pool, experiment: Experiment, setting: Setting): PythonObjective {
  const { core } = pool;
  const { objective, dimension } = experiment;
  const asFormula = (): Kinded => JSON.parse(core.api.objectiveAsFormula(core.open(computedPart(experiment))));
  let own: PythonObjective;
  if (objective.kind === "problem") own = problemOf(pool, experiment);
  else if (objective.data) own = fitOf(objective);
  else own = builtIn(objective, "x") ?? fromFormula(pool, dimension, asFormula(), "x");
  return { ...own, lines: [...dataLines(pool, experiment, setting), ...(own.lines ?? [])] };
}

/** The projection, the vertex and the diameter of a constraint's set. */
function setOf({ kind, low, high, radius: r }: Kinded): string[] | undefined {
  return {
    box: [`np.clip(v, ${low}, ${high})`, `np.where(g < 0, ${high}, ${low}) * 1.0`, `(${high} - ${low}) * np.sqrt(n)`],
    ball: [
      `v * (${r} / max(np.linalg.norm(v), ${r}))`,
      `-${r} * (g / np.linalg.norm(g) if g.any() else corner(g))`,
      `2 * ${r}`,
    ],
    "l1-ball": [
      `v if np.sum(np.abs(v)) <= ${r} else np.sign(v) * onto_simplex(np.abs(v), ${r})`,
      `np.where(g < 0, ${r}, -${r}) * corner(-np.abs(g))`,
      `2 * ${r}`,
    ],
    simplex: ["onto_simplex(v, 1)", "corner(g)", "np.sqrt(2)"],
  }[kind];
}

/** The definitions of `penalty`, `prox` and `vertex`, by name. */
export function pythonPenalty(experiment: Experiment, ownPenalty: string | undefined): Record<string, string> {
  const penalty = (experiment.penalty ?? { kind: "none" }) as Kinded;
  const [projection, vertex, diameter] = setOf(penalty) ?? [];
  const weights = experiment.objective.intercept ? `${penalty.weight} * (np.arange(n) < n - 1)` : penalty.weight;
  let [value, prox] = [ownPenalty ?? "0", "v"];
  if (penalty.kind === "l1") [value, prox] = [`np.sum(${weights} * np.abs(x))`, `shrunk(v, s * ${weights})`];
  if (projection) [value, prox] = [`np.inf if np.linalg.norm(x - prox(x, 0)) > 1e-9 * ${diameter} else 0`, projection];
  return {
    penalty: defined("penalty(x)", `return ${value}`),
    prox: defined("prox(v, s)", `return ${prox}`),
    ...(vertex && { vertex: defined("vertex(g)", `return ${vertex}`) }),
  };
}
