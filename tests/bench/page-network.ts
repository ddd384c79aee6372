// The spirals example under a drag and in playback.
import { exampleText } from "../../web/lab/examples/example.ts";
import { spirals } from "../../web/lab/examples/networks.ts";
import { settled } from "../browser/site.ts";
import { timeFrames } from "./page-playback.ts";
import { openLab, paste, printRow, slider, withTab } from "./page-support.ts";
import { median } from "./timing.ts";

/** In the page: moves a slider by one stop, and returns the time until the chart and every picture are current. */
async function timeRedraw(range, stops) {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const began = performance.now();
  let isPainted = false;
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...given) {
    isPainted = true;
    return putImageData.apply(this, given);
  };
  range.stepUp(stops);
  range.dispatchEvent(new Event("input", { bubbles: true }));
  while (!isPainted || document.querySelector('.scene [aria-busy="true"]')) await nextFrame();
  CanvasRenderingContext2D.prototype.putImageData = putImageData;
  return performance.now() - began;
}

export async function network(site) {
  await withTab(site, async (tab) => {
    await openLab(site, tab);
    await paste(tab, JSON.parse(exampleText(spirals)));
    await tab.locator('.network figure[aria-busy="false"]').nth(3).waitFor();
    await settled(tab);
    printRow("The spirals example", "median ms", "least ms");
    const times = [];
    for (let move = 0; move < 12; move++)
      times.push(await slider(tab, "Batch size").evaluate(timeRedraw, move % 2 ? 1 : -1));
    printRow("  redraw after a move of the batch size", median(times).toFixed(0), Math.min(...times).toFixed(0));

    const session = await tab.context().newCDPSession(tab);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const frames = await tab.evaluate(timeFrames);
    const { metrics } = await session.send("Performance.getMetrics");
    const busy = (1000 * metrics.find(({ name }) => name === "TaskDuration").value) / frames.length;
    printRow("  a frame of playback", median(frames).toFixed(1), Math.min(...frames).toFixed(1));
    printRow("  processor time on the page's thread for a frame", busy.toFixed(1));
  });
}
