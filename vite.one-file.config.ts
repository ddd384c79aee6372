import { mergeConfig, type UserConfig } from "vite";
import { inlineEngine } from "./scripts/publish/inline.ts";
import { FACES, Notices } from "./scripts/publish/notices.ts";
import { oneFile } from "./scripts/publish/one-file.ts";
import { guard, OLDEST_BROWSERS } from "./scripts/publish/page.ts";
import { studentCopies } from "./scripts/student-copies.ts";
import { exampleThumbnails } from "./scripts/thumbnails.ts";
import { typesetCatalog } from "./scripts/typeset.ts";

const notices = new Notices(FACES);

// The site's build runs this one, into the same folder.
export default mergeConfig(inlineEngine(notices), {
  root: "web",
  base: "./",
  mode: "one-file",
  build: {
    target: OLDEST_BROWSERS,
    emptyOutDir: false,
    modulePreload: false,
    cssCodeSplit: false,
    rolldownOptions: { output: { codeSplitting: false } },
  },
  plugins: [typesetCatalog(), studentCopies(), exampleThumbnails(), guard(), oneFile(notices)],
} satisfies UserConfig);
