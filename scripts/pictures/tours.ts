// The pictures of docs/use/tour.md and docs/teach/tour.md, taken by doing what those pages say.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Browser, Locator, Page } from "playwright-core";
import { studentCopy } from "../../web/lab/course/assignment.ts";
import { readAssignment } from "../../web/lab/course/assignment-file.ts";
import { type Answer, submissionOf } from "../../web/lab/course/submission.ts";
import { textFor, variantOf } from "../../web/lab/course/variant.ts";
import { encodeFragment } from "../../web/lab/links/link.ts";
import { openPool } from "../../web/lab/workers/node-host.ts";
import { atRest } from "./shots.ts";

const LAB = "web/assignments/damping.json";

type Files = Parameters<Locator["setInputFiles"]>[0];

async function visit(browser: Browser, address: string): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1200, height: 720 }, reducedMotion: "reduce" });
  await page.goto(address);
  await atRest(page);
  return page;
}

async function shoot(page: Page, name: string): Promise<void> {
  await page.mouse.move(0, 0);
  writeFileSync(`docs/pictures/${name}.png`, await atRest(page));
}

const press = (page: Page, name: string | RegExp): Promise<void> => page.getByRole("button", { name }).first().click();

async function enter(page: Page, name: string | RegExp, text: string): Promise<void> {
  const box = page.getByRole("textbox", { name }).first();
  await box.fill(text);
  await box.press("Enter");
  await box.blur();
}

async function choose(page: Page, name: string, files: Files): Promise<void> {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, name)]);
  await chooser.setFiles(files);
}

export async function visitorsTour(browser: Browser, address: string): Promise<void> {
  const page = await visit(browser, address);
  await shoot(page, "opening");
  await enter(page, "Exponent", "2");
  await shoot(page, "ordinary-ball");
  await press(page, "Examples");
  await shoot(page, "examples");
  await press(page, "The opening race");
  await press(page, "Export");
  await page.getByLabel("One column").check();
  await page.getByRole("textbox", { name: "Title" }).fill("");
  await enter(page, "Horizontal axis", "step $t$");
  await enter(page, "Vertical axis", "$f(x_t) - f^*$");
  await shoot(page, "export");
  await page.close();
}

export async function instructorsTour(browser: Browser, address: string): Promise<void> {
  const pool = await openPool(pathToFileURL("build/wasm/"), 0);
  const assignment = await readAssignment(pool, readFileSync(LAB, "utf8"));
  const handout = studentCopy(assignment);

  const page = await visit(browser, `${address}#lesson-flat-1`);
  await shoot(page, "lesson");

  const editor = await visit(browser, address);
  await press(editor, "Assignments");
  await choose(editor, "Edit an instructor's copy", LAB);
  await press(editor, "Dismiss");
  await shoot(editor, "editor");

  const student = await visit(browser, `${address}#${await encodeFragment(handout, "assignment")}`);
  await student.getByLabel("Your student id").fill("s001");
  await press(student, "Continue");
  await press(student, "Yes, start");
  await press(student, "Task 3:");
  await shoot(student, "student");

  // A made-up class, who hand in the instructor's settings. Those meet the goals only in some variants.
  const files = ["s001", "s002", "s003", "s004", "s005"].map((id) => {
    const answers = assignment.tasks.flatMap((task): [string, Answer][] => {
      if (task.kind === "written") return [[task.id, { text: "Friction drains the energy." }]];
      if (task.kind !== "goal") return [];
      const solution = textFor(JSON.stringify(task.solution), variantOf(pool.core, assignment, task, id));
      return [[task.id, { settings: JSON.parse(solution) }]];
    });
    const submission = submissionOf(handout, pool.core.catalog.engine, id, Object.fromEntries(answers));
    return { name: `${id}.json`, mimeType: "application/json", buffer: Buffer.from(JSON.stringify(submission)) };
  });
  const desk = await visit(browser, `${address}#grading`);
  await choose(desk, "Open the instructor's copy", LAB);
  await choose(desk, "Choose a ZIP or files", files);
  await desk.getByText("s005").first().waitFor();
  await atRest(desk);
  await desk.locator(".class-table").scrollIntoViewIfNeeded();
  await shoot(desk, "grading");
  await Promise.all([page, editor, student, desk].map((one) => one.close()));
}
