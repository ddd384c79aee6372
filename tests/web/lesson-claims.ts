// Runs what a lesson's text claims. See "Claims" in docs/teach/lessons.md.

import { markdownTokens } from "../../web/lab/document/markdown-tokens.ts";
import { withNumber } from "../../web/lab/document/numbers-of.ts";
import { parseNumber } from "../../web/lab/document/typed-numbers.ts";
import { CLAIM } from "../../web/lab/lessons/claims.ts";
import { taskOf, valuesAt } from "../../web/lab/lessons/move.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { catalog, pool, read } from "./support.ts";

const MEASURES = {
  gap: ({ finalGap }) => finalGap.median,
  peak: ({ steps, values }) => Math.max(...values.filter((_, at) => steps[at] >= 0.9 * steps.at(-1))),
  stepsToTarget: ({ stepsToTarget }) => stepsToTarget,
  divergedAt: ({ diverged, endStep }, { replicates }) => (diverged === replicates ? endStep : Number.NaN),
  rate: ({ rate }) => (["linear", "growing"].includes(rate.trend) ? rate.value : Number.NaN),
  gradients: ({ gradients }) => gradients.at(-1),
};

const runs = new Map();

async function quantity(task, source) {
  const [name, ...changes] = source.trim().split(/\s+/);
  let experiment = changes.includes("before") ? task.before : task.after;
  for (const change of changes.filter((word) => word !== "before")) {
    const [path, value] = change.split("=");
    if (!value || valuesAt(catalog, experiment, path).length === 0) throw new Error(`"${change}" sets no number`);
    experiment = read(withNumber(catalog, experiment, path, parseNumber(value)));
  }
  const [setting] = valuesAt(catalog, experiment, name);
  if (setting !== undefined) return setting;
  const [measure, method] = name.split(".");
  if (!MEASURES[measure] || !experiment.methods[method])
    throw new Error(`"${name}" is no number of the experiment, nor ${Object.keys(MEASURES).join(", ")} of a method`);
  const key = JSON.stringify(experiment);
  if (!runs.has(key)) runs.set(key, await summarize(pool, experiment));
  return MEASURES[measure](runs.get(key)[method], experiment);
}

export function holds(relation, number, value) {
  const isOrder = number.startsWith("10^");
  const claimed = isOrder ? 10 ** Number(number.slice(3)) : parseNumber(number);
  if (relation === "<") return value < claimed;
  if (relation === ">") return value > claimed && Number.isFinite(value);
  if (isOrder) return Math.abs(Math.log10(value / claimed)) <= 0.5;
  if (relation === "~") return Math.abs(value / claimed - 1) <= 0.15;
  if (number.includes("/")) return value === claimed;
  const [, decimals = "", exponent = "0"] = /^-?\d*(?:\.(\d*))?(?:e(.+))?$/.exec(number);
  return Math.abs(value - claimed) <= 0.5 * 10 ** (Number(exponent) - decimals.length);
}

/** Numerals in the prose that no claim ties to a run. Mathematics and code are not prose. */
function looseNumbers(text) {
  const found = [];
  JSON.stringify(markdownTokens(text.replace(CLAIM, "claim")), (_, token) => {
    if (token?.type === "text" && !token.tokens) found.push(...(token.text.match(/\S*(\d|\{\{)\S*/g) ?? []));
    return token;
  });
  return found;
}

/** Everything that is wrong with a step, each with its file, step and field. */
export async function faultsOf(lesson, step) {
  const place = `${lesson.file}: step ${lesson.steps.indexOf(step) + 1}`;
  const task = await taskOf(pool, step).catch((error) => error);
  if (task instanceof Error) return [`${place}: ${task.message}`];
  const faults = [];
  const { setting, question, choices, explanation } = step;
  for (const [field, text] of Object.entries({ setting, question, choices: choices.join("\n\n"), explanation })) {
    for (const loose of looseNumbers(text)) faults.push(`${place}: ${field}: "${loose}" is not in a claim`);
    for (const [claim, relation, number, source] of text.matchAll(CLAIM)) {
      try {
        const [top, bottom] = source.split(/\s\/\s/);
        const value = (await quantity(task, top)) / (bottom ? await quantity(task, bottom) : 1);
        if (!holds(relation, number, value)) throw new Error(`the run gives ${value}`);
      } catch (error) {
        faults.push(`${place}: ${field}: ${claim}: ${error.message}`);
      }
    }
  }
  return faults;
}
