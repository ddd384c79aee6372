import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { type Plugin, runnerImport } from "vite";
import type * as Drawn from "./draw-thumbnails.ts";

const MODULE = "virtual:thumbnails";
const KEPT = "build/thumbnails.json";

interface Kept {
  sources: string[];
  digest: string;
  thumbnails: typeof Drawn.thumbnails;
}

const digestOf = (files: string[]): string =>
  files
    .filter(existsSync)
    .reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256"))
    .digest("hex");

/** They take some seconds, so they are drawn again only if a file that went into them has changed. */
async function drawn(): Promise<Kept["thumbnails"]> {
  const kept: Kept | undefined = existsSync(KEPT) ? JSON.parse(readFileSync(KEPT, "utf8")) : undefined;
  if (kept && kept.digest === digestOf(kept.sources)) return kept.thumbnails;
  const { module, dependencies } = await runnerImport<typeof Drawn>("./scripts/draw-thumbnails.ts");
  const sources = [...dependencies, "scripts/draw-thumbnails.ts", "build/wasm/core.wasm"];
  const { thumbnails } = module;
  writeFileSync(KEPT, JSON.stringify({ sources, digest: digestOf(sources), thumbnails } satisfies Kept));
  return thumbnails;
}

/** The picture on each example's card. */
export function exampleThumbnails(): Plugin {
  return {
    name: "example-thumbnails",
    resolveId: (id) => (id === MODULE ? `\0${id}` : undefined),
    load: async (id) => (id === `\0${MODULE}` ? `export default ${JSON.stringify(await drawn())};` : undefined),
  };
}
