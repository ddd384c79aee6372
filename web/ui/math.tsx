import mathByTex from "virtual:typeset-catalog";
import type { JSX } from "preact";

/** A formula of the catalog, typeset at build time. */
export function CatalogMath({ tex }: { tex?: string }): JSX.Element | null {
  const math = tex && mathByTex[tex];
  // biome-ignore lint/security/noDangerouslySetInnerHtml: the MathML is made at build time from the catalog
  return math ? <div class="math" dangerouslySetInnerHTML={{ __html: math }} /> : null;
}
