// What the page chose, or an example claims, follows the experiment.
import { expect, test } from "vitest";
import { withValue } from "../../web/lab/document/paths.ts";
import { exampleText } from "../../web/lab/examples/example.ts";
import { examples } from "../../web/lab/examples/index.ts";
import { isEditedExample, withOwnCaption } from "../../web/lab/moves/example-caption.ts";
import * as formulas from "../../web/lab/moves/formula-moves.ts";
import * as moves from "../../web/lab/moves/moves.ts";
import { openLab, rested, searched } from "./lab.ts";
import { catalog, pool } from "./support.ts";

const now = (lab) => lab.experiment.value;
const make = (lab, move) => expect(lab.edit(move)).toBeUndefined();
const choose = (lab, name) => make(lab, moves.withFunction(catalog, now(lab), name));
const resize = (lab, d) => make(lab, moves.withDimension(catalog, now(lab), d));
const set = (lab, path, value) => make(lab, { experiment: withValue(now(lab), path, value) });
const type = (lab, text) =>
  make(lab, formulas.withTyped(pool.core, now(lab), text, formulas.readFormula(pool.core, text, false, 2)));
const energies = (lab) => now(lab).methods.flatMap(({ kinetic }) => kinetic?.kind ?? []);

async function openAsFormulas() {
  const lab = await openLab();
  make(lab, formulas.asFormulas(pool.core, now(lab)));
  expect(energies(lab)).toEqual(["formula", "formula"]);
  return lab;
}

test("an energy that the page wrote out gives way to the next function, and the user's stays", async () => {
  const lab = await openAsFormulas();
  type(lab, "(x-5)^2+3(y-4)^2");
  expect(energies(lab)).toEqual(["relativistic", "relativistic"]);
  make(lab, formulas.withFoundMinimum(now(lab), [5, 4]));
  for (const { finalGap } of (await rested(lab)).methods) expect(finalGap.median).toBeLessThan(1e-12);

  const other = await openAsFormulas();
  make(
    other,
    moves.withMethod(now(other), 1, {
      ...now(other).methods[1],
      kinetic: { kind: "formula", expression: "sum(i=1..n, p[i]^2)" },
    }),
  );
  choose(other, "quadratic");
  expect(energies(other)).toEqual(["matched", "formula"]);
  await rested(other);
});

test("an energy that the page wrote out stays matched when a parameter of f moves", async () => {
  const lab = await openAsFormulas();
  const [name] = Object.keys(now(lab).objective.parameters);
  set(lab, `objective.parameters.${name}`, 6);
  expect(now(lab).methods[0].kinetic.parameters[name]).toBe(6);
  expect((await rested(lab)).methods[0].finalGap.median).toBeLessThan(1e-20);
});

test("a link changes nothing, and then its recipient gets the step sizes that its sender would", async () => {
  const sender = await openLab();
  choose(sender, "power-tails");
  resize(sender, 100);
  const sent = await searched(sender);
  const recipient = await openLab(sent);
  expect(await searched(recipient)).toEqual(sent);
  for (const lab of [sender, recipient]) resize(lab, 2);
  expect((await searched(recipient)).methods).toEqual((await searched(sender)).methods);
  expect(now(recipient).methods).not.toEqual(sent.methods);
});

test.each(examples)("the notes of $id go with the first edit, and come back with Undo", async (example) => {
  const lab = await openLab(JSON.parse(exampleText(example)));
  lab.look({ logSteps: true });
  expect(now(lab).notes).toBe(example.notes);
  set(lab, "steps", 3);
  expect([now(lab).notes, isEditedExample(now(lab))]).toEqual([undefined, true]);
  lab.address.undo();
  await expect.poll(() => now(lab).notes).toBe(example.notes);
  lab.runner.halt();
});

test("a new title does not make an example's claims the user's, and the user's notes stay", async () => {
  for (const [field, left] of [
    ["title", undefined],
    ["notes", "Mine"],
  ]) {
    const lab = await openLab();
    make(lab, { experiment: withOwnCaption(now(lab), { ...now(lab), [field]: "Mine" }) });
    expect(now(lab).notes).toBeDefined();
    set(lab, "steps", 3);
    expect(now(lab)).toMatchObject({ [field]: "Mine" });
    expect(now(lab).notes).toBe(left);
  }
});

async function inUpperWell(state, rules = undefined) {
  const lab = await openLab(undefined, rules);
  const objective = { kind: "formula", expression: "(x^2-1)^2+a*x+y^2", parameters: { a: 1.2 } };
  make(lab, moves.withObjective(catalog, now(lab), objective));
  set(lab, "start", { kind: "point", x: [0.8, 0.1] });
  make(lab, state(now(lab)));
  await rested(lab);
  set(lab, "start", { kind: "point", x: [-0.73, 1] });
  return rested(lab);
}

// The root of f' = 4x³ - 4x + 1.2 near -1, by fixed-point iteration.
const lowerX = Array.from({ length: 60 }).reduce((x) => Math.cbrt(x - 0.3), -1);
const found = (experiment) => formulas.withFoundMinimum(experiment, [1, 0]);

test.each([
  ["by a search", found],
  ["as the lowest f seen", (experiment) => formulas.withLowestSeen(experiment, 1.0893)],
])("a minimum that the lab found %s gives way to a lower one", async (_, state) => {
  const { reference, methods } = await inUpperWell(state);
  expect(reference.minimum).toBeCloseTo((lowerX ** 2 - 1) ** 2 + 1.2 * lowerX, 8);
  expect(methods.map(({ failed }) => failed)).toEqual([0, 0, 0, 0]);
});

test("a minimum that the user typed, or that an assignment states, is never replaced", async () => {
  const typed = (experiment) => ({ experiment: withValue(experiment, "objective.minimum", 1) });
  expect((await inUpperWell(typed)).reference.minimum).toBe(1);
  expect((await inUpperWell(found, { confine: (move) => move })).reference.minimum).toBeCloseTo(1.08928, 5);
});

test("a found minimum is given up where a run shows that f has no lower bound", async () => {
  const lab = await openLab();
  make(lab, moves.withObjective(catalog, now(lab), { kind: "formula", expression: "x^3-3x+y^2" }));
  make(lab, found(now(lab)));
  set(lab, "start", { kind: "point", x: [-3, 1] });
  const { reference, methods } = await rested(lab);
  expect(reference.minimum).toBeNaN();
  expect(methods.map(({ failed }) => failed)).toEqual([0, 0, 0, 0]);
});
