// Completes the site: its policy, its service worker, its manual and the lab in one file.

import { build, type Plugin, type Rolldown } from "vite";
import type { Release } from "../../web/page/offline/release.ts";
import { manualFiles } from "./manual.ts";
import type { Notices } from "./notices.ts";
import { pageOf, sha256, withPolicy } from "./page.ts";

const FROM_THE_SITE = Object.fromEntries(
  ["script", "style", "img", "font", "connect", "worker"].map((kind) => [`${kind}-src`, "'self'"]),
);

async function serviceWorker(release: Release, notices: Notices): Promise<string> {
  const { output } = (await build({
    configFile: false,
    logLevel: "warn",
    define: { RELEASE: JSON.stringify(release) },
    build: {
      write: false,
      rolldownOptions: { input: "web/page/offline/service-worker.ts", output: { format: "iife" } },
    },
    plugins: [notices.collect()],
  })) as Rolldown.RolldownOutput;
  return output[0].code;
}

export function completeSite(notices: Notices): Plugin {
  return {
    name: "complete-site",
    apply: "build",
    transformIndexHtml() {
      // Most services that show a preview need the image's whole address.
      const content = `${process.env.HDLAB_ADDRESS?.replace(/\/*$/, "/") ?? ""}preview.png`;
      return [{ tag: "meta", attrs: { property: "og:image", content }, injectTo: "head" }];
    },
    generateBundle: {
      order: "post",
      async handler(_, bundle) {
        const page = withPolicy(String(pageOf(bundle).source), FROM_THE_SITE);
        pageOf(bundle).source = page;
        const files = Object.values(bundle)
          .filter(({ fileName }) => fileName.startsWith("assets/"))
          .map((file) => ({
            url: file.fileName,
            revision: null,
            integrity: sha256(file.type === "chunk" ? file.code : file.source),
          }));
        for (const [name, source] of manualFiles())
          this.emitFile({ type: "asset", fileName: `manual/${name}`, source });
        this.emitFile({ type: "asset", fileName: "sw.js", source: await serviceWorker({ page, files }, notices) });
      },
    },
    async writeBundle({ dir }) {
      await build({ configFile: "vite.one-file.config.ts", logLevel: "warn", build: { outDir: dir } });
    },
  };
}
