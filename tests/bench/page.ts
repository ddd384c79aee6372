import { firstViewBytes } from "../browser/first-view.ts";
import { enter, openSite, settled } from "../browser/site.ts";
import { median } from "./timing.ts";

// In the page: from each input event to the last drawing on the chart that it causes, and the longest task.
const WATCH = `
  window.redraws = [];
  window.longest = 0;
  let movedAt;
  for (const type of ["input", "pointermove"]) addEventListener(type, () => { movedAt = performance.now(); }, true);
  const { clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    window.firstDraw ??= performance.now();
    const from = movedAt;
    if (from) queueMicrotask(() => (window.redraws[window.move] = performance.now() - from));
    return clearRect.apply(this, area);
  };
  new PerformanceObserver((list) => {
    for (const { duration } of list.getEntries()) window.longest = Math.max(window.longest, duration);
  }).observe({ type: "longtask" });`;

async function timeDrag(page, label, target) {
  const box = await target.boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.evaluate("redraws = []; longest = 0");
  for (let move = 0; move < 60; move++) {
    await page.evaluate(`move = ${move}`);
    await page.mouse.move(x - 4 * Math.abs(10 - (move % 20)), y);
    await page.waitForTimeout(35);
  }
  await page.mouse.up();
  const [redraws, longest] = await page.evaluate("[redraws.flat(), longest]");
  const task = longest ? `${longest.toFixed(0)} ms` : "under 50 ms";
  console.log(
    `  ${label.padEnd(44)}${median(redraws).toFixed(1).padStart(6)} ms to a fresh chart; longest task ${task}`,
  );
}

export async function page() {
  const site = await openSite();
  console.log(`The page in headless Chromium ${site.browser.version()}`);
  console.log(`  first view: ${((await firstViewBytes(site)) / 1000).toFixed(1)} kB gzipped`);
  const tab = await site.browser.newPage({ viewport: { width: 1400, height: 900 } });
  await tab.addInitScript(WATCH);
  await tab.goto(site.address);
  await settled(tab);
  console.log(`  first chart: ${(await tab.evaluate("firstDraw")).toFixed(0)} ms after navigation`);
  await tab.waitForTimeout(1000);

  const slider = (name) => tab.getByRole("slider", { name }).first();
  await timeDrag(tab, "dragging the start", tab.getByRole("button", { name: /^Start, at/ }));
  await timeDrag(tab, "dragging the power", slider("Power"));
  await enter(tab, "Power", 4);
  await timeDrag(tab, "dragging the noise (32 replicates)", slider("Noise variance"));
  await enter(tab, "Noise variance", 0);
  await timeDrag(tab, "dragging the dimension", slider("Dimension"));
  await site.close();
}
