// `hdlab grade` on small files in the course sites' layouts.
import { existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { hdlab } from "./support.ts";

const at = (name) => join("tests/course-files", name);
const read = (path) => readFileSync(path, "utf8");
const scratch = () => mkdtempSync(join(tmpdir(), "hdlab-course-"));
const [good, bad] = Object.values(unzipSync(readFileSync(at("canvas.zip")))).map((file) => JSON.parse(strFromU8(file)));

function folderOf(files) {
  const folder = scratch();
  for (const [name, value] of Object.entries(files))
    writeFileSync(join(folder, name), typeof value === "string" ? value : JSON.stringify(value));
  return folder;
}

function grade(...args) {
  const { status, stdout, stderr } = hdlab(["grade", at("lab.json"), ...args, "--json", "--workers", "1"]);
  const { students = [], reports } = stdout ? JSON.parse(stdout) : {};
  return { status, stderr, reports, totals: Object.fromEntries(students.map(({ id, total }) => [id, total])) };
}

function fill(zip, gradebook, ...options) {
  const out = join(scratch(), "out.csv");
  const result = grade(at(zip), "--gradebook", at(gradebook), "--out", out, ...options);
  return { ...result, text: existsSync(out) ? read(out) : undefined };
}

test.each([
  ["canvas.zip", "canvas-excused.csv", ["+2 days,", "+2 days,10"], []],
  ["canvas-anonymous.zip", "canvas-excused.csv", ["+2 days,", "+2 days,10"], [/Different senders used the id "s001"/]],
  ["moodle-anonymous.zip", "moodle-anonymous.csv", ["grading,,", "grading,100,"], []],
  [
    "brightspace.zip",
    "brightspace.csv",
    ["Student,,#", "Student,100,#"],
    [/from Student Two, but the id in it is "s001"/],
  ],
])("%s changes one cell of %s", (zip, gradebook, [before, after], problems) => {
  const { text, reports } = fill(zip, gradebook);
  expect(text).toBe(read(at(gradebook)).replace(before, after));
  expect(reports.map(({ problem }) => problem)).toEqual(problems.map((problem) => expect.stringMatching(problem)));
});

test("a new Canvas column comes after the custom columns and the assignments", () => {
  expect(fill("canvas.zip", "canvas-read-only.csv").text.trimEnd().split(/\r?\n/)).toEqual([
    "Student,ID,SIS User ID,SIS Login ID,Section,Adviser,Quiz (87),Lab 1,Current Score",
    "    Points Possible,,,,,(read only),5.00,10,(read only)",
    '"One, Student",101,s001,user1,A,none,4.00,10,80',
    '"Two, Student",102,s002,user2,A,none,4.00,0,80',
  ]);
});

test("a group's file counts for the id in it", () => {
  const { totals, reports, stderr } = fill("canvas-group.zip", "canvas-excused.csv");
  expect([totals, reports]).toEqual([{ s001: null, s002: 10 }, []]);
  expect(stderr).toContain("team1");
});

test("Moodle's grades are not filled in until the maximum is given", () => {
  expect(fill("moodle.zip", "moodle-grades.csv")).toMatchObject({
    status: 2,
    text: undefined,
    stderr: expect.stringContaining("--maximum"),
  });
  expect(fill("moodle.zip", "moodle-grades.csv", "--maximum", "100").text).toContain("example.org,100,1798761600");
});

test("names that only look like a site's are not taken for one", () => {
  expect(grade(at("plain-folder.zip"))).toMatchObject({ totals: { 101: 10, 102: 10, 103: 10 }, reports: [] });
  expect(grade(at("dated-name.zip"))).toMatchObject({
    totals: { s001: 0 },
    reports: [{ file: "lab1-s001.json", problem: expect.stringContaining("this one has 10") }],
  });
});

test("a roster among the files is the roster, and a mistyped id can be assigned", () => {
  const folder = folderOf({
    "a.json": { ...good, student: "s0o1" },
    "b.json": bad,
    "list.csv": "id\ns001\ns002\ns003\n",
  });
  const { totals, reports } = grade(folder, "--assign", "S0O1=s001");
  expect([totals, reports]).toEqual([{ s001: 10, s002: 0, s003: null }, []]);
  expect(grade(folder, "--assign", "a.json=s009")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("s009"),
  });
});

test("no output replaces an input, and a gradebook keeps its byte order mark", () => {
  const book = `\ufeff${read(at("canvas-excused.csv"))}`;
  const folder = folderOf({ "a.json": good, "book.csv": book });
  const inside = (name) => join(folder, name);
  expect(grade(folder, "--gradebook", inside("book.csv"), "--out", inside("book.csv")).status).toBe(2);
  expect(grade(folder, "--csv", inside("a.json")).status).toBe(2);
  expect([read(inside("book.csv")), JSON.parse(read(inside("a.json")))]).toEqual([book, good]);
  // The second time, the first one's files lie among the submissions.
  for (const _ of [1, 2]) {
    const outputs = ["--out", inside("out.csv"), "--csv", inside("scores.csv"), "--feedback", inside("feedback")];
    expect(grade(folder, "--gradebook", inside("book.csv"), ...outputs).status).toBe(0);
  }
  expect(read(inside("out.csv"))).toBe(book.replace("+2 days,", "+2 days,10"));
});

test("long ids get feedback files of their own", () => {
  const long = "学".repeat(99);
  const folder = folderOf({ a: { ...good, student: `${long}1` }, b: { ...bad, student: `${long}2` }, c: good });
  const out = scratch();
  expect(grade(folder, "--feedback", out).status).toBe(0);
  expect(
    readdirSync(out)
      .map((name) => read(join(out, name)).split("\n")[1])
      .sort(),
  ).toEqual(["s001", `${long}1`, `${long}2`]);
});

test("a Gradescope group's one score does not depend on whose id comes first", () => {
  const users = ["s001", "s002"].map((id) => ({ name: id, email: `${id}@example.org` }));
  const results = (files) => {
    const folder = folderOf({ "metadata.json": { users } });
    grade(folderOf(files), "--gradescope", join(folder, "results.json"), "--metadata", join(folder, "metadata.json"));
    return JSON.parse(read(join(folder, "results.json")));
  };
  const best = { score: 10, output: expect.stringContaining("best of those of s001, s002") };
  expect(results({ a: good, b: bad })).toMatchObject(best);
  expect(results({ a: { ...good, student: "s002" }, b: { ...bad, student: "s001" } })).toMatchObject(best);
  // Students read this at once, so it must not tell which of two files has the right number.
  const later = { ...bad, student: good.student, savedAt: "2099-01-01T00:00:00Z" };
  expect(results({ a: good, b: later }).output).toMatch(/a: It repeats the id "s001". b counts.$/);
  expect(results({ a: { ...good, student: "s002" } })).toMatchObject({
    score: 10,
    output: expect.stringContaining("that of s002"),
  });
});
