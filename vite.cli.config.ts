import { chmodSync, copyFileSync } from "node:fs";
import { defineConfig } from "vite";

// The command line is bundled whole, so it needs no packages at run time.
export default defineConfig({
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    rolldownOptions: { input: { hdlab: "web/cli/hdlab.ts", worker: "web/cli/worker.ts" } },
  },
  plugins: [
    {
      name: "complete-command-line",
      closeBundle() {
        copyFileSync("build/wasm/core.wasm", "dist/cli/core.wasm");
        chmodSync("dist/cli/hdlab.js", 0o755);
      },
    },
  ],
});
