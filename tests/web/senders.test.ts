// Whose file it is, by each course site's names; and what is taken from a ZIP.
import CRC32 from "crc-32";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { assignedTo } from "../../web/lab/grading/assigning.ts";
import { readClassList } from "../../web/lab/grading/class-list.ts";
import { takeIn } from "../../web/lab/grading/intake.ts";
import { merged, noMarks, readMarks, withDecision } from "../../web/lab/grading/marks.ts";
import { assignment, graded, handIn, problemOf } from "./course.ts";

const good = (id = "s001") => ({ ...handIn(id), savedAt: "2027-01-01T10:00:00Z" });
const laterBlank = (id = "s001") => ({ ...handIn(id, {}), savedAt: "2027-01-02T10:00:00Z" });
const totals = ({ rows }) => Object.fromEntries(rows.map(({ student, total }) => [student, total]));

const names = readClassList("Name,Student ID,Username\nStudent One,s001,user_1\nStudent Two,s002,user_2\n");
const canvas = readClassList('Student,ID,SIS User ID,Section\n"One, Student",101,s001,A\n"Two, Student",102,s002,A\n');
const worksheet = readClassList(
  "Identifier,Full name,Email address,Group,Grade\nParticipant 11,Student One,s001@example.org,Red,\nParticipant 12,Student Two,s002@example.org,Blue,\n",
);
const anonymous = readClassList("Identifier,Status,Grade\nParticipant 11,Submitted,\nParticipant 12,Submitted,\n");

/** A file from the first student, a second from them, and one from the other. */
const SITES = [
  ["onestudent_101_9001_a.json", "onestudent_LATE_101_9003_a-1.json", "twostudent_102_text.html"],
  ["anon_aB3dE_9001_a.json", "LATE_anon_aB3dE_9003_a.json", "anon_12345_9002_onestudent_101_9001_a.json"],
  [
    "Student One_11_assignsubmission_file/a.json",
    "Student One_11_assignsubmission_onlinetext/a.html",
    "Student Two_12_assignsubmission_file_a.json",
  ],
  [
    "Participant_11_assignsubmission_file_/a.json",
    "Participant_11_assignsubmission_file_/b.json",
    "Participant_12_assignsubmission_file_/a.json",
  ],
  [
    "Lab_1_user_1_attempt_2027-01-01-10-00-00_a.json",
    "Lab_1_user_1_attempt_2027-01-02-10-00-00_a.json",
    "Lab_1_user_2_attempt_2027-01-02-10-00-00.txt",
  ],
  [
    "HW_1_2_user_1_attempt_2027-01-01-10-00-00_a.json",
    "HW_1_2_user_1_attempt_2027-01-02-10-00-00_a.json",
    "HW_1_2_user_2_attempt_2027-01-02-10-00-00_a.json",
  ],
  [
    "501-77 - Student One - Jan 1, 2027 1000 AM/a.json",
    "501-77 - Student One - Jan 2, 2027 900 PM/a.json",
    "502-77 - Student Two- 2 January 2027 2100 - a.json",
  ],
  [
    "501-77 - Anonymous User 1 - Jan 1, 2027 1000 AM - a.json",
    "501-77 - Anonymous User 1 - Jan 2, 2027 1000 AM - a.json",
    "502-77 - Anonymous User 2 - Jan 2, 2027 1000 AM - a.json",
  ],
];

test.each(SITES)("beside %s, one's own later file counts and a classmate's does not", async (first, second, others) => {
  for (const roster of [undefined, names]) {
    const again = await graded({ [first]: good(), [second]: laterBlank() }, { roster });
    expect([totals(again).s001, problemOf(again, first)]).toEqual([0, expect.stringContaining("this one has 5")]);
    const taken = await graded({ [first]: good(), [others]: laterBlank() }, { roster });
    expect([totals(taken).s001, taken.reports.map(({ file }) => file)]).toEqual([5, [others]]);
  }
});

test.each([
  "lab1_2027_01_05.json",
  "lab_2027_10_15_final.json",
  "work_15_10_2027.json",
  "work_20271015_1030_b.json",
  "by-hand_101_200_final.json",
  "hw_3_2_final.json",
  "math_101_2027/a.json",
  "2027-01 - late - 2027/a.json",
])("%s names no sender, so it counts as the later file", async (file) => {
  expect(totals(await graded({ "a.json": good(), [file]: laterBlank() }))).toEqual({ s001: 0 });
});

test.each(["math_101/", "101/", "101.zip/", "fall/cs_101_900_all.zip/"])(
  "the class's folder %s is no student's",
  async (folder) => {
    for (const ids of [
      ["101", "102"],
      ["101", "102", "103"],
    ]) {
      const sheet = await graded(Object.fromEntries(ids.map((id) => [`${folder}by-hand-${id}.json`, good(id)])));
      expect([sheet.rows.map(({ total }) => total), sheet.reports]).toEqual([ids.map(() => 5), []]);
    }
  },
);

test.each([
  ["theminimizers_101_9001_a.json", canvas],
  ["Team 1_11_assignsubmission_file/a.json", names],
  ["Default group_assignsubmission_file/a.json", names],
  ["Blue_11_assignsubmission_file/a.json", worksheet],
  ["Blue-Student One_11_assignsubmission_file_/a.json", worksheet],
  ["Lab 1_Group 2_attempt_2027-01-01-10-00-00_a.json", names],
  ["601-77 - Blue - Student One - Jan 1, 2027 1000 AM/a.json", names],
])("a group's file %s counts for the id in it", async (file, roster) => {
  const sheet = await graded({ [file]: good("s002") }, { roster });
  expect([totals(sheet), sheet.reports]).toEqual([{ s001: undefined, s002: 5 }, []]);
});

test("Canvas's number finds the sender on a roster with no names, whose row of points is no student", async () => {
  const roster = readClassList("ID,SIS User ID,Section,Current Score\n,,,(read only)\n101,s001,A,\n102,s002,A,\n");
  const sheet = await graded({ "twostudent_102_9002_a.json": good() }, { roster });
  expect([totals(sheet), sheet.strays[0].likelyOwner]).toEqual([{ s001: undefined, s002: undefined }, "s002"]);
});

test("a file from another group than the worksheet's is held back", async () => {
  const sheet = await graded({ "Red_12_assignsubmission_file/a.json": good("s002") }, { roster: worksheet });
  expect([totals(sheet).s002, sheet.strays.length]).toEqual([undefined, 1]);
});

test("on an anonymous worksheet each participant has their own file's score, and no group's", async () => {
  const file = (from) => `${from}_assignsubmission_file/a.json`;
  const two = await graded(
    { [file("Participant_11")]: good(), [file("Participant_12")]: laterBlank() },
    { roster: anonymous },
  );
  expect([totals(two), two.reports.length]).toEqual([{ "participant 11": 5, "participant 12": 0 }, 2]);
  const group = await graded({ [file("Red_11")]: good() }, { roster: anonymous });
  expect(totals(group)).toEqual({ "participant 11": undefined, "participant 12": undefined, s001: 5 });
});

test("a file under a classmate's id goes to its owner, without the classmate's marks, and comes back", async () => {
  const files = { "onestudent_101_9001_a.json": good(), "twostudent_102_9002_a.json": good() };
  const marked = withDecision(noMarks(assignment), { student: "s001", task: "why", points: 4, comment: "" });
  const before = await graded(files, { roster: canvas, marks: marked });
  const [{ submission, likelyOwner }] = before.strays;
  const decision = assignedTo(before, submission, likelyOwner);
  const saved = readMarks(JSON.stringify(withDecision(marked, decision)), assignment);
  const after = await graded(files, { roster: canvas, marks: merged(noMarks(assignment), saved).marks });
  expect([totals(after), after.reports]).toEqual([{ s001: 9, s002: 5 }, []]);
  const undone = await graded(files, { roster: canvas, marks: withDecision(saved, { ...decision, owner: "" }) });
  expect(totals(undone)).toEqual({ s001: 9, s002: undefined });
});

test.each([
  ["501-77 - Student One - Jan 1, 2027 1000 AM/a.json", null],
  ["lab1_2027_01_05.json", { site: "canvas", name: "lab1", number: "2027" }],
  ["Zoë_11_assignsubmission_file/a.json", { site: "moodle", name: "ZoÃ«", number: "11" }],
])("a pick of %s that the first release saved still holds", async (file, sender) => {
  const blank = { ...laterBlank(), savedAt: "2026-01-01T00:00:00Z" };
  const sum = CRC32.str(JSON.stringify(["s001", blank.savedAt, {}, sender])) >>> 0;
  const marks = withDecision(noMarks(assignment), { student: "s001", submission: sum.toString(16).padStart(8, "0") });
  expect(totals(await graded({ [file]: blank, other: good() }, { marks }))).toEqual({ s001: 0 });
});

const SUBMISSION = '{"kind": "submission"}';
const zipOf = (files) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))));
const taken = (files) =>
  takeIn(
    Object.entries(files).map(([name, data]) => ({ name, size: data.length, read: async () => Buffer.from(data) })),
  );

test("a ZIP's names are UTF-8 without the flag, and two files may have one name", async () => {
  const zip = zipOf({ "Zo__\\a.json": SUBMISSION, "b1.json": '{"n":1}', "b2.json": '{"n":2}' });
  const renamed = zip.toString("latin1").replaceAll("Zo__", "Zo\xc3\xab").replaceAll("b2.json", "b1.json");
  expect((await taken({ "all.zip": Buffer.from(renamed, "latin1") })).entries).toEqual([
    { name: "Zoë/a.json", text: SUBMISSION },
    { name: "b1.json", text: '{"n":1}' },
    { name: "b1.json", text: '{"n":2}' },
  ]);
});

test("a damaged file in a large ZIP costs only itself", async () => {
  const files = Object.fromEntries(Array.from({ length: 1200 }, (_, n) => [`f${1000 + n}.json`, `{"n":${n}}`]));
  const zip = zipOf(files);
  zip[zip.indexOf("f1500.json") + "f1500.json".length] = 0xff;
  const { entries } = await taken({ "all.zip": zip });
  expect(entries.filter(({ name, text }) => text !== files[name])).toEqual([
    { name: "f1500.json", problem: expect.stringContaining("damaged") },
  ]);
  expect(entries).toHaveLength(1200);
});

test("receipts and rosters are no bad submissions, but a student's own stray files are", async () => {
  const attempt = (user) => `Lab 1_${user}_attempt_2027-01-01-10-00-00`;
  const { entries, lists } = await taken({
    "all.zip": zipOf({
      [`${attempt("a")}.txt`]: "Name: Student One (a)",
      [`${attempt("a")}_lab.json`]: SUBMISSION,
      [`${attempt("a")}_grades.csv`]: "id\n1\n",
      [`${attempt("b")}.txt`]: "Name: Student Two (b)",
    }),
    "section-a.txt": "s001\ns002\n",
    "curve.csv": "step,gap\n10,0.5\n20,0.25\n",
  });
  expect(lists.map(({ name }) => name)).toEqual(["section-a.txt"]);
  expect(entries.filter(({ problem }) => problem).map(({ name }) => name)).toEqual([
    `all.zip/${attempt("a")}_grades.csv`,
    `all.zip/${attempt("b")}.txt`,
    "curve.csv",
  ]);
});
