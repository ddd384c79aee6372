import { appendFileSync, readdirSync } from "node:fs";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { sweptPart } from "../../web/lab/document/document.ts";
import { exampleText } from "../../web/lab/examples/example.ts";
import { opening } from "../../web/lab/examples/opening.ts";
import { chartAgainstAddress } from "../browser/drawn-chart.ts";
import { inAddress, linkOf, textAt, visit } from "../browser/support.ts";
import { load, pool } from "../web/support.ts";
import { makeMoves } from "./random-hand.ts";
import { stayInLab, steadyChanceAndTime, steadyWork } from "./steady-page.ts";

// To search further, set these. A gap of some milliseconds between moves lets them meet work that is half done.
const { HDLAB_MOVES = 2000, HDLAB_SEED = 1, HDLAB_GAP_MS = 0, HDLAB_LOG } = process.env;
const MOST_MOVES_BEFORE_A_PAUSE = 24;
/** By the core's estimate, which is the same on every machine. */
const MOST_SECONDS = 0.25;

/** With no gap, two runs of one seed write the same log. */
function log(records) {
  if (HDLAB_LOG) appendFileSync(HDLAB_LOG, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
}

const isLong = async (hash) => pool.core.estimateSeconds(sweptPart(await load(await textAt(hash)))) > MOST_SECONDS;

/** Waits until the page rests. An experiment that has grown long gives way to a link. */
async function pause(page, shortLink) {
  for (;;) {
    const hash = await page.evaluate("lastAddress()");
    if (await isLong(hash)) await page.evaluate((link) => location.assign(link), shortLink);
    else if (await page.evaluate((hash) => restsAt(hash), hash)) return;
  }
}

/** In the page: fetches scripts without running them, so that no later import waits for the network. */
function fetchAhead(files) {
  const fetched = (file) =>
    new Promise((onload, onerror) => {
      const link = { rel: "modulepreload", href: `assets/${file}`, onload, onerror };
      document.head.append(Object.assign(document.createElement("link"), link));
    });
  return Promise.all(files.map(fetched)).then(() => {});
}

test("2,000 random moves cause no error, and after each pause the chart is that of the address", {
  timeout: 1_800_000,
}, async ({ onTestFailed }) => {
  const random = randomLcg(Number(HDLAB_SEED));
  const made = [];
  const page = await visit();
  onTestFailed(() => console.log(`After ${made.length} moves, at ${page.url()}\n${made.slice(-50).join("\n")}`));
  let hasFault = false;
  page.on("pageerror", () => {
    hasFault = true;
  });
  page.on("console", (message) => {
    hasFault ||= message.type() === "error";
  });
  await page.addInitScript(steadyChanceAndTime);
  await page.addInitScript(steadyWork, Number(HDLAB_GAP_MS) === 0);
  await page.addInitScript(stayInLab);
  await page.reload();
  await page.locator(".convergence").waitFor();
  await page.evaluate(
    fetchAhead,
    readdirSync("dist/site/assets").filter((file) => file.endsWith(".js")),
  );
  const shortLink = await linkOf(exampleText(opening));

  await pause(page, shortLink);
  while (made.length < Number(HDLAB_MOVES) && !hasFault) {
    const length = Math.ceil(random() * MOST_MOVES_BEFORE_A_PAUSE);
    const picks = Array.from({ length }, () => [random(), random()]);
    const moves = await page.evaluate(makeMoves, { picks, gap: Number(HDLAB_GAP_MS) });
    made.push(...moves.map(({ move }) => move));
    log(moves);
    await pause(page, shortLink);
    log([await inAddress(page)]);
    await expect.poll(() => chartAgainstAddress(page)).toBe("");
    expect(
      await page
        .getByRole("alert")
        .filter({ hasText: /could not be computed|broke off|did not work/ })
        .allTextContents(),
    ).toEqual([]);
  }
});
