// What needs real keys, a real history or a real drag. tests/web/lab.test.ts has the rest of the page's state.
import { expect, test } from "vitest";
import {
  button,
  chooseFunction,
  column,
  dragFrom,
  enter,
  expectResultsOfAddress,
  inAddress,
  openTab,
  settled,
  visit,
} from "./support.ts";

async function stepSizes(page) {
  await settled(page);
  await expectResultsOfAddress(page);
  await expect.poll(async () => JSON.stringify((await inAddress(page)).view)).not.toContain("search");
  return (await inAddress(page)).methods.map(({ stepSize }) => stepSize);
}

test("Power tails has the same step sizes after d = 1,000, and after a drag there and back", async () => {
  const page = await visit();
  await chooseFunction(page, "power-tails");
  const first = await stepSizes(page);
  await enter(page, "Dimension", 1000);
  expect((await stepSizes(page))[3]).toBeLessThan(1e-7);
  expect(String(await column(page, 1))).not.toContain("diverged");
  await enter(page, "Dimension", 2);
  expect(await stepSizes(page)).toEqual(first);

  await dragFrom(page, page.getByRole("slider", { name: "Dimension" }), [40, 0]);
  await page.mouse.up();
  expect(await stepSizes(page)).not.toEqual(first);
  await button(page, "Undo").click();
  await expect.poll(async () => (await inAddress(page)).dimension).toBe(2);
  expect(await stepSizes(page)).toEqual(first);
});

test("the keyboard passes over methods, and Enter chooses", async () => {
  const page = await visit();
  await page.getByRole("combobox", { name: "Add or write one" }).pressSequentially("Adam");
  await page.getByText("Press Enter").waitFor();
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await inAddress(page)).methods.slice(4).map(({ kind }) => kind)).toEqual(["adam"]);
});

test("Ctrl+Z in a number box takes back the run, and Redo and the compared pair outlast a reload", async () => {
  const page = await visit();
  const box = page.getByRole("textbox", { name: "Noise variance" });
  for (const variance of ["0.01", "0.02"]) {
    await box.selectText();
    await box.pressSequentially(variance);
    await box.press("Enter");
  }
  await box.press("Control+z");
  await expect.poll(async () => (await inAddress(page)).noise.variance).toBe(0.01);
  await expect.poll(() => box.inputValue()).toBe("0.01");

  await page.getByLabel("Compared method 2").selectOption("3");
  await openTab(page, "Step");
  await expect.poll(async () => (await inAddress(page)).view.tab).toBe("step");
  await page.reload();
  await openTab(page, "Results");
  expect(await page.getByLabel("Compared method 2").inputValue()).toBe("3");
  await button(page, "Redo").click();
  await expect.poll(() => box.inputValue()).toBe("0.02");
});
