import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { streamRuns } from "../../web/lab/runs/stream.ts";
import { openPool } from "../../web/lab/workers/node-host.ts";

fc.configureGlobal({ seed: 20_181_113 });

export const built = new URL("../../dist/cli/", import.meta.url);
export const pool = await openPool(built, 0);
export const { catalog } = pool.core;

export const read = (document) => pool.core.read(typeof document === "string" ? document : JSON.stringify(document));

/** The same for a document that may have data. */
export const load = async (document, on = pool) =>
  on.core.read(await on.data.detach(typeof document === "string" ? document : JSON.stringify(document)));

export const readJson = (path) => JSON.parse(readFileSync(new URL(`../${path}`, import.meta.url), "utf8"));

export async function runsOf(document, on = pool) {
  const runs = [];
  for await (const some of streamRuns(on, await load(document, on))) runs.push(...some);
  return runs;
}

export function hdlab(args, input = "") {
  const text = typeof input === "string" ? input : JSON.stringify(input);
  return spawnSync(process.execPath, ["dist/cli/hdlab.js", ...args], {
    input: text,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}
