// Runs every example. scripts/thumbnails.ts imports this through Vite.
import { pathToFileURL } from "node:url";
import { exampleText } from "../web/lab/examples/example.ts";
import { examples } from "../web/lab/examples/index.ts";
import { thumbnailOf } from "../web/lab/figures/thumbnail.ts";
import type { Thumbnail } from "../web/lab/figures/thumbnail-svg.tsx";
import { openPool } from "../web/lab/workers/node-host.ts";

const pool = await openPool(pathToFileURL("build/wasm/"), 0);
export const thumbnails: Record<string, Thumbnail> = {};
for (const example of examples)
  thumbnails[example.id] = await thumbnailOf(pool, pool.core.read(await pool.data.detach(exampleText(example))));
pool.close();
