import { afterAll, expect, onTestFinished } from "vitest";
import { withoutPowers } from "../../web/lab/document/powers.ts";
import { describeResult } from "../../web/lab/document/wording.ts";
import { linkedStep } from "../../web/lab/lessons/library.ts";
import { decodeLink, encodeFragment } from "../../web/lab/links/link.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { FOUR_METHODS } from "../web/four-methods.ts";
import { pool, read } from "../web/support.ts";
import { openSite, settled } from "./site.ts";

export { enter, settled } from "./site.ts";

export const site = await openSite();
afterAll(() => site.close());

export const linkOf = async (document) => `${site.address}#${await encodeFragment(read(document))}`;

const usualLink = await linkOf(FOUR_METHODS);

/** In the page: opens the panels' tools and the function's parameters whenever they appear. */
function keepUnfolded() {
  const opened = new WeakSet();
  new MutationObserver(() => {
    for (const opener of document.querySelectorAll(".tools > button, .function > .fold > summary")) {
      const isWanted = opener.matches("button") || /formula/i.test(opener.textContent);
      if (isWanted && !opened.has(opener) && !opener.closest("[inert]")) opened.add(opener) && opener.click();
    }
  }).observe(document, { childList: true, subtree: true });
}

/**
 * A page that fails the test if it throws, logs an error or asks another site for anything.
 * Unless it is `folded`, as a visitor finds it, its tools are at hand.
 */
export async function visit(address = usualLink, { folded = false, ...options } = {}) {
  const context = await site.browser.newContext({ viewport: { width: 1400, height: 900 }, ...options });
  if (!folded) await context.addInitScript(keepUnfolded);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().includes(new URL(site.address).host) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(address);
  await settled(page);
  return page;
}

/** A lesson's step that has not been changed has a short address. */
export const textAt = (hash) => (hash.startsWith("#lesson-") ? linkedStep(hash) : decodeLink(hash));

export const inAddress = async (page) => JSON.parse(await textAt(await page.evaluate("location.hash")));

/** With its numbers as the command line prints them. */
export const column = async (page, index) =>
  (await page.locator(`table[aria-label=Results] tbody td:nth-of-type(${index})`).allInnerTexts()).map(withoutPowers);

/** Waits until the table shows what Node computes from the page's address. */
export function expectResultsOfAddress(page) {
  const differences = async () => {
    const experiment = await inAddress(page);
    const wanted = (await summarize(pool, experiment)).map(
      (result) =>
        describeResult(result, experiment.replicates, pool.core.reference(JSON.stringify(experiment))).finalGap,
    );
    const shown = (await column(page, 2)).map((text) => text.split(" ")[0]);
    return String(shown) === String(wanted) ? "" : `${shown} against ${wanted}`;
  };
  return expect.poll(differences).toBe("");
}

export async function dragFrom(page, locator, [across, down]) {
  const box = await locator.boundingBox();
  const [x, y] = [box.x + Math.min(box.width / 2, 22), box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + across, y + down, { steps: 8 });
}

export const openFile = (page, document) =>
  page.setInputFiles("input[type=file]", {
    name: "a.json",
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(document)),
  });

export const picture = (page) => page.locator(".convergence canvas").evaluate((canvas) => canvas.toDataURL());

export const button = (scope, name) => scope.getByRole("button", { name });

/** Opens a method's settings, and presses Hide, Duplicate or Remove. */
export async function methodAction(page, action, name) {
  await page.getByRole("listitem", { name, exact: true }).locator(".method-name").click();
  await button(page, `${action} ${name}`).click();
}

export const VIEWS = {
  "Inside a step": ["Step", "Energy", "Phase"],
  Explore: ["Sweep", "Tune"],
  Theory: ["Assumptions", "f and k"],
  Results: ["Race", "Fit"],
};

/** Opens a view, or a group of views at its first. */
export async function openTab(page, name) {
  const [group, views] = Object.entries(VIEWS).find(([title, titles]) => title === name || titles.includes(name));
  await page.getByRole("tab", { name: group, exact: true }).click();
  const tab = page.getByRole("tab", { name: name === group ? views[0] : name, exact: true });
  // A group with one view has no second row of tabs.
  if (await tab.count()) await tab.click();
}

export const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

/** Waits until nothing is loading or running. */
export const atRest = (page) => expect.poll(() => page.locator('[aria-busy="true"]').count()).toBe(0);

export async function chooseFunction(page, kind) {
  await button(page, /^Function: /).click();
  await page.locator(`dialog button[value="${kind}"]`).click();
}

export async function openExample(page, title) {
  await button(page, "Examples").click();
  await button(page.getByRole("dialog"), title).click();
}

/** An experiment on a table of the user's own, with its rows. */
export const WITH_OWN_TABLE = {
  objective: {
    kind: "regression",
    data: { columns: ["dose", "response"], rows: Array.from({ length: 12 }, (_, i) => [i + 0.125, (i * i) % 7]) },
    target: "response",
    features: ["dose"],
  },
  steps: 20,
  methods: [{ kind: "gradient-descent", stepSize: 0.01 }],
};
