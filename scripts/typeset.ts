import { readFile } from "node:fs/promises";
import temml from "temml";
import type { Plugin } from "vite";
import glue from "#core";
import { Core } from "../web/lab/workers/core.ts";

const PREFIX = "virtual:typeset-";

export async function builtCore(): Promise<Core> {
  return Core.instantiate(glue, await WebAssembly.compile(await readFile("build/wasm/core.wasm")));
}

/** The page's policy forbids style attributes in mark-up, so web/page/ui/math.tsx applies them. */
const mathOf = (tex: string): string =>
  temml.renderToString(tex, { throwOnError: true, wrap: "tex" }).replaceAll(' style="', ' data-style="');

/** Turns the catalog's TeX into MathML at build time, so that the first view loads no typesetter. */
export function typesetCatalog(): Plugin {
  return {
    name: "typeset-catalog",
    resolveId: (id) => (id.startsWith(PREFIX) ? `\0${id}` : undefined),
    async load(id) {
      if (!id.startsWith(`\0${PREFIX}`)) return;
      const { catalog } = await builtCore();
      const part = id.endsWith("first")
        ? catalog.objective.filter(({ gallery }) => !gallery).map(({ tex }) => ({ tex }))
        : catalog;
      const typeset: Record<string, string> = {};
      JSON.stringify(part, (key, value) => {
        if (/tex$/i.test(key) && value) typeset[value] = mathOf(value);
        return value;
      });
      return `export default ${JSON.stringify(typeset)};`;
    },
  };
}
