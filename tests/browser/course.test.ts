import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { decodeLink } from "../../web/lab/links/link.ts";
import { assignment, byHand, curvatureOf, handIn, open, withTask } from "../web/course.ts";
import { FOUR_METHODS } from "../web/four-methods.ts";
import { hdlab } from "../web/support.ts";
import { expectAccessible } from "./axe.ts";
import { choose, computer, fileOf, handoutOf, openTask, saved, scratch, signIn, totals } from "./course-support.ts";
import { button, column, enter, linkOf, openTab, settled, site } from "./support.ts";

const answerBox = (page) => page.getByLabel("Your answer");

test("write, hand out, solve as two students, hand in, grade and export; the command line agrees", async () => {
  const [desk, inbox] = [scratch(), scratch()];
  const teacher = await (await computer())(await linkOf(FOUR_METHODS));
  await settled(teacher);
  await button(teacher, "Assignments").click();
  await button(teacher, "Write one from this experiment").click();
  const editor = teacher.getByRole("complementary", { name: "Assignment editor" });
  await editor.getByLabel("Assignment's title").fill("Quartic");
  await editor.getByLabel("Task's text").fill("Start at $x_1 = {{start.x.0}}$. <b>Go</b>");
  await enter(editor, "Gap at most", 1e9);
  await expectAccessible(teacher, "the editor");
  await button(editor, "Check and hand out").click();
  await teacher.getByText("is already passed by the starting settings").waitFor();
  expect(await teacher.getByLabel("Link to the assignment").count()).toBe(0);
  await button(teacher, "Back to the editor").click();
  await enter(editor, "Gap at most", 1e-20);
  await button(editor, "+ Report a number").click();
  await button(editor, "+ Written answer").click();
  await editor.getByLabel("Marking guide").fill("A secret guide.");
  await button(editor, "Check and hand out").click();
  const link = await teacher.getByLabel("Link to the assignment").inputValue();
  expect(await decodeLink(link, "assignment")).not.toMatch(/secret|solution|0\.9\b/);
  await expectAccessible(teacher, "handing out");
  const unfiled = editor.getByText("This draft is not yet in a file");
  await unfiled.waitFor();
  const master = await saved(teacher, "Save the instructor's copy", desk);
  await unfiled.waitFor({ state: "detached" });

  const ann = await (await computer())(link);
  await signIn(ann, " A001 ");
  await ann.getByText("Not yet.").waitFor();
  expect(await ann.locator(".task").innerText()).toContain("<b>Go</b>");
  await enter(ann, "Step size", 0.1);
  await enter(ann, "Damping", 0.9);
  await ann.getByText("Goal met.").waitFor();
  await openTask(ann, 2);
  await expect.poll(() => column(ann, 2)).toHaveLength(1);
  const untouched = await column(ann, 2);
  await enter(ann, "Step size", 0.03);
  await expect.poll(() => column(ann, 2)).not.toEqual(untouched);
  await settled(ann);
  await answerBox(ann).fill((await column(ann, 2))[0]);
  await openTask(ann, 3);
  await answerBox(ann).fill("=Friction drains energy.");
  await button(ann, "Hand in").click();
  await saved(ann, "Save the submission", inbox);

  const bo = await (await computer())(link);
  await signIn(bo, "b002");
  await enter(bo, "Step size", 0.02);
  await openTask(bo, 2);
  await answerBox(bo).fill("-1");
  await button(bo, "Hand in").click();
  writeFileSync(join(inbox, "pasted.txt"), await bo.getByLabel("Link to the submission").inputValue());

  await teacher.keyboard.press("Escape");
  await button(teacher, "Assignments").click();
  await teacher.getByRole("button", { name: "Grade", exact: true }).click();
  await choose(teacher, "Choose a folder", inbox);
  await expect.poll(() => totals(teacher)).toEqual(["4", "0"]);
  await button(teacher, "a001, task 3").click();
  await teacher.getByText("=Friction drains energy.").waitFor();
  await teacher.getByLabel("Points, of 2").fill("1,5");
  await teacher.getByLabel("Comment for the student").fill("Say how much.");
  await settled(teacher);
  await expectAccessible(teacher, "marking");
  await button(teacher, "Close").click();
  await button(teacher, "a001, task 1").click();
  await teacher.getByText("Step size ε: 0.1; Damping γ: 0.9").waitFor();
  await expect.poll(async () => Number((await column(teacher, 2))[0])).toBeLessThan(1e-20);
  await button(teacher, "Close").click();
  await teacher.reload();
  await expect.poll(() => totals(teacher)).toEqual(["5.5", "0"]);
  await expectAccessible(teacher, "the class");

  const csv = readFileSync(await saved(teacher, "Scores as CSV", desk), "utf8");
  const marks = await saved(teacher, "Save my marks", desk);
  expect(hdlab(["grade", master, inbox, "--marks", marks, "--csv", join(desk, "command.csv")]).status).toBe(0);
  const withoutFolder = csv.replace(/hdlab-course-\w+\//g, "");
  expect(readFileSync(join(desk, "command.csv"), "utf8")).toBe(withoutFolder);
  expect(csv).toMatch(/a001,,5.5,6,0,2,2,1.5,.*'=Friction/);
  const feedback = unzipSync(readFileSync(await saved(teacher, "Feedback files", desk)));
  expect(strFromU8(feedback["a001.txt"])).toMatch(/Total: 5.5 of 6.*Say how much/s);
  const canvas = (grades) =>
    `Student,ID,SIS User ID,Section,Quartic (5)\r\nPoints Possible,,,,6\r\nAnn,1,A001,x,${grades[0]}\r\nBo,2,B002,x,${grades[1]}\r\n`;
  await choose(teacher, "Fill in a gradebook", fileOf("canvas.csv", canvas(["", ""])));
  expect(readFileSync(await saved(teacher, "Save the filled gradebook", desk), "utf8")).toBe(canvas([5.5, 0]));
});

test("work survives a reload and a second tab, is hidden from the next id, and reopens elsewhere", async () => {
  const link = await handoutOf(assignment);
  const shared = await computer();
  const first = await shared(link);
  await first.getByLabel("Your student id").waitFor();
  await expectAccessible(first, "signing in");
  await signIn(first, "s001");
  await enter(first, "Step size", `1/${curvatureOf("s001")}`);
  await first.getByText("Goal met.").waitFor();
  await expectAccessible(first, "a goal");
  await button(first, "Undo").click();
  await first.getByText("Not yet.").waitFor();

  const second = await shared(link);
  await signIn(second, "S001");
  await enter(second, "Step size", `1/${curvatureOf("s001")}`);
  await first.getByText("Goal met.").waitFor();
  await openTask(second, 3);
  await answerBox(second).fill("Private thoughts.");
  await second.reload();
  expect(await answerBox(second).inputValue()).toBe("Private thoughts.");
  await openTask(first, 3);
  await expect.poll(() => answerBox(first).inputValue()).toBe("Private thoughts.");
  await button(first, "Hand in").click();
  const submission = await first.getByLabel("Link to the submission").inputValue();
  await expectAccessible(first, "handing in");
  const file = await saved(first, "Save the submission", scratch());

  await button(second, "sign out").click();
  await second.getByRole("button", { name: "Sign out", exact: true }).click();
  await signIn(second, "s002");
  await second.getByText("Not yet.").waitFor();
  await openTask(second, 3);
  expect(await answerBox(second).inputValue()).toBe("");

  const home = await computer({ viewport: { width: 360, height: 740 }, hasTouch: true });
  const phone = await home(submission);
  await button(phone, "That is my id").click();
  await phone.getByText("Goal met.").waitFor();
  await expect.poll(() => phone.evaluate("location.hash")).toMatch(/^#assignment-/);
  expect(await phone.evaluate("document.documentElement.scrollWidth")).toBe(360);
  await openTask(phone, 3);
  await answerBox(phone).fill("Second thoughts.");
  const again = await home(link);
  await choose(again, "Reopen a submission", file);
  await button(again, "That is my id").click();
  await again.getByText("Why: from this browser").waitFor();
  await button(again, "Go on working").click();
  await openTask(again, 3);
  expect(await answerBox(again).inputValue()).toBe("Second thoughts.");
});

test("tuning, sweeps and the matched energy are there only if offered, and change nothing that is locked", async () => {
  const experiment = {
    objective: { kind: "skewed-power" },
    start: { kind: "point", x: [2, 1] },
    steps: 500,
    methods: [{ kind: "first-explicit", stepSize: 0.01, damping: 0.123, kinetic: { kind: "quadratic" } }],
  };
  const task = { experiment, vary: [], free: ["methods.0.stepSize", "methods.0.kinetic"] };
  const take = async (tools) => {
    const page = await (await computer())(await handoutOf(await open({ ...withTask(0, task), allow: { tools } })));
    await signIn(page, "s001");
    await settled(page);
    const offered = await page.locator("[role=tab], option, .start-handle, .free-controls .link").allTextContents();
    return [page, offered.filter((text) => /^(Explore|Matched.*|Suggest.*|)$/.test(text))];
  };
  expect((await take([]))[1]).toEqual([]);
  const [page, offered] = await take(["tuning", "sweeps", "suggestion", "matched"]);
  expect(offered).toHaveLength(3);
  await openTab(page, "Sweep");
  await openTab(page, "Tune");
  await button(page, "Tune all").click();
  await page.getByText("The settings that this task locks were not changed.").waitFor();
  expect(await page.locator(".caption").innerText()).toMatch(/ε = (?!0\.01,).*γ = 0\.123/);
});

test("with storage blocked a student is told, and can still hand in", async () => {
  const blocked = "Storage.prototype.getItem = Storage.prototype.setItem = () => { throw new Error('blocked'); }";
  const page = await (await computer({}, blocked))(await handoutOf(assignment));
  await signIn(page, "s001");
  await openTask(page, 3);
  await answerBox(page).fill("Still here.");
  await page.getByText("This browser cannot save your work").waitFor();
  await button(page, "Hand in").click();
  expect(readFileSync(await saved(page, "Save the submission", scratch()), "utf8")).toContain("Still here.");
});

test("a damaged assignment link gets a message, and a shipped lab opens for practice", async () => {
  const page = await (await computer())((await handoutOf(assignment)).slice(0, -40));
  await page.getByText("cut off or damaged").waitFor();
  await page.getByRole("link", { name: "To the open lab" }).click();
  await button(page, "Assignments").click();
  await button(page, "Descent with noisy gradients").waitFor();
  await expectAccessible(page, "the Assignments dialog");
  await button(page, "Descent with noisy gradients").click();
  await signIn(page, "me");
  await openTask(page, 4);
  // A student cannot add a method, and is not asked to.
  await openTab(page, "Theory");
  await page.getByText("None of the methods shown is a Hamiltonian method").waitFor();
  await openTab(page, "Results");
  await page.getByRole("combobox", { name: "Method" }).selectOption("first-explicit");
  await page.getByRole("combobox", { name: "Kinetic energy" }).waitFor();
  await page.goBack();
  await button(page, "Examples").waitFor();
});

test("a dropped ZIP, a roster, a pick, an assistant's marks and a corrected copy", async () => {
  const page = await (await computer())(`${site.address}#grading`);
  await choose(page, "Open the instructor's copy", fileOf("lab.json", byHand));
  await button(page, "Choose a roster").waitFor();
  const text = (submission) => strToU8(JSON.stringify(submission));
  const zip = zipSync({
    "doeann_11_900_a.json": text({ ...handIn("s001"), savedAt: "2027-01-01T00:00:00Z" }),
    "doeann_11_901_a-1.json": text({ ...handIn("s001", {}), savedAt: "2027-01-02T00:00:00Z" }),
    "roebo_22_902_<img src=x>.json": strToU8('{"kind":'),
  });
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], "submissions.zip"));
      return transfer;
    },
    [...zip],
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await choose(
    page,
    "Choose a roster",
    fileOf("class.csv", "Student;ID;SIS User ID;Section\nDoe, Ann;11;s001;A\nRoe, Bo;22;s002;A\n"),
  );
  await expect.poll(() => totals(page)).toEqual(["0", "–"]);
  expect(await page.locator(".reports").innerText()).toMatch(
    /<img src=x>.json: The file is not valid JSON.*repeats the id/s,
  );
  await button(page, "s001, task 3").click();
  await page.getByRole("radio", { name: "doeann_11_900_a.json" }).check();
  await page.getByLabel("Points, of 5").fill("1");
  await button(page, "Done").click();
  await expect.poll(() => totals(page)).toEqual(["6", "–"]);

  const scores = [
    { student: "s001", task: "why", points: 4 },
    { student: "S002", task: "why", points: 2 },
  ];
  await choose(page, "Merge a marks file", fileOf("marks.json", { kind: "marks", assignment: "by-hand", scores }));
  await expect.poll(() => totals(page)).toEqual(["6", "2"]);
  await button(page, "Use theirs").click();
  await expect.poll(() => totals(page)).toEqual(["9", "2"]);
  await choose(page, "Open a corrected copy", fileOf("lab.json", withTask(0, { points: 13 })));
  await expect.poll(() => totals(page)).toEqual(["19", "2"]);
});
