// What the writers of a Python script share.

import type { Kinded } from "../document/document.ts";
import { readFormula } from "../moves/formula-moves.ts";
import type { Pool } from "../workers/pool.ts";
import { LANGUAGE_PARTS } from "./python-language-parts.ts";
import { CATALOG_PARTS } from "./python-parts.ts";

/** By the name that each defines. */
const PARTS = new Map(
  (CATALOG_PARTS + LANGUAGE_PARTS)
    .trim()
    .split(/\n\n(?=def |@)/)
    .map((part) => [/def (\w+)/.exec(part)?.[1] as string, part]),
);

/** The words that a rule or a problem cannot keep as its own names in the script. */
export const RESERVED = [
  "False None True as assert async await class del except finally from global is lambda nonlocal pass raise try with yield",
  "abs all enumerate float int isinstance len max min next print range round set slice sorted str sum zip",
  "ArithmeticError IndexError np json functools itertools",
  "batch exactgrad kinetic_formula layer_shapes minimum penalty problem problem_seed prox rng run seed start start_momentum turns vertex",
  ...PARTS.keys(),
].join(" ");

/** The parts that `code` calls, with those that they call. */
export function partsFor(code: string): string[] {
  const called = new Set<string>();
  const visit = (text: string): void => {
    for (const [, name = ""] of text.matchAll(/(?<![\w.])(\w+)\(/g)) {
      if (called.has(name) || !PARTS.has(name)) continue;
      called.add(name);
      visit(PARTS.get(name) as string);
    }
  };
  visit(code);
  return [...PARTS].filter(([name]) => called.has(name)).map(([, part]) => part);
}

/** Python reads a JSON string as the same text, and one line of it cannot end a comment. */
export const quoted = (text: string): string => JSON.stringify(text.replace(/[\p{Cc}\u2028\u2029]/gu, " "));
export const snake = (kind: string): string => kind.replaceAll("-", "_");
export const flag = (value: unknown): string => (value ? "True" : "False");
export const indented = (lines: string[]): string[] => lines.map((line) => `    ${line}`);
export const defined = (head: string, ...body: string[]): string => [`def ${head}:`, ...indented(body)].join("\n");

/** A function as two expressions in its vector, and what they need to be defined first. */
export interface Differentiated {
  value: string;
  gradient: string;
  lines?: string[];
}

export const fromPair = (call: string): Differentiated => ({ value: `${call}[0]`, gradient: `${call}[1]` });

export function fromFormula(
  { core }: Pool,
  dimension: number,
  { expression, parameters }: Kinded,
  vector: "x" | "p",
): Differentiated {
  const reading = readFormula(core, expression as string, vector === "p", dimension);
  const values = "tex" in reading ? reading.parameters.map((name) => (parameters as Record<string, number>)[name]) : [];
  const name = vector === "x" ? "problem" : "kinetic_formula";
  const head = values.length > 0 ? `v, c=[${values.join(", ")}]` : "v";
  // As in the lab, k(0) is subtracted if it is finite.
  const lessAtRest = vector === "p" ? ` - np.nan_to_num(${name}(np.zeros(n)), posinf=0, neginf=0)` : "";
  return {
    lines: [`${name} = lambda ${head}: ${core.api.formulaAsPython(expression as string, vector === "p")}`],
    value: `${name}(${vector})${lessAtRest}`,
    gradient: `slope_of(${name}, ${vector})`,
  };
}

/** Undefined for a function that the script has no code for, and so takes as a formula. */
export function builtIn(
  { kind, power, near, far, norm, condition, smoothing }: Kinded,
  vector: "x" | "p",
): Differentiated | undefined {
  if (kind === "quadratic" && vector === "p") return { value: "p @ p / 2", gradient: "p" };
  const call = {
    "skewed-power": `skewed_power(${vector}, ${power})`,
    "separable-power": `separable_power(${vector}, ${power})`,
    "power-tails": `power_tails(${vector}, ${near}, ${far}, ${norm})`,
    relativistic: `power_tails(${vector}, 2, 1, 2)`,
    quadratic: `quadratic(x, ${condition})`,
    nuclear: `smoothed_length(p, ${smoothing})`,
    absolute: `smoothed_sizes(p, ${smoothing})`,
    rosenbrock: "rosenbrock(x)",
  }[kind];
  return call === undefined ? undefined : fromPair(call);
}
