import { availableParallelism } from "node:os";
import { openPool as openPoolIn } from "../lab/workers/node-host.ts";
import type { Pool } from "../lab/workers/pool.ts";

/** Node's API is built beside the command line, and shares its module and its worker. */
export const openPool = (workers = availableParallelism()): Promise<Pool> =>
  openPoolIn(new URL(import.meta.url), workers);
