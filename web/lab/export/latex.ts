// A table for LaTeX that needs no package, and fits the width of the text whatever its cells hold.
import { max, sum, transpose } from "d3-array";

/** "α alpha β beta" as a table of math-mode commands. */
function commands(pairs: string): Record<string, string> {
  return Object.fromEntries([...pairs.matchAll(/(\S) (\S+)/gu)].map(([, letter, name]) => [letter, `$\\${name}$`]));
}

const SYMBOLS: Record<string, string> = {
  ...commands(`α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ϑ vartheta ι iota κ kappa
    λ lambda μ mu ν nu ξ xi π pi ρ rho σ sigma ς varsigma τ tau υ upsilon φ varphi ϕ phi χ chi ψ psi ω omega Γ Gamma
    Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Υ Upsilon Φ Phi Ψ Psi Ω Omega × times ÷ div ± pm · cdot ⋅ cdot ∞ infty
    ≤ le ≥ ge ≠ ne ≈ approx ∝ propto ∈ in ∇ nabla ∂ partial √ surd ∑ Sigma ℓ ell ‖ | → to ← leftarrow ↑ uparrow
    ↓ downarrow ⟨ langle ⟩ rangle ★ star † dagger \\ backslash ~ sim { { } }`),
  ...Object.fromEntries([..."ΑΒΕΖΗΙΚΜΝΟΡΤΧο"].map((letter, at) => [letter, "ABEZHIKMNOPTXo"[at]])),
  ...Object.fromEntries([..."&%$#_"].map((letter) => [letter, `\\${letter}`])),
  "^": "\\textasciicircum{}",
  "<": "$<$",
  ">": "$>$",
  "|": "$|$",
  "−": "$-$",
  "′": "$'$",
  "°": "$^\\circ$",
  "`": "{`}",
};

/** Letters and punctuation beyond ASCII that LaTeX's default fonts have. */
const BUILT_IN = "ßæÆœŒøØłŁı¡¿–—‘’“”…";
const ACCENTS: Record<string, string> = Object.fromEntries(
  [..."\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327"].map((mark, at) => [
    mark,
    "`'^~=u.\"rHvc"[at] as string,
  ]),
);
/** pdfLaTeX has no font for other letters, and prints their code. XeLaTeX and LuaLaTeX get the letter itself. */
const OTHER_LETTER = String.raw`\def\otherletter#1#2{\ifdefined\Umathchar#1\else\texttt{[U+#2]}\fi}`;

/** A letter as TeX, with a bound on its width in ems. */
type Piece = [tex: string, width: number];

function piecesOf(letter: string): Piece[] {
  const symbol = SYMBOLS[letter];
  if (symbol) return [[symbol, 1]];
  if (/^[ -~]$/.test(letter)) {
    const widths: [RegExp, number][] = [
      [/[ .,:;ijl]/, 0.3],
      [/[-ftr()]/, 0.4],
      [/[\dacegosz/]/, 0.5],
      [/[MWm]/, 1.03],
      [/[a-z]/, 0.56],
    ];
    return [[letter, letter === "w" ? 0.75 : (widths.find(([letters]) => letters.test(letter))?.[1] ?? 0.8)]];
  }
  if (BUILT_IN.includes(letter)) return [[letter, 1.4]];
  const [base = "", ...marks] = letter.normalize("NFD");
  if (/[a-z]/i.test(base) && marks.length > 0 && marks.every((mark) => ACCENTS[mark]))
    return [[marks.reduce((tex, mark) => `\\${ACCENTS[mark]}{${tex}}`, base === "i" ? "\\i" : base), 1.03]];
  const plain = letter.normalize("NFKC");
  const level = /[₀-ₜᵢ-ᵥⱼ]/.test(letter) ? "sub" : /[⁰-ⁿ¹²³ᵀ]/.test(letter) && "super";
  if (plain !== letter) {
    const pieces = [...plain].flatMap(piecesOf);
    return level ? pieces.map(([tex, width]) => [`\\text${level}script{${tex}}`, width]) : pieces;
  }
  return [...letter].map((one) => [`\\otherletter{${one}}{${one.codePointAt(0)?.toString(16).toUpperCase()}}`, 5]);
}

/** A power of ten such as 2e-9, or a rate such as 1/t^1.8, as one piece of mathematics. */
function powerIn(word: string): Piece[] | undefined {
  const [, bound, digits, exponent, stop] = /^(≤?)(-?[\d.]+)e(-?\d+)([,;]?)$/.exec(word) ?? [];
  const [, rate] = /^1\/t\^([\d.]+)$/.exec(word) ?? [];
  if (rate) return [[`$1/t^{${rate}}$`, 1.5 + 0.45 * rate.length]];
  if (!digits || !exponent) return undefined;
  const factor = digits === "1" ? "" : `${digits}{\\times}`;
  const width = (bound ? 0.9 : 0) + (factor ? 0.55 * digits.length + 0.9 : 0) + 1.8 + 0.45 * exponent.length;
  return [[`$${bound ? "{\\le}" : ""}${factor}10^{${exponent}}$${stop}`, width]];
}

/** The first column has the user's own labels, which are left as they are. */
const wordsOf = (cell: string, column: number): Piece[][] =>
  cell
    .split(/[\s\p{Cc}]+/u)
    .filter(Boolean)
    .map(
      (word) =>
        (column > 0 && powerIn(word)) ||
        (word.match(/[a-z]\p{M}|./giu) ?? []).flatMap((letter) => piecesOf(letter.normalize())),
    );
const widthOf = (pieces: Piece[]): number => sum(pieces, ([, width]) => width);

/** A line of the standard classes holds at least this many ems of the table's type. */
const LINE = 38.5;
const GUTTER = 0.6;
/** A longer word does not widen its column at the others' cost, but is broken. */
const LONGEST_WORD = 8;

/** Each column gets its longest word, and the rest of the line goes to those whose cells would wrap. */
function columnWidths(columns: Piece[][][][]): number[] {
  const room = LINE - GUTTER * (columns.length - 1);
  const least = columns.map((cells) => Math.min(max(cells.flat(), widthOf) ?? 1, LONGEST_WORD));
  const wanted = columns.map((cells, at) => {
    const longest = max(cells, (words) => sum(words, (word) => widthOf(word) + 0.35)) ?? 0;
    return Math.max(0, longest - (least[at] as number));
  });
  if (sum(least) > room) return least.map((width) => (width * room) / sum(least));
  const granted = Math.min(1, (room - sum(least)) / (sum(wanted) || 1));
  return least.map((width, at) => width + granted * (wanted[at] as number));
}

function cellOf(words: Piece[][], width: number): string {
  const texOf = (word: Piece[]): string =>
    word.map(([tex]) => tex).join(widthOf(word) > width + 1e-9 ? "\\allowbreak{}" : "");
  // Two hyphens would become a dash.
  return words
    .map(texOf)
    .join(" ")
    .replace(/-(?=-)/g, "-{}");
}

export function latexTable(rows: string[][]): string {
  const cells = rows.map((row) => row.map(wordsOf));
  const widths = columnWidths(transpose(cells));
  const [heads, ...body] = cells.map(
    (row) =>
      `  ${row.map((words, at) => `\\raggedright ${cellOf(words, widths[at] as number)}`).join(" & ")} \\tabularnewline`,
  );
  const columns = widths.map((width) => `p{${(width / LINE).toFixed(3)}\\linewidth}`).join("");
  const table = [`\\begin{tabular}{@{}${columns}@{}}`, "  \\hline", heads, "  \\hline", ...body, "  \\hline"].join(
    "\n",
  );
  const setup = `\\footnotesize\\setlength{\\tabcolsep}{${(GUTTER / 2 / LINE - 0.0004).toFixed(4)}\\linewidth}`;
  return `{${setup}${table.includes("\\otherletter") ? OTHER_LETTER : ""}\\noindent\n${table}\n\\end{tabular}\\par}\n`;
}
