import { expect, test } from "vitest";
import { studentCopy } from "../../web/lab/course/assignment.ts";
import { checkAssignment } from "../../web/lab/course/check.ts";
import { withPlaceholder } from "../../web/lab/course/task-text.ts";
import { textFor } from "../../web/lab/course/variant.ts";
import { linkIfItFits } from "../../web/lab/links/link.ts";
import { plainProblem } from "../../web/page/course/author/problems.ts";
import { assignment, byHand, graded, handIn, open, STEP, scoresOf, withTask } from "./course.ts";
import { pool } from "./support.ts";

test.each(["?verifier=secret&sf=1#old", "?", "#old?x", ""])("a link leaves out the page's query: %s", async (rest) => {
  const link = await linkIfItFits(`https://example.org/files/1/hdlab.html${rest}`, {}, "assignment");
  expect(link).toMatch(/^https:\/\/example\.org\/files\/1\/hdlab\.html#assignment-1-\w+$/);
});

const faultsOf = async (document) =>
  (await checkAssignment(pool, await open(document), { variants: 4 })).findings.map(
    ({ task, fault, examples }) => `${task.id} ${fault}: ${examples[0]}`,
  );
const [fast, read, why] = byHand.tasks;
/** With a = 1, ten steps of ε = 0.9 leave 5e-21. */
const plain = (...tasks) => ({ ...byHand, vary: [], tasks });
const goal = { ...fast, goal: { gap: 1e-12 }, solution: { [STEP]: 0.9 } };
const asking = (text, more = {}) => ({ ...read, text, tolerance: 0.02, solution: { [STEP]: 0.05 }, ...more });

test("the students' texts take their values from the task, but never a goal's solution", async () => {
  const text = `{{asked.${STEP}}} {{asked.steps}} {{task.measure}} {{task.tolerance}} {{methods.0.kind}} {{number.fast}}`;
  const copy = studentCopy(await open(plain(asking(text), { ...goal, text: `{{goal.gap}} {{asked.${STEP}}}` })));
  expect(copy.tasks.map((task) => textFor(task.text, task.experiment))).toEqual([
    "0.05 10 final gap 2% gradient descent 2",
    `1e-12 {{asked.${STEP}}}`,
  ]);
});

test("an asked value that is typed in a text gives way to its placeholder, unless that is ambiguous", () => {
  expect(withPlaceholder("In task 2, set $γ = 2$, not to 2.5.", 2, "x")).toBe(
    "In task 2, set $γ = {{x}}$, not to 2.5.",
  );
  expect(withPlaceholder("With b = 2, set γ = 2.", 2, "x")).toBe("With b = 2, set γ = 2.");
});

test.each([
  [asking("Set $\\varepsilon$ to 0.03 and report the final gap."), "as 0.03, but the task has 0.05"],
  [asking("Use a **step size** of $3 \\times 10^{-2}$."), "as 0.03, but"],
  [asking("Run it at 0.03."), "does not say that “Step size ε” is to be 0.05"],
  [asking("Set ε = 0.05. You have $a = 2$."), "as 2, but the task has 1"],
  [asking("Set ε = 0.05 and report the gap after 1,000 steps."), "as 1000, but the task has 10"],
  [asking("Set ε = 0.05 and report the rate."), "another number"],
  [asking("Set ε = 0.05 and answer within 5%."), "tolerance as 5"],
  [{ ...goal, text: "Bring the gap below $10^{-8}$." }, "gap as 1e-8"],
  [{ ...goal, text: "Get there within 7 steps." }, "step as 7"],
  [asking("Set ε = 0.05.", { title: "Gap at 0.04" }), "The title gives 0.04, but the task has 0.05"],
  [asking("Set ε = 0.05.", { title: "A short step (0.04)" }), "The title gives 0.04"],
  [asking("Set ε = 0.05.", { title: "Gap at 2" }), "The title gives 2"],
  [asking("Set ε = 0.05.", { title: "With ε = 0.04" }), "The title gives “Step size ε” as 0.04"],
  [asking("Set ε = 0.04.", { title: "With ε = 0.05" }), "The text gives “Step size ε” as 0.04"],
  [{ ...goal, title: "Reach 1e-8" }, "The title gives 1e-8, but the task has 1e-12"],
  [{ ...why, text: "See task {{number.gone}}." }, "is not the name of a value"],
])("the check finds a text that disagrees with its task: %#", async (task, message) => {
  expect(await faultsOf(plain(task))).toEqual([expect.stringContaining(message)]);
});

test.each([
  "Try ε = 0.01. Then set $\\varepsilon = 5 \\cdot 10^{-2}$ and report the gap after 10 steps.",
  "Set the step size to 1/20. If $a = 2$, it would be faster.",
  "Set $\\varepsilon = 1/(20a)$.",
])("the check accepts %s", async (text) => {
  expect(await faultsOf(plain(asking(text)))).toEqual([]);
});

test.each(["Gap at 0.05", "Part 2.1", "2.1 Gap for 3 methods", "Gap at 10 steps", "To 0.5%"])(
  "the check accepts the title %s",
  async (title) => {
    expect(await faultsOf(plain(asking("Set ε = 0.05.", { title })))).toEqual([]);
  },
);

test("a text that gives one student's number to all is found", async () => {
  expect(await faultsOf({ ...byHand, tasks: [asking("Set ε = 0.05, with a = 1.")] })).toContainEqual(
    expect.stringContaining("{{objective.parameters.a}}"),
  );
});

// f = x² − 13 from x = 1: the untouched run ends near −12, and ε = 1/2 lands on −13.
const sunk = (target, minimum) =>
  plain({
    ...goal,
    experiment: { objective: { kind: "formula", expression: "x^2 - 13", minimum } },
    goal: target,
    solution: { [STEP]: 0.5 },
  });

test("a gap needs a true minimum, and a goal without one names a value of f", async () => {
  expect(await faultsOf(sunk({ gap: 1e-8 }))).toEqual([expect.stringContaining("no stated minimum")]);
  expect(await faultsOf(sunk({ gap: 1e-8 }, -12.5))).toEqual([expect.stringContaining("The stated minimum is wrong")]);
  expect(await faultsOf(sunk({ f: -12.9 }))).toEqual([]);
  await expect(open(sunk({ f: -12.9 }, -13))).rejects.toThrow("goal.f:");
});

test.each([
  [{ f: -12.9 }, [3, 0]],
  [{ gap: 1e-8 }, [3, 3]],
])("without a minimum, %o is graded on f", async (target, points) => {
  const of = await open(sunk(target));
  const file = (student, step) => handIn(student, { fast: { settings: { [STEP]: step } } }, of);
  const scores = scoresOf(await graded({ one: file("a", 0.5), two: file("b", 0.001) }, { of }));
  expect(Object.values(scores).flat()).toEqual(points);
});

const descent = (stepSize) => ({ kind: "gradient-descent", stepSize });

test.each([
  [goal, { ...why, experiment: { methods: [descent(0.1), descent(0.9)] } }],
  [
    goal,
    {
      ...why,
      experiment: {
        objective: { kind: "quadratic" },
        start: { kind: "default" },
        methods: [{ kind: "adam", stepSize: 1.1 }],
      },
    },
  ],
  [goal, asking(`Set ε = {{asked.${STEP}}}.`, { solution: { [STEP]: 0.8 } })],
  [goal, { ...why, text: "Why does a step size of 0.95 work?" }],
  [goal, { ...why, text: "Why is 0.9 good?" }],
  [{ ...goal, experiment: { methods: [descent(1e-4), descent(0.8)] } }, why],
])("a goal that is met by copying is found: %#", async (...tasks) => {
  expect(await faultsOf(plain(...tasks))).toEqual([expect.stringMatching(/^fast given-away/)]);
});

const ENERGY = "methods.0.kinetic";
const hamiltonian = (kinetic) => ({ methods: [{ kind: "first-explicit", stepSize: 0.001, damping: 0.01, kinetic }] });
const designing = (other, allow = {}) => ({
  ...plain(
    {
      ...fast,
      free: [STEP, "methods.0.damping", ENERGY],
      goal: { gap: 1e-25 },
      solution: { [STEP]: 0.1, "methods.0.damping": 0.9, [ENERGY]: { kind: "separable-power", power: 4 / 3 } },
    },
    { ...why, ...other },
  ),
  allow,
  experiment: { objective: { kind: "separable-power", power: 4 }, steps: 1000, ...hamiltonian({ kind: "quadratic" }) },
});

test("an energy that another task shows gives a design away, in whatever form it must be typed", async () => {
  const matched = { experiment: hamiltonian({ kind: "matched" }) };
  for (const document of [
    designing(matched),
    designing(matched, { kinetics: ["quadratic", "separable-power"] }),
    designing({ text: "Why does $a = 4/3$ fit?" }),
    designing({ text: "Why does `|p1|^(4/3) + |p2|^(4/3)` fit?" }),
  ])
    expect(await faultsOf(document)).toEqual([expect.stringContaining("only tuning is left")]);
  expect(await faultsOf(designing({}))).toEqual([]);
});

test.each([
  [withTask(0, { points: -1 }), "Task 1: “Points” must be at least 0."],
  [withTask(1, { tolerance: 2 }), "Task 2: “Tolerance” must be from 0 to 1, that is, from 0% to 100%."],
  [withTask(0, { goal: { gap: 1, within: 11 } }), "Task 1: “From step” must be at most the 10 steps."],
  [withTask(1, { solution: { [STEP]: -1 } }), "Task 2: The asked “Step size ε” must be"],
  [withTask(0, { vary: [{ path: STEP, from: -1, to: 1 }] }), "Task 1: The range of “Step size ε” has a value that"],
  [{ ...assignment, allow: { methods: [] } }, "The list of methods that students may use must have at least 1 entry."],
])("the editor names its own control in a refusal: %#", async (document, message) => {
  const refusal = await open(document).catch((error) => error.message);
  const tasks = document.tasks.map((task) => ({ experiment: assignment.tasks[0].experiment, ...task }));
  expect(plainProblem(pool.core.catalog, { ...document, tasks }, refusal)).toContain(message);
});
