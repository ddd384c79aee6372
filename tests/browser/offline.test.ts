import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { encodeFragment } from "../../web/lab/links/link.ts";
import { load } from "../web/support.ts";
import { answer, blankPage, openShippedAssignment, ownHost } from "./hosting.ts";
import { enter, inAddress, openTab, settled } from "./support.ts";

/** A second release, which shares no file's name with the first. */
const next = mkdtempSync(join(tmpdir(), "hdlab-next-"));
afterAll(() => rmSync(next, { recursive: true }));
beforeAll(async () => {
  const script = "assets/next-[name]-[hash].js";
  const output = { entryFileNames: script, chunkFileNames: script, assetFileNames: "assets/next-[name]-[hash].[ext]" };
  const rolldownOptions = { output };
  // Vitest's own value would make this a development build.
  const { NODE_ENV } = process.env;
  process.env.NODE_ENV = "production";
  await build({ logLevel: "warn", worker: { rolldownOptions }, build: { outDir: next, rolldownOptions } });
  process.env.NODE_ENV = NODE_ENV;
});

const filesIn = (folder) => readdirSync(join(folder, "assets")).sort();
const cutOff = (_, response) => response.destroy();

const stored = (page) =>
  page.evaluate(async () => {
    const keys = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return keys.flatMap((requests) => requests.flatMap(({ url }) => url.split("/assets/").slice(1))).sort();
  });

/** Which releases the page has loaded files of. */
const releasesIn = (page) =>
  page.evaluate(() => {
    const files = performance.getEntriesByType("resource").filter(({ name }) => name.includes("/assets/"));
    return [...new Set(files.map(({ name }) => (name.includes("/assets/next-") ? "next" : "first")))];
  });

async function open(page, address) {
  await page.goto(address);
  await settled(page);
  return page;
}

async function visitOnce() {
  const host = await ownHost();
  const page = await open(await blankPage(), host.address);
  await expect.poll(() => page.evaluate("navigator.serviceWorker.controller?.state")).toBe("activated");
  return { host, page };
}

/** Looks for a new release as a browser does now and then, and gives the state in which its worker ends up. */
const update = (page) =>
  page.evaluate(async () => {
    const registration = await (await navigator.serviceWorker.ready).update();
    const worker = registration.installing ?? registration.waiting;
    while (["parsed", "installing"].includes(worker.state)) {
      await new Promise((resume) => worker.addEventListener("statechange", resume));
    }
    return worker.state;
  });

/** Its code loads on demand, and a worker computes it. */
async function showTheory(page) {
  await openTab(page, "Theory");
  await page.getByText("Assumption A").waitFor();
}

test("after one visit everything works offline: links, views, assignments, workers and data sets", async () => {
  const { host, page } = await visitOnce();
  expect(await stored(page)).toEqual(filesIn("dist/site"));
  host.intercept = cutOff;
  await showTheory(page);
  await openShippedAssignment(page);

  const regression = await load({
    objective: { kind: "regression", loss: "squared", data: { name: "penguins" } },
    methods: [{ kind: "adam", stepSize: 0.1 }],
  });
  const address = `${host.address}index.html?from=mail#${await encodeFragment(regression)}`;
  const other = await open(await page.context().newPage(), address);
  await other.getByText("333 rows").waitFor();
  expect(await other.locator("table[aria-label=Results]").innerText()).toMatch(/Adam\s+(completed|converged)/);
});

test.each([
  ["never answers", () => true],
  ["has broken down", (_, response) => response.writeHead(503).end()],
])("a host that %s counts as none", async (_, intercept) => {
  const { host, page } = await visitOnce();
  host.intercept = intercept;
  await page.reload();
  await settled(page);
  expect(await releasesIn(page)).toEqual(["first"]);
});

test("the first view has loaded before the service worker is asked for, and does not wait for it", async () => {
  const host = await ownHost();
  host.intercept = (path) => path === "/sw.js";
  await open(await blankPage(), host.address);
  await expect.poll(() => host.asked).toContain("/sw.js");
  const before = host.asked.slice(0, host.asked.indexOf("/sw.js"));
  expect(before).toContainEqual(expect.stringMatching(/core-.*\.wasm$/));
});

test("an open tab keeps its release and its work through an update; the next load gets the new one", async () => {
  const { host, page } = await visitOnce();
  await page.evaluate("window.isSameLoad = true");
  await enter(page, "Dimension", 6);
  await expect.poll(async () => (await inAddress(page)).dimension).toBe(6);

  host.folder = next;
  // The new page must not wait for the new service worker, so that is held back.
  const held = [];
  host.intercept = (path, response) => path === "/sw.js" && held.push(response);
  const other = await page.context().newPage();
  await expect.poll(async () => releasesIn(await open(other, host.address))).toEqual(["next"]);
  host.intercept = undefined;
  for (const response of held) answer(response, "text/javascript", readFileSync(join(next, "sw.js")));
  expect(await update(other)).toBe("installed");
  await showTheory(page);
  expect([await releasesIn(page), await page.evaluate("window.isSameLoad")]).toEqual([["first"], true]);

  host.intercept = cutOff;
  await showTheory(other);
  expect(await releasesIn(other)).toEqual(["next"]);
  await page.reload();
  await page.getByText("Assumption A").waitFor();
  expect([await releasesIn(page), (await inAddress(page)).dimension]).toEqual([["next"], 6]);

  // Once no tab is left, the old files go. The onlooker is on the same host, outside the lab's folder.
  const onlooker = await page.context().newPage();
  await onlooker.route("**/elsewhere", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await onlooker.goto(new URL("/elsewhere", host.address).href);
  await Promise.all([page.close(), other.close()]);
  await expect.poll(() => stored(onlooker)).toEqual(filesIn(next));
});

test("a release that is half uploaded is not taken, and the last whole one still works offline", async () => {
  const { host, page } = await visitOnce();
  host.folder = next;
  host.intercept = (path, response) => path.includes("next-theory") && answer(response, "text/html", "Not here yet");
  expect(await update(page)).toBe("redundant");

  host.intercept = cutOff;
  await page.reload();
  await showTheory(page);
  expect(await releasesIn(page)).toEqual(["first"]);
});
