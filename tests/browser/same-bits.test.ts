import { readdirSync } from "node:fs";
import puppeteer from "puppeteer-core";
import { expect, onTestFinished, test } from "vitest";
import { computedPart } from "../../web/engine/document.ts";
import { NOTHING_RECORDED } from "../../web/engine/job.ts";
import { decodeLink } from "../../web/share/link.ts";
import { read, readJson } from "../web/support.ts";
import { site, visit } from "./support.ts";

const links = readJson("released/links.json");
const documents = await Promise.all(links.map(async ({ link }) => JSON.parse(await decodeLink(link))));
// Tables and sweeps need the page's own client: the Firefox test below opens those links in the page.
const isPlain = (_, at) => !documents[at].objective.data && !documents[at].sweep;
const released = links.filter(isPlain);
const experiments = documents.filter(isPlain).map(read);
const asset = (pattern) =>
  `${site.address}assets/${readdirSync("dist/site/assets").find((name) => pattern.test(name))}`;

/** In the browser: every run's last f, from the site's own worker and module, through Comlink's messages. */
async function finalValues({ script, module, jobs }) {
  const worker = new Worker(script, { type: "module" });
  const call = (name, ...values) =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data.value);
      worker.postMessage({
        id: "call",
        type: "APPLY",
        path: [name],
        argumentList: values.map((value) => ({ type: "RAW", value })),
      });
    });
  await call("load", await WebAssembly.compileStreaming(fetch(module)));
  const values = [];
  for (const { text, input } of jobs) {
    values.push(...(await call("advance", 0, 1e9, { name: "runs", input, text })).output.report.f);
  }
  return JSON.stringify(values);
}

const request = {
  script: asset(/^browser-worker.*\.js$/),
  module: asset(/^core.*\.wasm$/),
  jobs: experiments.flatMap((experiment) =>
    experiment.methods.map((_, method) => ({
      text: computedPart(experiment),
      input: {
        method,
        first: 0,
        count: experiment.replicates,
        cells: [0],
        recording: NOTHING_RECORDED,
      },
    })),
  ),
};
const wanted = released.flatMap(({ runs }) => runs.map(([, , f]) => f));

test("Chromium gives the released bits", async () => {
  const page = await visit();
  expect(JSON.parse(await page.evaluate(finalValues, request))).toEqual(wanted);
});

test("Firefox gives the released bits, and shows them in the page", async () => {
  const firefox = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.HDLAB_FIREFOX,
    timeout: 120_000,
  });
  onTestFinished(() => firefox.close());
  const page = await firefox.newPage();
  for (const { link } of [released[0], ...links.filter((link, at) => !isPlain(link, at))]) {
    await page.goto("about:blank");
    await page.goto(site.address + link);
    await page.waitForSelector('.convergence[aria-busy="false"]');
    const table = 'document.querySelector("table[aria-label=Results]").textContent';
    expect(await page.evaluate(table)).toBe(await (await visit(site.address + link)).evaluate(table));
  }
  expect(JSON.parse(await page.evaluate(finalValues, request))).toEqual(wanted);
});
