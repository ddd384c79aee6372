import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import glue from "#core";
import { Core } from "./core.ts";
import { Pool } from "./pool.ts";

/** Starting a worker takes about 40 ms in Node. */
const LOCAL_SECONDS = 0.15;

/** A pool on the built files in `folder`. */
export async function openPool(folder: URL, workers: number, localSeconds = LOCAL_SECONDS): Promise<Pool> {
  const code = await WebAssembly.compile(await readFile(new URL("core.wasm", folder)));
  return new Pool({
    core: await Core.instantiate(glue, code),
    code,
    workers,
    localSeconds,
    spawn(onCrash) {
      const worker = new Worker(new URL("worker.js", folder), { execArgv: [] }).on("error", onCrash);
      return { endpoint: nodeEndpoint(worker), terminate: () => void worker.terminate() };
    },
  });
}
