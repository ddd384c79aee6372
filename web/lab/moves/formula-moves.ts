// What typing a formula does to a document.
import type { FormulaReading } from "../document/analyses.ts";
import { type Experiment, type Kinded, type Method, Refusal } from "../document/document.ts";
import { viewOf, withView } from "../document/view.ts";
import { formatCount } from "../document/wording.ts";
import type { Core } from "../workers/core.ts";
import { type Move, withMethod, withObjective } from "./moves.ts";
import { awaitingSearch } from "./step-sizes.ts";

export type Reading = Extract<FormulaReading, { tex: string }>;

export function readFormula(core: Core, expression: string, isKinetic: boolean, dimension: number): FormulaReading {
  return core.api.describeFormula(expression, isKinetic, dimension);
}

/** The formula with this text. Parameters keep their values, new ones start at 1, and any stated minimum is dropped. */
function retyped(before: Kinded, expression: string, { parameters }: Reading): Kinded {
  const known = new Map(Object.entries(before.parameters ?? {}));
  return {
    kind: "formula",
    expression,
    parameters: Object.fromEntries(parameters.map((name) => [name, known.get(name) ?? 1])),
  };
}

/** The dimension moves as far as it must for the formula to use every coordinate, and no other. */
function withTypedObjective(core: Core, before: Experiment, expression: string, reading: Reading): Move {
  const dimension = Math.max(
    reading.leastDimension,
    Math.min(before.dimension, reading.mostDimension ?? before.dimension),
  );
  const move = withObjective(core.catalog, before, retyped(before.objective, expression, reading), dimension);
  const change =
    dimension === before.dimension ? [] : [`The dimension is now ${formatCount(dimension)}, to fit the formula.`];
  return { ...move, changes: [...change, ...(move.changes ?? [])] };
}

function withFittingSweep(core: Core, move: Move): Move {
  const { experiment, changes = [] } = move;
  try {
    if (experiment.sweep) core.open(JSON.stringify({ ...experiment, engine: core.catalog.engine }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!error.message.startsWith("sweep")) return move;
    return {
      experiment: { ...experiment, sweep: undefined },
      changes: [...changes, "The sweep no longer fits, so it was removed."],
    };
  }
  return move;
}

/** The objective, or with `method` that method's kinetic energy. */
export function formulaOf({ objective, methods }: Experiment, method?: number): Kinded {
  return method === undefined ? objective : (methods[method]?.kinetic as Kinded);
}

/** Back to the experiment from which the typing began. */
export function untyped(experiment: Experiment): Move {
  return { experiment, keepsStepSizes: awaitingSearch(experiment).length === 0 };
}

/** `before` is the experiment from which the typing began, so that no half-typed formula leaves a trace. */
export function withTyped(core: Core, before: Experiment, text: string, reading: Reading, method?: number): Move {
  const formula = formulaOf(before, method);
  if (text === formula.expression) return untyped(before);
  if (method === undefined) return withFittingSweep(core, withTypedObjective(core, before, text, reading));
  const kinetic = retyped(formula, text, reading);
  return withFittingSweep(core, withMethod(before, method, { ...(before.methods[method] as Method), kinetic }));
}

/** Above this dimension a minimizer would make the link long. */
const MOST_STORED_COORDINATES = 16;

/** The lab finds the minimum anew for each value of the parameters, by a search from `x`, where it was found. */
export function withFoundMinimum(before: Experiment, x: number[]): Move {
  const { objective, start, dimension } = before;
  const ownStart = start.kind === "point" || start.kind === "constant" ? start : undefined;
  const isShort = dimension <= MOST_STORED_COORDINATES || start.kind === "random";
  const minimizer = isShort ? { kind: "point", x } : ownStart;
  return { experiment: { ...before, objective: { ...objective, minimum: "find", minimizer } } };
}

/** The lowest f of the runs as the minimum. It holds for the present parameters alone. */
export function withLowestSeen(before: Experiment, minimum: number): Move {
  const objective = { ...before.objective, minimum, minimizer: undefined };
  return { experiment: withView({ ...before, objective }, { lowestSeen: minimum }) };
}

/** The typed objective with a parameter or a stated value changed. */
export function withFormulaFields(before: Experiment, objective: Kinded): Move {
  const { lowestSeen } = viewOf(before);
  if (lowestSeen === undefined) return { experiment: { ...before, objective } };
  const isStale = objective.minimum === lowestSeen && objective.parameters !== before.objective.parameters;
  const kept = isStale ? { ...objective, minimum: undefined } : objective;
  return {
    experiment: withView(
      { ...before, objective: kept },
      { lowestSeen: kept.minimum === lowestSeen ? lowestSeen : undefined },
    ),
    changes: isStale ? ["The lowest f seen was for other parameters, so it is no longer the stated minimum."] : [],
  };
}

/** The same experiment, with its function and any matched energies written out as formulas. */
export function asFormulas(core: Core, before: Experiment): Move {
  const handle = core.open(JSON.stringify(before));
  const written = JSON.parse(core.api.objectiveAsFormula(handle)) as Kinded;
  // Under a penalty, a formula has a minimum only where it is to be found.
  const isSought = core.api.seeksConvexMinimum(handle);
  const objective = isSought ? { ...written, minimum: "find", minimizer: undefined } : written;
  // A formula's own start is all ones, so the function's own becomes a point.
  const start = before.start.kind === "default" ? { kind: "point", x: Array.from(handle.ownStart()) } : before.start;
  const { experiment } = withObjective(core.catalog, { ...before, start }, objective);
  // These energies are still the page's choice, so they give way when another function comes.
  const isMatched = before.methods.map(({ kinetic }) => kinetic?.kind === "matched");
  const methods = experiment.methods.map((method, index) =>
    isMatched[index] ? { ...method, kinetic: JSON.parse(core.api.kineticAsFormula(handle, index)) as Kinded } : method,
  );
  return {
    experiment: { ...experiment, methods },
    changes: isMatched.includes(true)
      ? ["The matched kinetic energy is now a formula too, until you type another function."]
      : [],
  };
}
