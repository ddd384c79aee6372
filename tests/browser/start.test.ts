import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { answer, blankPage, fragmentOf, ownHost } from "./hosting.ts";
import { QUIET } from "./site.ts";
import { settled, site, visit } from "./support.ts";

const fragment = await fragmentOf({
  objective: { kind: "quadratic" },
  methods: [{ kind: "gradient-descent", stepSize: 0.5 }],
});

const OLDEST = /Chrome \d+, Firefox \d+/.exec(readFileSync("README.md", "utf8"))[0];
const TOO_OLD = new RegExp(`^This browser is too old to run the lab.*${OLDEST}`);

test.each([":has(", "color-mix("])(
  "a browser whose CSS lacks %s is told which ones the README names",
  async (feature) => {
    const page = await blankPage();
    await page.addInitScript((lacking) => {
      CSS.supports = (...parts) => !parts.join().includes(lacking);
    }, feature);
    await page.goto(site.address, { waitUntil: "networkidle" });
    expect(await page.getByRole("alert").innerText()).toMatch(TOO_OLD);
  },
);

test.each(["", "hdlab.html"])("a browser without WebAssembly SIMD is told so by /%s", async (file) => {
  const page = await blankPage();
  // Such a browser takes the vector type, 0x7b, for a fault in the module.
  await page.addInitScript(() => {
    const { validate } = WebAssembly;
    WebAssembly.validate = (bytes) => !bytes.includes(0x7b) && validate(bytes);
    WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError("invalid value type 0x7b"));
  });
  await page.goto(site.address + file + fragment, { waitUntil: "networkidle" });
  expect(await page.getByRole("alert").innerText()).toMatch(TOO_OLD);
  expect(page.url()).toBe(site.address + file + fragment);
});

test("so is one whose WebAssembly is switched off", async () => {
  const args = [...QUIET, "--js-flags=--jitless"];
  const browser = await chromium.launch({ executablePath: process.env.HDLAB_CHROMIUM, args });
  onTestFinished(() => browser.close());
  const page = await blankPage(browser);
  await page.goto(site.address, { waitUntil: "networkidle" });
  expect(await page.getByRole("alert").innerText()).toMatch(TOO_OLD);
});

const MODULE = /\/core-.*\.wasm$/;
const SCRIPT = /\/index-.*\.js$/;

test.each([
  ["a missing module", MODULE, (response) => response.writeHead(404).end()],
  ["a dropped module", MODULE, (response) => response.destroy()],
  ["a damaged module", MODULE, (response) => answer(response, "application/wasm", "\0asm")],
  ["a missing script", SCRIPT, (response) => response.writeHead(404).end()],
  ["a script cut short", SCRIPT, (response) => answer(response, "text/javascript", "function f(")],
])("%s gets a message of its own, and a reload then opens the link", async (_, file, fail) => {
  const host = await ownHost();
  host.intercept = (path, response) => file.test(path) && fail(response);
  const page = await blankPage();
  await page.goto(host.address + fragment);
  const message = await page.getByRole("alert").innerText();
  expect(message).toMatch(/^The lab could not be loaded/);
  expect(message).not.toContain("SIMD");
  expect(page.url()).toBe(host.address + fragment);

  host.intercept = undefined;
  await page.reload();
  await settled(page);
  expect(await page.locator("table[aria-label=Results] tbody tr").count()).toBe(1);
});

test("the policy stops inline scripts and styles, eval, and requests to another site", async () => {
  const elsewhere = await ownHost();
  const page = await blankPage();
  await page.goto(site.address);
  await page.evaluate((address) => {
    window.stopped = new Set();
    addEventListener("securitypolicyviolation", (event) => stopped.add(event.effectiveDirective));
    document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    document.body.setAttribute("style", "color: red");
    new Image().src = address;
    fetch(address).catch(() => {});
    window.setTimeout("window.ran = true");
  }, elsewhere.address);
  await expect
    .poll(() => page.evaluate("[...stopped].sort()"))
    .toEqual(["connect-src", "img-src", "script-src", "script-src-elem", "style-src-attr"]);
  expect([await page.evaluate("window.ran"), elsewhere.asked]).toEqual([undefined, []]);
});

test("the page's icons, preview and licences are on the site", async () => {
  const page = await visit();
  const named = await page
    .locator('link[rel*=icon], link[rel=license], meta[property="og:image"]')
    .evaluateAll((tags) => tags.map((tag) => tag.href ?? tag.content));
  const types = named.map(async (name) => (await fetch(new URL(name, site.address))).headers.get("content-type"));
  expect((await Promise.all(types)).sort()).toEqual(["image/png", "image/png", "image/svg+xml", "text/plain"]);
});
