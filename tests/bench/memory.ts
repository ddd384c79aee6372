import { spawnSync } from "node:child_process";
import { noisyQuarticDocument } from "./timing.ts";

const REPORT_PEAK = "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

const cases = {
  "one run of 100,000,000 steps": {
    ...noisyQuarticDocument(1, 1e8),
    noise: { kind: "additive", variance: 0.1 },
  },
  "100,000 replicates × 2,000 steps, with bands": noisyQuarticDocument(1e5, 2000),
  "the same with four methods, spread by σ² = 50": {
    ...noisyQuarticDocument(1e5, 2000),
    noise: { kind: "multiplicative", variance: 50 },
    methods: ["first-explicit", "second-explicit", "momentum", "momentum"].map((kind) => ({
      kind,
      stepSize: 0.01,
      damping: 1,
    })),
  },
  "an empty run": noisyQuarticDocument(1, 0),
};

/** Of the whole process of `hdlab run`. */
export function peakAndTime(document, options = []) {
  const start = performance.now();
  const command = ["--import", REPORT_PEAK, "dist/cli/hdlab.js", "run", "-", ...options];
  const { stderr } = spawnSync(process.execPath, command, { input: JSON.stringify(document), encoding: "utf8" });
  const seconds = (performance.now() - start) / 1000;
  return `${(Number(stderr) / 1000).toFixed(0).padStart(4)} MB ${seconds.toFixed(2).padStart(6)} s`;
}

export function memory() {
  console.log("`hdlab run`: peak memory of the whole process, and time");
  for (const [name, document] of Object.entries(cases)) console.log(`  ${name.padEnd(48)}${peakAndTime(document)}`);
}
