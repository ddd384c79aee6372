import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { studentCopy } from "../../web/lab/course/assignment.ts";
import { encodeFragment } from "../../web/lab/links/link.ts";
import { button, site } from "./support.ts";

export const scratch = () => mkdtempSync(join(tmpdir(), "hdlab-course-"));
export const handoutOf = async (assignment) =>
  `${site.address}#${await encodeFragment(studentCopy(assignment), "assignment")}`;

/** A computer of its own, on which no page may throw or log an error. Returns what opens a tab. */
export async function computer(options = {}, script = undefined) {
  const context = await site.browser.newContext({ viewport: { width: 1400, height: 900 }, ...options });
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  if (script) await context.addInitScript(script);
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  return async (address = site.address) => {
    const page = await context.newPage();
    await page.goto(address);
    return page;
  };
}

export async function signIn(page, id) {
  await page.getByLabel("Your student id").fill(id);
  await button(page, "Continue").click();
  await button(page, "Yes, start").click();
  await page.getByRole("navigation", { name: "Tasks" }).waitFor();
}

export async function openTask(page, number) {
  await button(page, `Task ${number}:`).click();
  await page.locator(`[aria-current=step][aria-label^="Task ${number}:"]`).waitFor();
}

/** The path of the file that a button saves. */
export async function saved(page, name, folder) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = join(folder, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

export async function choose(page, name, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(files);
}

export const fileOf = (name, content) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content)),
});

export const totals = (page) => page.locator(".class-table td > b").allInnerTexts();
