// `npm run bench`, or `npm run bench catalog memory` for some of its parts.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { catalog } from "./catalog.ts";
import { commandLine } from "./command-line.ts";
import { formula } from "./formula.ts";
import { grading } from "./grading.ts";
import { memory } from "./memory.ts";
import { page } from "./page.ts";
import { pageJobs } from "./page-jobs.ts";
import { peers } from "./peers.ts";
import { writtenProblems } from "./problems.ts";
import { regression } from "./regression.ts";
import { scaling } from "./scaling.ts";
import { sweep } from "./sweep.ts";

const usual = {
  catalog,
  formula,
  sweep,
  scaling,
  regression,
  problems: writtenProblems,
  "command-line": commandLine,
  memory,
  page,
  grading,
  "page-jobs": pageJobs,
};
// It installs JAX and Numba, so it runs only when asked for.
const parts = { ...usual, peers };
const asked = process.argv.slice(2);

if (asked.length === 1) {
  console.log();
  await parts[asked[0]]();
} else {
  console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}`);
  // Each part has a process of its own, since a child's peak memory starts at its parent's.
  for (const name of asked.length > 0 ? asked : Object.keys(usual)) {
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], name], { stdio: "inherit" });
  }
}
