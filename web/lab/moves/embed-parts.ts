// What an embedded figure can hold. `?embed=` lists the parts by these names, which snippets in the wild rely on.
import type { Catalog } from "../document/catalog.ts";
import type { Experiment } from "../document/document.ts";
import { type NumberOfDocument, numbersOf, withNumber } from "../document/numbers-of.ts";
import { kineticSliderOf } from "./kinetic-slider.ts";
import { type Move, withFittingReplicates, withSetStepSizes } from "./moves.ts";

/** The convergence chart is always there. */
export const EMBED_VIEWS = {
  caption: "Title and notes",
  landscape: "Landscape",
  timeline: "Timeline",
  results: "Results",
};

export interface EmbedControl {
  /** `dimension`, `noise`, `kinetic`, or the path of a number. */
  name: string;
  title: string;
  number?: NumberOfDocument;
}

export function embedControls(catalog: Catalog, experiment: Experiment): EmbedControl[] {
  // The lab's own controls serve for these, as they make the other changes that each needs.
  const numbers = numbersOf(catalog, experiment).filter(
    ({ path }) => !/^(dimension|noise\.(variance|size))$/.test(path),
  );
  const ofMethods = ({ path }: NumberOfDocument): boolean => path.startsWith("methods");
  return [
    ...(experiment.objective.data ? [] : [{ name: "dimension", title: "Dimension" }]),
    { name: "noise", title: "Noise" },
    ...(kineticSliderOf(experiment) ? [{ name: "kinetic", title: "Kinetic energy" }] : []),
    ...numbers
      .toSorted((a, b) => Number(ofMethods(a)) - Number(ofMethods(b)))
      .map((number) => ({
        name: number.path,
        title: ofMethods(number)
          ? `${number.group}: ${number.title}`
          : number.title.replace(/^f: (.)/, (_, first) => first.toUpperCase()),
        number,
      })),
  ];
}

/** What one of those controls does. */
export function withEmbeddedNumber(catalog: Catalog, before: Experiment, path: string, value: number): Move {
  return withFittingReplicates(before, withSetStepSizes(before, withNumber(catalog, before, path, value)));
}
