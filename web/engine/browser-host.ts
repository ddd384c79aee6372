// The one place where the page loads its module and its workers.
import glue from "#page";
import { Core } from "./core.ts";
import { Pool } from "./pool.ts";

export interface Sources {
  /** The bytes of the page's lean module, and of the whole one that workers run. */
  pageCode(): Promise<BufferSource>;
  workerCode(): Promise<BufferSource>;
  /** The worker's script: an address on this site, or a blob's. */
  worker: string;
}

const MOST_WORKERS = 16;
/** Well within a frame. */
const LOCAL_SECONDS = 0.005;

export async function openPool({ pageCode, workerCode, worker: script }: Sources): Promise<Pool> {
  let compiled: WebAssembly.Module | undefined;
  return new Pool({
    core: await Core.instantiate(glue, await WebAssembly.compile(await pageCode())),
    workerCode: async () => (compiled ??= await WebAssembly.compile(await workerCode())),
    workers: Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS),
    localSeconds: LOCAL_SECONDS,
    spawn(onCrash) {
      const worker = new Worker(script, { type: "module" });
      worker.addEventListener("error", (event) =>
        onCrash(new Error(event.message || "A worker could not be started.")),
      );
      return { endpoint: worker, terminate: () => worker.terminate() };
    },
  });
}
