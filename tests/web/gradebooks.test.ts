import Papa from "papaparse";
import { expect, test } from "vitest";
import { readClassList } from "../../web/course/grading/class-list.ts";
import { filledGradebook } from "../../web/course/grading/gradebook.ts";
import { noMarks } from "../../web/course/grading/marks.ts";
import { scoresCsv } from "../../web/course/grading/reports.ts";
import { Roster } from "../../web/course/grading/roster.ts";
import { assignment, graded, handIn, rightAnswers } from "./course.ts";

// 001 has 9 of 10; 002 has 5, and an answer that is not yet scored; 003 handed in nothing.
const marks = { ...noMarks(assignment), scores: [{ student: "001", task: "why", points: 4, comment: "@home" }] };
const answers = { ...rightAnswers("002"), why: { text: '=HYPERLINK("x")\nmore' } };
const sheet = await graded({ a: handIn("001"), b: handIn("002", answers), c: handIn("=1+1", {}) }, { marks });
const lines = (...rows) => `${rows.join("\r\n")}\r\n`;
const fill = (text, options) => filledGradebook(sheet, readClassList(text), options);

const canvas = (first, second, head = "Lab 1 (88),", points = "10.00,") =>
  lines(
    `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (87),${head}Current Score`,
    `,,,,,Manual Posting,${head && ","}`,
    `Points Possible,,,,,5.00,${points}(read only)`,
    `"Doe, Zoë",11,001,zd,A,EX,${first}80.00`,
    `"Roe, Bo",22,002,br,A,-1.50,${second}70.00`,
    `"Poe, Cy",33,003,cp,A,,${head && ","}`,
  );

test("a Canvas gradebook changes in that one column alone, and waits for written answers", () => {
  const exported = canvas(",", "3.00,").replace("Points", "    Points");
  expect(fill(exported)).toEqual({
    text: canvas("9,", "3.00,"),
    notes: [
      expect.stringContaining("1 of 3"),
      expect.stringContaining("not yet scored: 002"),
      "Not in the gradebook: =1+1.",
    ],
  });
  expect(fill(exported, { partial: true }).text).toBe(canvas("9,", "5,"));
});

test("Canvas gets a new column after its assignments, or scores scaled to the one that is named", () => {
  expect(fill(canvas("", "", "", "")).text).toBe(canvas("9,", ",", "Lab 1,", "10,"));
  expect(fill(canvas(",", ","), { column: "quiz" }).text).toContain("zd,A,4.5,,80.00");
});

test("a column's maximum that cannot be read is refused, and never taken for none", () => {
  expect(() => fill(canvas(",", ",", undefined, "ten,"))).toThrow('The most points of the column "Lab 1 (88)"');
});

test("Moodle's gradebook keeps its columns and its separator, and needs a column that exists", () => {
  const moodle = (grade) =>
    lines(
      "First name;Last name;ID number;Institution;Department;Email address;Assignment: Lab 1 (Real);Quiz: Two (Real);Course total (Real);Last downloaded from this course",
      `Zoë;Doe;001;;;zd@example.org;${grade};-;-;1798761600`,
    );
  expect(fill(moodle("-")).text).toBe(moodle(9));
  expect(() => fill(moodle("-"), { column: "Lab 9" })).toThrow(
    'Choose one of: "Assignment: Lab 1 (Real)", "Quiz: Two (Real)".',
  );
});

test("Moodle's grading worksheet is found by email and scaled to its maximum", () => {
  const worksheet = (grade) =>
    lines(
      "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last modified (grade),Feedback comments",
      `Participant 71,Zoë Doe,001@example.org,Submitted for grading,${grade},100.00,Yes,-,`,
    );
  expect(fill(`\ufeff${worksheet("")}`).text).toBe(worksheet(90));
});

test("ids, names, answers and comments stay text in a spreadsheet", () => {
  const { data } = Papa.parse(scoresCsv(sheet), { header: true, skipEmptyLines: true });
  expect(Object.fromEntries(data.map((row) => [row.id, [row.total, row["why answer"], row.comments]]))).toEqual({
    "'=1+1": ["0", "", ""],
    "001": ["9", "One step lands on the minimum.", "Why: @home"],
    "002": ["5", '\'=HYPERLINK("x")\nmore', ""],
  });
  expect(fill(canvas(",", ",").replace("Poe", "=Poe")).text).toContain('"\'=Poe, Cy"');
});

test.each([
  "Name,Student ID\nZoë Doe,001\nBo Roe,AB2\n",
  "\ufeffClass list, autumn\r\n\r\nNAME;student_id\r\n Zoë Doe ; 001 \r\n;\r\nBo Roe;ab2",
  "Matrikel\tName\n001\tZoë Doe\nab2\tBo Roe\n",
  "001\n\nab2\n",
  "Students\nid\n001\nab2\n",
  "Zoë Doe,001\nBo Roe,ab2\n",
])("a roster as people save it gives the same students: %j", (text) => {
  expect(new Roster(readClassList(text), ["001", "ab2"]).people.map(({ id }) => id)).toEqual(["001", "ab2"]);
});
