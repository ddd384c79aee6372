import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { studentCopy } from "../../web/lab/course/assignment.ts";
import { plainId, studentId, textFor, variantOf } from "../../web/lab/course/variant.ts";
import { decodeLink } from "../../web/lab/links/link.ts";
import { assignment, byHand, curvatureOf, open, STEP, withTask } from "./course.ts";
import { hdlab, pool } from "./support.ts";

const LABS = readdirSync("web/assignments").map((name) => `web/assignments/${name}`);
const check = (document, ...options) => hdlab(["assignment", "check", "-", ...options], document);
const only = (at, change) => ({ ...byHand, tasks: [{ ...byHand.tasks[at], ...change }] });

test("case and spaces around an id make no difference, and leading zeros do", () => {
  expect([" AB012 ", "ab012\n", "\u200bＡb012"].map(studentId)).toEqual(["ab012", "ab012", "ab012"]);
  expect(studentId("007")).toBe("007");
  expect(() => studentId("  ")).toThrow("student: an id has 1 to 100");
  fc.assert(fc.property(fc.string({ unit: "grapheme" }), (typed) => plainId(plainId(typed)) === plainId(typed)));
});

test("ids spread over the instructor's range", () => {
  const values = Array.from({ length: 640 }, (_, id) => curvatureOf(`s${id}`));
  expect([...new Set(values)].sort((a, b) => a - b)).toEqual(Array.from({ length: 64 }, (_, at) => at + 1));
});

test("corrected text, points, tolerances and order leave every variant as it was", async () => {
  const tasks = withTask(1, { tolerance: 0.1, points: 7, text: "New." }).tasks.toReversed();
  const corrected = await open({ ...byHand, title: "Renamed", tasks });
  for (const student of ["a", "007", "zoë"]) {
    expect(variantOf(pool.core, corrected, corrected.tasks[1], student)).toEqual(
      variantOf(pool.core, assignment, assignment.tasks[1], student),
    );
  }
});

test("a task's text gets the student's numbers, also within TeX's braces", () => {
  const variant = { objective: { power: 4.5 }, start: { x: [2, 1] } };
  expect(textFor("$x^{{{objective.power}}}$ at {{start.x.1}}, {{start}} {{constructor}}", variant)).toBe(
    "$x^{4.5}$ at 1, {{start}} {{constructor}}",
  );
});

test("a saved assignment reads back as itself, with its defaults written out", async () => {
  expect(await open(assignment)).toEqual(assignment);
  expect(assignment.tasks[2].experiment).toMatchObject({ seed: 1, tolerance: 1e-300, noise: { kind: "none" } });
});

test("the students' link and file hold no solution, guide or notes, and cannot be graded with", async () => {
  const document = {
    ...byHand,
    experiment: { ...byHand.experiment, notes: "A secret note.", view: { tab: "secret" } },
  };
  const file = hdlab(["assignment", "copy", "-"], document).stdout;
  const link = await decodeLink(hdlab(["assignment", "link", "-"], document).stdout, "assignment");
  expect(JSON.parse(link)).toEqual(JSON.parse(file));
  expect(file).not.toMatch(/secret|solution|0\.03125|0\.00123/);
  expect(await open(JSON.parse(file))).toEqual(studentCopy(assignment));
  expect(hdlab(["grade", "-", "docs"], file)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("students' copy"),
  });
});

const kinetic = (change = {}, allow = {}) => ({
  ...byHand,
  allow,
  vary: [{ path: "objective.power", values: [3, 5] }],
  experiment: {
    objective: { kind: "separable-power" },
    steps: 1000,
    methods: [{ kind: "first-explicit", stepSize: 0.1, damping: 0.9, kinetic: { kind: "quadratic" } }],
  },
  tasks: [
    {
      ...byHand.tasks[0],
      free: ["methods.0.kinetic"],
      solution: { "methods.0.kinetic": { kind: "matched" } },
      ...change,
    },
  ],
});

test.each([
  [{ ...byHand, id: undefined }, "id: is missing"],
  [{ ...byHand, version: 2 }, "version: this assignment is from a newer version"],
  [{ ...byHand, tasks: [] }, "tasks: must have at least one"],
  [{ ...byHand, allow: { methods: ["adams"] } }, "allow.methods.0:"],
  [{ ...byHand, vary: [{ path: "objective.power", from: 2, to: 3 }] }, /tasks\.0\.vary\.0: .*power/],
  [{ ...byHand, vary: [{ path: STEP, from: -1, to: 1 }] }, "tasks.0.vary.0: methods.0.stepSize: must be"],
  [withTask(0, { pionts: 1 }), 'tasks.0: Unrecognized key: "pionts"'],
  [withTask(1, { points: "2" }), "tasks.1.points:"],
  [withTask(1, { id: "fast" }), "tasks.1.id:"],
  [withTask(0, { experiment: { dimension: 0 } }), "tasks.0.experiment.dimension: must be"],
  [withTask(0, { experiment: { steps: 1e8, replicates: 1e5 } }), "tasks.0.experiment.steps: this run would take"],
  [withTask(0, { free: ["methods.0.damping"] }), 'tasks.0.free.0: "methods.0.damping" is no control here'],
  [withTask(0, { free: [STEP, "methods.0"] }), "tasks.0.free.0:"],
  [withTask(0, { goal: {} }), "tasks.0.goal: needs"],
  [withTask(0, { goal: { gap: 1, within: 11 } }), "tasks.0.goal.within:"],
  [withTask(0, { method: 1 }), "tasks.0.method:"],
  [withTask(0, { solution: { steps: 5 } }), "tasks.0.solution.steps: is not in"],
  [withTask(0, { solution: { [STEP]: -1 } }), "tasks.0.solution.methods.0.stepSize: must be"],
  [kinetic({}, { kinetics: ["quadratic"] }), 'tasks.0.solution.methods.0.kinetic.kind: "matched" is not allowed'],
])("a bad assignment is refused by its field: %#", async (document, message) => {
  await expect(open(document)).rejects.toThrow(message);
});

test("the check passes where the tuner can go on from the solution, or `matched` can be typed", () => {
  expect(check(only(0, { goal: { gap: 1e-12 } }))).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/\d+ needed the tuner/),
  });
  expect(check(kinetic())).toMatchObject({ status: 0, stdout: expect.stringContaining("2 variants tried.\n") });
});

// The logistic map x → 4x(1 − x), as a step of gradient descent: a change in the last bit doubles at each step.
const chaotic = {
  objective: { kind: "formula", expression: "4/3 x^3 - 3/2 x^2 + 1" },
  start: { kind: "point", x: [0.3] },
  steps: 200,
  methods: [{ kind: "gradient-descent", stepSize: 1 }],
};
const starts = [{ path: "start.x.0", from: 0.301, to: 0.401 }];

test.each([
  ["cannot be solved", only(0, { goal: { gap: -1 } })],
  ["cannot be solved", only(1, { measure: "stepsToTarget" })],
  ["cannot be solved", only(1, { tolerance: 1e-9 })],
  ["is already passed by the starting settings", only(0, { goal: { gap: 1 } })],
  ["a rounding error in the start", only(1, { experiment: chaotic, vary: starts, solution: {} })],
  [
    "a rounding error in the start",
    only(0, { experiment: chaotic, vary: starts, goal: { f: 0.8 }, solution: { [STEP]: 0.1 } }),
  ],
  [
    "solution in the students' copy",
    withTask(
      2,
      { experiment: { methods: [{ kind: "gradient-descent", stepSize: 0.03125 }] } },
      withTask(0, { goal: { gap: 1e-12 } }),
    ),
  ],
])("the check reports a task that %s", (fault, document) => {
  expect(check(document)).toMatchObject({ status: 1, stdout: expect.stringContaining(fault) });
});

// tests/labs tries 200 variants.
test.each(LABS)("%s passes the check, and has a written task", (file) => {
  expect(hdlab(["assignment", "check", file, "--variants", "2"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("No faults found."),
  });
  expect(JSON.parse(readFileSync(file, "utf8")).tasks.map(({ kind }) => kind)).toContain("written");
});

test("the built site has the labs' tasks, and none of their guides or solutions", () => {
  const names = readdirSync("dist/site", { recursive: true }).filter((name) => /\.(js|html|json|map)$/.test(name));
  const site = names.map((name) => readFileSync(`dist/site/${name}`, "utf8")).join("\n");
  for (const task of LABS.flatMap((file) => JSON.parse(readFileSync(file, "utf8")).tasks)) {
    expect(site.includes(task.title)).toBe(true);
    if (task.guide) expect(site.includes(task.guide.slice(0, 25))).toBe(false);
  }
  expect(/solution["`]?:\s*\{\s*["`]methods/.test(site)).toBe(false);
});

test("the manual's example passes the check", () => {
  const [, example] = /```json\n(.*?)```/s.exec(readFileSync("docs/teach/assignment-format.md", "utf8"));
  expect(check(example)).toMatchObject({ status: 0, stdout: expect.stringContaining("fast: 20 variants tried") });
});
