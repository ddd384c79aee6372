// Where a task's text says something other than the task, so that a student who follows it loses the points.

import type { Catalog } from "../document/catalog.ts";
import type { Experiment } from "../document/document.ts";
import { type NumberOfDocument, numbersOf } from "../document/numbers-of.ts";
import { valueAt, withValue } from "../document/paths.ts";
import { exactText } from "../document/typed-numbers.ts";
import type { Assignment, Measure, NumberTask, Task } from "./assignment.ts";
import { measures } from "./judge.ts";
import { isNear, namesOf, numbersAt, plainText, valuesNamed } from "./statements.ts";
import { PLACEHOLDER, writtenOut } from "./task-text.ts";
import { textFor } from "./variant.ts";

/** A text may round what is locked, but what a student types must be the very number. */
const ROUNDED = 0.01;
const EXACT = 1e-5;

const MEASURE_WORDS: Record<Measure, RegExp> = {
  finalGap: /\bgap|\bfinal (f|value)\b/i,
  stepsToTarget: /\bsteps?\b(?! size)/i,
  endStep: /\bsteps?\b(?! size)/i,
  rate: /\brate\b/i,
  percentDiverged: /percent|\bshare\b/i,
};

const withoutSuppositions = (plain: string): string =>
  plain
    .split(/(?<=[.!?])\s/)
    .filter((sentence) => !/\b(if|suppose|were|would|for example|such as)\b/i.test(sentence))
    .join(" ");

const remedy = (name: string): string => `Write {{${name}}} in the text, and it follows the task.`;
const TITLE_REMEDY = "Correct the title, or leave the number out of it.";

interface Mismatch {
  statement: string;
  /** The placeholder for the right value. */
  name: string;
}

function differing(stated: number[], values: number[], tolerance: number, what: string, name: string): Mismatch[] {
  if (stated.length === 0 || stated.some((one) => values.some((value) => isNear(one, value, tolerance)))) return [];
  const [said, value] = [stated.at(-1), values[0]].map((number) => exactText(Number(number)));
  return [{ statement: `gives ${what} as ${said}, but the task has ${value}.`, name }];
}

const isFree = ({ free }: Task, path: string): boolean => free.some((other) => `${path}.`.startsWith(`${other}.`));

function settingFaults(task: Task, numbers: NumberOfDocument[], plain: string): Mismatch[] {
  const firm = withoutSuppositions(plain);
  return [...new Set(numbers.flatMap(namesOf))].flatMap((name) => {
    const bearers = numbers.filter((number) => namesOf(number).includes(name));
    const free = bearers.find(({ path }) => isFree(task, path));
    // What a goal's text says of a free control is a hint.
    if (free && task.kind === "goal") return [];
    const { path, title } = free ?? (bearers[0] as NumberOfDocument);
    if (free) return differing(valuesNamed(plain, name), [free.value], EXACT, `“${title}”`, `asked.${path}`);
    const values = bearers.map(({ value }) => value);
    return differing(valuesNamed(firm, name), values, ROUNDED, `“${title}”`, path);
  });
}

function figureFaults(task: Task, { steps, replicates, dimension }: Experiment, plain: string): Mismatch[] {
  const firm = withoutSuppositions(plain).toLowerCase();
  const { gap, f, within = steps } = task.kind === "goal" ? task.goal : {};
  const bound = String.raw`(?: \w+){0,3}? ?(?:below|under|of|at most|less than|to|≤|<) ?#`;
  const figures: [string, (number | undefined)[], string, string][] = [
    [`\\bgap${bound}`, [gap], "the goal's gap", "goal.gap"],
    [`\\bf${bound}`, [f], "the goal's value of f", "goal.f"],
    [
      "(?:within|by step|from step) #(?= steps| on|[.,]|$)",
      [task.kind === "goal" ? within : undefined],
      "the goal's step",
      "goal.within",
    ],
    ["(?:after|for|in) # (?:steps|iterations)", [steps, within], "the number of steps", "steps"],
    ["(?:of|the|all) # (?:runs|replicates)", [replicates], "the number of runs", "replicates"],
    ["in # dimensions", [dimension], "the dimension", "dimension"],
    ["worth # points?", [task.points], "the points", "task.points"],
    ["within # ?%", [task.kind === "number" ? 100 * task.tolerance : undefined], "the tolerance", "task.tolerance"],
  ];
  return figures.flatMap(([pattern, values, what, name]) =>
    values[0] === undefined ? [] : differing(numbersAt(firm, pattern), values as number[], EXACT, what, name),
  );
}

/** A text may have the value worked out, as in "set ε to 1/L". It then names the control, and has no stray number. */
function unsaidSettings(task: NumberTask, variant: Experiment, numbers: NumberOfDocument[], plain: string): string[] {
  const literals = numbersAt(plain, "#");
  const hasStray = literals.some(
    (one) => !Number.isInteger(one) && !numbers.some(({ value }) => isNear(one, value, ROUNDED)),
  );
  return numbers
    .filter(({ path, value }) => task.free.includes(path) && value !== valueAt(variant, path))
    .filter(({ value }) => !literals.some((one) => isNear(one, value, EXACT)))
    .filter((number) => namesOf(number).every((name) => valuesNamed(plain, name).length === 0))
    .filter((number) => hasStray || !namesOf(number).some((name) => plain.toLowerCase().includes(name.toLowerCase())))
    .map(
      ({ path, title, value }) =>
        `The text does not say that “${title}” is to be ${exactText(value)}. ${remedy(`asked.${path}`)}`,
    );
}

/** A title is too short to name what it sets, as in "Gap at 0.04" or "Reach 1e-8". */
function unnamedFigures(task: Task, numbers: NumberOfDocument[], plain: string): string[] {
  const { gap, f } = task.kind === "goal" ? task.goal : {};
  const asked = task.kind === "number" ? numbers.filter(({ path }) => isFree(task, path)) : [];
  const meant = [...asked.map(({ value }) => value), gap ?? [], f ?? []].flat();
  if (meant.length === 0) return [];
  const lead = task.kind === "goal" ? "below|under|reach|reaching|to" : "at|with|for|using";
  // Other numbers may count something, or be the task's own, as in "Part 2.1".
  const stated = [
    ...numbersAt(plain.toLowerCase(), String.raw`\b(?:${lead}) #(?! ?[\p{L}%])`),
    ...(task.kind === "number" ? numbersAt(plain, "#(?! ?%)").filter((one) => one > 0 && one < 1) : []),
  ];
  const locked = numbers.filter(({ path }) => !isFree(task, path));
  return stated
    .filter((one) => !meant.some((value) => isNear(one, value, EXACT)))
    .filter((one) => !locked.some(({ value }) => isNear(one, value, ROUNDED)))
    .map((one) => `gives ${exactText(one)}, but the task has ${meant.map((value) => exactText(value)).join(" and ")}.`);
}

function otherMeasure({ measure }: NumberTask, plain: string): string[] {
  const request = plain.match(/\breport\b[^.]*/gi)?.join(" ") ?? "";
  if (
    !measure ||
    MEASURE_WORDS[measure].test(request) ||
    !Object.values(MEASURE_WORDS).some((words) => words.test(request))
  )
    return [];
  return [`The text asks for another number than “${measures[measure].title}”. ${remedy("task.measure")}`];
}

/** What is wrong with the task's title and text, as the student with this variant reads them. */
export function textFaults(catalog: Catalog, assignment: Assignment, task: Task, variant: Experiment): string[] {
  const text = textFor(writtenOut(task.text, assignment, task), variant);
  // TeX has double braces too, but no dotted names in them.
  const unknown = (text.match(PLACEHOLDER) ?? [])
    .filter((name) => /^\{\{[a-z]+\./i.test(name))
    .map((name) => `${name} is not the name of a value in this task.`);
  // The other tasks are free to suppose other values, and to state equations.
  if (task.kind !== "goal" && !(task.kind === "number" && task.measure)) return unknown;
  const plain = plainText(`${task.title}. ${text}`);
  const asked = Object.entries((task.kind === "number" && task.solution) || {}).reduce(
    (experiment, [path, value]) => withValue(experiment, path, value),
    variant,
  );
  const numbers = numbersOf(catalog, asked).filter(({ path }) => !path.includes("*"));
  const mismatches = (some: string): Mismatch[] => [
    ...settingFaults(task, numbers, some),
    ...figureFaults(task, asked, some),
  ];
  const title = plainText(task.title);
  const named = mismatches(title).map(({ statement }) => statement);
  const ofTitle = named.length > 0 ? named : unnamedFigures(task, numbers, title);
  const faults = [
    ...unknown,
    ...ofTitle.map((statement) => `The title ${statement} ${TITLE_REMEDY}`),
    ...mismatches(plainText(text)).map(({ statement, name }) => `The text ${statement} ${remedy(name)}`),
    ...(task.kind === "number" ? [...unsaidSettings(task, variant, numbers, plain), ...otherMeasure(task, plain)] : []),
  ];
  return [...new Set(faults)];
}
