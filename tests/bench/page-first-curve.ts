// From navigation to the first pictures, beside a page that does nothing but draw one line with Chart.js.
import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { build } from "vite";
import { encodeFragment } from "../../web/lab/links/link.ts";
import { settled } from "../browser/site.ts";
import { longestTask, noisyQuartic, printRow, withTab } from "./page-support.ts";
import { median } from "./timing.ts";

const ROUNDS = Number(process.env.HDLAB_ROUNDS ?? 15);
const BARE = resolve("dist/site/bare");

/** In the page: when it is first painted, when a curve first is, and how far anything has shifted. */
function watchArrival() {
  const observe = (type, take) =>
    new PerformanceObserver((list) => list.getEntries().forEach(take)).observe({ type, buffered: true });
  const paint = new Promise((done) =>
    observe("paint", ({ name, startTime }) => name === "first-contentful-paint" && done(startTime)),
  );
  const curve = new Promise((done) => {
    // A timer set in a frame's callback fires once that frame is painted.
    window.onCurve = () => requestAnimationFrame(() => setTimeout(() => done(performance.now())));
  });
  let shift = 0;
  observe("layout-shift", ({ value }) => {
    shift += value;
  });
  window.arrival = async () => ({ paint: await paint, curve: await curve, shift });
}

function arrive(site, path) {
  return withTab(site, async (tab) => {
    await tab.addInitScript(watchArrival);
    // A new window keeps the browser busy for a while.
    await tab.waitForTimeout(1000);
    await tab.goto(site.address + path, { waitUntil: "commit" });
    return tab.evaluate("arrival()");
  });
}

export async function firstCurve(site) {
  const root = "tests/bench/page-bare";
  await build({ configFile: false, root, base: "./", logLevel: "warn", build: { outDir: BARE, emptyOutDir: true } });
  const paths = { bare: "bare/", opening: "", link: `#${await encodeFragment(noisyQuartic())}` };
  const visits = { bare: [], opening: [], link: [] };
  try {
    for (let round = 0; round < ROUNDS; round++)
      for (const [name, path] of Object.entries(paths)) visits[name].push(await arrive(site, path));
  } finally {
    rmSync(BARE, { recursive: true });
  }
  const all = (name, figure) => visits[name].map((visit) => visit[figure]);
  printRow("From navigation to", "median ms", "least ms", "× bare page");
  for (const [label, name, figure] of [
    ["the bare page's line", "bare", "curve"],
    ["the opening picture", "opening", "paint"],
    ["the start of the race", "opening", "curve"],
    ["a shared link's frame", "link", "paint"],
    ["a shared link's curve", "link", "curve"],
  ]) {
    const times = all(name, figure);
    const ratio = median(times) / median(all("bare", "curve"));
    printRow(`  ${label}`, median(times).toFixed(0), Math.min(...times).toFixed(0), ratio.toFixed(2));
  }
  printRow("Cumulative layout shift on arrival, at most", Math.max(...all("opening", "shift")).toFixed(4));
  printRow("Longest task on arrival", "ms", "processor");
  for (const name of ["opening", "link"]) {
    await withTab(site, async (tab) => {
      const load = async () => {
        await tab.goto(site.address + paths[name]);
        await settled(tab);
        await tab.waitForTimeout(500);
      };
      printRow(`  the ${name}`, ...(await longestTask(site, tab, load)));
    });
  }
}
