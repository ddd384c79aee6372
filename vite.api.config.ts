import { mergeConfig, type UserConfig } from "vite";
import { inlineEngine } from "./scripts/publish/inline.ts";
import { Notices } from "./scripts/publish/notices.ts";

const notices = new Notices();

// The API for bundlers. With the module and the worker inside it, no bundler needs a setting or a plugin.
export default mergeConfig(inlineEngine(notices), {
  build: { outDir: "dist/api", lib: { entry: "web/api/index.ts", formats: ["es"], fileName: "index" } },
  plugins: [notices.emit()],
} satisfies UserConfig);
