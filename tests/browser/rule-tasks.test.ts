import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { open } from "../web/course.ts";
import { expectAccessible } from "./axe.ts";
import { choose, computer, fileOf, handoutOf, openTask, saved, scratch, signIn, totals } from "./course-support.ts";
import { button, settled, site } from "./support.ts";

const manual = JSON.parse(/```json\n(.*?)```/s.exec(readFileSync("docs/teach/rule-tasks.md", "utf8"))[1]);
const free = {
  id: "free",
  kind: "goal",
  title: "Any method",
  points: 4,
  free: ["methods.0.text", "methods.0.stepSize"],
  goal: { gap: 1e-9, gradients: 10 },
};
const lab = { ...manual, tasks: [...manual.tasks, free] };

async function write(page, label, text) {
  await page.getByRole("textbox", { name: label }).click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

test("a student derives, writes and chooses, loses no unfinished rule, and is graded by groups", async () => {
  const folder = scratch();
  const page = await (await computer())(await handoutOf(await open(lab)));
  await signIn(page, "s001");
  await page.getByText("Its text and its data").click();
  const rows = readFileSync(await saved(page, "Save A as CSV", folder), "utf8").trim();
  expect(rows.split("\n").map((row) => row.split(",").length)).toEqual(Array(30).fill(5));
  await page.getByText("Calculator").click();
  await page.getByLabel("Write an expression").fill("eigmax(A @ A')");
  await button(page, "Work it out").click();
  await page.getByLabel("Your answer").fill(`${await page.locator(".task output").innerText()} / sqrt(900)`);

  await openTask(page, 2);
  await write(page, "Your rule", "x -= m grad(x) / eigmax(A' @ A)");
  await page.getByText(/Step 1 agrees; at step 2, x. should be/).waitFor();
  await expectAccessible(page, "a rule task");
  await openTask(page, 3);
  await page.getByRole("radio").first().check();
  await page.locator("label", { has: page.locator("math", { hasText: /^2.?\/.?L/ }) }).click();

  await openTask(page, 4);
  await write(page, "Your rule", "x -= solve(hess(x), grad(x)");
  await page.getByText(/Not yet\. Line 1/).waitFor();
  await page.getByRole("slider", { name: /Step size/ }).press("ArrowLeft");
  await button(page, "Undo").click();
  await settled(page);
  await page.reload();
  await openTask(page, 4);
  await page.getByRole("textbox", { name: "Your rule" }).getByText("solve").waitFor();
  await page.getByRole("textbox", { name: "Your rule" }).click();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type(")");
  await page.getByText(/Goal met.*It takes 6 gradients/).waitFor();
  await button(page, "Hand in").click();
  const submission = JSON.parse(readFileSync(await saved(page, "Save the submission", folder), "utf8"));

  const answers = { momentum: { text: "state L = eigmax(A' @ A) / m\nx = x - grad(x) / L" } };
  await page.goto(`${site.address}#grading`);
  await page.locator("input[type=file]").setInputFiles(fileOf("lab.json", lab));
  await choose(page, "Choose a ZIP or files", [
    fileOf("a.json", submission),
    fileOf("b.json", { ...submission, student: "s002", answers }),
  ]);
  await expect.poll(() => totals(page), { timeout: 20_000 }).toEqual(["8", "1"]);
  await page.getByText("2. Write momentum: 1 group").click();
  await page.getByLabel("Comment for this group").fill("No momentum.");
  await page.keyboard.press("Tab");
  await page.getByText("Everyone in the group has it").waitFor();
  await expectAccessible(page, "the groups");
  await button(page, "s002, task 2").click();
  expect(await page.getByLabel("Comment for the student").inputValue()).toBe("No momentum.");
});

test("the editor hands out a rule task and a choice", async () => {
  const page = await (await computer())();
  await settled(page);
  await button(page, "Assignments").click();
  await button(page, "Write one from this experiment").click();
  await button(page, "+ Write a rule").click();
  await write(page, "Your rule, which students never get", "secret = grad(x)\nx -= 1e-3 secret");
  await button(page, "+ Add a part").click();
  await button(page, "+ Add a hidden problem").click();
  await expectAccessible(page, "a rule task in the editor");
  await button(page, "+ Multiple choice").click();
  await button(page, "Remove task 1").click();
  await button(page, "Check and hand out").click();
  const copy = readFileSync(await saved(page, "Save the students' copy", scratch()), "utf8");
  expect(copy).not.toMatch(/secret|"right"|"hidden"/);
  expect(JSON.parse(copy).tasks.map(({ kind, worked }) => [kind, worked?.length])).toEqual([
    ["rule", 4],
    ["choice", undefined],
  ]);
});
