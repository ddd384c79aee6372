// The one place where a browser loads the module and starts workers.
import glue from "#core";
import { compileModule, Script } from "#sources";
import { Core } from "./core.ts";
import { Pool } from "./pool.ts";

const MOST_WORKERS = 16;
/** Well within a frame. */
const LOCAL_SECONDS = 0.005;

export async function openPool(workers = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS)): Promise<Pool> {
  const code = await compileModule();
  return new Pool({
    core: await Core.instantiate(glue, code),
    code,
    workers,
    localSeconds: LOCAL_SECONDS,
    spawn(onCrash) {
      const worker = new Script();
      worker.addEventListener("error", (event) =>
        onCrash(new Error(event.message || "A worker could not be started.")),
      );
      return { endpoint: worker, terminate: () => worker.terminate() };
    },
  });
}
