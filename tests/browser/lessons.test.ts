import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { lessons } from "../../web/lab/lessons/library.ts";
import { read } from "../web/support.ts";
import {
  button,
  enter,
  expectResultsOfAddress,
  inAddress,
  linkOf,
  methodAction,
  settled,
  site,
  visit,
} from "./support.ts";

const panelOf = (page) => page.getByRole("region", { name: "Lesson", exact: true });
const next = (page) => panelOf(page).getByRole("link", { name: /^Next/ });
const reads = (locator) => expect.poll(() => locator.innerText());
const hashOf = (page) => expect.poll(() => page.evaluate("location.hash"));
const atStep = (page, title) => reads(panelOf(page).getByRole("heading")).toContain(title);

async function violations(page, selector) {
  await page.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
  const found = await page.evaluate((within) => axe.run(within), selector);
  return found.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

test("a step is taken by keyboard, and survives a reload and Back", async () => {
  const page = await visit(`${site.address}?course=7`);
  const panel = panelOf(page);
  await button(page, "Lessons").click();
  await page.getByRole("link", { name: /Flat minima/ }).press("Enter");
  await reads(page.locator(":focus")).toContain("A flatter bottom");
  await hashOf(page).toBe("#lesson-flat-1");
  expect(await panel.getByRole("slider").count()).toBe(0);

  await button(panel, "about the same").press("Enter");
  await panel.getByRole("slider", { name: "Power" }).press("ArrowRight");
  await hashOf(page).toMatch(/^#experiment-/);
  expect(await next(page).count()).toBe(0);
  await page.keyboard.press("End");
  await reads(panel).toContain("Not what you predicted.");
  await expect.poll(async () => (await inAddress(page)).objective.power).toBe(4);
  await expectResultsOfAddress(page);
  const moved = page.url();
  expect(moved).toContain("?course=7#");

  await page.reload();
  await reads(panel.getByRole("button", { pressed: true })).toBe("about the same");
  await next(page).press("Enter");
  await atStep(page, "Waiting longer");
  await hashOf(page).toBe("#lesson-flat-2");
  await page.goBack();
  await atStep(page, "A flatter bottom");
  expect(page.url()).toBe(moved);

  await button(page, "Lessons").click();
  const entry = page.getByRole("link", { name: /Flat minima/ });
  await reads(entry).toContain("1 of 5 done");
  expect(await entry.getAttribute("href")).toBe("#lesson-flat-2");
  expect(await violations(page, "dialog")).toEqual([]);
  await button(page, "Forget my progress").click();
  await reads(entry).toContain("5 steps");

  await atStep(await visit(moved), "A flatter bottom");
});

test("the page's own controls count, other changes are pointed out, and leaving keeps the experiment", async () => {
  const page = await visit(`${site.address}#lesson-dimension-2`);
  const panel = panelOf(page);
  await button(panel, "only first explicit").click();
  await enter(page.locator(".controls"), "Dimension", 16);
  await reads(panel).toContain("As you predicted.");
  expect(await panel.innerText()).not.toContain("other settings");
  await methodAction(page, "Remove", "Momentum");
  await reads(panel).toContain("other settings");
  await button(panel, "Do it for me").click();
  await reads(panel).not.toContain("other settings");

  await button(panel, "Leave the lesson").click();
  await reads(page.locator(".caption h2")).toBe("Power tails");
  await expect.poll(async () => (await inAddress(page)).view.lesson).toBeUndefined();
  expect((await inAddress(page)).dimension).toBe(16);
  await page.goBack();
  await atStep(page, "More coordinates");
});

test("a finished step explains only a moved chart, and finishes again once progress is forgotten", async () => {
  const page = await visit(`${site.address}#lesson-flat-1`);
  const panel = panelOf(page);
  await button(panel, "very much larger").click();
  await button(panel, "Do it for me").click();
  await hashOf(page).toMatch(/^#experiment-/);
  await panel.getByRole("link", { name: "Step 1:" }).click();
  await reads(panel).toContain("Make the move again");
  expect(await panel.innerText()).not.toContain("As you predicted.");
  await button(panel, "Do it for me").click();
  await reads(panel).toContain("As you predicted.");

  await button(page, "Lessons").click();
  await button(page, "Forget my progress").click();
  await button(page, "Close").click();
  await button(panel, "about the same").click();
  await reads(panel).toContain("Not what you predicted.");
  await next(page).waitFor();
});

test("a change made while a step's link opens does not take its short address or its place in the history", async () => {
  const page = await visit(`${site.address}#lesson-flat-1`);
  await enter(page.locator(".controls"), "Dimension", 3);
  await hashOf(page).toMatch(/^#experiment-/);
  // In one task, the page cannot open the link in between.
  const sliders = page.getByRole("slider", { name: /^(Dimension|Step)$/ });
  await sliders.evaluateAll((both) => {
    location.hash = "lesson-flat-1";
    for (const slider of both.sort((slider) => (slider.ariaLabel === "Step" ? -1 : 1))) {
      slider.value = slider.max / 4;
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    }
  });
  const place = expect.poll(() => page.evaluate("history.state?.index"));
  await place.toBe(3);
  await page.goBack();
  await place.toBe(2);
  const box = page.locator(".controls").getByRole("textbox", { name: "Dimension" });
  await expect.poll(async () => (await inAddress(page)).dimension - Number(await box.inputValue())).toBe(0);
  await expectResultsOfAddress(page);
});

test("while presenting, the chart and the way on are on the screen, with or without the controls", async () => {
  const page = await visit(`${site.address}#lesson-kinetic-1`);
  await button(page, "Present").click();
  await panelOf(page).getByRole("group").getByRole("button").first().click();
  await button(page, "Do it for me").click();
  for (const [width, height] of [
    [1024, 768],
    [1280, 720],
    [1920, 1080],
  ]) {
    await page.setViewportSize({ width, height });
    for (const _ of ["without", "with"]) {
      for (const part of [page.locator(".convergence"), next(page)]) {
        const box = await part.boundingBox();
        expect([box.y >= 0, box.y + box.height <= height, box.x + box.width <= width]).toEqual([true, true, true]);
      }
      await page.locator(".show-controls").click();
    }
  }
});

const screens = [
  ["a laptop", { viewport: { width: 1280, height: 720 } }],
  ["a dark phone", { viewport: { width: 360, height: 640 }, colorScheme: "dark", isMobile: true, hasTouch: true }],
];
const walks = lessons.flatMap((lesson, at) => screens.map(([name, options]) => [lesson.file, name, options, at]));

test.each(walks)("%s on %s leads from step to step, with the chart in sight", async (_file, _screen, options, at) => {
  const { steps } = lessons[at];
  const page = await visit(`${site.address}#lesson-${steps[0].id}`, options);
  const panel = panelOf(page);
  for (const step of steps) {
    await atStep(page, step.title);
    await panel.getByRole("group").getByRole("button").nth(step.answer).click();
    await button(panel, "Do it for me").click();
    await reads(panel).toContain("As you predicted.");
    await settled(page);
    expect(await panel.locator(".math[title]").allInnerTexts()).toEqual([]);
    expect(await panel.innerText()).not.toMatch(/\$|\{\{|other settings/);
    // A step that opens a view is about that view's chart.
    const chart = await page
      .locator(".has-view .details canvas, .scene:not(.has-view) .convergence canvas")
      .first()
      .boundingBox();
    expect([chart.y >= 0, chart.y + chart.height <= options.viewport.height], step.id).toEqual([true, true]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(options.viewport.width);
    if (step.id.endsWith("-2")) expect(await violations(page, ".lesson")).toEqual([]);
    if (step !== lessons.at(-1).steps.at(-1)) await next(page).click();
  }
  if (lessons[at + 1]) await atStep(page, lessons[at + 1].title);
});

test("a lesson works in a sandboxed frame, which has no storage", async () => {
  const page = await visit();
  // To such a frame its own site is another origin.
  await page.route("**/lab/assets/*", (route) =>
    route.fulfill({
      path: `dist/site/assets/${route.request().url().split("/").at(-1)}`,
      headers: { "access-control-allow-origin": "*" },
    }),
  );
  await page.route("**/course/page", (route) =>
    route.fulfill({
      contentType: "text/html",
      body: `<iframe sandbox="allow-scripts" width="1300" height="800" src="lab/?a=1#lesson-flat-1"></iframe>`,
    }),
  );
  await page.goto(new URL("../page", site.address).href);
  const [, frame] = page.frames();
  await button(frame, "very much larger").click();
  await button(frame, "Do it for me").click();
  await reads(panelOf(frame)).toContain("As you predicted.");
  expect(await frame.evaluate("try { localStorage } catch (error) { error.name }")).toBe("SecurityError");
  await expect.poll(() => frame.evaluate("location.search + location.hash")).toMatch(/^\?a=1#experiment-/);
  await next(frame).click();
  await atStep(frame, "Waiting longer");
  await button(frame, "Undo").click();
  await atStep(frame, "A flatter bottom");
});

test("a lesson that this copy lacks is named, or left out of a link that holds its experiment", async () => {
  const page = await visit(`${site.address}#lesson-flat-9`);
  await reads(page.locator(".notice")).toContain("no such lesson");
  await page.goto(await linkOf({ ...read(lessons[0].steps[0].text), title: "Theirs", view: { lesson: "other-1" } }));
  await reads(page.locator(".caption h2")).toBe("Theirs");
});
