import { defineConfig } from "vite";
import { studentCopies } from "./scripts/student-copies.ts";
import { typesetCatalog } from "./scripts/typeset.ts";

export default defineConfig({
  root: "web",
  // Relative addresses, so that the site works under any sub-path.
  base: "./",
  // `npm run dev` restarts the server after each build of the core. A reload for each file would race with that.
  server: { host: "127.0.0.1", watch: { ignored: ["**/build/wasm/**"] } },
  worker: { format: "es" },
  build: { outDir: "../dist/site", emptyOutDir: true, chunkSizeWarningLimit: 700, modulePreload: { polyfill: false } },
  plugins: [typesetCatalog(), studentCopies()],
});
