import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withNumber } from "../../web/lab/document/numbers-of.ts";
import { withValue } from "../../web/lab/document/paths.ts";
import { withNumbers } from "../../web/lab/lessons/claims.ts";
import { readLesson } from "../../web/lab/lessons/format.ts";
import { lessons, linkedStep, problems } from "../../web/lab/lessons/library.ts";
import { taskOf } from "../../web/lab/lessons/move.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { faultsOf, holds } from "./lesson-claims.ts";
import { pool } from "./support.ts";

const steps = lessons.flatMap((lesson) => lesson.steps.map((step) => [step.id, lesson, step]));

test("every file is a lesson", () => {
  expect(problems).toEqual([]);
  const files = readdirSync("web/lessons").filter((file) => file.endsWith(".md"));
  expect(lessons.map(({ file }) => file).sort()).toEqual(files.sort());
});

test.each(steps)("the claims of %s hold", async (_, lesson, step) => {
  expect(await faultsOf(lesson, step)).toEqual([]);
});

const edits = steps.filter(([, , step]) => typeof step.move.to === "string");

test.each(edits)("the edit of %s is one line, in any spelling", async (_id, _, step) => {
  const { before, after, edits, isDone } = await taskOf(pool, step);
  const isDoneBy = async (experiment) => isDone(experiment, await summarize(pool, experiment));
  const respelt = withValue(after, step.move.path, step.move.to.replace(/eps (\w)/g, "eps*$1").replaceAll(" = ", "="));
  expect([edits.length, await isDoneBy(before), await isDoneBy(respelt)]).toEqual([1, false, true]);
});

test.each(steps.filter((step) => !edits.includes(step)))(
  "the slider of %s runs from the start to the goal, through valid values",
  async (id, _, step) => {
    const { before, after, stops, isDone } = await taskOf(pool, step);
    expect(before.view.lesson).toBe(id);
    expect([isDone(before), isDone(after)]).toEqual([false, true]);
    const done = stops.filter((stop) =>
      isDone(pool.core.read(JSON.stringify(withNumber(pool.core.catalog, before, step.move.path, stop)))),
    );
    expect(done).toEqual([step.move.to]);
  },
);

test("a link names a step, or a lesson's first", () => {
  expect(JSON.parse(linkedStep("#lesson-noise-2).")).view.lesson).toBe("noise-2");
  expect(JSON.parse(linkedStep("#lesson-Noise")).view.lesson).toBe("noise-1");
  expect(() => linkedStep("#lesson-noise-0")).toThrow("no such lesson");
});

const [, sample] = /````markdown\n([\s\S]*?)````/.exec(readFileSync("docs/teach/lessons.md", "utf8"));

async function faultsIn(source) {
  const lesson = readLesson("7-a.md", source);
  return (await faultsOf(lesson, lesson.steps[0])).join("\n");
}

test("the manual's lesson is sound, also as Windows saves it", async () => {
  expect(await faultsIn(sample)).toBe("");
  expect(await faultsIn(`\uFEFF${sample.replaceAll("\n", "\r\n")}`)).toBe("");
});

test.each([
  ["# Overshooting", "", "7-a.md: title:"],
  ["One plain sentence for the list.", "", "7-a.md: summary:"],
  ['"steps": 10 }', '"steps": 10, }', "7-a.md: experiment:"],
  ['"stepSize": 0.5', '"stepSize": -1', "7-a.md: step 1: methods.0.stepSize"],
  ["[x]", "[ ]", "7-a.md: step 1: choices: exactly one"],
  ["```move", "```", "7-a.md: step 1: move:"],
  ["to 1.5", "to far", "7-a.md: step 1: move:"],
  ["stepSize to", "damping to", "7-a.md: step 1: move: the experiment has no number"],
  [/The ratio.*/, "", "7-a.md: step 1: explanation:"],
  // Ten halvings of x leave a gap of 2^-21.
  ["4.8e-7", "4.7e-7", `7-a.md: step 1: setting: {{4.7e-7 | gap.0 before}}: the run gives ${2 ** -21}`],
  ["gap.0 before}}", "gap.1}}", '"gap.1" is no number'],
  ["gap.0 before}}", "gap.0 stepz=1}}", '"stepz=1" sets no number'],
  ["three times", "3 times", '7-a.md: step 1: question: "3" is not in a claim'],
])("%s changed to %j is named", async (from, to, message) => {
  expect(await faultsIn(sample.replace(from, to)).catch((error) => error.message)).toContain(message);
});

test.each([
  ["", "0.25", "0.25", 0.254, 0.256],
  ["", "6e-6", "$6{\\times}10^{-6}$", 6.4e-6, 6.6e-6],
  ["", "1000", "1,000", 1000, 1001],
  ["~", "100", "about 100", 86, 84],
  ["", "10^-38", "$10^{-38}$", 3e-38, 4e-38],
  ["<", "1e-9", "below $10^{-9}$", 9e-10, Number.NaN],
  [">", "3", "above 3", 4, Number.POSITIVE_INFINITY],
])("the claim %s%s reads %s", (relation, number, text, inside, outside) => {
  expect(withNumbers(`{{${relation}${number} | gap.0}}`)).toBe(text);
  expect([holds(relation, number, inside), holds(relation, number, outside)]).toEqual([true, false]);
});
