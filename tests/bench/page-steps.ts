// From pasting a link to its finished chart, for each step of each coordinate.
import { encodeFragment } from "../../web/lab/links/link.ts";
import { noisyQuartic, openLab, printRow, withTab } from "./page-support.ts";
import { median } from "./timing.ts";

const ROUNDS = 5;
/** Dimension, replicates and steps. */
const SIZES = [
  [2, 1, 1000],
  [2, 1, 2_000_000],
  [2, 33, 100_000],
  [2, 4096, 2000],
  [18, 33, 20_000],
  [256, 1, 50_000],
  [10_000, 1, 2000],
  [10_000, 33, 200],
];

function timeLink(fragment) {
  const card = document.querySelector(".convergence");
  const start = performance.now();
  return new Promise((done) => {
    window.onCurve = () => card.ariaBusy === "false" && done(performance.now() - start);
    location.assign(`#${fragment}`);
  });
}

export async function steps(site) {
  printRow("Noisy quartic: dimension × replicates × steps", "ms", "ns a step");
  await withTab(site, async (tab) => {
    await openLab(site, tab);
    for (const [dimension, replicates, steps] of SIZES) {
      const times = [];
      for (let seed = 0; seed <= ROUNDS; seed++) {
        // A step this small keeps every run from ending early.
        const document = noisyQuartic({ dimension, replicates, steps, seed }, { stepSize: 1e-6 });
        times.push(await tab.evaluate(timeLink, await encodeFragment(document)));
        const statuses = await tab.locator("td[data-head=Status]").allInnerTexts();
        if (!/^(all )?([\d,]+ )?completed$/.test(statuses.join())) throw new Error(`Runs ended early: ${statuses}`);
        await tab.waitForTimeout(200);
      }
      const time = median(times.slice(1));
      const label = [dimension, replicates, steps].map((count) => count.toLocaleString("en")).join(" × ");
      printRow(`  ${label}`, time.toFixed(0), ((time * 1e6) / (dimension * replicates * steps)).toFixed(1));
    }
  });
}
