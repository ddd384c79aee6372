import { openSite } from "../browser/site.ts";
import { firstViewBytes } from "./first-view.ts";
import { drags } from "./page-drags.ts";
import { firstCurve } from "./page-first-curve.ts";
import { memory } from "./page-memory.ts";
import { network } from "./page-network.ts";
import { playback } from "./page-playback.ts";
import { steps } from "./page-steps.ts";
import { tasks } from "./page-tasks.ts";

const sections = { firstCurve, playback, drags, tasks, memory, steps, network };

/** `HDLAB_PAGE=drags,tasks` picks sections. */
export async function page() {
  const site = await openSite();
  try {
    console.log(`The page in headless Chromium ${site.browser.version()}`);
    console.log(`  first view: ${((await firstViewBytes(site)) / 1000).toFixed(1)} kB gzipped`);
    for (const name of process.env.HDLAB_PAGE?.split(",") ?? Object.keys(sections)) await sections[name](site);
  } finally {
    await site.close();
  }
}
