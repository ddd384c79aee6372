import { homedir } from "node:os";
import { join } from "node:path";

/** Where installed tools live, shared by all clones. cmake/libraries.cmake uses the same folder. */
export const cacheFolder: string =
  process.env.HDLAB_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "hdlab");
