// A second move that comes before the first has had its effect.
import { expect, test } from "vitest";
import { atRest, button, enter, inAddress, openExample, visit } from "./support.ts";

test("Undo pressed three times at once takes back the one edit, and stays in the lab", async () => {
  const page = await visit();
  await enter(page, "Power", 6);
  await expect.poll(async () => (await inAddress(page)).objective.power).toBe(6);
  await button(page, "Undo").evaluate(async (undo) => {
    for (let press = 0; press < 3; press++) undo.click();
  });
  await expect.poll(async () => (await inAddress(page)).objective.power).toBe(4);
  await button(page, "Redo").click();
  await expect.poll(async () => (await inAddress(page)).objective.power).toBe(6);
});

test("an example that waits for its data set gives way to one that is opened after it", async () => {
  const page = await visit();
  const asked = new Promise((hold) => page.route(/datasets/, hold));
  await openExample(page, /^Data: fourth-power/);
  const route = await asked;
  await button(page.getByRole("dialog"), /^Figure 1/).click();
  await expect.poll(async () => (await inAddress(page)).title).toMatch(/^Figure 1/);
  await route.continue();
  // Choosing the regression needs the same files, so the first example has had its turn once that is done.
  await page.getByRole("combobox", { name: "Function" }).selectOption("regression");
  await page.getByRole("slider", { name: "Batch size" }).waitFor();
  await atRest(page);
  await button(page, "Undo").click();
  await expect.poll(async () => (await inAddress(page)).objective.kind).not.toBe("regression");
  expect((await inAddress(page)).title).toMatch(/^Figure 1/);
});
