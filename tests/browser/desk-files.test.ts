import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { byHand, handIn, rightAnswers } from "../web/course.ts";
import { expectAccessible } from "./axe.ts";
import { choose, computer, fileOf, saved, scratch, totals } from "./course-support.ts";
import { button, site } from "./support.ts";

test("a dropped roster, a mistyped id, and a gradebook with no maximum and a score in it", async () => {
  const page = await (await computer())(`${site.address}#grading`);
  await choose(page, "Open the instructor's copy", fileOf("lab.json", byHand));
  await button(page, "Choose a roster").waitFor();
  const noEssay = (id) => JSON.stringify(handIn(id, { ...rightAnswers(id), why: {} }));
  const book = (first, second) =>
    `First name,Last name,ID number,Assignment: Lab 1 (Real)\nStudent,One,s001,${first}\nStudent,Two,s002,${second}\n`;
  const dataTransfer = await page.evaluateHandle(
    (files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
      return transfer;
    },
    { "a.json": noEssay("s0o1"), "b.json": noEssay("s002"), "export.csv": book("-", "-") },
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
  await page.getByText("2 students.").waitFor();
  const owner = page.getByLabel("The owner of a.json");
  await owner.pressSequentially("s00\n");
  await page.getByText('The id "s00" is not on the roster.').waitFor();
  expect(await page.locator(".reports li").allInnerTexts()).toEqual([expect.stringContaining("a.json")]);
  await expectAccessible(page, "assigning a file");
  await owner.pressSequentially("1\n");
  await expect.poll(() => totals(page)).toEqual(["5", "5"]);

  await choose(page, "gradebook", fileOf("export.csv", book("-", "70.00")));
  const maximum = page.getByLabel("this column is out of");
  await maximum.waitFor();
  expect(await button(page, "Save the filled gradebook").count()).toBe(0);
  await maximum.pressSequentially("100");
  const filled = async () => readFileSync(await saved(page, "Save the filled gradebook", scratch()), "utf8");
  expect(await filled()).toBe(book(50, "70.00"));
  await page.getByLabel("Replace existing scores").check();
  expect(await filled()).toBe(book(50, 50));

  await page.reload();
  await button(page, "Undo").click();
  await expect.poll(() => totals(page)).toEqual(["5", "–", "5"]);
});
