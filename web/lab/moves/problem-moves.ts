// What choosing a penalty or a problem, and typing a problem, do to a document.
import { freshKind, named } from "../document/catalog.ts";
import { computedPart, type Experiment, type Kinded, Refusal } from "../document/document.ts";
import { penaltyOf, suitsPenalty } from "../document/problems.ts";
import { viewOf, withView } from "../document/view.ts";
import { formatCount, methodNames } from "../document/wording.ts";
import type { Problem } from "../examples/problem-texts.ts";
import type { Core } from "../workers/core.ts";
import { type Move, withKineticEnergy, withNewMethod, withObjective, withoutMethod } from "./moves.ts";
import { withSearchFor } from "./step-sizes.ts";

const PROXIMAL_METHODS = ["gradient-descent", "fista", "frank-wolfe"];

const listed = (names: string[]): string => new Intl.ListFormat("en-GB").format(names);

export function refusalOf(core: Core, experiment: Experiment): string | undefined {
  try {
    core.open(computedPart({ ...experiment, engine: core.catalog.engine }));
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** Methods that cannot run give way to those that can. */
function withFittingMethods(core: Core, before: Experiment): Move {
  const { catalog } = core;
  const unfit = before.methods.flatMap((method, index) =>
    refusalOf(core, { ...before, methods: [method] })?.startsWith("methods.") ? [index] : [],
  );
  if (unfit.length === 0) return { experiment: before };
  let experiment = unfit.reduceRight((left, index) => withoutMethod(left, index).experiment, before);
  const isPenalized = penaltyOf(before) !== undefined;
  const offered = isPenalized ? PROXIMAL_METHODS : experiment.methods.length > 0 ? [] : ["gradient-descent"];
  const added = offered
    .filter((kind) => suitsPenalty(catalog, before, kind) && !experiment.methods.some((other) => other.kind === kind))
    .slice(0, catalog.mostMethods - experiment.methods.length);
  for (const kind of added) ({ experiment } = withNewMethod(catalog, experiment, kind));
  const names = methodNames(catalog, before).filter((_, index) => unfit.includes(index));
  const were = (list: string[]): string => (list.length > 1 ? "were" : "was");
  const titles = added.map((kind) => named(catalog.method, kind).title);
  return {
    experiment,
    changes: [
      `${listed(names)} cannot run ${isPenalized ? "under this penalty" : "here"}, and ${were(names)} removed.`,
      ...(added.length > 0 ? [`${listed(titles)} ${were(titles)} added.`] : []),
    ],
  };
}

/** A new penalty of this kind. One ball keeps the radius of the other. */
export function withPenalty(core: Core, before: Experiment, kind: string): Move {
  const fresh = freshKind(named(core.catalog.penalty, kind));
  const kept = Object.entries(before.penalty ?? {}).filter(([name]) => name in fresh);
  const penalty = kind === "none" ? undefined : { ...fresh, ...Object.fromEntries(kept), kind };
  const move = withFittingMethods(core, withView({ ...before, penalty }, { zoom: undefined }));
  return { ...move, experiment: withSearchFor(move.experiment) };
}

/** A problem of the gallery, with its own dimension, start and penalty. */
export function withProblem(core: Core, before: Experiment, { objective, dimension, penalty, kinetic }: Problem): Move {
  const { catalog } = core;
  const own = { kind: "default" };
  const started = withView(
    { ...before, penalty, start: own, startMomentum: own },
    { givenStart: undefined, givenMomentum: undefined },
  );
  const switched = withObjective(catalog, started, objective, dimension);
  const fitted = withFittingMethods(core, switched.experiment);
  const { experiment } = kinetic ? withKineticEnergy(catalog, fitted.experiment, kinetic) : fitted;
  return {
    experiment,
    changes: [
      ...(penaltyOf(before) && !penalty ? ["The penalty was removed."] : []),
      ...(kinetic ? ["The kinetic energy is now the one that matches this problem."] : (switched.changes ?? [])),
      ...(fitted.changes ?? []),
    ],
  };
}

/** A text may fix the dimension, as a literal matrix does. That is then among the sizes that its refusal names. */
export function withTypedProblem(core: Core, before: Experiment, objective: Kinded): Move {
  const { wantedDimension } = viewOf(before);
  const move = withObjective(core.catalog, before, objective);
  const refusal = refusalOf(core, move.experiment);
  if (!refusal?.startsWith("objective.text"))
    return { ...move, experiment: withView(move.experiment, { wantedDimension }) };
  const sizes = refusal.replace(/.*?column \d+/s, "").match(/(?<=length |× |a )\d[\d,]*/g) ?? [];
  for (const size of new Set(sizes.map((digits) => Number(digits.replaceAll(",", ""))))) {
    const resized = withObjective(core.catalog, before, objective, size);
    if (refusalOf(core, resized.experiment)) continue;
    const change = `The dimension is now ${formatCount(resized.experiment.dimension)}, to fit the text.`;
    return { ...resized, changes: [change, ...(resized.changes ?? [])] };
  }
  return move;
}
