// The longest task on the page's thread while heavy work is opened and runs, and while a slider is then dragged.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { randomLcg } from "d3-random";
import { settled } from "../browser/site.ts";
import { drag, longestTask, noisyQuartic, openLab, paste, printRow, slider, withTab } from "./page-support.ts";

const shows = (tab, selector, words) =>
  tab.waitForFunction(
    ([selector, words]) => [...document.querySelectorAll(selector)].find((node) => node.textContent.includes(words)),
    [selector, words],
    { polling: 100 },
  );

async function click(tab, words) {
  await (await shows(tab, "button", words)).evaluate((button) => button.click());
}

async function run(tab, document) {
  await paste(tab, { ...document, title: "Hard work" });
  await shows(tab, "main", "Hard work");
  await settled(tab);
}

async function useTable(tab, path) {
  await tab.setInputFiles("header input[type=file]", path);
  await click(tab, "Use this table");
  await slider(tab, "Batch size").waitFor();
  await settled(tab);
}

function writeTable(path, rows, columns) {
  const random = randomLcg(1);
  const line = (cell) => `${Array.from({ length: columns }, cell).join(",")}\n`;
  writeFileSync(
    path,
    line((_, column) => `c${column}`),
  );
  for (let written = 0; written < rows; written += 1000) {
    const lines = Array.from({ length: 1000 }, () => line(() => random().toFixed(4)));
    writeFileSync(path, lines.join(""), { flag: "a" });
  }
}

const axis = (path, from, to) => ({ path, from, to, count: 512, scale: "log" });

export const HEAVY = {
  "100,000 replicates": (tab) => run(tab, noisyQuartic({ replicates: 100_000, steps: 1000 })),
  "d = 100,000": (tab) => run(tab, noisyQuartic({ dimension: 100_000, steps: 1000 })),
  "24 methods, 32 replicates": (tab) =>
    run(
      tab,
      noisyQuartic({
        replicates: 32,
        steps: 20_000,
        methods: Array.from({ length: 24 }, (_, i) => ({
          kind: "first-explicit",
          stepSize: 0.003,
          damping: 1 + i / 8,
        })),
      }),
    ),
  async "a 512 × 512 sweep"(tab) {
    const sweep = [axis("methods.0.stepSize", 1e-3, 1), axis("methods.0.damping", 0.1, 10)];
    await run(tab, noisyQuartic({ steps: 100, sweep, view: { tab: "sweep" } }));
    await tab.locator('.sweep[aria-busy="true"]').waitFor();
    await tab.locator('.sweep[aria-busy="false"]').waitFor();
  },
  async "tuning three methods"(tab) {
    await click(tab, "Explore");
    await click(tab, "Tune");
    await tab.locator("[role=tabpanel] select").last().selectOption("4000");
    await click(tab, "Tune all");
    await shows(tab, "[role=tabpanel]", "These values have been applied.");
  },
  "a table of 100,000 × 100": useTable,
};

export async function withLargeTable(use) {
  const folder = mkdtempSync(join(tmpdir(), "hdlab-bench-"));
  try {
    writeTable(join(folder, "large.csv"), 100_000, 100);
    await use(join(folder, "large.csv"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const dragAnyNoise = (tab) => drag(tab, slider(tab, "Noise variance").or(slider(tab, "Batch size")).first(), 40);

export async function tasks(site) {
  printRow("Longest task, ms", "running", "processor", "dragging", "processor");
  await withLargeTable(async (path) => {
    for (const [label, start] of Object.entries(HEAVY)) {
      await withTab(site, async (tab) => {
        await openLab(site, tab);
        const running = await longestTask(site, tab, () => start(tab, path));
        const dragging = await longestTask(site, tab, () => dragAnyNoise(tab));
        printRow(`  ${label}`, ...running, ...dragging);
      });
    }
  });
}
