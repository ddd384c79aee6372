import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { sweptPart } from "../../web/lab/document/document.ts";
import { exampleText } from "../../web/lab/examples/example.ts";
import { opening } from "../../web/lab/examples/opening.ts";
import { chartAgainstAddress } from "../browser/drawn-chart.ts";
import { linkOf, settled, textAt, visit } from "../browser/support.ts";
import { load, pool } from "../web/support.ts";
import { makeMoves, prepare } from "./random-hand.ts";

// To search further, set these. A gap of some milliseconds between moves lets them meet work that is half done.
const { HDLAB_MOVES = 2000, HDLAB_SEED = 1, HDLAB_GAP_MS = 0 } = process.env;
const MOST_MOVES_BEFORE_A_PAUSE = 24;
/** By the core's estimate, which is the same on every machine. */
const MOST_SECONDS = 0.25;

const isLong = async (hash) => pool.core.estimateSeconds(sweptPart(await load(await textAt(hash)))) > MOST_SECONDS;

/** Waits until the page rests and no script is on its way. An experiment that has grown long gives way to a link. */
async function pause(page, scripts, shortLink) {
  for (;;) {
    const hash = await page.evaluate("location.hash");
    if (await isLong(hash)) await page.evaluate((link) => location.assign(link), shortLink);
    else if ((await page.evaluate((hash) => restsAt(hash), hash)) && scripts.size === 0) return;
  }
}

test("2,000 random moves cause no error, and after each pause the chart is that of the address", {
  timeout: 1_800_000,
}, async ({ onTestFailed }) => {
  const random = randomLcg(Number(HDLAB_SEED));
  const made = [];
  const page = await visit();
  onTestFailed(() => console.log(`After ${made.length} moves, at ${page.url()}\n${made.slice(-50).join("\n")}`));
  let thrown = false;
  page.on("pageerror", () => {
    thrown = true;
  });
  await page.addInitScript(prepare);
  await page.reload();
  await settled(page);
  const scripts = new Set();
  page.on(
    "request",
    (request) => request.resourceType() === "script" && !/worker/.test(request.url()) && scripts.add(request),
  );
  for (const end of ["requestfinished", "requestfailed"]) page.on(end, (request) => scripts.delete(request));
  const shortLink = await linkOf(exampleText(opening));

  await pause(page, scripts, shortLink);
  while (made.length < Number(HDLAB_MOVES) && !thrown) {
    const length = Math.ceil(random() * MOST_MOVES_BEFORE_A_PAUSE);
    const picks = Array.from({ length }, () => [random(), random()]);
    made.push(...(await page.evaluate(makeMoves, { picks, gap: Number(HDLAB_GAP_MS) })));
    await pause(page, scripts, shortLink);
    await expect.poll(() => chartAgainstAddress(page)).toBe("");
    expect(
      await page
        .getByRole("alert")
        .filter({ hasText: /could not be computed|broke off|did not work/ })
        .allTextContents(),
    ).toEqual([]);
  }
});
