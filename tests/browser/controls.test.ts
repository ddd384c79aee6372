import { expect, test } from "vitest";
import {
  button,
  chooseFunction,
  column,
  dragFrom,
  enter,
  expectResultsOfAddress,
  inAddress,
  linkOf,
  methodAction,
  picture,
  settled,
  visit,
} from "./support.ts";

test("opens on the finished comparison", async () => {
  const page = await visit();
  expect(await column(page, 2)).toEqual(["1.6e-38", "2.62e-27", "4.52e-10", "1.51e-4"]);
  expect(await page.locator(".in-sight math").count()).toBeGreaterThan(0);
  await expect.poll(() => page.locator(".landscape .contours path").count()).toBeGreaterThan(5);
  expect(await page.locator(".landscape .trail").count()).toBe(4);
});

test("function, dimension and noise: the curves follow, and the page says what it changed", async () => {
  const page = await visit();
  await chooseFunction(page, "rosenbrock");
  await page.getByText(/no matched kinetic energy.*Step sizes chosen for this problem/).waitFor();
  await enter(page, "Dimension", 7);
  await enter(page, "Noise variance", "0,01");
  await page.getByText("now runs 32 times").waitFor();
  await page.getByLabel("also get noise on ∇k").uncheck();
  await expect
    .poll(() => inAddress(page))
    .toMatchObject({ dimension: 7, replicates: 32, noise: { variance: 0.01, kineticVariance: 0 } });
  await expectResultsOfAddress(page);

  await page.getByRole("slider", { name: "Noise variance" }).press("Home");
  await expect.poll(() => inAddress(page)).toMatchObject({ replicates: 1, noise: { variance: 0 } });
  expect(await column(page, 1)).not.toContainEqual(expect.stringContaining("diverged"));
});

test("methods can be added, duplicated, edited, hidden and removed", async () => {
  const page = await visit();
  await methodAction(page, "Remove", "Hamiltonian descent, second explicit");
  expect(await page.locator(":focus").innerText()).toMatch(/^Momentum/);
  await methodAction(page, "Duplicate", "Gradient descent");
  await button(page, /^Gradient descent \(2\)/).click();
  await enter(page.locator(".method").last(), "Step size", 0.5);
  await page.getByRole("combobox", { name: "Add or write one" }).selectOption("second-explicit");
  await expect
    .poll(() => column(page, 1))
    .toEqual(["completed", "completed", "completed", "diverged at step 5", "completed"]);
  await methodAction(page, "Hide", "Momentum");
  await expect.poll(() => page.locator(".landscape .trail").count()).toBe(4);
});

test("a refused value is explained beside its box, and nothing changes", async () => {
  const page = await visit();
  const before = await picture(page);
  await enter(page, "Power", 0.5);
  expect(await page.getByRole("alert").innerText()).toBe("Power must be a number above 1, not 0.5.");
  expect(await picture(page)).toBe(before);
});

test("the start moves by pointer and by keyboard, in a labelled plane above two dimensions", async () => {
  const page = await visit();
  await enter(page, "Dimension", 4);
  await page.getByText(/^x[₁1]\s=\sx[₃3]$/).waitFor();
  await dragFrom(page, button(page, /^Start, at 2, 1/), [-40, 30]);
  await page.mouse.up();
  await expect.poll(async () => (await inAddress(page)).start.kind).toBe("point");
  await expectResultsOfAddress(page);
  const [a, b, ...rest] = (await inAddress(page)).start.x;
  expect([a < 2, b < 1, rest]).toEqual([true, true, [a, b]]);
  await button(page, /^Start, at/).press("ArrowUp");
  await expect.poll(async () => (await inAddress(page)).start.x[1]).toBeGreaterThan(b);
});

test("the chart shows values on hover, and zooms", async () => {
  const page = await visit();
  const whole = await picture(page);
  const box = await page.locator(".convergence canvas").boundingBox();
  await page.mouse.move(box.x + 200, box.y + 100);
  await expect.poll(() => picture(page)).not.toBe(whole);
  await expect
    .poll(() => page.locator(".convergence canvas").evaluate((canvas) => canvas.style.touchAction))
    .not.toBe("");
  await page.mouse.down();
  await page.mouse.move(box.x + 300, box.y + 250, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => (await inAddress(page)).view.zoom?.x[0]).toBeGreaterThan(100);
  await button(page, "Show all").click();
  await expect.poll(() => picture(page)).toBe(whole);
});

test("long work asks first, streams in and can be cancelled", async () => {
  const methods = [{ kind: "gradient-descent", stepSize: 1e-3 }];
  const long = {
    objective: { kind: "quadratic" },
    noise: { kind: "additive", variance: 1 },
    steps: 1e7,
    replicates: 1e5,
    methods,
  };
  const page = await visit();
  await page.goto(await linkOf(long));
  await page.getByText(/may take about/).waitFor();
  await button(page, "Run it").click();
  await expect.poll(() => page.getByRole("progressbar").evaluate((bar) => bar.value)).toBeGreaterThan(0);
  await button(page, "Cancel").click();
  await page.getByText("these results are partial").waitFor();
  await page.goBack();
  await settled(page);
  await expectResultsOfAddress(page);
});

test.each(["waiting", "cancelling"])("an earlier experiment's results are not left standing after %s", async (how) => {
  const page = await visit();
  const methods = [{ kind: "newton", stepSize: 1 }];
  await page.goto(await linkOf({ objective: { kind: "zakharov" }, dimension: 4, steps: 30, methods }));
  await page.getByText("superlinear").waitFor();
  await page.goto(await linkOf({ objective: { kind: "zakharov" }, dimension: 2048, steps: 30, methods }));
  await button(page, "Cancel").waitFor();
  if (how === "cancelling") await button(page, "Cancel").click();
  await expect.poll(() => page.getByText("converged at step 13").count()).toBe(0);
});

test("a figure is seen whole, and a panel opens as the experiment", async () => {
  const page = await visit();
  await button(page, "Examples").click();
  await button(page, /Figure 2, dimension and start/).click();
  await expect.poll(() => page.locator('.panel[aria-busy="false"] canvas').count()).toBe(9);
  await button(page, "Open d = 256, from 2").click();
  await expect
    .poll(() => column(page, 1))
    .toEqual(["completed", "completed", "diverged at step 3", "diverged at step 2"]);
});

test("on a phone nothing overflows, and the chart stays in sight of the sliders", async () => {
  const page = await visit(undefined, { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
  await page.getByText("Steps, start and more").tap();
  // A tap that comes before the scrolled page is painted can be lost.
  await button(page, "New seed").evaluate(async (element) => {
    element.scrollIntoView({ block: "end" });
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
  });
  await button(page, "New seed").tap();
  await expect.poll(async () => (await inAddress(page)).seed).not.toBe(1);
  expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  expect(await page.evaluate("scrollY")).toBeGreaterThan(200);
  expect((await page.locator(".convergence").boundingBox()).y).toBe(0);
});
