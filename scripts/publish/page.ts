// What the site's page and the one file have in common.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { minifySync, type Plugin, type Rolldown, transformWithOxc } from "vite";

export const sha256 = (content: string | Uint8Array): string =>
  `sha256-${createHash("sha256").update(content).digest("base64")}`;

export const pageOf = (bundle: Rolldown.OutputBundle): Rolldown.OutputAsset =>
  bundle["index.html"] as Rolldown.OutputAsset;

/** Writes web/page/guard.ts into the page, so that it runs even if nothing else loads. */
export function guard(): Plugin {
  return {
    name: "guard",
    async transformIndexHtml() {
      const { code } = await transformWithOxc(readFileSync("web/page/guard.ts", "utf8"), "guard.ts", {
        target: "es2015",
      });
      const children = minifySync("guard.js", code, { compress: { target: "es2015" } }).code;
      return [{ tag: "script", children, injectTo: "body" }];
    },
  };
}

/** The page with a Content-Security-Policy: nothing but its own inline scripts and styles, and what `allowed` adds. */
export function withPolicy(html: string, allowed: Record<string, string>): string {
  const policy: Record<string, string[]> = {
    "default-src": ["'none'"],
    "base-uri": ["'none'"],
    "form-action": ["'none'"],
    "script-src": ["'wasm-unsafe-eval'"],
    "style-src": [],
    // Exports are drawn from their SVG.
    "img-src": ["data:"],
    "frame-src": ["'self'"],
  };
  for (const [, tag, content] of html.matchAll(/<(script|style)\b[^>]*>(.*?)<\/\1>/gs)) {
    if (content) policy[`${tag}-src`]?.push(`'${sha256(content)}'`);
  }
  for (const [directive, source] of Object.entries(allowed)) policy[directive] = [source, ...(policy[directive] ?? [])];
  const text = Object.entries(policy).map(([directive, sources]) => [directive, ...sources].join(" "));
  return html.replace(
    /<meta charset.*?>/,
    `$&\n    <meta http-equiv="Content-Security-Policy" content="${text.join("; ")}" />`,
  );
}

/** The oldest browsers that the README names and the guard lets in. */
export const OLDEST_BROWSERS = ["chrome111", "firefox121", "safari16.4"];
