// Made by scripts/typeset.ts.
declare module "virtual:typeset-*" {
  /** MathML for pieces of the catalog's TeX. */
  const mathByTex: Record<string, string>;
  export default mathByTex;
}

// Made by scripts/thumbnails.ts.
declare module "virtual:thumbnails" {
  /** By the example's id. */
  const thumbnails: Record<string, import("../lab/figures/thumbnail-svg.tsx").Thumbnail>;
  export default thumbnails;
}
