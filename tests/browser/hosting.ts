// For tests that need a host of their own, or that expect errors in the console.
import { readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import { openHost } from "./site.ts";
import { button, linkOf, site } from "./support.ts";

export async function ownHost() {
  const host = await openHost();
  onTestFinished(host.close);
  return host;
}

export async function blankPage(browser = site.browser) {
  const context = await browser.newContext({ viewport: { width: 1400, height: 900 } });
  onTestFinished(() => context.close());
  return context.newPage();
}

export const fragmentOf = async (document) => new URL(await linkOf(document)).hash;

export const answer = (response, type, text) => response.writeHead(200, { "Content-Type": type }).end(text);

/** Goes from the lab to an assignment that ships with it, for which the page loads again. */
export async function openShippedAssignment(page) {
  const { title } = JSON.parse(readFileSync("web/assignments/damping.json", "utf8"));
  await button(page, "Assignments").click();
  await button(page, title).first().click();
  await page.getByLabel("Your student id").waitFor();
}
