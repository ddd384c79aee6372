// What an embedded figure can hold. `?embed=` lists the parts by these names, which snippets in the wild rely on.
import type { Catalog, Parameter } from "../engine/catalog.ts";
import type { Experiment } from "../engine/document.ts";
import { type NumberOfDocument, numbersOf } from "../engine/numbers-of.ts";
import { type Move, withFittingReplicates } from "./moves.ts";
import { withMethodView } from "./view.ts";

/** The convergence chart is always there. */
export const EMBED_VIEWS = {
  caption: "Title and notes",
  landscape: "Landscape",
  timeline: "Timeline",
  results: "Results",
};

export interface EmbedControl {
  /** `dimension`, `noise`, or the path of a number. */
  name: string;
  title: string;
  number?: NumberOfDocument;
  isWhole?: boolean;
}

/** The catalog's parameters that take whole numbers. */
function wholeParameters({ document, everyMethod, method, objective, kinetic, noise, schedule }: Catalog): Parameter[] {
  const ofKinds = [method, objective, kinetic, noise, schedule].flat().flatMap(({ parameters }) => parameters);
  return [...document, ...everyMethod, ...ofKinds].filter(({ type }) => type === "whole");
}

export function embedControls(catalog: Catalog, experiment: Experiment): EmbedControl[] {
  const whole = wholeParameters(catalog);
  // The lab's own controls serve for these, as they make the other changes that each needs.
  const numbers = numbersOf(catalog, experiment).filter(
    ({ path }) => !/^(dimension|noise\.(variance|size))$/.test(path),
  );
  const ofMethods = ({ path }: NumberOfDocument): boolean => path.startsWith("methods");
  return [
    ...(experiment.objective.data ? [] : [{ name: "dimension", title: "Dimension" }]),
    { name: "noise", title: "Noise" },
    ...numbers
      .toSorted((a, b) => Number(ofMethods(a)) - Number(ofMethods(b)))
      .map((number) => ({
        name: number.path,
        title: ofMethods(number)
          ? `${number.group}: ${number.title}`
          : number.title.replace(/^f: (.)/, (_, first) => first.toUpperCase()),
        number,
        isWhole: whole.some(({ name, slider }) => number.path.endsWith(name) && slider === number.slider),
      })),
  ];
}

/** Sets the number at `path`; with `methods.*`, in every method that has it. */
export function withNumber(catalog: Catalog, before: Experiment, path: string, value: number): Move {
  let experiment = structuredClone(before);
  for (const { path: own } of numbersOf(catalog, before)) {
    if (own.includes("*") || (own !== path && own.replace(/\d+/, "*") !== path)) continue;
    const keys = own.split(".");
    const last = keys.pop() as string;
    Reflect.set(
      keys.reduce<object>((part, key) => Reflect.get(part, key), experiment),
      last,
      value,
    );
    if (last === "stepSize") experiment = withMethodView(experiment, Number(keys[1]), { stepSizeBy: "user" });
  }
  return withFittingReplicates(before, { ...experiment, sweep: before.sweep });
}
