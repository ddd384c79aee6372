// An example's notes are claims about its own experiment, so they go with the first edit.
import { type Experiment, sweptPart } from "../document/document.ts";
import { viewOf, withView } from "../document/view.ts";

const EDITED = " (edited)";

export function isEditedExample(experiment: Experiment): boolean {
  const { example, exampleNotes } = viewOf(experiment);
  return example ? experiment.title?.endsWith(EDITED) === true : exampleNotes === true && !experiment.notes;
}

/** `next`, without an example's claims if it computes something other than `before` does. */
export function withTrueCaption(before: Experiment, next: Experiment): Experiment {
  const { example, exampleNotes } = viewOf(next);
  if (!(example || exampleNotes) || sweptPart(next) === sweptPart(before)) return next;
  const title = example && next.title && !isEditedExample(next) ? next.title.slice(0, 200) + EDITED : next.title;
  return { ...next, title, notes: undefined };
}

/** `next` has a title or notes that the user typed. Under a new title, an example's notes are still the example's. */
export function withOwnCaption(before: Experiment, next: Experiment): Experiment {
  const { example, exampleNotes } = viewOf(before);
  const isBorrowed = (example || exampleNotes) && next.notes && next.notes === before.notes;
  return withView(next, { example: undefined, exampleNotes: isBorrowed ? true : undefined });
}
