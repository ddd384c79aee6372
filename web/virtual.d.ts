declare module "virtual:typeset-catalog" {
  /** MathML for each piece of TeX in the catalog; made by scripts/typeset.ts. */
  const mathByTex: Record<string, string>;
  export default mathByTex;
}
