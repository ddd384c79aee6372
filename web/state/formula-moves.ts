// What typing a formula does to a document.
import type { FormulaReading } from "../engine/analyses.ts";
import type { Core } from "../engine/core.ts";
import type { Experiment, Kinded } from "../engine/document.ts";
import { formatCount } from "../engine/wording.ts";
import { type Move, withDimension, withObjective } from "./moves.ts";

type Reading = Extract<FormulaReading, { tex: string }>;

export function readFormula(core: Core, expression: string, isKinetic: boolean, dimension: number): FormulaReading {
  return JSON.parse(core.api.describeFormula(expression, isKinetic, dimension)) as FormulaReading;
}

/** The formula with this text. Parameters keep their values, new ones start at 1, and any stated minimum is dropped. */
export function retyped(before: Kinded, expression: string, { parameters }: Reading): Kinded {
  const known = new Map(Object.entries(before.parameters ?? {}));
  return {
    kind: "formula",
    expression,
    parameters: Object.fromEntries(parameters.map((name) => [name, known.get(name) ?? 1])),
  };
}

/** The dimension moves as far as it must for the formula to use every coordinate, and no other. */
export function withTypedObjective(core: Core, before: Experiment, expression: string, reading: Reading): Move {
  const dimension = Math.max(
    reading.leastDimension,
    Math.min(before.dimension, reading.mostDimension ?? before.dimension),
  );
  const switched = withObjective(core.catalog, before, retyped(before.objective, expression, reading));
  const resized = withDimension(core.catalog, switched.experiment, dimension);
  const change =
    dimension === before.dimension ? [] : [`The dimension is now ${formatCount(dimension)}, to fit the formula.`];
  return {
    ...switched,
    experiment: resized.experiment,
    changes: [...change, ...(switched.changes ?? []), ...(resized.changes ?? [])],
  };
}

/** The same experiment, with its function and any matched energies written out as formulas. */
export function asFormulas(core: Core, before: Experiment): Move {
  const handle = core.open(JSON.stringify(before));
  const objective = JSON.parse(core.api.objectiveAsFormula(handle)) as Kinded;
  const methods = before.methods.map((method, index) =>
    method.kinetic?.kind === "matched"
      ? { ...method, kinetic: JSON.parse(core.api.kineticAsFormula(handle, index)) as Kinded }
      : method,
  );
  // A formula's own start is all ones, so the function's own becomes a point.
  const start = before.start.kind === "default" ? { kind: "point", x: Array.from(handle.ownStart()) } : before.start;
  const { experiment } = withObjective(core.catalog, { ...before, methods, start }, objective);
  const wasMatched = methods.some((method, index) => method !== before.methods[index]);
  return {
    experiment,
    changes: wasMatched ? ["The matched kinetic energy is now a formula too, and no longer follows f."] : [],
  };
}
