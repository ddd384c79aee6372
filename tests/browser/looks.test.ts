import { expect, test } from "vitest";
import { button, enter, openTab, settled, visit } from "./support.ts";

/** In the page: the numbers in a table that take more than one line. */
function brokenNumbers(table) {
  const broken = [];
  const texts = document.createTreeWalker(table, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    for (const { 0: number, index } of texts.currentNode.data.matchAll(/\d[\d.,]*(e-?\d+)?/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + number.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(number);
    }
  }
  return broken;
}

test("a notice covers no result, no number is broken over two lines, and a kept name has room", async () => {
  const page = await visit();
  await enter(page, "Noise variance", 0.2);
  await settled(page);
  const bottomOf = (selector) => page.locator(selector).evaluate((element) => element.getBoundingClientRect().bottom);
  const { y: noticeTop } = await page.locator(".notice").boundingBox();
  // The results scroll within the stage, which ends above the notice.
  await expect.poll(() => bottomOf(".stage")).toBeLessThanOrEqual(noticeTop);

  await button(page, "Files").click();
  await page.getByRole("dialog").getByLabel("Name").fill("Noise at a fifth");
  await button(page, /^Keep$/).click();
  const name = await page.locator(".kept b").boundingBox();
  expect(name.width).toBeGreaterThan(10 * name.height);
  await page.keyboard.press("Escape");

  for (const [tab, label] of [
    ["Results", "Results"],
    ["Tune", "Tuning"],
  ]) {
    await openTab(page, tab);
    if (tab === "Tune") await button(page, "Tune all").click();
    for (const width of [320, 610, 700, 860, 900, 1000]) {
      await page.setViewportSize({ width, height: 900 });
      expect(await page.getByRole("table", { name: label }).evaluate(brokenNumbers), `at ${width}`).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
    }
  }
});
