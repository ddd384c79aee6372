import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { readClassList } from "../../web/lab/grading/class-list.ts";
import { answerFingerprint, merged, noMarks, withDecision } from "../../web/lab/grading/marks.ts";
import { summaryOf } from "../../web/lab/grading/sheet.ts";
import { encodeFragment } from "../../web/lab/links/link.ts";
import {
  assignment,
  byHand,
  curvatureOf,
  graded,
  handIn,
  open,
  problemOf,
  rightAnswers,
  STEP,
  scoresOf,
  withTask,
} from "./course.ts";
import { hdlab } from "./support.ts";

const FULL = [3, 2, undefined];
const marksOf = (...decisions) =>
  decisions.reduce(
    (marks, one) => withDecision(marks, { ...(one.task && { comment: "" }), ...one }),
    noMarks(assignment),
  );

test("answers worked out by hand earn the points, and a neighbour's earn none", async () => {
  expect(curvatureOf("s001")).not.toBe(curvatureOf("s002"));
  const sheet = await graded({ a: handIn("s001"), b: handIn("s002", rightAnswers("s001")), c: handIn("s003", {}) });
  expect(scoresOf(sheet)).toEqual({ s001: FULL, s002: [0, 0, undefined], s003: [0, 0, 0] });
  expect(sheet.reports).toEqual([]);
  expect(sheet.rows[0]).toMatchObject({ total: 5, waiting: 1 });
});

test("a number counts as people type it, up to the tolerance and no further", async () => {
  const right = Number(rightAnswers("s001").read.text);
  const pointsFor = async (text) => scoresOf(await graded({ a: handIn("s001", { read: { text } }) })).s001[1];
  for (const text of [` ${right.toFixed(4).replace(".", ",")} `, right.toExponential(), String(right * 1.005)])
    expect(await pointsFor(text)).toBe(2);
  for (const text of [String(right * 1.007), "NaN", "Infinity", "about five"]) expect(await pointsFor(text)).toBe(0);
});

test("a goal with a deadline counts the step from which the gap stays down", async () => {
  // (1/2)(1/2)^(2t) ≤ 1e-3 from t = 5 on.
  const within = async (steps) => {
    const of = await open(withTask(0, { vary: [], goal: { gap: 1e-3, within: steps } }));
    return (await graded({ a: handIn("s", { fast: { settings: { [STEP]: 0.5 } } }, of) }, { of })).rows[0].cells[0]
      .score;
  };
  expect(await within(5)).toMatchObject({ points: 3 });
  expect(await within(4)).toMatchObject({ points: 0, text: expect.stringContaining("step 5, 1 too late") });
});

test("earlier submissions grade against a corrected copy, with no flag", async () => {
  const of = await open(
    withTask(1, { tolerance: 0.5, points: 4, text: "Clearer." }, withTask(0, { goal: { gap: 1e-20 } })),
  );
  const answers = { ...rightAnswers("s001"), read: { text: String(1.2 * rightAnswers("s001").read.text) } };
  const sheet = await graded({ a: handIn("s001", answers) }, { of });
  expect([scoresOf(sheet).s001, sheet.reports]).toEqual([[3, 4, undefined], []]);
});

describe("an edited submission earns nothing by the edit", () => {
  const slow = () => handIn("s001", { fast: { settings: { [STEP]: 0.2 / curvatureOf("s001") } } });

  test.each([
    ["a locked value in its settings", (one) => Object.assign(one.answers.fast.settings, { steps: 1000 }), "locked"],
    [
      "a locked value in its copy",
      (one) => Object.assign(one.assignment.tasks[0].experiment, { steps: 1000 }),
      "another experiment",
    ],
    ["an easier goal", (one) => Object.assign(one.assignment.tasks[0], { goal: { gap: 100 }, points: 50 }), ""],
    ["a claimed result", (one) => Object.assign(one.answers.fast, { passed: true, points: 3, gap: 0 }), ""],
    ["a claimed total", (one) => Object.assign(one, { total: 10, scores: { fast: 3 } }), ""],
    ["null for a number", (one) => Object.assign(one.answers.fast.settings, { [STEP]: null }), "must be a number"],
  ])("%s", async (_, edit, flag) => {
    const submission = slow();
    edit(submission);
    const sheet = await graded({ a: submission });
    expect(sheet.rows[0].total).toBe(0);
    expect(problemOf(sheet, "a")).toContain(flag);
  });

  test("a method, an energy or a noise that is not offered", async () => {
    const experiment = {
      objective: { kind: "quadratic", condition: 1 },
      noise: { kind: "additive", variance: 1 },
      steps: 500,
    };
    const allow = { methods: ["gradient-descent", "first-explicit"] };
    const of = await open({
      ...withTask(0, { free: ["methods.0"], solution: undefined, experiment, vary: [] }),
      allow,
    });
    const hamiltonian = { kind: "first-explicit", stepSize: 0.5, damping: 2 };
    const attempt = async (method) =>
      (await graded({ a: handIn("s", { fast: { settings: { "methods.0": method } } }, of) }, { of })).rows[0].cells[0]
        .score;
    expect(await attempt({ kind: "newton", stepSize: 1 })).toMatchObject({
      points: 0,
      text: expect.stringContaining('"newton" is not allowed'),
    });
    expect(await attempt({ ...hamiltonian, kinetic: { kind: "matched" } })).toMatchObject({
      points: 0,
      text: expect.stringContaining('"matched" is not allowed'),
    });
    expect(await attempt(hamiltonian)).toMatchObject({ points: 0, text: expect.stringContaining("kinetic.kind") });
    expect(await attempt({ kind: "gradient-descent", stepSize: 0.5, noise: { kind: "none" } })).toMatchObject({
      points: 0,
      text: expect.stringContaining("Goal not met"),
    });
  });

  const canvas = readClassList('Student,ID,SIS User ID,Section\n"Doe, Ann",11,s001,A\n"Roe, Bo",22,s002,A\n');
  const names = readClassList("Name,Id\nAnn Doe,s001\nBo Roe,s002\n");
  test.each([
    ["roebo_22_901_by-hand-s001.json", canvas],
    ["roebo_LATE_22_901_doeann_11_900_by-hand-s001.json", canvas],
    ["roebo_22_901_by-hand-s001.json", names],
    ["Bo Roe_7_assignsubmission_file_/by-hand-s001.json", names],
    ["Lab 1_s002_attempt_2027-01-02_by-hand-s001.json", names],
    ["s002/by-hand-s001.json", names],
    ["by-hand-s002.json", names],
  ])("another student's id, in %s", async (file, roster) => {
    const sheet = await graded({ [file]: handIn("s001") }, { roster });
    expect(sheet.rows.map(({ total }) => total)).toEqual([undefined, undefined]);
    expect(problemOf(sheet, file)).toContain('the id in it is "s001"');
  });

  test.each([canvas, undefined])("and a blank one under that id costs its owner nothing", async (roster) => {
    const blank = { ...handIn("s001", {}), savedAt: "2999-01-01T00:00:00Z" };
    const sheet = await graded({ "doeann_11_900_a.json": handIn("s001"), "roebo_22_901_a.json": blank }, { roster });
    expect(scoresOf(sheet).s001).toEqual(FULL);
    expect(problemOf(sheet, "roebo_22_901_a.json")).toContain("s001");
  });
});

test.each([
  ["mullerzoe_5_900_lab.json", "Zoë Müller"],
  ["Ann Doe_5_assignsubmission_file/lab (2).json", '"Doe, Ann Marie"'],
  ["Participant_5_assignsubmission_file_/lab.json", "Ann Doe"],
  ["lab_1_2027_files/by-hand-s001 (1).json", "Ann Doe"],
])("an honest file named %s is not reported", async (file, name) => {
  const roster = readClassList(`Name,Student ID\n${name},S001\nAnn Roe,s002\n`);
  expect((await graded({ [file]: handIn("s001") }, { roster })).reports).toEqual([]);
});

test("an id that is not on the roster is graded and reported, and an email finds its student", async () => {
  const roster = readClassList(
    "ID number,Email address\n7,seven@example.org\n8,eight@example.org\n9,nine@example.org\n",
  );
  const sheet = await graded({ a: handIn("007"), b: handIn("8"), c: handIn("nine") }, { roster });
  expect(scoresOf(sheet)).toEqual({ "007": FULL, 7: [undefined, undefined, undefined], 8: FULL, 9: FULL });
  expect(sheet.reports).toEqual([{ file: "a", problem: expect.stringMatching(/not on the roster.*leading zeros/) }]);
});

test("another engine is flagged and still graded", async () => {
  const sheet = await graded({ a: { ...handIn("s001"), engine: 99 } });
  expect([scoresOf(sheet).s001, problemOf(sheet, "a")]).toEqual([FULL, expect.stringContaining("engine 99")]);
});

test("a never-ending run is refused or stopped, and the rest are graded", async () => {
  const of = await open(withTask(0, { free: [STEP, "steps", "replicates"] }));
  const long = (student, settings) => handIn(student, { fast: { settings: { [STEP]: 1e-9, ...settings } } }, of);
  const files = { a: long("s001", { steps: 1e8, replicates: 1e5 }), b: long("s002", { steps: 2e7 }) };
  const stopped = await graded(files, { of, clockSeconds: 0.001 });
  expect(scoresOf(stopped)).toEqual({ s001: [0, 0, 0], s002: [undefined, 0, 0] });
  expect([problemOf(stopped, "a"), problemOf(stopped, "b")]).toEqual([
    expect.stringContaining("limit is 10 seconds"),
    expect.stringContaining("was stopped"),
  ]);
});

test("of repeated submissions the latest counts, until the instructor picks", async () => {
  const files = {
    a: { ...handIn("s001"), savedAt: "2027-01-01T10:00:00Z" },
    b: { ...handIn(" S001", {}), savedAt: "2027-01-02T10:00:00Z" },
  };
  const sheet = await graded(files);
  expect([sheet.rows[0].total, problemOf(sheet, "a")]).toEqual([
    0,
    'It repeats the id "s001". b counts. That file has 0 computed points, and this one has 5.',
  ]);
  const marks = marksOf({ student: "s001", submission: sheet.rows[0].submissions[0].fingerprint });
  expect((await graded({ renamed: files.a, b: files.b }, { marks })).rows[0].total).toBe(5);
});

test("marks override scores, outlast a new submission with a word, and feed the summary", async () => {
  const answer = answerFingerprint(assignment.tasks[2], { text: "An earlier answer." });
  const marks = marksOf(
    { student: "s001", task: "why", points: 1, answer },
    { student: "s002", task: "fast", points: 1.5 },
  );
  const sheet = await graded({ a: handIn("s001"), b: handIn("s002", { read: rightAnswers("s002").read }) }, { marks });
  expect(scoresOf(sheet)).toEqual({ s001: [3, 2, 1], s002: [1.5, 2, 0] });
  expect(problemOf(sheet, "a")).toContain("changed since it was marked");
  expect(summaryOf(sheet).map(({ task, share }) => [task.id, share])).toEqual([
    ["why", 0.1],
    ["fast", 0.75],
    ["read", 1],
  ]);
});

test("merging keeps both sides' marks, and names those that differ", () => {
  const mark = (student, points) => ({ student, task: "why", points, comment: "" });
  const { marks, conflicts } = merged(
    marksOf(mark("a", 1), mark("b", 2), mark("c", 3)),
    marksOf(mark("b", 2), mark("c", 4), mark("d", 5)),
  );
  expect(marks.scores).toEqual([mark("a", 1), mark("b", 2), mark("c", 3), mark("d", 5)]);
  expect(conflicts).toEqual([{ ours: mark("c", 3), theirs: mark("c", 4) }]);
});

describe("hdlab grade", () => {
  function folderOf(files) {
    const folder = mkdtempSync(join(tmpdir(), "hdlab-class-"));
    for (const [name, data] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), data);
    }
    return folder;
  }
  const bytes = (value) => strToU8(typeof value === "string" ? value : JSON.stringify(value));
  const grade = (...args) => hdlab(["grade", "-", ...args], byHand);

  test("a folder and a ZIP give the same scores, and each bad file is named", async () => {
    const link = `https://example.org/#${await encodeFragment(handIn("s003"), "submission")}`;
    const files = {
      "good.json": bytes(`\ufeff${JSON.stringify(handIn("s001"))}`),
      "deep/zipped.zip": zipSync({ "mine.json": bytes(handIn("s002")) }),
      "pasted.html": bytes(`<a href="${link}">${link}</a>`),
      "mail.txt": bytes(
        `Hello,\n#${(await encodeFragment(handIn("s004"), "submission")).replace(/.{72}/g, "$&\r\n")}\r\nThanks`,
      ),
      "cut.json": bytes(JSON.stringify(handIn("s005")).slice(0, 300)),
      "cut-link.txt": bytes(link.slice(0, 300)),
      "huge.json": new Uint8Array(30_000_000),
      "foreign.json": bytes(handIn("s006", {}, { ...assignment, id: "other" })),
      "experiment.json": bytes(byHand.experiment),
      "nested.json": bytes(`{"kind":"submission","answers":${"[".repeat(1e5)}${"]".repeat(1e5)}}`),
      "essay.pdf": bytes("%PDF-1.7"),
      "empty.json": bytes(""),
      "broken.zip": bytes("PK"),
      "__MACOSX/._good.json": bytes("x"),
    };
    const inFolder = grade(folderOf(files), "--json");
    const report = JSON.parse(inFolder.stdout);
    expect(inFolder.status).toBe(0);
    expect(report.students.map(({ id, total }) => [id, total])).toEqual([
      ["s001", 5],
      ["s002", 5],
      ["s003", 5],
      ["s004", 5],
    ]);
    expect(Object.fromEntries(report.reports.map(({ file, problem }) => [file, problem]))).toEqual({
      "broken.zip": expect.stringContaining("damaged"),
      "cut-link.txt": expect.stringContaining("cut off"),
      "cut.json": expect.stringContaining("not valid JSON"),
      "empty.json": "It is empty.",
      "essay.pdf": expect.stringContaining("not a submission"),
      "experiment.json": 'kind: must be "submission".',
      "foreign.json": expect.stringContaining('another assignment, "other"'),
      "huge.json": expect.stringContaining("limit of 2 MB"),
      "nested.json": expect.stringContaining("nested more than"),
    });
    const zip = join(folderOf({ "class_1_2_all.zip": zipSync(files) }), "class_1_2_all.zip");
    expect(JSON.parse(grade(zip, "--json", "--workers", "1").stdout)).toEqual(report);
  });

  test("Gradescope gets results.json, and only for the sender's own id", () => {
    const metadata = (email) => JSON.stringify({ users: [{ id: 1, name: "A Student", email }] });
    const folder = folderOf({
      "in/a.json": bytes(handIn("s001")),
      "own.json": metadata("s001@example.org"),
      "other.json": metadata("s002@example.org"),
    });
    const results = (sender) => {
      grade(join(folder, "in"), "--gradescope", join(folder, "out/results.json"), "--metadata", join(folder, sender));
      return JSON.parse(readFileSync(join(folder, "out/results.json"), "utf8"));
    };
    expect(results("own.json")).toMatchObject({
      score: 5,
      tests: [
        { name: "Fast", score: 3, max_score: 3, visibility: "visible" },
        { name: "Read", score: 2, max_score: 2, visibility: "after_published" },
      ],
    });
    expect(results("other.json")).toEqual({
      score: 0,
      output: expect.stringContaining("not on the roster"),
      tests: [],
    });
  });

  test("feedback stays in its folder, and gives away no answer or guide", () => {
    const folder = folderOf({
      "in/a.json": bytes(handIn("../up", { read: { text: "1234" }, why: { text: "Mine." } })),
    });
    expect(grade(join(folder, "in"), "--feedback", join(folder, "out")).status).toBe(0);
    const feedback = readFileSync(join(folder, "out/_up.txt"), "utf8");
    expect(feedback).toMatch(/Total: 0 of 10, with 1 not yet scored.*1234 is not within 0.6%.*Your answer: Mine/s);
    expect(feedback).not.toContain(rightAnswers("../up").read.text.slice(0, 4));
    expect(feedback).not.toContain("secret");
  });
});
