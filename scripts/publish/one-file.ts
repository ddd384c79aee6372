// The lab in one HTML file, which asks for nothing else.
import type { Plugin } from "vite";
import type { Notices } from "./notices.ts";
import { pageOf, withPolicy } from "./page.ts";

export function oneFile(notices: Notices): Plugin {
  return {
    name: "one-file",
    enforce: "pre",
    // What the site keeps as a file of its own goes inside too.
    resolveId(id, importer) {
      if (id.endsWith("?no-inline")) return this.resolve(id.replace("?no-inline", "?inline"), importer);
    },
    transformIndexHtml: {
      order: "pre",
      handler: (html) => html.replace(/\s*<link rel="(preload|apple-touch)[^>]*>/g, ""),
    },
    generateBundle: {
      order: "post",
      async handler(_, bundle) {
        const licences = await notices.text();
        const take = (address: string): string => {
          const file = bundle[address];
          if (!file) return this.error(`${address} is not in the bundle.`);
          delete bundle[address];
          return file.type === "chunk" ? file.code : Buffer.from(file.source).toString();
        };
        const asData = (type: string, text: string): string => `data:${type},${encodeURIComponent(text)}`;
        // Either would change where the HTML parser ends the script.
        const script = (code: string): string => code.replace(/<(?=\/script|!--)/gi, "\\x3C");
        const html = String(pageOf(bundle).source)
          .replace("./notices.txt", () => asData("text/plain", licences))
          .replace(/(?<=<link rel="icon" href=")\.\/(.*?)(?=")/, (_, name) => asData("image/svg+xml", take(name)))
          .replace(/<link rel="stylesheet".*?href="\.\/(.*?)">/, (_, name) => `<style>${take(name)}</style>`)
          .replace(
            /<script type="module".*?src="\.\/(.*?)">/,
            (_, name) => `<script type="module">${script(take(name))}`,
          );
        take("index.html");
        const left = Object.keys(bundle);
        if (left.length > 0) this.error(`The one file would need ${left.join(", ")} beside it.`);
        // The byte order mark overrides a host that names another encoding, which would break the policy's hashes.
        const source = `\ufeff${withPolicy(html, { "worker-src": "blob:", "font-src": "data:" })}`;
        this.emitFile({ type: "asset", fileName: "hdlab.html", source });
      },
    },
  };
}
