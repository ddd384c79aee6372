// Files with a mistyped or a classmate's id: whom they wait for, which of them move, and which marks go along.
import { expect, test } from "vitest";
import { assignedTo, filesMeant, withOwner } from "../../web/lab/grading/assigning.ts";
import { readClassList } from "../../web/lab/grading/class-list.ts";
import { filledGradebook } from "../../web/lab/grading/gradebook.ts";
import { answerFingerprint, noMarks, refiled } from "../../web/lab/grading/marks.ts";
import { assignment, graded, handIn, problemOf, rightAnswers } from "./course.ts";

const roster = readClassList(
  'Student,ID,SIS User ID,Section,Lab 1 (88)\nPoints Possible,,,,10\n"One, Student",101,s001,A,\n"Two, Student",102,s002,A,\n',
);
const [ONE, TWO, TWO_AGAIN] = [
  "onestudent_101_9001_a.json",
  "twostudent_102_9002_a.json",
  "twostudent_102_9003_b.json",
];
const on = (day, id, answers) => ({ ...handIn(id, answers), savedAt: `2027-01-0${day}T10:00:00Z` });
const totals = ({ rows }) => Object.fromEntries(rows.map(({ student, total }) => [student, total]));
const why = assignment.tasks[2];
const mark = (student, points, answer) => ({
  student,
  task: "why",
  points,
  comment: "",
  answer: answerFingerprint(why, answer),
});
const marksOf = (...scores) => ({ ...noMarks(assignment), scores });
const essay = rightAnswers("s001").why;

async function assigned(files, marks, from, owner) {
  const sheet = await graded(files, { roster, marks });
  const decisions = filesMeant(sheet, from, owner).map((file) => assignedTo(sheet, file, owner));
  const after = decisions.reduce((some, decision) => withOwner(some, sheet, decision), marks);
  return { sheet: await graded(files, { roster, marks: after }), marks: after, decisions };
}

test.each([
  [0, ""],
  [1, 'the mark under the id "s002" (1 points) does not count'],
])("the mark for an assigned file's answer beats a %d for the missing one", async (points, report) => {
  const marks = marksOf(mark("s002", points, {}), mark("s020", 3, essay));
  const { sheet } = await assigned({ [ONE]: on(1, "s001"), [TWO]: on(1, "s020") }, marks, "s020", "s002");
  expect([totals(sheet).s002, problemOf(sheet, TWO)]).toEqual([8, report && expect.stringContaining(report)]);
});

test("a 0 for a missing answer replaces no mark when it is refiled", () => {
  const marks = marksOf(mark("s002", 0, {}), mark("two", 3, essay));
  expect(refiled(marks, new Map([["s002", "two"]])).scores).toEqual([mark("two", 3, essay)]);
});

test("a mark follows its file away from a classmate's id, and back", async () => {
  const other = { text: "Another essay." };
  const files = { a: on(1, "s001"), b: on(2, "s001", { why: other }) };
  const { sheet, marks, decisions } = await assigned(files, marksOf(mark("s001", 4, other)), "b", "s002");
  expect(totals(sheet)).toEqual({ s001: 5, s002: 4 });
  const undone = withOwner(marks, sheet, { ...decisions[0], owner: "" });
  expect(totals(await graded(files, { roster, marks: undone }))).toEqual({ s001: 4, s002: undefined });
});

test("assigning an id leaves its own student's file with them", async () => {
  const { sheet } = await assigned({ [ONE]: on(2, "s001", {}), [TWO]: on(1, "s001") }, marksOf(), "s001", "s002");
  expect(totals(sheet)).toEqual({ s001: 0, s002: 5 });
});

test.each([
  ["s001", [ONE]],
  ["s001", ["a.json", "b.json"]],
  ["s001", ["anon_aB3dE_9001_a.json", "anon_12345_9002_a.json"]],
  ["s020", ["anon_aB3dE_9001_a.json", "anon_12345_9002_a.json"]],
])("the id %s in %j is not assigned as a whole", async (id, names) => {
  const files = Object.fromEntries(names.map((name, at) => [name, on(at + 1, id)]));
  await expect(assigned(files, marksOf(), id, "s002")).rejects.toThrow("FILE=OWNER");
});

test("all files with an id that is nobody's go to its owner", async () => {
  const { sheet } = await assigned(
    { [ONE]: on(1, "s001"), a: on(1, "s020", {}), b: on(2, "s020") },
    marksOf(),
    "s020",
    "s002",
  );
  expect(totals(sheet)).toEqual({ s001: 5, s002: 5 });
});

test.each([
  [TWO, TWO_AGAIN, "s020"],
  [TWO, TWO_AGAIN, "s001"],
  ["anon_aB3dE_9001_a.json", "anon_aB3dE_9003_b.json", "s020"],
  ["502-77 - Student Two - Jan 1, 2027 900 AM/a.json", "502-77 - Student Two - Jan 2, 2027 100 PM/b.json", "s020"],
])("%s gives no total while its sender's later %s has the id %s", async (older, later, id) => {
  const files = { [older]: on(2, "s002", {}), [later]: on(3, id) };
  const sheet = await graded(files, { roster });
  expect(problemOf(sheet, later)).toContain(`in place of ${older}, so the total of s002 is held back`);
  const filled = filledGradebook(sheet, roster, { partial: true });
  expect([filled.text, filled.notes.join()]).toEqual([roster.text, expect.stringContaining("assigned: s002")]);
  expect(totals((await assigned(files, marksOf(), later, "s002")).sheet).s002).toBe(5);
  expect(totals(await graded({ ...files, [later]: on(1, id) }, { roster })).s002).toBe(0);
});

test("a row's notes name the file that seems to be theirs, and say nothing of replaced files' faults", async () => {
  const withoutWhy = (file) => ({
    ...file,
    assignment: { ...file.assignment, tasks: file.assignment.tasks.slice(0, 2) },
  });
  const files = {
    a: withoutWhy(on(1, "s001", {})),
    b: on(2, "s001"),
    c: withoutWhy(on(3, "s001")),
    [TWO]: on(1, "s020"),
  };
  const { rows } = await graded(files, { roster });
  expect(rows.slice(0, 2).map(({ notes }) => notes)).toEqual([
    ["Of 3 files, c counts."],
    [`${TWO}, with the id "s020", seems to be this student's.`],
  ]);
  expect(problemOf(await graded({ a: files.a }), "a")).toBe("Why: the student's copy does not have this task.");
});
