// Rules and problems: the texts of a document, and what the core says of them.
import type { MainModule } from "#core";

export type Genre = "rule" | "problem";
export type TextReading = ReturnType<MainModule["readText"]>;
export type Word = ReturnType<MainModule["vocabulary"]>[number];
export type RuleFacts = ReturnType<MainModule["describeRule"]>;
export type RuleNumber = RuleFacts["read"][number];

/** What is wrong with a text, and where, counted from 0, if it is at one place. */
export interface Fault {
  message: string;
  position?: number;
}

/** A refusal of this text, whose line and column become a position. */
export function faultIn(text: string, refusal: string): Fault {
  const [, line, column, message] = /\bline (\d+), column (\d+): (.*)/s.exec(refusal) ?? [];
  if (message === undefined) return { message: refusal };
  const before = text.split("\n", Number(line) - 1);
  return { message, position: before.join("").length + before.length + Number(column) - 1 };
}

/** "Line 2, column 5: …" */
export function describeFault(text: string, { message, position }: Fault): string {
  if (position === undefined) return message;
  const lines = text.slice(0, position).split("\n");
  return `Line ${lines.length}, column ${(lines.at(-1) as string).length + 1}: ${message}`;
}

/** Values that suit what a name usually stands for. */
const USUAL_VALUES: [RegExp, number][] = [
  [/^(beta|β)_?2$/, 0.99],
  [/^(beta|β|mu|μ|rho|ρ|momentum|decay)_?\d?$/, 0.9],
  [/^(lr|rate|eta|η|alpha|α|step|step_?size|learning_rate|lambda|λ|wd|weight_decay)$/, 0.01],
  [/^(offset|tiny|tol|tolerance)$/, 1e-8],
  [/^(shrink|tau|τ|theta|θ)$/, 0.5],
  [/^(gamma|γ|damping)$/, 1],
  [/^(m|period|memory|window|inner)$/, 10],
];

const usualValue = (name: string): number | undefined => USUAL_VALUES.find(([names]) => names.test(name))?.[1];

/**
 * The parameters of a text. Each keeps the value that it has in `known`, and a new one gets a usual value. `given`
 * names have a value from elsewhere.
 */
export function parametersOf(
  { freeNames, parameters }: TextReading,
  known: Record<string, number>,
  given: string[] = [],
): Record<string, number> {
  const values = new Map(Object.entries(known));
  // Before a bracket, a usual name is a factor, and any other is more likely a misspelt function.
  const needed = new Set([...parameters, ...freeNames.filter(usualValue)].filter((name) => !given.includes(name)));
  return Object.fromEntries(
    freeNames
      .filter((name) => values.has(name) || needed.has(name))
      .map((name) => [name, values.get(name) ?? usualValue(name) ?? 1]),
  );
}
