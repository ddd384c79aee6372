// Tasks that ask for a rule, a derived number or a choice, on f = a x²/2 from x = 1.
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { studentCopy } from "../../web/lab/course/assignment.ts";
import { checkAssignment } from "../../web/lab/course/check.ts";
import { shuffledFor } from "../../web/lab/course/choices.ts";
import { typedNumber } from "../../web/lab/course/judge.ts";
import { tryRule } from "../../web/lab/course/rule-task.ts";
import { groupsOf, withSharedComment } from "../../web/lab/grading/groups.ts";
import { noMarks } from "../../web/lab/grading/marks.ts";
import { scoresCsv } from "../../web/lab/grading/reports.ts";
import { openPool } from "../../web/lab/workers/node-host.ts";
import { byHand, curvatureOf, graded, handIn, open, STEP, withTask } from "./course.ts";
import { built, pool } from "./support.ts";

const TEXT = "methods.0.text";
const SOLUTION = "state secret = 0\nsecret = mu secret - eps grad(x)\nx = x + secret";
const experiment = {
  objective: { kind: "problem", text: "c = a\nf = c sum(x^2) / 2\nx0 = 1\nfmin = 0\nxmin = 0", parameters: { a: 1 } },
  dimension: 1,
  steps: 100,
  methods: [{ kind: "rule", text: "x = x", stepSize: 0.01, parameters: { mu: 0.5 } }],
};
const labOf = (task) => ({ ...byHand, experiment, tasks: [{ id: "t", title: "T", points: 4, ...task }] });
const ruleLab = (fields = {}) => labOf({ kind: "rule", solution: SOLUTION, ...fields });
const momentum = (gradient = "grad(x)") => `state v = 0\nv = mu v + ${gradient}\nx -= eps v`;

async function sheetFor(document, answers, options = {}) {
  const of = await open(document);
  const files = answers.map((answer, at) => [
    `s${at}`,
    handIn(`s${at}`, { t: typeof answer === "string" ? { text: answer } : answer }, of),
  ]);
  return graded(Object.fromEntries(files), { of, ...options });
}
const scoresFor = async (...given) => (await sheetFor(...given)).rows.map(({ cells }) => cells[0].score);
const pointsFor = async (...given) => (await scoresFor(...given)).map(({ points }) => points);
const faultsOf = async (document, variants = 1) =>
  (await checkAssignment(pool, await open(document), { variants })).findings.map(({ fault }) => fault);

test("the students' copy has worked steps and no solution, even one left in the experiment", async () => {
  const methods = [{ ...experiment.methods[0], text: SOLUTION }];
  const copy = studentCopy(await open(ruleLab({ experiment: { methods }, hidden: [{ seed: 4242 }] })));
  expect(JSON.stringify(copy)).not.toMatch(/secret|4242/);
  const [task] = (await open(copy)).tasks;
  expect(task.worked.map(({ x }) => Number(x[0].toFixed(9)))).toEqual([1, 0.99, 0.9751, 0.957899]);
  const help = async (text) => (await tryRule(pool, task, text)).text;
  expect(await help(momentum())).toBe("Steps 1 to 3 agree.");
  expect(await help("x -= eps grad(x)")).toBe("Step 1 agrees; at step 2, x₁ should be 0.9751, and yours is 0.9801.");
  expect(await help("x -= beta grad(x)")).toMatch(/^beta has no value/);
  expect(await help("x = (")).toMatch(/^Line 1, column/);
  expect(await help("while 1\nx = x\nend")).toMatch(/^At step 1, your run breaks down/);
});

test("a rule that only fits the student's own problem earns nothing, and neither does stopping early", async () => {
  const own = `state v = 0\nv = 0.5 v + ${curvatureOf("s1")} x\nx -= 0.01 v`;
  const scores = await scoresFor(ruleLab(), [momentum(), own, "stored = -1e9\nx = x", "x = x / 0", "x = (", ""]);
  expect(scores.map(({ points }) => points)).toEqual([4, 0, 0, 0, 0, 0]);
  expect(scores[1].text).toBe("On a hidden problem the iterates differ from step 1 on.");
});

test("small steps from a distant start are told apart", async () => {
  const far = { start: { kind: "point", x: [1e3] }, methods: [{ ...experiment.methods[0], stepSize: 1e-10 }] };
  expect(await pointsFor(ruleLab({ experiment: far }), [momentum(), "x = x", "x -= eps grad(x)"])).toEqual([4, 0, 0]);
});

test("parts earn their points, and rules with the same iterates share a group", async () => {
  const parts = [{ title: "No momentum", points: 1, set: { "methods.0.parameters.mu": 0 } }];
  const texts = ["x -= eps grad(x)", "x = (1 - eps c) x", momentum(), SOLUTION, "x += eps grad(x)"];
  const scores = await scoresFor(ruleLab({ parts }), texts);
  expect(scores.map(({ points }) => points)).toEqual([1, 1, 4, 4, 0]);
  const groups = scores.map(({ group }) => group);
  expect(groups.map((group) => groups.indexOf(group))).toEqual([0, 0, 2, 2, 4]);
});

test("a group's comment reaches all its members, and leaves their own comments and points", async () => {
  const texts = ["x -= eps grad(x)", momentum(), "x = (1 - eps c) x", "x = x - grad(x) eps"];
  const commented = async (marks, comment) => {
    const [group] = groupsOf(await sheetFor(ruleLab(), texts, { marks: { ...noMarks(byHand), scores: marks } }), 0);
    return withSharedComment(group, comment);
  };
  const [first, second, third] = await commented([], "No momentum.");
  const own = { ...second, points: 1, comment: `${second.comment}\nNeat.` };
  const marks = await commented([first, own, third], "Where is v?");
  expect(marks.map(({ student, points, comment }) => [student, points, comment])).toEqual([
    ["s0", undefined, "Where is v?"],
    ["s2", 1, "Where is v?\nNeat."],
    ["s3", undefined, "Where is v?"],
  ]);
});

test("forbidden names, draws and too many gradients earn nothing", async () => {
  const texts = [
    `# no fmin\n${momentum()}`,
    momentum("grad(x) + fmin"),
    `fmin = fmin\n${momentum()}`,
    momentum("hess(x) @ x"),
    momentum("grad(x) + 0 randn()"),
    momentum("(grad(2 x) + grad(0 x)) / 2"),
  ];
  const scores = await scoresFor(ruleLab({ forbid: ["fmin", "hess"], gradients: 20 }), texts);
  expect(scores.map(({ points }) => points)).toEqual([4, 0, 0, 0, 0, 0]);
  expect(scores[5].text).toContain("takes 40 gradients in 20 steps, and the limit is 20");
  await expect(open(ruleLab({ forbid: ["grad"] }))).rejects.toThrow("tasks.0.solution: This task does not allow");
});

test("a loop that runs for minutes holds up only its own task", async () => {
  const slow = "state B = eye(150)\nj = 0\nwhile j < 9000\nB = inv(B + sum(x) eye(150))\nj += 1\nend\nx = x + B[1, 1]";
  const on = await openPool(built, 1, 0);
  onTestFinished(() => on.close());
  const points = await pointsFor(ruleLab(), [slow, ...Array(4).fill(momentum())], { on, clockSeconds: 2 });
  expect(points).toEqual([undefined, 4, 4, 4, 4]);
});

test("a goal can leave the rule free, within a number of gradients and without the problem's constants", async () => {
  const goal = labOf({ kind: "goal", free: [TEXT], goal: { gap: 1e-6, gradients: 5 } });
  const texts = ["x -= grad(x) / a", "x -= grad(x) / (2 a)", "x = xmin", "x -= grad(x) / c", "x = ("];
  const answers = texts.map((text) => ({ settings: { [TEXT]: text } }));
  const scores = await scoresFor(goal, answers);
  expect(scores.map(({ points }) => points)).toEqual([4, 0, 0, 0, 0]);
  expect(scores[0].text).toContain("It takes 1 gradient.");
  expect(await pointsFor(withTask(0, { given: ["c"] }, goal), answers)).toEqual([4, 0, 0, 4, 0]);
  const moved = { "objective.text": "f = a sum((x - 3)^2) / 2\nfmin = 0" };
  const jump = [answers[0], { settings: { [TEXT]: "x = 0" } }];
  expect(await pointsFor(withTask(0, { hidden: [moved] }, goal), jump)).toEqual([4, 0]);
  const solved = withTask(0, { solution: answers[0].settings }, goal);
  expect(await faultsOf(solved)).toEqual(["given-away"]);
  expect(await faultsOf(withTask(0, { hidden: [moved] }, solved))).toEqual([]);
});

test("a free kind of method cannot be a rule that jumps to the minimum", async () => {
  const goal = { ...byHand, tasks: [{ ...byHand.tasks[0], id: "t", free: ["methods.0"], solution: undefined }] };
  const jump = [{ settings: { "methods.0": { kind: "rule", text: "x = 0", stepSize: 1 } } }];
  expect(await pointsFor(goal, jump)).toEqual([0]);
});

test("a number is derived from the variant, and so is a solution", async () => {
  const lab = labOf({ kind: "number", answer: "half = c / 2\nhalf + mu + eps steps", tolerance: 1e-6 });
  const texts = [`${curvatureOf("s0")}/2 + sqrt(9)/2`, `${curvatureOf("s1") / 2}`, "c / 2 + 1.5"];
  expect(await pointsFor(lab, texts)).toEqual([4, 0, 0]);
  expect(JSON.stringify(studentCopy(await open(lab)))).not.toContain("half");
  await expect(open(withTask(0, { answer: "2 b" }, lab))).rejects.toThrow("tasks.0.answer: b is not one of");
  await expect(open(withTask(0, { answer: "sum(x)" }, lab))).rejects.toThrow("must be one number");
  const solved = { ...byHand, tasks: [{ ...byHand.tasks[0], solution: { [STEP]: "1 / a" } }] };
  const report = await checkAssignment(pool, await open(solved), { variants: 4 });
  expect([report.findings, report.tasks[0].tuned]).toEqual([[], 0]);
});

test("students can type an expression, but none that could be read in two ways", () => {
  const read = (text) => typedNumber(pool.core, {}, text);
  for (const text of ["9.8×10^-10", "9.8 x 10^(-10)", "9,8·10^−10", "9.8*10⁻¹⁰", "9.8e-10"])
    expect(read(text) / 9.8e-10, text).toBeCloseTo(1, 12);
  for (const text of ["sqrt(2)/3", "√2/3", "2^0.5 / 3"]) expect(read(text), text).toBeCloseTo(Math.SQRT2 / 3, 14);
  expect(read("2 pi")).toBe(2 * Math.PI);
  for (const text of [
    "1,234",
    "1 1/2",
    "3e",
    "2e - 3",
    "x",
    "n",
    "1/0",
    "sum(ones(9))",
    "1..3",
    "2 # 3",
    "3 < 4",
    "rand()",
  ])
    expect(() => read(text), text).toThrow();
});

test("a choice earns its points for just the right ones, in an order of the student's own", async () => {
  const choices = ["A", "B", "C", "D"].map((text, at) => ({ text, right: at < 2 }));
  const lab = labOf({ kind: "choice", choices });
  const of = await open(lab);
  const [a, b, c] = of.tasks[0].choices.map(({ id }) => id);
  const sheet = await sheetFor(lab, [`${b} ${a}`, a, `${a} ${b} ${c}`, "", "0badc0de"]);
  expect(sheet.rows.map(({ cells }) => cells[0].points)).toEqual([4, 0, 0, 0, undefined]);
  expect(scoresCsv(sheet)).toContain('"B\nA"');
  const copy = studentCopy(of);
  expect(copy).toEqual(studentCopy(await open(labOf({ kind: "choice", choices: choices.toReversed() }))));
  const firsts = Array.from({ length: 30 }, (_, id) => shuffledFor(pool.core, copy, copy.tasks[0], `s${id}`)[0].text);
  expect(new Set(firsts).size).toBe(4);
});

test("the check finds rounding, alike numbers, a starter that passes and a solution on show", async () => {
  expect(await faultsOf(ruleLab())).toEqual([]);
  expect(await faultsOf(ruleLab({ solution: "x = 3.9 (x - 0.1) (1.1 - x) + 0.1", compared: 90 }))).toEqual([
    "rounding",
  ]);
  expect(await faultsOf(ruleLab({ starter: momentum() }))).toEqual(["already-passed"]);
  const methods = [experiment.methods[0], { ...experiment.methods[0], text: momentum() }];
  expect(await faultsOf(ruleLab({ experiment: { methods } }))).toEqual(["given-away"]);
  expect(await faultsOf(labOf({ kind: "number", answer: "1000 + c" }), 30)).toEqual(["alike"]);
  expect(await faultsOf(labOf({ kind: "number", answer: "c^3" }), 30)).toEqual([]);
});

test("the manual's example passes the check", async () => {
  const [, example] = /```json\n(.*?)```/s.exec(readFileSync("docs/teach/rule-tasks.md", "utf8"));
  expect(await faultsOf(JSON.parse(example))).toEqual([]);
});
