// From navigation to the first curve, beside a page that does nothing but draw one line with Chart.js.
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "vite";
import { printRow, withTab } from "./page-support.ts";
import { median } from "./timing.ts";

const ROUNDS = 15;
const BARE = resolve("dist/site/bare");

function watchFirstCurve() {
  window.firstCurve = new Promise((done) => {
    // A timer set in a frame's callback fires once that frame is painted.
    window.onCurve = () => requestAnimationFrame(() => setTimeout(() => done(performance.now())));
  });
}

export async function firstCurve(site) {
  const root = "tests/bench/page-bare";
  await build({ configFile: false, root, base: "./", logLevel: "warn", build: { outDir: BARE, emptyOutDir: true } });
  const times = [[], []];
  try {
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, path] of ["", "bare/"].entries()) {
        await withTab(site, async (tab) => {
          await tab.addInitScript(watchFirstCurve);
          // A new window keeps the browser busy for a while.
          await tab.waitForTimeout(1000);
          await tab.goto(site.address + path, { waitUntil: "commit" });
          times[index].push(await tab.evaluate("firstCurve"));
        });
      }
    }
  } finally {
    rmSync(BARE, { recursive: true });
  }
  printRow("The first curve, ms", "the lab", "bare page", "ratio");
  for (const [label, pick] of Object.entries({ median, least: (values) => Math.min(...values) })) {
    const [lab, bare] = times.map(pick);
    printRow(`  ${label}`, lab.toFixed(0), bare.toFixed(0), (lab / bare).toFixed(2));
  }
}
