import { expect, test } from "vitest";
import { problems } from "../../web/lab/examples/problem-texts.ts";
import { decodeLink, encodeFragment } from "../../web/lab/links/link.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { pool, read } from "../web/support.ts";
import { firefoxPage } from "./firefox.ts";
import { comlink, finalValues, isPlain, kernelCases, links, released, request, wanted } from "./released-bits.ts";
import { inAddress, site, visit } from "./support.ts";

/** In the browser. A sweep's link opens on another view. */
async function resultsText() {
  document.getElementById("tab-race").click();
  await new Promise((resume) => setTimeout(resume));
  return document.querySelector("table[aria-label=Results]").textContent;
}

/** The chart's values, from the text of its CSV in place of a download. It works in both browsers' drivers. */
async function exportedValues(page) {
  await page.evaluate(`void (HTMLAnchorElement.prototype.click = () => {}, URL.createObjectURL = (file) => {
    file.text().then((text) => { window.saved = text; });
    return "";
  })`);
  for (const name of ["Export", "CSV"]) {
    const button = `[...document.querySelectorAll("button:enabled")].find((any) => any.textContent === "${name}")`;
    await expect.poll(() => page.evaluate(`Boolean(${button})`)).toBe(true);
    await page.evaluate(`${button}.click()`);
  }
  await expect.poll(() => page.evaluate("window.saved")).toBeTruthy();
  const rows = (await page.evaluate("window.saved")).trim().split("\n").slice(1);
  return rows.map((row) => Number(row.split(",")[3]));
}

test("Chromium gives the released bits", async () => {
  const page = await visit();
  await page.evaluate(comlink);
  expect(JSON.parse(await page.evaluate(finalValues, request))).toEqual(wanted);
});

test("the kernels that Chromium and Firefox compile give the bits of the tape", async () => {
  const cases = await kernelCases();
  const firefox = await firefoxPage();
  await firefox.goto(site.address);
  for (const page of [await visit(), firefox]) {
    await page.evaluate(comlink);
    expect(JSON.parse(await page.evaluate(finalValues, cases.request))).toEqual(cases.onTape);
  }
});

test("Firefox gives the released bits, and shows them in the page", async () => {
  const page = await firefoxPage();
  for (const { link } of [released[0], ...links.filter((link, at) => !isPlain(link, at))]) {
    await page.goto("about:blank");
    await page.goto(site.address + link);
    await page.waitForSelector('.convergence[aria-busy="false"]');
    expect(await page.evaluate(resultsText)).toBe(await (await visit(site.address + link)).evaluate(resultsText));
  }
  await page.evaluate(comlink);
  expect(JSON.parse(await page.evaluate(finalValues, request))).toEqual(wanted);
});

test("a problem's constants, its found minimum and its runs have Node's bits in both browsers", async () => {
  const { objective, dimension } = problems.spectrum;
  const experiment = read({
    objective: { ...objective, text: `${objective.text.replace("fmin = 0", "")}f += logsumexp(x)`, minimum: "find" },
    ...{ dimension, steps: 40, penalty: { kind: "l1", weight: 0.01 }, methods: [{ kind: "fista", stepSize: 0.5 }] },
  });
  const link = `${site.address}#${await encodeFragment(experiment)}`;
  const inNode = (await summarize(pool, experiment, { points: 100_000 }))[0].values;
  const inFirefox = await firefoxPage();
  await inFirefox.goto("about:blank");
  await inFirefox.goto(link);
  for (const page of [inFirefox, await visit(link)]) {
    await page.waitForSelector(".results + [role=note]");
    await page.waitForSelector('.convergence[aria-busy="false"]');
    expect(await exportedValues(page)).toEqual([...inNode]);
  }
});

test("the main path works in Firefox, and the curves that it exports have Node's bits", async () => {
  const page = await firefoxPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const click = async (text) =>
    (await page.waitForSelector(`::-p-xpath(//button[.="${text}" and not(@disabled)])`)).click();
  const shows = (text) => expect.poll(() => page.evaluate("document.body.innerText")).toContain(text);
  const type = async (label, text) => {
    const box = await page.waitForSelector(`input[type=range][aria-label="${label}"] + input`);
    await box.evaluate((input) => input.select() ?? input.focus());
    await page.keyboard.type(`${text}\n`);
  };
  await page.goto(site.address);
  await shows("5.58×10⁻²⁰");
  await page.waitForSelector('.convergence[aria-busy="false"]');
  await page.click(".function button");
  await (await page.waitForSelector('::-p-xpath(//dialog//button[contains(., "Power tails")])')).click();
  await shows("Step sizes chosen for this problem");
  await type("Dimension", "5");
  await type("Noise variance", "0,01");
  await page.focus(".start-handle");
  await page.keyboard.press("ArrowLeft");
  await expect.poll(() => inAddress(page)).toMatchObject({ dimension: 5, replicates: 32, start: { kind: "point" } });
  await page.waitForSelector('.convergence[aria-busy="false"]');

  await click("Share");
  const link = await (await page.waitForSelector("input[aria-label=Link]")).evaluate((input) => input.value);
  await page.goto("about:blank");
  await page.goto(link);
  await page.waitForSelector('.convergence[aria-busy="false"]');
  const experiment = read(JSON.parse(await decodeLink(link)));
  const inNode = await summarize(pool, experiment, { points: 100_000 });
  expect(await exportedValues(page)).toEqual(inNode.flatMap(({ values }) => [...values]));

  await page.keyboard.press("Escape");
  await click("Inside a step");
  await click("Energy");
  await page.waitForSelector(".details canvas");
  await click("Files");
  await click("Keep");
  await shows("Kept as");
  expect(faults).toEqual([]);
});
