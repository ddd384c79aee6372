import { defineConfig } from "vite";
import { typesetCatalog } from "./scripts/typeset.ts";

export default defineConfig({
  root: "web",
  // Relative addresses, so that the site works under any sub-path.
  base: "./",
  server: { host: "127.0.0.1" },
  worker: { format: "es" },
  build: { outDir: "../dist/site", emptyOutDir: true, chunkSizeWarningLimit: 700, modulePreload: { polyfill: false } },
  plugins: [typesetCatalog()],
});
