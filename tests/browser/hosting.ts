// For tests that need a host of their own, or that expect errors in the console.
import { onTestFinished } from "vitest";
import { openHost } from "./site.ts";
import { linkOf, site } from "./support.ts";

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
