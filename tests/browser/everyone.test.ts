// The lab by keyboard, by touch, without colour or motion, and in words.
import { expect, test } from "vitest";
import { withoutPowers } from "../../web/lab/document/powers.ts";
import { runsOf } from "../web/support.ts";
import {
  atRest,
  button,
  chooseFunction,
  column,
  enter,
  inAddress,
  linkOf,
  openExample,
  openTab,
  PHONE,
  VIEWS,
  visit,
} from "./support.ts";

const bowl = { objective: { kind: "quadratic" }, steps: 20, methods: [{ kind: "gradient-descent", stepSize: 0.01 }] };
const stepSizes = { path: "methods.0.stepSize", values: [0.01, 0.02, 0.03] };
const zoomOf = async (page) => (await inAddress(page)).view.zoom;

/** Presses Tab until the focus is on this element, which fails if the keyboard cannot reach it. */
async function tabTo(page, locator) {
  await locator.waitFor();
  for (let presses = 0; presses < 120; presses++) {
    if (await locator.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press("Tab");
  }
  throw new Error(`Tab never reached ${locator}`);
}

async function readingOf(page, name) {
  await button(page, `The ${name} chart in words`).click();
  const dialog = page.getByRole("dialog");
  await dialog.locator("tbody tr").first().waitFor();
  const summary = await dialog.locator(".summary").innerText();
  const rows = (await dialog.locator("tbody tr").allInnerTexts()).map((row) => row.split("\t"));
  await page.keyboard.press("Escape");
  await dialog.waitFor({ state: "detached" });
  return { summary, rows };
}

test("by keyboard alone: zoom and pan, the start, a dialog and the way back from it", async () => {
  const page = await visit();
  await tabTo(page, button(page, "Files"));
  await page.keyboard.press("Enter");
  await tabTo(page, button(page, "Keep"));
  await page.keyboard.press("Escape");
  await expect.poll(() => page.evaluate("document.activeElement.textContent")).toBe("Files");

  await tabTo(page, page.locator(".convergence canvas"));
  await page.keyboard.press("+");
  await expect.poll(async () => (await zoomOf(page))?.x).toEqual([0, 500]);
  await page.keyboard.press("ArrowRight");
  await expect.poll(async () => (await zoomOf(page)).x).toEqual([125, 625]);
  await button(page, "Pan right").press("Enter");
  await expect.poll(async () => (await zoomOf(page)).x).toEqual([250, 750]);
  await tabTo(page, page.locator(".convergence canvas"));
  await page.keyboard.press("0");
  await expect.poll(() => zoomOf(page)).toBeUndefined();

  await tabTo(page, button(page, /^Start, at/));
  await page.keyboard.press("ArrowLeft");
  await expect.poll(async () => (await inAddress(page)).start.x?.[0]).toBeLessThan(2);
});

test("by keyboard alone: a sweep's curve and its map open runs", async () => {
  const page = await visit(await linkOf({ ...bowl, sweep: [stepSizes], view: { tab: "sweep" } }));
  const panel = page.getByRole("tabpanel");
  await tabTo(page, panel.locator("canvas"));
  await page.keyboard.press("ArrowRight");
  await expect.poll(async () => (await inAddress(page)).methods[0].stepSize).toBe(0.02);

  const sweep = [stepSizes, { path: "steps", values: [5, 6, 7] }];
  await page.goto(await linkOf({ ...bowl, sweep, view: { tab: "sweep" } }));
  await tabTo(page, button(page, /^The sweep's map/));
  for (const key of ["ArrowUp", "ArrowUp", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await expect.poll(() => inAddress(page)).toMatchObject({ steps: 7, methods: [{ stepSize: 0.03 }] });
});

test("a chart's words and table give the run's own numbers", async () => {
  const page = await visit(await linkOf({ ...bowl, sweep: [stepSizes, { path: "steps", values: [5, 6] }] }));
  const gapAfter = async (steps, stepSize = 0.01) =>
    Number((await runsOf({ ...bowl, steps, methods: [{ ...bowl.methods[0], stepSize }] }))[0].f.toPrecision(3));
  const curves = await readingOf(page, "convergence");
  expect(curves.summary).toContain(`to ${await gapAfter(20)} at step 20`);
  expect(curves.rows[7]).toEqual(["Gradient descent", "7", String(await gapAfter(7))]);
  expect((await readingOf(page, "landscape")).rows.map((row) => Number(row[1]))).toEqual([0, 1, 2, 4, 8, 16, 20]);

  await openTab(page, "Sweep");
  await page.locator('.sweep[aria-busy="false"] .cells').waitFor();
  const { rows } = await readingOf(page, "sweep");
  expect(rows[1].map(withoutPowers).map(Number)).toEqual([
    6,
    ...(await Promise.all(stepSizes.values.map((size) => gapAfter(6, size)))),
  ]);
});

test("every other chart has words and a table", async () => {
  const page = await visit();
  const charts = [
    ["Energy", "energy", /k\(p\) goes from/],
    ["Phase", "phase", /The flow goes from \(2, 0\)/],
    ["f and k", "growth-of-k", /conjugate goes from/],
    ["Theory", "bound", /goes from/],
  ];
  for (const [tab, name, words] of charts) {
    await openTab(page, tab);
    await expect.poll(async () => (await readingOf(page, name)).summary).toMatch(words);
  }
  await page.getByRole("switch", { name: "3D" }).click();
  expect((await readingOf(page, "surface")).summary).toMatch(/minimum at \(0, 0\).*Momentum goes from \(2, 1\)/s);
  await chooseFunction(page, "regression");
  await openTab(page, "Fit");
  expect((await readingOf(page, "fit")).summary).toContain("333 rows");
});

test("each method has a shape of its own, the same in its card, the table and the landscape", async () => {
  const page = await visit();
  const shapes = (scope) =>
    page
      .locator(`${scope} path[paint-order]`)
      .evaluateAll((paths) => [...new Set(paths.map((path) => path.getAttribute("d")))]);
  expect(await shapes(".methods")).toHaveLength(4);
  expect(await shapes(".results")).toEqual(await shapes(".methods"));
  // The landscape paints the leader last.
  expect((await shapes(".landscape")).reverse()).toEqual(await shapes(".methods"));
});

test("with reduced motion, playing shows a still picture a second", async () => {
  const page = await visit(undefined, { reducedMotion: "reduce" });
  await page.evaluate(`{
    const position = document.querySelector(".position");
    window.shown = [];
    new MutationObserver(() => shown.push(position.textContent)).observe(position, { subtree: true, characterData: true });
  }`);
  const before = Date.now();
  await button(page, "Play").click();
  await expect.poll(() => page.evaluate("shown.length")).toBeGreaterThan(2);
  expect(await page.evaluate("shown.length")).toBeLessThanOrEqual(1 + (Date.now() - before) / 1000);
});

test("a number box takes 1e-3, 0,003 and 1/3", async () => {
  const page = await visit(await linkOf(bowl));
  await button(page, /^Gradient descent/).click();
  for (const [typed, value] of [
    ["1e-3", 0.001],
    ["0,003", 0.003],
    ["1/3", 1 / 3],
  ]) {
    await enter(page, "Step size", typed);
    await expect.poll(async () => (await inAddress(page)).methods[0].stepSize).toBe(value);
  }
});

test("at 360 px, a finger drags the start, and no tab or dialog is wider than the screen", async () => {
  const page = await visit(undefined, PHONE);
  const start = button(page, /^Start, at/);
  await start.tap();
  const { x, y } = await start.boundingBox();
  const finger = await page.context().newCDPSession(page);
  for (const [type, left] of [["touchStart", 0], ["touchMove", 20], ["touchMove", 50], ["touchEnd"]]) {
    const touchPoints = left === undefined ? [] : [{ x: x + 22 - left, y: y + 22 }];
    await finger.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await expect.poll(async () => (await inAddress(page)).start.x?.[0]).toBeLessThan(1.5);

  for (const view of Object.values(VIEWS).flat().slice(0, -1)) {
    await openTab(page, view);
    await atRest(page);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  }
  // Share and Close lie at one spot, where a second tap that comes at once is dropped as half of a double tap.
  const tapApart = (name) => page.waitForTimeout(600).then(() => button(page, name).tap());
  for (const opener of ["Examples", "Files", "Share", "The convergence chart in words"]) {
    await tapApart(opener);
    await page.getByRole("dialog").waitFor();
    await atRest(page);
    expect(await page.getByRole("dialog").evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);
    await tapApart(/^Close$/);
  }
});

test("on a phone, a sweep example opens with its map in sight", async () => {
  const page = await visit(undefined, PHONE);
  await openExample(page, /Sweep: step size and damping/);
  const isInSight = async () => {
    const [cells, chart] = await Promise.all(
      [".cells", ".convergence"].map((part) => page.locator(part).boundingBox()),
    );
    return cells.y >= chart.y + chart.height && cells.y + cells.height <= PHONE.viewport.height;
  };
  await expect.poll(isInSight).toBe(true);
});

test("presenting enlarges type and lines, changes no result, and ends with Escape", async () => {
  const page = await visit();
  const sizes = () =>
    page.evaluate(`[
      parseFloat(getComputedStyle(document.querySelector(".caption p")).fontSize),
      Number(document.querySelector(".trail").getAttribute("stroke-width")),
    ]`);
  const [usual, gaps] = [await sizes(), await column(page, 2)];
  await button(page, "Present").click();
  await page.getByRole("slider", { name: "Power" }).waitFor({ state: "hidden" });
  for (const [at, size] of (await sizes()).entries()) expect(size).toBeGreaterThan(1.3 * usual[at]);
  expect(await column(page, 2)).toEqual(gaps);
  await button(page, "Controls").click();
  await page.getByRole("slider", { name: "Power" }).waitFor();
  await page.keyboard.press("Escape");
  await expect.poll(sizes).toEqual(usual);
});
