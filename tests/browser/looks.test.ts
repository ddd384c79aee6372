import { expect, test } from "vitest";
import { button, enter, settled, visit } from "./support.ts";

test("a notice covers no result, and a kept name has room", async () => {
  const page = await visit();
  await enter(page, "Noise variance", 0.2);
  await settled(page);
  const bottomOf = (selector) => page.locator(selector).evaluate((element) => element.getBoundingClientRect().bottom);
  const { y: noticeTop } = await page.locator(".notice").boundingBox();
  await expect.poll(() => bottomOf(".details")).toBeLessThanOrEqual(noticeTop);

  await button(page, "Files").click();
  await page.getByRole("dialog").getByLabel("Name").fill("Noise at a fifth");
  await button(page, /^Keep$/).click();
  const name = await page.locator(".kept b").boundingBox();
  expect(name.width).toBeGreaterThan(10 * name.height);
});
