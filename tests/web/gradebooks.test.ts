import Papa from "papaparse";
import { expect, test } from "vitest";
import { readClassList } from "../../web/lab/grading/class-list.ts";
import { filledGradebook } from "../../web/lab/grading/gradebook.ts";
import { noMarks } from "../../web/lab/grading/marks.ts";
import { scoresCsv } from "../../web/lab/grading/reports.ts";
import { Roster } from "../../web/lab/grading/roster.ts";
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
  expect(fill(canvas(",", ","))).toMatchObject({
    text: canvas("9,", ","),
    notes: [
      expect.stringContaining("1 of 3"),
      expect.stringContaining("not yet scored: 002"),
      "Not in the gradebook: =1+1.",
    ],
  });
  expect(fill(canvas(",", ","), { partial: true }).text).toBe(canvas("9,", "5,"));
});

test("a score that is there stays and is listed, unless it is to be replaced, and EX always stays", () => {
  const kept = fill(canvas("9.00,", "3.00,"), { partial: true });
  expect([kept.text, kept.differing]).toEqual([canvas("9.00,", "3.00,"), 1]);
  expect(kept.notes.join()).toContain("002 (3.00 there, 5 here)");
  expect(fill(canvas("ex,", "0,"), { partial: true, replace: true }).text).toBe(canvas("ex,", "5,"));
});

test("no other character of the file changes", () => {
  const book = (score) =>
    `\ufeffMarks; autumn\n\n"id"; Note ;Lab 1\n(text);;(points)\n003; "a;\n""b""" ;\r\n 001 ;=1+1${score}\nTotal;;0`;
  expect(fill(book(""), { maximum: 15 })).toMatchObject({
    text: book(";13.5"),
    notes: expect.arrayContaining([expect.stringContaining("1 of 2 rows")]),
  });
});

test("Blackboard's and Brightspace's headers give the column and its maximum", () => {
  const blackboard = (head, score) =>
    lines(
      `"Last Name","Username","Student ID","Total [Total Pts: up to 100 Score] |7","${head}"`,
      `"Doe","zd","001","0.00",${score}`,
    );
  for (const head of ["Lab 1 [Total Pts: 100]", "Lab 1 [Total Pts: 100 Score] |1234"])
    expect(fill(blackboard(head, '"Needs Grading"')).text).toBe(blackboard(head, 90));
  expect(() => fill(blackboard("Lab 1 [Total Pts: 100 Letter] |1234", ""))).toThrow("None of its columns takes points");
  const brightspace = (score) =>
    lines(
      "OrgDefinedId,Lab 1 Points Grade <Numeric MaxPoints:2.5 Weight:10>,Lab 1 Scheme Symbol,End-of-Line Indicator",
      `#001,${score},,#`,
    );
  expect(fill(brightspace("")).text).toBe(brightspace(2.25));
  expect(() => fill(brightspace(""), { maximum: 10 })).toThrow("out of 2.5, not 10");
});

test("a new Canvas column follows custom columns where there is no assignment, or no row of points", () => {
  const head = "Student,ID,SIS User ID,SIS Login ID,Section,Adviser";
  expect(
    fill(lines(`${head},Labs Current Score`, "Points Possible,,,,,(read only),(read only)", "Doe,1,001,zd,A,x,0")).text,
  ).toBe(
    lines(`${head},Lab 1,Labs Current Score`, "Points Possible,,,,,(read only),10,(read only)", "Doe,1,001,zd,A,x,9,0"),
  );
  expect(fill(lines(head, "Doe,1,001,zd,A,x"), { maximum: 20 }).text).toBe(
    lines(`${head},Lab 1`, "Points Possible,,,,,,20", "Doe,1,001,zd,A,x,18"),
  );
});

test("Canvas gets a new column after its assignments, or scores scaled to the one that is named", () => {
  expect(fill(canvas("", "", "", "")).text).toBe(canvas("9,", ",", "Lab 1,", "10,"));
  expect(fill(canvas(",", ","), { column: "quiz", partial: true, replace: true }).text).toContain("br,A,2.5,,70.00");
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
  expect(() => fill(moodle("-"))).toThrow("does not say how many points");
  expect(fill(moodle("-"), { maximum: 100 }).text).toBe(moodle(90));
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
  expect(fill(`\ufeff${worksheet("")}`).text).toBe(`\ufeff${worksheet(90)}`);
  expect(fill(worksheet("").replace("Yes", "No")).notes.join()).toContain("cannot be changed: 001");
});

test("ids, names, answers and comments stay text in a spreadsheet", () => {
  const { data } = Papa.parse(scoresCsv(sheet), { header: true, skipEmptyLines: true });
  expect(Object.fromEntries(data.map((row) => [row.id, [row.total, row["why answer"], row.comments]]))).toEqual({
    "'=1+1": ["0", "", ""],
    "001": ["9", "One step lands on the minimum.", "Why: @home"],
    "002": ["5", '\'=HYPERLINK("x")\nmore', ""],
  });
  expect(fill(canvas(",", ","), { column: "=new" }).text).toContain(`,"'=new",`);
});

test.each([
  "Name,Student ID\nZoë Doe,001\nBo Roe,AB2\n",
  "\ufeffClass list, autumn\r\n\r\nNAME;student_id\r\n Zoë Doe ; 001 \r\n;\r\nBo Roe;ab2",
  "Matrikel\tName\n001\tZoë Doe\nab2\tBo Roe\n",
  "001\n\nab2\n",
  "Students\nid\n001\nab2\n",
  "Zoë Doe,001\nBo Roe,ab2\n",
  "001, ab2",
  "001;ab2;\n",
  "001 ab2\n",
  "id,Name,Quiz\n,,(points)\n001,Max,4\nab2,Sum,5\nTotal,,9\n,Mean,4.5\n",
  "Name,id,Quiz\n-,-,pts\nMax,001,4\nMin,ab2,5\nClass average,3,4.5\n",
])("a roster as people save it gives the same students: %j", (text) => {
  expect(new Roster(readClassList(text), ["001", "ab2"]).people.map(({ id }) => id)).toEqual(["001", "ab2"]);
});

test("a bare list with several ids on each line merges no students", () => {
  const ids = (text, given) => new Roster(readClassList(text), given).people.map(({ id }) => id);
  expect(ids("s001,s002\ns003,s004\ns005", [])).toEqual(["s001", "s002", "s003", "s004", "s005"]);
  expect(new Roster(readClassList("zd,br\ncp,dl\n"), ["zd", "br"]).find("br")).toBeUndefined();
});
