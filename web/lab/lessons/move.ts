// The one number that a step has its reader move, named by its path as in a sweep.

import { type Catalog, named, type Parameter } from "../document/catalog.ts";
import { type Experiment, type Kinded, Refusal } from "../document/document.ts";
import { numbersAt, withNumber } from "../document/numbers-of.ts";
import { exactText, stopsOf } from "../document/typed-numbers.ts";
import { methodNames } from "../document/wording.ts";
import type { Pool } from "../workers/pool.ts";
import type { Step } from "./format.ts";

export function valuesAt(catalog: Catalog, experiment: Experiment, path: string): number[] {
  return numbersAt(catalog, experiment, path).map(({ value }) => value);
}

/** The catalog's entry for the number; one that has none, such as a formula's parameter, is named by its path. */
function parameterAt(
  catalog: Catalog,
  experiment: Experiment,
  path: string,
): Pick<Parameter, "label"> & Partial<Parameter> {
  const [, index, inner = path] = /^methods\.([\d*]+)\.(.*)/.exec(path) ?? [];
  const keys = inner.split(".");
  const method =
    index === "*" ? experiment.methods.find((one) => `${keys[0]}` in one) : experiment.methods[Number(index)];
  let part = (method ?? experiment) as Kinded;
  let parameters = method
    ? [...named(catalog.method, method.kind).parameters, ...catalog.everyMethod]
    : catalog.document;
  for (const key of keys.slice(0, -1)) {
    const family = parameters.find(({ name }) => name === key)?.family;
    part = part?.[key] as Kinded;
    parameters =
      family && part ? named<{ name: string; parameters: Parameter[] }>(catalog[family], part.kind).parameters : [];
  }
  return parameters.find(({ name }) => name === keys.at(-1)) ?? { label: inner.replace(/^parameters\./, "") };
}

function ownerOf(catalog: Catalog, experiment: Experiment, path: string): string {
  const [first = "", index, part] = path.split(".");
  if (first !== "methods") return { objective: " of the function", start: " of the start" }[first] ?? "";
  const method = index === "*" ? "every method" : `“${methodNames(catalog, experiment)[Number(index)]}”`;
  return ` of ${part === "kinetic" ? "the kinetic energy of " : ""}${method}`;
}

export interface Task {
  before: Experiment;
  after: Experiment;
  /** As the page's own control has them. */
  label: string;
  symbol?: string;
  whole: boolean;
  /** What follows the control's name: whose it is, and the two values. */
  instruction: string;
  /** The page's own stops between the two values, so that the slider's far end is the goal. */
  stops: number[];
  isDone(experiment: Experiment): boolean;
}

/** Throws a Refusal if the core refuses the experiment or the move. */
export async function taskOf(pool: Pool, { text, move: { path, to } }: Step): Promise<Task> {
  const { catalog } = pool.core;
  const before = pool.core.read(await pool.data.detach(text));
  const [from] = valuesAt(catalog, before, path);
  if (from === undefined) throw new Refusal(`move: the experiment has no number at ${path}.`);
  if (from === to) throw new Refusal(`move: ${path} is ${to} already.`);
  const { label, symbol, type, slider } = parameterAt(catalog, before, path);
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  const whole = type === "whole";
  const stops = stopsOf(slider ?? { low, high, logarithmic: false, reachesZero: false }, whole);
  return {
    before,
    after: pool.core.read(JSON.stringify(withNumber(catalog, before, path, to))),
    label: path === "noise.variance" ? "Noise variance" : label,
    symbol,
    whole,
    instruction: `${ownerOf(catalog, before, path)} from ${exactText(from)} to ${exactText(to)}`,
    stops: [low, ...stops.filter((stop) => low < stop && stop < high), high],
    isDone(experiment) {
      const values = valuesAt(catalog, experiment, path);
      return values.length > 0 && values.every((value) => (to > from ? value >= to : value <= to));
    },
  };
}
