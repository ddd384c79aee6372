// The first screen: the picture in the HTML, the race, and the large slider.
import { expect, test } from "vitest";
import { FOUR_METHODS } from "../web/four-methods.ts";
import { blankPage } from "./hosting.ts";
import { button, column, dragFrom, inAddress, linkOf, openTab, settled, site, visit } from "./support.ts";

const LAPTOP = { width: 1280, height: 800 };
const PHONE = { width: 390, height: 664 };
const PARTS =
  ".top, .caption, .tabs, .plane, .chart-frame, .play, .timeline input, .kinetic, .details, .in-sight, .methods";

const boxesOf = (page, selector) =>
  page.locator(selector).evaluateAll((parts) =>
    parts.flatMap((part) => {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      return [left, top, right, bottom];
    }),
  );
const within = (pixels, places) => places.map((place) => expect.toSatisfy((got) => Math.abs(got - place) <= pixels));

/** A page whose module is held back until `release` is called. */
async function withoutModule(address, viewport) {
  const page = await blankPage();
  await page.setViewportSize(viewport);
  let release = () => {};
  const released = new Promise((resume) => {
    release = resume;
  });
  await page.route(/\.wasm$/, (route) => released.then(() => route.continue()));
  await page.goto(address, { waitUntil: "domcontentloaded" });
  await page.evaluate("document.body.offsetWidth && document.fonts.load('1em \"Lab Text\"').then(() => {})");
  return { page, release };
}

test.each([LAPTOP, PHONE])("at %j the picture is there before the module, and nothing jumps", async (viewport) => {
  const { page, release } = await withoutModule(site.address, viewport);
  expect(await page.locator(".convergence .picture polyline:visible").count()).toBe(3);
  expect(await page.locator(".landscape .picture path:visible").count()).toBeGreaterThan(10);
  const before = await boxesOf(page, PARTS);
  const [left, top, width, height] = await page.locator(".convergence .picture > svg").evaluate((svg) => {
    const { x, y } = svg.parentElement.getBoundingClientRect();
    const style = getComputedStyle(svg);
    return [x + Number.parseFloat(style.left), y + Number.parseFloat(style.top), svg.clientWidth, svg.clientHeight];
  });
  release();
  await settled(page);
  await expect.poll(() => page.locator(".picture").count()).toBe(0);
  expect(await boxesOf(page, PARTS)).toEqual(within(1, before));
  const plot = await page.locator(".convergence canvas").evaluate((canvas) => {
    const [{ x, y }, area] = [canvas.getBoundingClientRect(), canvas.chart.chartArea];
    return [x + area.left, y + area.top, area.width, area.height];
  });
  expect(plot).toEqual(within(2, [left, top, width, height]));
  const [, , , lowest] = await boxesOf(page, ".kinetic");
  expect(lowest).toBeLessThanOrEqual(viewport.height);
});

test("a shared link shows the frame at once, never the opening picture, and then its finished run", async () => {
  const { page, release } = await withoutModule(await linkOf(FOUR_METHODS), LAPTOP);
  expect(await page.locator(".top:visible, .card:visible").count()).toBe(4);
  expect(await page.locator(".picture:visible, .method:visible, .results:visible").count()).toBe(0);
  release();
  await settled(page);
  expect(await page.locator(".picture").count()).toBe(0);
  expect(await page.locator(".position").innerText()).toBe("1,000 steps");
});

test("the race plays once, and ends on a calm screen with one invitation", async () => {
  const page = await visit(site.address, { viewport: LAPTOP, folded: true });
  await button(page, "Pause").waitFor();
  await page.getByRole("link", { name: "Start the first lesson" }).waitFor();
  expect((await inAddress(page)).view.step).toBeUndefined();
  const controls = page.locator(":is(button, input, select, textarea, summary, a):visible");
  expect(await controls.count()).toBeLessThanOrEqual(35);
  await page.getByRole("link", { name: "Start the first lesson" }).click();
  await page.getByRole("region", { name: "Lesson" }).waitFor();
});

test("a touch on the large slider ends the race, and its drag is one step of the history", async () => {
  const page = await visit(site.address, { viewport: LAPTOP });
  const slider = page.getByRole("slider", { name: "Kinetic energy" });
  const matched = Number((await column(page, 2))[0]);
  const before = await boxesOf(page, ".kinetic");
  await dragFrom(page, slider, [-40, 0]);
  expect(await page.locator(".position").innerText()).toBe("600 steps");
  await expect.poll(async () => Number((await column(page, 2))[0]) / matched).toBeGreaterThan(1e10);
  expect(await boxesOf(page, ".kinetic")).toEqual(before);
  await page.mouse.up();
  expect(await slider.getAttribute("aria-valuetext")).toBe("power 2, the ordinary ball");
  await button(page, "Undo").click();
  await expect.poll(() => slider.getAttribute("aria-valuetext")).toBe("power 4/3, matched");
});

test("with reduced motion the picture is finished, and an opened view takes the stage", async () => {
  const page = await visit(site.address, { viewport: { width: 1280, height: 720 }, reducedMotion: "reduce" });
  expect(await page.locator(".position").innerText()).toBe("600 steps");
  await openTab(page, "Theory");
  const view = await page.locator(".details").boundingBox();
  expect([view.y < 160, view.height > 480, view.width > 600]).toEqual([true, true, true]);
  expect(Math.max(...(await boxesOf(page, ".convergence, .timeline")).filter((_, at) => at % 2))).toBeLessThan(720);
});
