// The built site under a sub-path, in Chromium.
import { once } from "node:events";
import { createServer } from "node:http";
import { chromium } from "playwright-core";
import sirv from "sirv";

export const QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];

const PATH = "/course/lab/";

/** A plain static host, with no CORS headers. A test may change its `folder`, or `intercept` a file to answer for it. */
export async function openHost() {
  const server = createServer((request, response) => {
    if (!request.url.startsWith(PATH)) return response.writeHead(404).end();
    request.url = request.url.slice(PATH.length - 1);
    host.asked.push(request.url);
    if (!host.intercept?.(request.url, response)) sirv(host.folder, { dev: true })(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = {
    address: `http://127.0.0.1:${server.address().port}${PATH}`,
    folder: "dist/site",
    asked: [],
    close: () => void server.close().closeAllConnections(),
  };
  return host;
}

export const withEmptyServiceWorker = (path, response) =>
  path === "/sw.js" && response.writeHead(200, { "Content-Type": "text/javascript" }).end();

/** Its service worker is an empty one, so that no visit fetches the whole site. offline.test.ts has the real one. */
export async function openSite() {
  const host = await openHost();
  host.intercept = withEmptyServiceWorker;
  const browser = await chromium.launch({ executablePath: process.env.HDLAB_CHROMIUM, args: QUIET });
  return {
    browser,
    address: host.address,
    async close() {
      await browser.close();
      host.close();
    },
  };
}

export const settled = (page) => page.locator('.convergence[aria-busy="false"]').waitFor();

/** Replaces what a box holds key by key, as a person does. */
export async function type(box, text) {
  await box.press("ControlOrMeta+a");
  await (text === "" ? box.press("Delete") : box.pressSequentially(text));
}

export async function enter(scope, label, value) {
  const box = scope.getByRole("textbox", { name: label }).first();
  await type(box, String(value));
  await box.press("Enter");
}
