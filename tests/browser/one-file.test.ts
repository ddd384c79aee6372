import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { encodeFragment } from "../../web/lab/links/link.ts";
import { load, runsOf } from "../web/support.ts";
import { firefoxPage } from "./firefox.ts";
import { answer, blankPage, openShippedAssignment, ownHost } from "./hosting.ts";
import { openTab, settled } from "./support.ts";

const alone = mkdtempSync(join(tmpdir(), "hdlab one file "));
afterAll(() => rmSync(alone, { recursive: true }));
copyFileSync("dist/site/hdlab.html", join(alone, "lab.html"));
const onDisk = pathToFileURL(join(alone, "lab.html")).href;

// It needs a data set, which loads on demand, and is long enough to go to the workers.
const document = {
  objective: { kind: "regression", loss: "squared", data: { name: "engel" }, target: "food expenditure" },
  noise: { kind: "minibatch", size: 8 },
  steps: 2000,
  replicates: 100,
  methods: [{ kind: "adam", stepSize: 1 }],
};
const fragment = `#${await encodeFragment(await load(document))}`;
const wanted = (await runsOf(document)).map(({ f }) => f).sort();

/** Opens the document in a lab that is running, and waits for its workers to report the bits that Node gives. */
async function expectSameBits(frame) {
  await frame.waitForSelector('.convergence[aria-busy="false"]');
  await frame.evaluate(`{
    window.reported = new Set();
    window.Worker = class extends Worker {
      constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => data.value?.output?.report?.f.forEach((f) => reported.add(f)));
      }
    };
    location.hash = "${fragment}";
  }`);
  await expect
    .poll(async () => JSON.parse(await frame.evaluate("JSON.stringify([...reported])")).sort())
    .toEqual(wanted);
}

/** Another site's page, with `address` in a sandboxed frame. */
async function blogWith(address) {
  const blog = await ownHost();
  const frame = `<iframe sandbox="allow-scripts" width="1300" height="800" src="${address}"></iframe>`;
  blog.intercept = (_, response) => answer(response, "text/html", `<link rel="icon" href="data:,">${frame}`);
  return blog.address;
}

describe("in Chromium", () => {
  async function quietPage(allowed) {
    const page = await blankPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => allowed.test(request.url()) || faults.push(request.url()));
    onTestFinished(() => expect(faults).toEqual([]));
    return page;
  }

  test("the one file gives the same bits from a disk, and has every view inside", async () => {
    const page = await quietPage(/^blob:|lab\.html(#|$)/);
    await page.goto(onDisk);
    await expectSameBits(page);
    await openTab(page, "Fit");
    await page.getByRole("tabpanel").locator("svg").first().waitFor();
    await openShippedAssignment(page);
    const licences = await page.locator("link[rel=license]").getAttribute("href");
    expect(decodeURIComponent(licences)).toContain("Mozilla Public License");
  });

  test("it works in a sandboxed frame, from a host that names the wrong encoding", async () => {
    const host = await ownHost();
    host.intercept = (_, response) =>
      answer(response, "text/html; charset=iso-8859-1", readFileSync("dist/site/hdlab.html"));
    const page = await quietPage(/^blob:|\/lab\/(hdlab\.html)?$/);
    await page.goto(await blogWith(`${host.address}hdlab.html`));
    await expectSameBits(page.frames()[1]);
    expect(await page.frames()[1].evaluate("origin")).toBe("null");
  });

  test("the site's page, sandboxed or on a disk, hands its link to the one file", async () => {
    const page = await blankPage();
    await page.goto(await blogWith(`${(await ownHost()).address}?from=blog${fragment}`));
    await page.frameLocator("iframe").getByRole("tab", { name: "Fit" }).waitFor();
    expect(await page.frames()[1].evaluate("location.href")).toContain("/hdlab.html?from=blog#experiment-");

    await page.goto(pathToFileURL("dist/site/index.html").href + fragment, { waitUntil: "commit" });
    await page.getByRole("tab", { name: "Fit" }).waitFor();
    await settled(page);
  });
});

test("in Firefox the one file gives the same bits, from a disk and in a sandboxed frame", async () => {
  const page = await firefoxPage();
  await page.goto(onDisk);
  await expectSameBits(page);

  await page.goto(await blogWith(`${(await ownHost()).address}hdlab.html`));
  await expectSameBits(await page.waitForFrame((frame) => frame.url().includes("hdlab.html")));
});
