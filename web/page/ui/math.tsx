import firstMath from "virtual:typeset-first";
import { signal } from "@preact/signals";
import type { JSX } from "preact";

const mathByTex = signal(firstMath);

/** A formula of the catalog, typeset at build time. Those that the first view lacks are fetched on demand. */
export function CatalogMath({ tex }: { tex?: string }): JSX.Element | null {
  if (!tex) return null;
  const math = mathByTex.value[tex];
  if (!math && mathByTex.value === firstMath) {
    void import("virtual:typeset-all").then((all) => Object.assign(mathByTex, { value: all.default }));
  }
  const applyStyles = (element: HTMLElement | null): void => {
    for (const part of element?.querySelectorAll<MathMLElement>("[data-style]") ?? []) {
      part.style.cssText = part.dataset.style as string;
    }
  };
  // The MathML is made from the catalog alone, so no one else's text gets here.
  return <div class="math" ref={applyStyles} dangerouslySetInnerHTML={{ __html: math ?? "" }} />;
}
