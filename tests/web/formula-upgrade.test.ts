// Formulas that were stored with engine 1 keep their meaning.
import fc from "fast-check";
import { expect, test } from "vitest";
import { upgraded } from "../../web/lab/course/upgrade.ts";
import { graded, open, problemOf, scoresOf } from "./course.ts";
import { pool, read, readJson, runsOf } from "./support.ts";

const { core } = pool;
const START = [0.7, 1.3, 0.4];
const valueFor = (letter) => 0.6 + (letter.charCodeAt(0) % 7) / 8;
const parametersOf = (letters) => Object.fromEntries([...letters].map((letter) => [letter, valueFor(letter)]));

/** With the text as the objective ("x"), the kinetic energy ("p") or the minimum (""). */
function stored(vector, text, letters) {
  const formula = { kind: "formula", expression: text, parameters: parametersOf(letters) };
  const objective = { x: formula, p: { kind: "quadratic" }, "": { ...formula, expression: "x+1e9", minimum: text } };
  const kinetic = vector === "p" ? formula : { kind: "quadratic" };
  return {
    engine: 1,
    objective: objective[vector],
    start: { kind: "point", x: START },
    startMomentum: { kind: "point", x: [0.9, 0.3, 1.1] },
    steps: 2,
    methods: [{ kind: "first-explicit", stepSize: 0.125, damping: 1, kinetic }],
  };
}

test.each([
  ["arctan(x)", "a*r*c*tan(x)"],
  ["x(2) + (x+1)2", "x*(2) + (x+1)*2"],
  ["||x||^2", "abs(abs(x))^2"],
  ["x^T y", "x^(T)*y"],
  ["Σx² + Π(y)", "Σ*x² + Π*(y)"],
  ["2a", "2a + 0*x"],
  ["2x y + |x| + 3(x + 1)²", "2x y + |x| + 3(x + 1)²"],
  ["y2", "y2"],
])("%s becomes %s", (text, written) => {
  expect(core.api.upgradeFormula(text, "x")).toBe(written);
});

test("a document with no engine is of the present one", () => {
  const { engine: _, ...present } = stored("x", "x(2)", "");
  expect(read(present).objective.expression).toBe("x(2)");
  expect(read({ ...present, engine: 1 })).toMatchObject({ engine: 1, objective: { expression: "x*(2)" } });
});

// Random texts, with the numbers that the first release gave for them.
test("released formulas give the same bits, also once they are saved again", async () => {
  for (const [vector, text, letters, number] of readJson("released/formulas.json")) {
    const old = stored(vector, text, letters);
    for (const document of [old, read(old), { ...read(old), engine: 2 }]) {
      const got = vector ? (await runsOf(document))[0].f : core.open(JSON.stringify(document)).minimum();
      expect(got + 0, text).toBe(number);
    }
  }
});

// A text with its value by engine 1's rules: letters are single, what stands side by side multiplies, bars are abs.
const LETTERS = "arcsqklhgETσ";
const { sum } = fc.letrec((tie) => {
  const wrapped = (before, after, f) => tie("sum").map(([text, value]) => [before + text + after, f(value)]);
  return {
    factor: fc.oneof(
      { maxDepth: 3, depthIdentifier: "formula" },
      fc.constantFrom(...[...LETTERS].map((letter) => [letter, valueFor(letter)]), ["x", 0.7], ["y", 1.3], ["(2)", 2]),
      fc.constantFrom(["x", 0.7], ["(x)3 ", 2.1], ["x^T ", 0.7 ** valueFor("T")], ["E^x ", valueFor("E") ** 0.7]),
      wrapped("(", ")", (value) => value),
      wrapped("sin(", ")", Math.sin),
      wrapped("cos(", ")", Math.cos),
      wrapped("(||", "||)", Math.abs),
    ),
    term: fc
      .array(tie("factor"), { minLength: 1, maxLength: 4 })
      .map((parts) => parts.reduce(([a, u], [b, v]) => [a + b, u * v])),
    sum: fc
      .array(tie("term"), { minLength: 1, maxLength: 2 })
      .map((parts) => parts.reduce(([a, u], [b, v]) => [`${a}-${b}`, u - v])),
  };
});

test("any text of engine 1 keeps its value", () =>
  fc.assert(
    // Directly between bars, engine 1 took a bar after an operand to close them, which the brackets above avoid.
    fc.asyncProperty(sum, async ([text, value]) => {
      const [{ f }] = await runsOf({ ...stored("x", text, LETTERS), steps: 0 });
      expect(f).toBeCloseTo(value, 9);
    }),
  ));

test("a course file is rewritten by the engine of each part, with a solution's paths left in place", () => {
  const energy = (expression) => ({ "methods.0.kinetic": { kind: "formula", expression } });
  const task = (expression, solution, more) => ({
    experiment: { objective: { kind: "formula", expression }, ...more },
    solution: energy(solution),
  });
  expect(upgraded(core, { engine: 1, tasks: [task("x(2)", "||p||^{{a.b}} + p({{c}})")] })).toEqual({
    engine: 2,
    tasks: [task("x*(2)", "abs(abs(p))^{{a.b}} + p*({{c}})")],
  });
  expect(upgraded(core, { tasks: [task("x(2)", "p(2)", { engine: 1 }), task("x(2)", "p(2)")] })).toEqual({
    tasks: [task("x*(2)", "p(2)", { engine: 2 }), task("x(2)", "p(2)")],
  });
});

test("an assignment and a submission of engine 1 are graded as they were, with no flag", async () => {
  // In engine 1 these are x² and p²/2, so one step of size 1 with damping 1 goes from x = 1 to the minimum.
  const objective = { kind: "formula", expression: "x(2)x/2", minimum: 0 };
  const settings = (expression) => ({ "methods.0.kinetic": { kind: "formula", expression } });
  const task = { id: "a", kind: "goal", title: "A", points: 1, free: ["methods.0.kinetic"], goal: { gap: 1e-20 } };
  const method = { kind: "first-explicit", stepSize: 1, damping: 1, kinetic: { kind: "relativistic" } };
  const file = {
    kind: "assignment",
    engine: 1,
    id: "old",
    title: "Old",
    experiment: { objective, start: { kind: "point", x: [1] }, steps: 1, methods: [method] },
    tasks: [{ ...task, solution: settings("p(2)p/4") }],
  };
  const of = await open(file);
  expect(of).toMatchObject({ engine: 2, tasks: [{ solution: settings("p*(2)*p/4") }] });
  const experiment = { ...of.tasks[0].experiment, engine: 1, objective };
  const sent = (student, expression) => ({
    kind: "submission",
    version: 1,
    engine: 1,
    student,
    savedAt: "",
    answers: { a: { settings: settings(expression) } },
    assignment: { ...of, engine: 1, tasks: [{ ...of.tasks[0], experiment }] },
  });
  const sheet = await graded({ right: sent("s001", "p(2)p/4"), wrong: sent("s002", "(p)2p") }, { of });
  expect(scoresOf(sheet)).toEqual({ s001: [1], s002: [0] });
  expect(problemOf(sheet, "right") + problemOf(sheet, "wrong")).toBe("");
});
