// What the page and its workers hold, after a garbage collection, over 1,000 edits.
import { openLab, printRow, withTab } from "./page-support.ts";

const EDITS = 1000;
/** Enough to have met each view and size, so that all code is loaded. */
const WARM_UP = 100;

/** In the page or a worker: keeps hold of the module's memory. */
function watchModule() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...given) => {
    const made = await instantiate(...given);
    const memory = Object.values((made.instance ?? made).exports).find((item) => item instanceof WebAssembly.Memory);
    globalThis.moduleBytes = () => memory.buffer.byteLength;
    return made;
  };
}

/** In the page. Each value is new, so that nothing that is kept by document can hide. Every tenth edit opens another view. */
async function edit([from, to]) {
  const named = (selector, name) =>
    [...document.querySelectorAll(selector)].find((node) => node.textContent.startsWith(name));
  // A group's tab comes before those of its views.
  const views = ["Inside a step", "Energy", "Phase", "Step", "Theory", "f and k", "Assumptions", "Results"];
  for (let count = from; count < to; count++) {
    if (count % 10 === 0) {
      named("[role=tab]", views[(count / 10) % views.length]).click();
      await new Promise(requestAnimationFrame);
    }
    const [label, value] = [
      ["Power", 3 + count / 2000],
      ["Noise variance", (count + 1) * 1e-5],
      ["Dimension", 2 + 2 * (Math.floor(count / 3) % 8)],
    ][count % 3];
    Object.assign(named("label", label).control, { value }).dispatchEvent(new Event("change"));
    do await new Promise(requestAnimationFrame);
    while (document.querySelector("[aria-busy=true]"));
  }
}

export async function memory(site) {
  printRow("Memory, MB", "JS heap", "its arrays", "page module", "workers'", "DOM nodes");
  await withTab(site, async (tab) => {
    await tab.addInitScript(watchModule);
    const session = await tab.context().newCDPSession(tab);
    await tab.context().route(/browser-worker/, async (route) => {
      const response = await route.fetch();
      await route.fulfill({
        response,
        body: `(${String(watchModule).replaceAll("__name", "")})();${await response.text()}`,
      });
    });
    await openLab(site, tab);
    await tab.locator(".function summary").click();
    for (let [from, to] = [0, WARM_UP]; to <= WARM_UP + EDITS; [from, to] = [to, to + EDITS / 4]) {
      await tab.evaluate(edit, [from, to]);
      await tab.waitForTimeout(500);
      await session.send("HeapProfiler.collectGarbage");
      const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
      const { nodes } = await session.send("Memory.getDOMCounters");
      const [own, ...workers] = await Promise.all([tab, ...tab.workers()].map((on) => on.evaluate("moduleBytes()")));
      const bytes = [usedSize, backingStorageSize, own, workers.reduce((sum, size) => sum + size, 0)];
      printRow(`  after ${to - WARM_UP} edits`, ...bytes.map((size) => (size / 1e6).toFixed(1)), nodes);
    }
  });
}
