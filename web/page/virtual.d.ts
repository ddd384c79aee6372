// Made by scripts/typeset.ts.
declare module "virtual:typeset-*" {
  /** MathML for pieces of the catalog's TeX. */
  const mathByTex: Record<string, string>;
  export default mathByTex;
}
