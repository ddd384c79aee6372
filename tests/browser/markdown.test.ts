import { build } from "vite";
import { expect, test } from "vitest";
import { ALIGNED, edgesOfSymbols, expectAligned } from "./aligned-rows.ts";
import { site } from "./support.ts";

const lib = { entry: "tests/browser/markdown-page.ts", formats: ["iife"], name: "page" };
const [{ output }] = await build({ configFile: false, logLevel: "error", build: { write: false, lib } });
const page = await site.browser.newPage({ viewport: { width: 600, height: 600 } });
await page.setContent("<!doctype html><body>");
for (const { code, source } of output)
  await (code ? page.addScriptTag({ content: code }) : page.addStyleTag({ content: source }));

const show = (text) => page.evaluate((typed) => globalThis.show(typed), text);
const nested = (open, close) => `${open.repeat(40)}x${close.repeat(40)}`;

test("mathematics is typeset, inline and displayed", async () => {
  await show(
    String.raw`So $\frac{a}{b}$: $$\begin{aligned} a &= \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} \end{aligned}$$`,
  );
  expect(await page.locator(".inline mfrac").count()).toBe(1);
  expect(await page.locator("math[display=block] mtable mtable mtd").allTextContents()).toEqual(["1", "2", "3", "4"]);
});

test("the rows of an align meet at their equals signs", async () => {
  await show(ALIGNED);
  expectAligned(await page.evaluate(edgesOfSymbols));
});

test.each([
  ["unfinished", String.raw`\frac{a`],
  ["a link", String.raw`\href{https://example.org}{a}`],
  ["a reference", String.raw`\eqref{a}`],
  ["an image", String.raw`\includegraphics{a.png}`],
  ["a style", String.raw`\style{position:fixed}{a}`],
  ["a definition", String.raw`\def\a{\a\a}\a`],
  ["doubled at each level", nested(String.raw`\llap{`, "}")],
  ["doubled by a border", nested(String.raw`\bordermatrix{a&`, "}")],
  ["of countless columns", String.raw`\begin{alignat}{99999999}a\end{alignat}`],
  ["of countless cells", String.raw`\begin{matrix}${"&".repeat(600)}${"\\\\a".repeat(400)}\end{matrix}`],
])("TeX that is %s stays text", async (_, tex) => {
  await show(`$$${tex}$$`);
  expect(await page.locator(".math").evaluate((math) => [math.textContent, math.children.length])).toEqual([tex, 0]);
});

test("no length in TeX makes the page large", async () => {
  for (const tex of ["\\rule{9999em}{9999em}", "\\raisebox{-9999em}{a}", "a\\kern-9999em b", "a\\\\[9999em]b"]) {
    await show(`$${tex}$ and $$${tex}$$`);
    expect(await page.locator("math").count()).toBe(2);
    const size = await page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]");
    expect(Math.max(...size), tex).toBeLessThan(1000);
  }
});
