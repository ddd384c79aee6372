// The one place where the page loads its module and its workers.
import { Pool } from "./pool.ts";

export interface Sources {
  /** The WebAssembly module's bytes. */
  code: BufferSource | Promise<BufferSource>;
  /** The worker's script: an address on this site, or a blob's. */
  worker: string;
}

const MOST_WORKERS = 16;
/** Well within a frame. */
const LOCAL_SECONDS = 0.005;

export async function openPool({ code, worker: script }: Sources): Promise<Pool> {
  return Pool.create({
    code: await WebAssembly.compile(await code),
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
