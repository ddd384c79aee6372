// Cuts the page's two faces down to the letters that it needs. Other letters come from the reader's own fonts.
import { readFileSync, writeFileSync } from "node:fs";
import subsetFont from "subset-font";

/** "a-c x" as "abcx". */
function letters(ranges: string): string {
  return ranges.replaceAll(" ", "").replace(/(.)-(.)/gu, (_, first: string, last: string) => {
    const [from, to] = [first, last].map((end) => end.codePointAt(0)) as [number, number];
    return String.fromCodePoint(...Array.from({ length: to - from + 1 }, (_, at) => from + at));
  });
}

const COMMON = ` \u00a0\u2009\u202f${letters("!-~ Α-ω ϑϕϵ ±·×÷¬°–—‖‘’“”…′″ ←-↓ −∂∇∑∏√∞∫≈≠≤≥ ℓ")}`;

const FACES = [
  {
    file: "text",
    source: "inter-ui/variable/InterVariable.woff2",
    text: COMMON + letters("¡-ÿ ıŁłŒœŠšŽžČč • ⁰-₎ ₜᵢⱼᵀ ✓✗★●▲"),
    options: { variationAxes: { opsz: 14, wght: { min: 400, max: 700 } }, keepFeatures: ["kern", "tnum"] },
  },
  {
    file: "math",
    source: "@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2",
    text:
      COMMON + letters("𝐴-𝑧 ℎ 𝛢-𝜛 ℝℕℤ𝔼ℙ𝒩𝒪ℋℒ ˆˇ˙¨˜¯‾ \u0300-\u0308\u20d7 ∀∃∈∉∓∗∘∙∝∣∥∧-∪∼≔≡≪≫⊂⊆⊕⊗⊙⊤⊥⋅⋆⋮⋯⌈-⌋⟨⟩⇒⇔↦⟶⟹⪯⪰"),
    options: { keepFeatures: ["ssty", "dtls", "flac"] },
  },
];

for (const { file, source, text, options } of FACES) {
  const whole = readFileSync(`node_modules/${source}`);
  const settings = { ...options, targetFormat: "woff2", noHinting: true } as const;
  writeFileSync(`web/page/style/${file}.woff2`, await subsetFont(whole, text, settings));
}
