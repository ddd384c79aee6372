import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hdlab } from "../web/support.ts";
import {
  column,
  dragFrom,
  enter,
  expectResultsOfAddress,
  inAddress,
  linkOf,
  openFile,
  picture,
  settled,
  visit,
} from "./support.ts";

const bowl = { objective: { kind: "quadratic" }, steps: 100, methods: [{ kind: "gradient-descent", stepSize: 0.01 }] };
const power = async (page) => (await inAddress(page)).objective.power;

test("results follow a drag, which is one step for Back, Forward and undo", async () => {
  const page = await visit();
  await expect.poll(() => power(page)).toBe(4);
  const [entries, before] = [await page.evaluate("history.length"), await picture(page)];
  await dragFrom(page, page.getByRole("slider", { name: "Power" }), [40, 0]);
  await expect.poll(() => picture(page)).not.toBe(before);
  await expect.poll(() => power(page)).not.toBe(4);
  await page.mouse.move(1395, 200, { steps: 5 });
  await page.mouse.up();
  await expect.poll(() => power(page)).toBe(10);
  expect(await page.evaluate("history.length")).toBe(entries + 1);

  await page.goBack();
  await expect.poll(() => picture(page)).toBe(before);
  await page.goForward();
  await expect.poll(() => page.getByRole("textbox", { name: "Power" }).inputValue()).toBe("10");
  await page.keyboard.press("Control+z");
  await expect.poll(() => power(page)).toBe(4);
  await page.getByRole("button", { name: "Redo" }).click();
  await expect.poll(() => power(page)).toBe(10);
});

test("Share copies a link that gives the same numbers in another browser and on the command line", async () => {
  const page = await visit(undefined, { permissions: ["clipboard-read", "clipboard-write"] });
  await enter(page, "Noise variance", 0.1);
  await expect.poll(() => column(page, 1)).toContain("all 32 completed");
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByText("Link copied").waitFor();
  const link = await page.evaluate("navigator.clipboard.readText()");
  const gaps = await column(page, 2);
  expect(await column(await visit(link), 2)).toEqual(gaps);
  for (const gap of gaps) expect(hdlab(["run", link]).stdout).toContain(gap.split(" ")[0]);
});

test("a damaged or newer link gets a message, and the experiment stays", async () => {
  const link = await linkOf(bowl);
  const page = await visit(link);
  for (const [bad, message] of [
    [link.slice(0, -9), "cut off or damaged"],
    [link.replace("experiment-1", "experiment-7"), "newer version"],
  ]) {
    await page.evaluate((address) => location.assign(address), bad);
    await page.getByRole("alert").getByText(message).waitFor();
    await expect.poll(() => inAddress(page).catch(() => "")).toMatchObject(bowl);
  }
  const fresh = await visit(link.slice(0, -9));
  await fresh.getByText("cut off or damaged").waitFor();
  expect(await column(fresh, 1)).toHaveLength(3);
});

test("too large for a link, it is shared as a file and survives a reload", async () => {
  const x = Array.from({ length: 20_000 }, (_, i) => Math.sin(i));
  const page = await visit();
  await openFile(page, { ...bowl, start: { kind: "point", x } });
  await page.waitForURL(/too-large/);
  await page.reload();
  await settled(page);
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByText("Send it as a file").waitFor();
  const saving = page.waitForEvent("download");
  await page.getByRole("dialog").getByRole("button", { name: "Save as a file" }).click();
  expect(JSON.parse(readFileSync(await (await saving).path(), "utf8")).start.x).toEqual(x);
});

test("a refused file names its field, and a file's text stays text", async () => {
  const page = await visit();
  await openFile(page, { ...bowl, stpes: 5 });
  await page.getByText('“stpes”: unknown field. Did you mean "steps"?').waitFor();
  const markup = "<img src=x onerror=alert(1)>";
  await openFile(page, { ...bowl, title: markup, notes: markup, methods: [{ ...bowl.methods[0], label: markup }] });
  await page.getByRole("heading", { name: markup }).waitFor();
  expect(await page.locator("main img").count()).toBe(0);
  await expectResultsOfAddress(page);
});
