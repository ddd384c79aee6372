import { expect, test } from "vitest";
import {
  button,
  column,
  enter,
  inAddress,
  openFile,
  picture,
  settled,
  site,
  visit,
  WITH_OWN_TABLE,
} from "./support.ts";

const names = (page) => page.locator(".kept b").allInnerTexts();

async function keepAs(page, name) {
  await page.getByRole("textbox", { name: "Name" }).fill(name);
  await button(page, "Keep").click();
}

test("two tabs keep experiments under one name, see each other's, and lose neither", async () => {
  const first = await visit();
  const second = await first.context().newPage();
  await second.goto(site.address);
  await enter(second, "Power", 6);
  for (const page of [first, second]) await button(page, "Files").click();
  await Promise.all([first, second].map((page) => keepAs(page, "<b>mine</b>")));
  for (const page of [first, second]) await expect.poll(() => names(page)).toEqual(["<b>mine</b>", "<b>mine</b>"]);

  await keepAs(second, "sixth power");
  await button(first, /^sixth power/).click();
  await expect.poll(async () => (await inAddress(first)).objective.power).toBe(6);
  await button(first, "Files").click();
  first.once("dialog", (question) => question.accept());
  await button(first, "Delete sixth power").click();
  await expect.poll(() => names(second)).toHaveLength(2);
});

test("a kept experiment has its table, after the browser has forgotten the recent ones", async () => {
  const page = await visit();
  await openFile(page, WITH_OWN_TABLE);
  await expect.poll(() => column(page, 2)).toHaveLength(1);
  const gaps = await column(page, 2);
  await button(page, "Files").click();
  await keepAs(page, "doses");
  await page.getByText("with your table").waitFor();
  await page.goto(`${site.address}?anew`);
  await page.evaluate('new Promise((done) => { indexedDB.deleteDatabase("hdlab").onsuccess = () => done(); })');
  await button(page, "Files").click();
  await button(page, /^doses/).click();
  await expect.poll(() => column(page, 2)).toEqual(gaps);
});

test.each([
  ["full", "IDBObjectStore.prototype.put", "QuotaExceededError", "storage is full"],
  ["blocked", "IDBFactory.prototype.open", "SecurityError", "does not let the page use its storage"],
])("%s storage gets a message, and a file can still be saved", async (_, method, error, message) => {
  const page = await visit();
  await page.evaluate(`void (${method} = () => { throw new DOMException("", "${error}"); })`);
  await button(page, "Files").click();
  await keepAs(page, "lost");
  await page.getByRole("alert").getByText(message).waitFor();
  expect(await names(page)).toEqual([]);
  const saving = page.waitForEvent("download");
  await button(page, "Save as a file").click();
  expect((await saving).suggestedFilename()).toMatch(/\.json$/);
});

test("pinned results stay beside the next, in the table and the chart, and can be gone back to", async () => {
  const page = await visit();
  const pin = button(page, "Pin these results");
  const [gaps, first] = [await column(page, 2), await picture(page)];
  await pin.click();
  await button(page, /^Gradient descent/).click();
  await enter(page, "Step size", 0.01);
  await page.getByText("Step size ε (Gradient descent) was 0.02").waitFor();
  await expect.poll(async () => new Set(await column(page, 2)).size).toBe(5);
  expect((await column(page, 2)).filter((_, row) => row % 2 === 1)).toEqual(gaps);

  // Only the curve that changed is drawn twice, and in the chart's own measure.
  await button(page, "Choose the axes").click();
  await page.getByRole("combobox", { name: "Show" }).selectOption("distance");
  await button(page, "The convergence chart in words").click();
  // The start is (2, 1), at √5 from the minimum.
  await expect
    .poll(() => page.locator(".summary li", { hasText: "pinned" }).allInnerTexts())
    .toEqual([expect.stringMatching(/^Gradient descent, pinned goes from 2\.24 at step 0/)]);
  await page.keyboard.press("Escape");
  await button(page, "Choose the axes").click();

  await button(page, "Go back to the pinned experiment").click();
  await expect.poll(() => column(page, 2)).toEqual(gaps);
  await pin.click();
  await settled(page);
  await expect.poll(() => picture(page)).toBe(first);
});
