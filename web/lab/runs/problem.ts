// What views ask about a problem or a penalty.
import { computedPart, type Experiment } from "../document/document.ts";
import { penaltyOf } from "../document/problems.ts";
import { formatFloor, formatNumber, type Reference } from "../document/wording.ts";
import type { Core } from "../workers/core.ts";

export type ProblemFacts = ReturnType<Core["api"]["describeProblem"]>;
export type Constant = ProblemFacts["constants"][number];

/** It computes no constants. Their list leaves out the parameters. */
export function describeProblem(core: Core, experiment: Experiment): ProblemFacts {
  const facts = core.api.describeProblem(core.open(computedPart(experiment)));
  const isParameter = ({ name }: Constant): boolean => Object.hasOwn(Object(experiment.objective.parameters), name);
  return { ...facts, constants: facts.constants.filter((constant) => !isParameter(constant)) };
}

/** Where the minimum came from, or why there is none, for a problem or under a penalty. */
export function minimumNote(core: Core, experiment: Experiment, { minimum, floor }: Reference): string | undefined {
  const isPenalized = penaltyOf(experiment) !== undefined;
  if (!isPenalized && experiment.objective.kind !== "problem") return undefined;
  const isSought = core.api.seeksConvexMinimum(core.open(computedPart(experiment)));
  if (!Number.isNaN(minimum)) {
    const noise = floor > 0 ? ` Gaps of ${formatFloor(floor)} are rounding noise.` : "";
    const subject = isPenalized ? "minimum under the penalty" : "minimum";
    return isSought ? `The ${subject}, ${formatNumber(minimum, 12)}, was found by a search.${noise}` : undefined;
  }
  if (isSought)
    return "The search for the minimum did not settle, so none is stated. That happens where f has a kink at its minimum, as a hinge loss has, or has no minimum.";
  return isPenalized
    ? "Under a penalty, the minimum is found only for a function that is known to be convex."
    : "No minimum is stated. Assign fmin in the text or, if the problem is convex, have it found.";
}
