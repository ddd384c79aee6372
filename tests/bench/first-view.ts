import { gzipSync } from "node:zlib";
import { settled } from "../browser/site.ts";

/** The gzipped bytes of everything that a first visit loads before anything is touched. */
export async function firstViewBytes(site) {
  const context = await site.browser.newContext();
  const page = await context.newPage();
  const addresses = new Set();
  context.on("request", (request) => addresses.add(request.url()));

  await page.goto(site.address);
  await settled(page);
  await page.waitForLoadState("networkidle");
  await context.close();
  const sizes = [...addresses].map(async (address) => gzipSync(await (await fetch(address)).arrayBuffer()).length);
  return (await Promise.all(sizes)).reduce((sum, size) => sum + size);
}
