// `npx tsx tests/fuzz/main.ts SECONDS [SEED] [READER…]` fuzzes the readers, and saves what fails in build/fuzz.
import { mkdirSync, writeFileSync } from "node:fs";
import fc from "fast-check";
import { pool } from "../web/support.ts";
import { CappedReader, inputsOf } from "./harness.ts";
import { readers } from "./readers.ts";

const [seconds = "60", seed = String(Date.now() % 1e9), ...asked] = process.argv.slice(2);
const names = asked.length > 0 ? asked : Object.keys(readers);
const capped = new CappedReader();
mkdirSync("build/fuzz", { recursive: true });

for (const name of names) {
  const counts = { result: 0, refusal: 0, fault: 0 };
  const end = performance.now() + (1000 * Number(seconds)) / names.length;
  const inputs = await inputsOf(pool, name);
  let slowest = 0;
  for (let round = 0; performance.now() < end; round++) {
    for (const [at, text] of fc.sample(inputs, { seed: Number(seed) + round, numRuns: 20, unbiased: true }).entries()) {
      try {
        const answer = await capped.read(name, text);
        counts[answer.outcome]++;
        if (answer.seconds > slowest) writeFileSync(`build/fuzz/${name}-slowest.txt`, text);
        slowest = Math.max(slowest, answer.seconds);
      } catch (error) {
        const path = `build/fuzz/${name}-${Number(seed) + round}-${at}.txt`;
        writeFileSync(path, text);
        console.log(`${path}: ${error.message.split("\n").slice(0, 3).join(" ").slice(0, 300)}`);
        counts.fault++;
        process.exitCode = 1;
      }
    }
  }
  console.log(`${name}, seed ${seed}:`, counts, `slowest ${slowest.toFixed(2)} s`);
}
capped.close();
