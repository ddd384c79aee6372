import { defaultClientConditions, type Plugin, type UserConfig } from "vite";
import type { Notices } from "./notices.ts";

/** Emscripten's script names its module, which it never fetches here. Vite would put in a copy for each mention. */
const noSecondModule = (): Plugin => ({
  name: "no-second-module",
  enforce: "pre",
  transform: {
    filter: { id: /build\/wasm\/core\.js$/ },
    handler: (code) => code.replaceAll("import.meta.url", '""'),
  },
});

/** Settings for a bundle that has the module and the worker inside it: see "imports" in package.json. */
export function inlineEngine(notices: Notices): UserConfig {
  return {
    publicDir: false,
    resolve: { conditions: ["inline", ...defaultClientConditions] },
    // A page with no origin may start a classic worker from a blob, but not a module.
    worker: { format: "iife", plugins: () => [noSecondModule(), notices.collect()] },
    plugins: [noSecondModule(), notices.collect()],
    build: {
      assetsInlineLimit: () => true,
      chunkSizeWarningLimit: Number.POSITIVE_INFINITY,
      rolldownOptions: { checks: { bundlerTimings: false } },
    },
  };
}
