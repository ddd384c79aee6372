// The built site under a sub-path, in Chromium.
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import sirv from "sirv";

export const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];

export async function openSite() {
  const files = sirv("dist/site", { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith("/course/lab/")) return response.writeHead(404).end();
    request.url = request.url.slice("/course/lab".length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({ executablePath: process.env.HDLAB_CHROMIUM, args: QUIET });
  return {
    browser,
    address: `http://127.0.0.1:${server.address().port}/course/lab/`,
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export const settled = (page) => page.locator('.convergence[aria-busy="false"]').waitFor();

export async function enter(scope, label, value) {
  const box = scope.getByRole("textbox", { name: label }).first();
  await box.fill(String(value));
  await box.press("Enter");
}
