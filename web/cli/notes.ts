import { named } from "../lab/document/catalog.ts";
import { computedPart, type Experiment } from "../lab/document/document.ts";
import { raisedTargetNote } from "../lab/document/wording.ts";
import { minimumNote } from "../lab/runs/problem.ts";
import { designOf } from "../lab/runs/regression.ts";
import type { Core } from "../lab/workers/core.ts";

/** What a reader must know to make sense of the gaps and the steps to target. A regression must have been solved. */
export function noteOnResults(core: Core, experiment: Experiment): string | undefined {
  const text = computedPart(experiment);
  const reference = core.reference(text);
  const hasData = named(core.catalog.objective, experiment.objective.kind).needsData;
  const origin = minimumNote(core, experiment, reference);
  const why =
    origin ??
    (hasData ? (designOf(core, text).whyNoMinimum ?? "A network's minimum is not known.") : "No minimum is stated.");
  const note = Number.isNaN(reference.minimum)
    ? `${why} Without a minimum there is no gap, target or rate, so the results give f itself.`
    : [origin, raisedTargetNote(experiment, reference)].filter(Boolean).join(" ") || undefined;
  return note && experiment.sweep ? `${note} That is at the document's own values; a cell may differ.` : note;
}
