import { defineConfig } from "vite";
import { FACES, Notices } from "./scripts/publish/notices.ts";
import { guard, OLDEST_BROWSERS } from "./scripts/publish/page.ts";
import { completeSite } from "./scripts/publish/site.ts";
import { still } from "./scripts/publish/still.ts";
import { studentCopies } from "./scripts/student-copies.ts";
import { exampleThumbnails } from "./scripts/thumbnails.ts";
import { typesetCatalog } from "./scripts/typeset.ts";

const notices = new Notices(FACES);

export default defineConfig({
  root: "web",
  // Relative addresses, so that the site works under any sub-path.
  base: "./",
  // `npm run dev` restarts the server after each build of the core. A reload for each file would race with that.
  server: { host: "127.0.0.1", watch: { ignored: ["**/build/wasm/**"] } },
  worker: { format: "es", plugins: () => [notices.collect()] },
  build: {
    target: OLDEST_BROWSERS,
    outDir: "../dist/site",
    emptyOutDir: true,
    chunkSizeWarningLimit: 700,
    modulePreload: { polyfill: false },
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
  plugins: [
    typesetCatalog(),
    studentCopies(),
    exampleThumbnails(),
    guard(),
    notices.collect(),
    still(),
    completeSite(notices),
    notices.emit(),
  ],
});
