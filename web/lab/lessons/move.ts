// What a step has its reader change: one number, named by its path as in a sweep, or the text of a rule.

import { type Catalog, named, type Parameter } from "../document/catalog.ts";
import { type Experiment, type Kinded, Refusal } from "../document/document.ts";
import { numbersAt, withNumber } from "../document/numbers-of.ts";
import { exactText, stopsOf } from "../document/typed-numbers.ts";
import { methodNames } from "../document/wording.ts";
import { withRuleText } from "../moves/rule-moves.ts";
import { summarize } from "../runs/summarize.ts";
import type { MethodResult } from "../workers/core.ts";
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

interface Change {
  before: Experiment;
  after: Experiment;
  /** `results` are the experiment's own, once they are complete. */
  isDone(experiment: Experiment, results?: MethodResult[]): boolean;
}

export interface TextTask extends Change {
  /** The rule to edit, and those of its new lines that differ, numbered from 1. */
  method: number;
  edits: { line: number; text: string }[];
}

export interface NumberTask extends Change {
  to: number;
  /** As the page's own control has them. */
  label: string;
  symbol?: string;
  whole: boolean;
  /** What follows the control's name: whose it is, and the two values. */
  instruction: string;
  /** The page's own stops between the two values, so that the slider's far end is the goal. */
  stops: number[];
}

export type Task = NumberTask | TextTask;

/** Any text will do that ends where the lesson's does, however it is spelt. */
async function textTask(pool: Pool, before: Experiment, path: string, text: string): Promise<TextTask> {
  const { core } = pool;
  const method = Number(path.split(".")[1]);
  const old = before.methods[method]?.text;
  if (old === undefined) throw new Refusal(`move: the experiment has no rule at ${path}.`);
  if (old === text) throw new Refusal(`move: ${path} is that text already.`);
  const reading = core.api.readText(text, false);
  const after = core.read(JSON.stringify(withRuleText(core, before, method, text, reading).experiment));
  const endOf = (results?: MethodResult[]): number => results?.[method]?.finalGap.median ?? Number.NaN;
  const goal = endOf(await summarize(pool, after));
  const oldLines = old.split("\n");
  return {
    before,
    after,
    method,
    edits: text.split("\n").flatMap((line, at) => (line === oldLines[at] ? [] : { line: at + 1, text: line })),
    isDone: ({ methods }, results) => methods[method]?.text === text || Math.abs(endOf(results) / goal - 1) < 1e-4,
  };
}

/** Throws a Refusal if the core refuses the experiment or the move. */
export async function taskOf(pool: Pool, { text, move: { path, to } }: Step): Promise<Task> {
  const { catalog } = pool.core;
  const before = pool.core.read(await pool.data.detach(text));
  if (typeof to === "string") return textTask(pool, before, path, to);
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
    to,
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
