// What the page and its workers hold, after a garbage collection, over 1,000 edits.
import { enter, settled } from "../browser/site.ts";
import { openLab, printRow, withTab } from "./page-support.ts";

const EDITS = 1000;
/** Enough to have met each view and size, so that all code is loaded. */
const WARM_UP = 100;
const TABS = ["Results", "Step", "Energy", "Phase", "f and k", "3D", "Theory"];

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

/** Each value is new, so that nothing that is kept by document can hide. */
async function edit(tab, count) {
  if (count % 10 === 0) await tab.getByRole("tab", { name: TABS[(count / 10) % TABS.length] }).click();
  const edits = [
    ["Power", 3 + count / 2000],
    ["Noise variance", (count + 1) * 1e-5],
    ["Dimension", 2 + 2 * (Math.floor(count / 3) % 8)],
  ];
  await enter(tab, ...edits[count % 3]);
  await settled(tab);
}

export async function memory(site) {
  printRow("Memory, MB", "JS heap", "its arrays", "page module", "workers'", "DOM nodes");
  await withTab(site, async (tab) => {
    await tab.addInitScript(watchModule);
    await openLab(site, tab);
    const session = await tab.context().newCDPSession(tab);
    await tab.context().route(/browser-worker/, async (route) => {
      const response = await route.fetch();
      await route.fulfill({
        response,
        body: `(${String(watchModule).replaceAll("__name", "")})();${await response.text()}`,
      });
    });
    for (let count = 0; count <= WARM_UP + EDITS; count++) {
      await edit(tab, count);
      if (count < WARM_UP || (count - WARM_UP) % 250 !== 0) continue;
      await tab.getByRole("tab", { name: "Results" }).click();
      await tab.waitForTimeout(500);
      await session.send("HeapProfiler.collectGarbage");
      const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
      const { nodes } = await session.send("Memory.getDOMCounters");
      const [own, ...workers] = await Promise.all([tab, ...tab.workers()].map((on) => on.evaluate("moduleBytes()")));
      const bytes = [usedSize, backingStorageSize, own, workers.reduce((sum, size) => sum + size, 0)];
      printRow(`  after ${count - WARM_UP} edits`, ...bytes.map((size) => (size / 1e6).toFixed(1)), nodes);
    }
  });
}
