// `npm run bench`, or `npm run bench peer memory` for some of its parts.
import { cpus } from "node:os";
import { catalog } from "./catalog.ts";
import { formula } from "./formula.ts";
import { memory } from "./memory.ts";
import { page } from "./page.ts";
import { peer } from "./peer.ts";
import { regression } from "./regression.ts";
import { sweep } from "./sweep.ts";

const parts = { peer, catalog, formula, sweep, regression, memory, page };
const asked = process.argv.slice(2);

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}`);
for (const name of asked.length > 0 ? asked : Object.keys(parts)) {
  console.log();
  await parts[name]();
}
