// Files and links of format 1, which every later version must open and grade alike.
import { expect, test } from "vitest";
import { studentCopy } from "../../web/lab/course/assignment.ts";
import { readAssignment } from "../../web/lab/course/assignment-file.ts";
import { readSubmission } from "../../web/lab/course/submission.ts";
import { variantOf } from "../../web/lab/course/variant.ts";
import { valueAt } from "../../web/lab/document/paths.ts";
import { readMarks } from "../../web/lab/grading/marks.ts";
import { decodeLink } from "../../web/lab/links/link.ts";
import { graded, open, scoresOf } from "./course.ts";
import { pool, readJson } from "./support.ts";

const released = readJson("released/course.json");
const of = await open(released.assignment);

test("the students' link, and the copy in a submission, open with the same variants", async () => {
  const linked = await readAssignment(pool, await decodeLink(released.studentsLink, "assignment"));
  expect(linked).toEqual(studentCopy(of));
  expect(await open(readSubmission(JSON.stringify(released.submission)).assignment)).toEqual(linked);
  for (const [student, values] of Object.entries(released.variants)) {
    const valuesOf = (task) => task.vary.map(({ path }) => valueAt(variantOf(pool.core, linked, task, student), path));
    expect(linked.tasks.map(valuesOf)).toEqual(values);
  }
});

test("submissions and marks give the same scores, from the same bits", async () => {
  const [later, other] = await Promise.all(released.submissionLinks.map((link) => decodeLink(link, "submission")));
  const marks = readMarks(JSON.stringify(released.marks), of);
  const sheet = await graded({ file: released.submission, later, other }, { of, marks });
  expect(JSON.parse(JSON.stringify(scoresOf(sheet)))).toEqual(released.scores);
  expect(sheet.rows.map(({ cells }) => cells[0].score.expected)).toEqual(released.numbers);
  expect(sheet.reports.map(({ file }) => file)).toEqual(["later"]);
});
