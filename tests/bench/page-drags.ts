import { drag, longestTask, openLab, printRow, slider, startHandle, withTab } from "./page-support.ts";
import { median } from "./timing.ts";

/** In the page: from each move to the last curve that is drawn before the next. */
export function watchRedraws() {
  const redraws = [];
  let [moves, movedAt] = [0, undefined];
  const note = () => {
    [moves, movedAt] = [moves + 1, performance.now()];
  };
  // A slider's move that does not reach its next stop changes nothing.
  addEventListener("input", note, true);
  addEventListener("pointermove", ({ target, buttons }) => buttons && target.closest("[data-drag]") && note(), true);
  addEventListener("pointerup", () => Object.assign(window, { onCurve: undefined }), true);
  window.onCurve = () => {
    if (movedAt) redraws[moves] = performance.now() - movedAt;
  };
  window.report = () => ({ moves, redraws: redraws.flat() });
}

const TARGETS = {
  "the start": startHandle,
  "the kinetic energy": (tab) => slider(tab, "Kinetic energy"),
  "the power": (tab) => slider(tab, "Power"),
  "the dimension": (tab) => slider(tab, "Dimension"),
  "the noise, with 32 replicates": (tab) => slider(tab, "Noise variance"),
};

export async function drags(site) {
  printRow("Dragging in the opening example", "median ms", "drawn", "longest task", "processor");
  for (const [label, target] of Object.entries(TARGETS)) {
    await withTab(site, async (tab) => {
      await openLab(site, tab);
      await tab.locator(".function summary").click();
      await tab.evaluate(watchRedraws);
      const longest = await longestTask(site, tab, () => drag(tab, target(tab), 100));
      const { moves, redraws } = await tab.evaluate("report()");
      // A move that got no picture of its own counts as the slowest.
      const all = [...redraws, ...Array(moves - redraws.length).fill(Number.POSITIVE_INFINITY)];
      printRow(`  ${label}`, median(all).toFixed(1), `${redraws.length}/${moves}`, ...longest);
    });
  }
}
