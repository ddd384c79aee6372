import { encodeFragment } from "../../web/lab/links/link.ts";
import { settled } from "../browser/site.ts";

export const printRow = (label, ...cells) =>
  console.log(`  ${label.padEnd(52)}${cells.map((cell) => String(cell).padStart(14)).join("")}`);

/** In the page: calls `onCurve` at the end of each script that has drawn a curve with Chart.js. */
export function watchCurves() {
  const { stroke } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.stroke = function (...path) {
    // Only the lines of data are kept as paths.
    if (path.length > 0) queueMicrotask(() => window.onCurve?.());
    return stroke.apply(this, path);
  };
}

/** Gives `use` a tab with an empty cache, and closes it. */
export async function withTab(site, use) {
  const context = await site.browser.newContext({ viewport: { width: 1400, height: 900 } });
  try {
    const tab = await context.newPage();
    tab.setDefaultTimeout(180_000);
    // tsx wraps named functions in this helper, also those that are sent to the page.
    await tab.addInitScript("globalThis.__name = (named) => named");
    await tab.addInitScript(watchCurves);
    return await use(tab);
  } finally {
    await context.close();
  }
}

export async function openLab(site, tab) {
  await tab.goto(site.address);
  await settled(tab);
  // Any key ends the opening race.
  await tab.keyboard.press("Shift");
  await tab.waitForTimeout(1000);
}

/** As when a link is pasted into the open page. */
export const paste = async (tab, document) =>
  tab.evaluate((fragment) => location.assign(`#${fragment}`), await encodeFragment(document));

// Playwright's search by role or by text alone runs on the page's thread, and would be its longest task.
export const slider = (tab, name) => tab.locator(`input[type=range][aria-label^="${name}"]`).first();
export const startHandle = (tab) => tab.locator(".start-handle");

/** Drags to and fro, 40 pixels wide, with a move every 35 ms. */
export async function drag(tab, target, moves) {
  await target.scrollIntoViewIfNeeded();
  const box = await target.boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  await tab.mouse.move(x, y);
  await tab.mouse.down();
  for (let move = 0; move < moves; move++) {
    await tab.mouse.move(x - 4 * Math.abs(10 - (move % 20)), y);
    await tab.waitForTimeout(35);
  }
  await tab.mouse.up();
}

/** The longest task on the page's thread during `act`, in ms: by the clock, and in processor time. */
export async function longestTask(site, tab, act) {
  await site.browser.startTracing(tab, { categories: ["toplevel"] });
  await act();
  const { traceEvents } = JSON.parse(await site.browser.stopTracing());
  const threads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain");
  const ran = traceEvents.filter(
    (event) => event.ph === "X" && threads.some(({ pid, tid }) => pid === event.pid && tid === event.tid),
  );
  if (ran.length === 0) throw new Error("The trace has no task of the page's thread.");
  return ["dur", "tdur"].map((key) =>
    (ran.reduce((most, event) => Math.max(most, event[key] ?? 0), 0) / 1000).toFixed(0),
  );
}

export const noisyQuartic = (more, method = {}) => ({
  objective: { kind: "skewed-power" },
  noise: { kind: "multiplicative", variance: 0.1 },
  methods: [{ kind: "first-explicit", stepSize: 0.003, damping: 1, ...method }],
  ...more,
});
