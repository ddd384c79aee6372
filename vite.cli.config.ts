import { chmodSync, copyFileSync } from "node:fs";
import { defineConfig } from "vite";
import { Notices } from "./scripts/publish/notices.ts";

const notices = new Notices();

// The command line and Node's API are bundled whole, so they need no packages at run time.
export default defineConfig({
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/cli",
    rolldownOptions: {
      checks: { bundlerTimings: false },
      input: { hdlab: "web/cli/hdlab.ts", api: "web/api/index.ts", worker: "web/lab/workers/node-worker.ts" },
    },
  },
  plugins: [
    notices.collect(),
    notices.emit(),
    {
      name: "complete-command-line",
      writeBundle() {
        copyFileSync("build/wasm/core.wasm", "dist/cli/core.wasm");
        chmodSync("dist/cli/hdlab.js", 0o755);
      },
    },
  ],
});
