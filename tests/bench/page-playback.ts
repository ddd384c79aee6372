// How smoothly the opening race plays, without noise and with a cloud of replicates.
import { enter, settled } from "../browser/site.ts";
import { openLab, printRow, withTab } from "./page-support.ts";
import { median } from "./timing.ts";

/** In the page: presses Play, and returns the time from each frame to the next until the run has ended. */
export async function timeFrames() {
  const nextFrame = () => new Promise(requestAnimationFrame);
  document.querySelector(".play").click();
  const times = [await nextFrame()];
  while (!document.querySelector(".timeline.is-whole")) times.push(await nextFrame());
  return times.slice(1).map((time, at) => time - times[at]);
}

export async function playback(site) {
  printRow("Frames while the opening example plays", "a second", "median ms", "longest ms", "processor ms");
  for (const [label, variance] of Object.entries({ "as it opens": 0, "with noise, and 32 replicates": 0.05 })) {
    await withTab(site, async (tab) => {
      await openLab(site, tab);
      await enter(tab, "Noise variance", variance);
      await settled(tab);
      await tab.waitForTimeout(500);
      const session = await tab.context().newCDPSession(tab);
      await session.send("Performance.enable", { timeDomain: "threadTicks" });
      const frames = await tab.evaluate(timeFrames);
      const { metrics } = await session.send("Performance.getMetrics");
      const busy = metrics.find(({ name }) => name === "TaskDuration").value;
      const seconds = frames.reduce((sum, time) => sum + time) / 1000;
      const figures = [frames.length / seconds, median(frames), Math.max(...frames), (1000 * busy) / frames.length];
      printRow(`  ${label}`, ...figures.map((figure) => figure.toFixed(1)));
    });
  }
}
