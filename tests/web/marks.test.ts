import { expect, test } from "vitest";
import { readClassList } from "../../web/lab/grading/class-list.ts";
import { answerFingerprint, noMarks, refiled } from "../../web/lab/grading/marks.ts";
import { assignment, graded, handIn, problemOf, scoresOf } from "./course.ts";

const marksOf = (...scores) => ({ ...noMarks(assignment), scores: scores.map((one) => ({ comment: "", ...one })) });
const forEveryTask = (points, answer) =>
  marksOf(
    ...assignment.tasks.map((task) => ({
      student: "s001",
      task: task.id,
      points,
      answer: answer && answerFingerprint(task, answer),
    })),
  );

test.each([[{}], [{ text: "" }]])("a 0 for the missing answer %j gives way to a late one", async (blank) => {
  const marks = forEveryTask(0, blank);
  expect(scoresOf(await graded({}, { marks }))).toEqual({ s001: [0, 0, 0] });
  expect((await graded({ empty: handIn("s001", {}) }, { marks })).reports).toEqual([]);
  const sheet = await graded({ late: handIn("s001") }, { marks });
  expect(scoresOf(sheet)).toEqual({ s001: [3, 2, undefined] });
  expect(problemOf(sheet, "late")).toContain("Why: it was marked 0 before there was an answer.");
});

test.each([
  [1, {}, "the answer has changed"],
  [0, { text: "Wrong.", settings: {} }, "the answer has changed"],
  [0, undefined, "may date from before this answer"],
])("a mark of %d for %j stands, and is reported", async (points, answer, report) => {
  const sheet = await graded({ late: handIn("s001") }, { marks: forEveryTask(points, answer) });
  expect(scoresOf(sheet)).toEqual({ s001: [points, points, points] });
  expect(problemOf(sheet, "late")).toContain(report);
});

test("every mark is in sight with a roster and without one", async () => {
  const files = { a: handIn("s001") };
  const roster = readClassList("ID,Email\ns001,one@example.org\ns002,two@example.org\n");
  const marks = marksOf({ student: "one", task: "why", points: 4 }, { student: "s002", task: "why", points: 1 });
  const s002 = [undefined, undefined, 1];
  expect(scoresOf(await graded(files, { marks, roster }))).toEqual({ s001: [3, 2, 4], s002 });
  expect(scoresOf(await graded(files, { marks })).one).toEqual([undefined, undefined, 4]);
  const moved = refiled(marks, new Map([["one", "s001"]]));
  expect(scoresOf(await graded(files, { marks: moved }))).toEqual({ s001: [3, 2, 4], s002 });
});
