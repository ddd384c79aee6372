// Writes the first screen into the site's HTML, with its styles, so that it is painted before any script has arrived.
import { type Plugin, runnerImport } from "vite";
import { builtCore, typesetCatalog } from "../typeset.ts";
import { pageOf } from "./page.ts";
import type * as StillPage from "./still-page.tsx";

const nothing = (): void => {};

/** As much of a browser as the page's modules touch while they load and render. Colours stay the stylesheet's variables. */
const BROWSER = {
  location: { search: "", hash: "" },
  addEventListener: nothing,
  requestAnimationFrame: nothing,
  matchMedia: () => ({ matches: false, addEventListener: nothing }),
  getComputedStyle: () => ({ getPropertyValue: (name: string) => `var(${name})` }),
  document: {
    createElement: () => ({}),
    documentElement: { classList: { toggle: nothing } },
    fonts: { addEventListener: nothing },
  },
};

/** The site's own build gathers the styles that the components import. */
const noStyles: Plugin = {
  name: "no-styles",
  enforce: "pre",
  resolveId: (id) => (id.endsWith(".css") ? "\0no-styles" : undefined),
  load: (id) => (id === "\0no-styles" ? "" : undefined),
};

async function drawStill(): Promise<StillPage.Still> {
  const core = await builtCore();
  Object.assign(globalThis, BROWSER);
  try {
    const { module } = await runnerImport<typeof StillPage>("./scripts/publish/still-page.tsx", {
      plugins: [typesetCatalog(), noStyles],
    });
    return await module.stillOf(core);
  } finally {
    for (const name of Object.keys(BROWSER)) Reflect.deleteProperty(globalThis, name);
  }
}

export function still(): Plugin {
  return {
    name: "still",
    apply: "build",
    generateBundle: {
      order: "post",
      async handler(_, bundle) {
        const { markup, colours } = await drawStill();
        if (markup.includes(' style="'))
          this.error("The first screen has a style attribute, which the policy forbids.");
        const icon = Object.keys(bundle).find((name) => /^assets\/icon-.*\.svg$/.test(name));
        // The link stays, switched off, so that the scripts that load later do not add the styles again.
        const inlined = (link: string, name: string): string => {
          const styles = String((bundle[name] as { source: string }).source).replaceAll("url(./", "url(./assets/");
          return `${link.replace(">", " disabled>")}\n    <style>${styles}${colours}</style>`;
        };
        pageOf(bundle).source = String(pageOf(bundle).source)
          .replace(/<link rel="stylesheet".*?href="\.\/(.*?)">/, inlined)
          .replace(
            "</body>",
            () => `<div id="still" inert>${markup.replace(/(?<=<img src=")[^"]*/, `./${icon}`)}</div></body>`,
          );
      },
    },
  };
}
