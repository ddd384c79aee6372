import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { assignment, byHand, handIn, open } from "../web/course.ts";
import { expectAccessible } from "./axe.ts";
import { choose, computer, fileOf, handoutOf, openTask, saved, scratch, signIn, totals } from "./course-support.ts";
import { button, PHONE, site } from "./support.ts";

const answerBox = (page) => page.getByRole("textbox", { name: "Your answer" });
const unfiled = (page) => expect.poll(() => page.locator("main > .not-in-file, .task > .not-in-file").count());

async function answer(page, task, text) {
  await openTask(page, task);
  await answerBox(page).fill(text);
}

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

test("a dropped submission is merged by task, and removing work takes a second, separate yes", async () => {
  const link = await handoutOf(assignment);
  const counting = "if (navigator.storage) navigator.storage.persist = async () => (globalThis.wasAsked = true)";
  const shared = await computer({}, counting);
  const page = await shared(link);
  await page.getByLabel("Your student id").fill("s001");
  await button(page, "Continue").dblclick();
  await button(page, "Yes, start").click();
  await answer(page, 3, "Written here.");
  expect(await page.evaluate("wasAsked")).toBe(true);

  await drop(page, "notes.txt", "Notes");
  await page.getByText("notes.txt is neither a submission nor an assignment.").waitFor();
  await button(page, "Close").click();
  await drop(page, "a.json", JSON.stringify(handIn("s001", { read: { text: "7" }, why: { text: "Written there." } })));
  await button(page, "That is my id").click();
  const conflict = page.getByRole("dialog").getByRole("region", { name: "Answers to Why" });
  expect(await conflict.innerText()).toMatch(
    /From a submission.*\d:\d\d.*Written there\..*From this browser.*\d:\d\d.*Written here\./s,
  );
  await expectAccessible(page, "a conflict");
  await button(conflict, "Use this one").click();
  await button(page, "Go on working").click();
  await page.reload();
  expect(await answerBox(page).inputValue()).toBe("Written here.");
  await page.getByText("Earlier answers (1)").click();
  await button(page, "Bring it back").dblclick();
  expect(await answerBox(page).inputValue()).toBe("Written there.");
  await answerBox(page).fill("Written anew.");

  const tab = await shared(link);
  await signIn(tab, "s001");
  await unfiled(tab).toBe(1);
  await button(page, "sign out").click();
  await button(page, "Remove my work").dblclick();
  const asking = page.getByRole("dialog", { name: "Remove your work?" });
  const [file] = await Promise.all([page.waitForEvent("download"), button(asking, "Save a file").click()]);
  const { answers } = JSON.parse(readFileSync(await file.path(), "utf8"));
  expect(answers).toEqual({ read: { text: "7" }, why: { text: "Written anew." } });
  await unfiled(tab).toBe(0);
  await button(asking, "Remove for good").click();
  await tab.getByLabel("Your student id").waitFor();
  expect(await page.evaluate("JSON.stringify([localStorage, sessionStorage])")).not.toContain("s001");
});

test("on a phone, an old submission goes into the corrected assignment, and each next task is in sight", async () => {
  const text = "A long text. ".repeat(80);
  const tasks = [...byHand.tasks, { id: "new", kind: "written", title: "New", points: 1 }];
  const corrected = await open({ ...byHand, tasks: tasks.map((task) => ({ ...task, text })) });
  const old = handIn("s001");
  const phone = await computer(PHONE);
  const page = await phone(await handoutOf(corrected));
  await choose(page, "Reopen a submission", fileOf("old.json", old));
  await page.getByText("It was made with another version").waitFor();
  await button(page, "That is my id").click();
  await page.getByText("Goal met.").waitFor();
  for (const title of ["Read", "Why", "New"]) {
    await button(page, "Next task").click();
    const heading = await page.locator(".task h2:focus", { hasText: title }).boundingBox();
    const chart = await page.locator(".convergence").boundingBox();
    expect(heading.y - chart.y - chart.height).toBeGreaterThan(0);
    expect(heading.y).toBeLessThan(PHONE.viewport.height / 2);
  }

  const lab = await phone();
  await button(lab, "Assignments").click();
  await choose(lab, "Open an assignment or a submission", fileOf("old.json", old));
  await lab.getByText("4 tasks, 11 points").waitFor();
  await button(lab, "Use the other version, with 3 tasks").click();
  await lab.getByText("3 tasks, 10 points").waitFor();

  // The other way round, the page follows the submission to the task that it answers.
  await button(lab, "That is not my id").click();
  await drop(lab, "new.json", JSON.stringify(handIn("s001", { new: { text: "My fourth." } }, corrected)));
  await lab.getByText("4 tasks, 11 points").waitFor();
  await button(lab, "Use the other version, with 3 tasks").click();
  await lab.getByText("You answered “New”, which the version shown here does not have.").waitFor();
  await button(lab, "Use the other version, with 4 tasks").click();
  await button(lab, "That is my id").click();
  await button(lab, "Go on working").click();
  await openTask(lab, 4);
  expect(await answerBox(lab).inputValue()).toBe("My fourth.");
});

test("marks outlast a slip of the hand, a second tab, and the removal of the roster and the files", async () => {
  const office = await computer();
  const page = await office(`${site.address}#grading`);
  await choose(page, "Open the instructor's copy", fileOf("lab.json", byHand));
  await choose(page, "Choose a ZIP or files", [fileOf("a.json", handIn("s001")), fileOf("b.json", handIn("s002"))]);
  const roster = "ID,Email\n1,one@example.org\n2,s002@example.org\ns001,\ns003,\n";
  await choose(page, "Choose a roster", fileOf("class.csv", roster));
  await expect.poll(() => totals(page)).toEqual(["–", "5", "5", "–"]);
  const other = await office(page.url());
  const points = page.getByLabel("Points, of 5");
  const mark = async (student, ...keys) => {
    await button(page, `: ${student}, task 3`).click();
    await page.locator(".points:focus").waitFor();
    for (const key of keys) await page.keyboard.press(key);
    const shown = await points.inputValue();
    await button(page, "Close").click();
    return shown;
  };
  await mark("2", "2", ".", "5");
  expect(await mark("2", "3")).toBe("3");
  expect(await mark("2", "2", "5", "Escape")).toBe("3");
  await mark("2", "2", "5");
  await mark("s003", "0");
  await expect.poll(() => totals(other)).toEqual(["–", "8", "5", "0"]);
  await button(page, "Remove the roster").click();
  await expect.poll(() => totals(page)).toEqual(["5", "8", "0"]);
  await choose(page, "Choose a ZIP or files", fileOf("late.json", handIn("s003")));
  await button(page, "Score: s003, task 3").waitFor();

  await button(page, "Remove this class").dblclick();
  await button(page, "Cancel").click();
  await button(page, "Remove the files").click();
  await page.getByRole("region", { name: "Your marks" }).waitFor();
  await unfiled(page).toBe(1);
  const { scores } = JSON.parse(readFileSync(await saved(page, "Save my marks", scratch()), "utf8"));
  expect(scores[0]).toMatchObject({ student: "s002", task: "why", points: 3 });
  await unfiled(other).toBe(0);
  await button(page, "Remove this class").click();
  await button(page, "Remove for good").click();
  await other.getByRole("region", { name: "Your marks" }).waitFor({ state: "detached" });
});
