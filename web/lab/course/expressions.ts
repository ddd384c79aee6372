// Numbers that are written in the language: a derived answer, a solution, or what a student types.
import { type Experiment, type Kinded, Refusal } from "../document/document.ts";
import { valueAt } from "../document/paths.ts";
import type { Core } from "../workers/core.ts";

const RESULT = "value_asked_for";
const NO_PROBLEM = { kind: "problem", text: "f = sum(x)" };
/** Functions of one number, so that nothing a student types takes long. */
const TYPED_NAMES = "pi π e sqrt cbrt exp log ln log2 log10 abs floor sin cos tan asin acos atan sinh cosh tanh".split(
  " ",
);

/** The lines join a problem's text, and the last of them is the value. */
function joined({ text }: Kinded, lines: string): string {
  const own = lines.split("\n").filter((line) => !/^\s*(#|$)/.test(line));
  return [text, ...own.slice(0, -1), `${RESULT} = ${own.at(-1) ?? ""}`].join("\n");
}

/** Throws a Refusal. */
function valueIn(core: Core, problem: Kinded, dimension: number, lines: string): number {
  const text = joined(problem, lines);
  const document = {
    engine: core.catalog.engine,
    objective: { ...problem, text, minimum: undefined },
    dimension,
    methods: [{ kind: "rule", text: "x = x", stepSize: 1 }],
  };
  let value: number | undefined;
  try {
    value = core.api.numberInProblem(core.open(JSON.stringify(document)), RESULT);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const unknown = /^objective\.parameters\.(.+?): is missing/.exec(error.message)?.[1];
    throw new Refusal(
      unknown
        ? `${unknown} is not one of the problem's constants or parameters.`
        : error.message.replace(/^objective\.text: (line \d+, column \d+: )?/, ""),
    );
  }
  if (value === undefined) throw new Refusal("The result must be one number, which does not depend on x.");
  if (!Number.isFinite(value)) throw new Refusal("The result is not a finite number.");
  return value;
}

const numbersIn = (owner?: Kinded): [string, unknown][] =>
  Object.entries({ ...owner, ...(owner?.parameters as object) }).filter(([, value]) => typeof value === "number");

/**
 * The value of an expression over the problem's constants, and over the numbers of the objective and the method.
 * Throws a Refusal.
 */
export function evaluated(core: Core, variant: Experiment, method: number, expression: string): number {
  const { objective, methods, steps, dimension } = variant;
  const problem = objective.kind === "problem" ? objective : NO_PROBLEM;
  // A problem cannot have parameters with these names, so their numbers are written in.
  const given: Record<string, unknown> = { eps: methods[method]?.stepSize, ε: methods[method]?.stepSize, steps };
  const lines = expression.replace(/\{\{([\w.]+)\}\}|(?<![a-z_])(?:eps|ε|steps)(?!\w)/gi, (name, path) => {
    const value = path ? valueAt(variant, path) : given[name];
    return typeof value === "number" ? `(${value})` : name;
  });
  const { taken } = core.api.namesInScript(joined(problem, lines), false);
  const numbers = [...numbersIn(methods[method]), ...numbersIn(objective)].filter(([name]) => taken.includes(name));
  return valueIn(core, { ...problem, parameters: Object.fromEntries(numbers) } as Kinded, dimension, lines);
}

/** Reads sqrt(2)/3 and 9.8×10^-10. Undefined for what is no such expression. */
export function typedValue(core: Core, typed: string): number | undefined {
  const text = typed
    .trim()
    .replace(/[⁻⁺]?[⁰¹²³⁴-⁹]+/g, (exponent) => `^(${exponent.normalize("NFKC")})`)
    .replace(/(?<=\d)\s*[xX](?=\s*10\s*\^)|[×·⋅]/g, "*")
    .replace(/√\s*([\d.]+)/g, "sqrt($1)")
    .replace(/√/g, "sqrt")
    .replace(/−/g, "-")
    .replace(/(?<=\d),(?=\d)/g, ".");
  // "1,234" can be read in two ways, and so can "1 1/2" and "2e - 3".
  const isAmbiguous = /(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)|[\d.]\s+[\d.]|[\d.]\s*e(?![a-z^\d]|[+-]\d)/i.test(typed);
  if (isAmbiguous || text.length > 200 || /[^\p{L}\d\s.+\-*/^()]|\n|\.\./u.test(text)) return undefined;
  const words = text.match(/[\d.]+(?:e[+-]?\d+)?|\p{L}[\p{L}\d]*/giu) ?? [];
  if (words.some((word) => /^\p{L}/u.test(word) && !TYPED_NAMES.includes(word))) return undefined;
  try {
    return valueIn(core, NO_PROBLEM, 1, text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}
