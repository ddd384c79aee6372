import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "playwright-core";

/** Waits until nothing is being computed, and two looks at the page are the same. Returns that picture. */
export async function atRest(page: Page): Promise<Buffer> {
  await page.locator("#app > *").first().waitFor();
  let last = await page.screenshot();
  for (let looks = 0; looks < 100; looks++) {
    await pause(400);
    const next = await page.screenshot();
    if (next.equals(last) && (await page.locator('#app [aria-busy="true"]').count()) === 0) return next;
    last = next;
  }
  throw new Error(`${page.url().slice(0, 80)} does not come to rest.`);
}
