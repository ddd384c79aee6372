// Anybody's Markdown as tokens: with mathematics, without HTML, and in time and size that its length bounds.
import { Lexer, Marked, type MarkedToken, type Token, Tokenizer } from "marked";

export interface MathToken {
  type: "math";
  raw: string;
  tex: string;
  display: boolean;
  /** The punctuation after an inline formula, which must not begin a line. */
  after: string;
}

export type TextToken = MarkedToken | MathToken;

const DEEPEST = 16;
/** Short rows are padded to the head's width, so a wide head would make the cells quadratic in the text. */
const WIDE_TABLE_RULE = /^.*\n(?:[^|\n]*\|){14}/;

const DISPLAY = /\$\$((?:\\[\s\S]|[^$\\]){1,2000})\$\$/.source;
/** Pandoc's rule, which leaves prices alone: no space just inside either $, and no digit after the second. */
const INLINE = /\$(?!\s)((?:\\[\s\S]|[^$\\]){1,1000})(?<!\s)\$(?!\d)/.source;
const MATH_BLOCK = new RegExp(`^ {0,3}${DISPLAY} *(?:\\n|$)`);
const MATH_HERE = new RegExp(`^(?:${DISPLAY}|${INLINE}([.,;:?)]{0,3}))`);
const MATH_ANYWHERE = new RegExp(`${DISPLAY}|${INLINE}`, "g");

function mathAt(pattern: RegExp, source: string): MathToken | undefined {
  const [raw, display, inline, after = ""] = pattern.exec(source) ?? [];
  return raw ? { type: "math", raw, tex: display ?? inline ?? "", display: display !== undefined, after } : undefined;
}

const { defaults } = new Marked({
  extensions: [
    {
      name: "math",
      level: "block",
      start(source) {
        const paragraphEnd = /\n(\$\$)?\n/.exec(source);
        return paragraphEnd?.[1] ? paragraphEnd.index : undefined;
      },
      tokenizer: (source) => mathAt(MATH_BLOCK, source),
    },
    {
      name: "math",
      level: "inline",
      start: (source) => source.indexOf("$"),
      tokenizer: (source) => mathAt(MATH_HERE, source),
    },
  ],
  // The star of x^* ends no emphasis.
  hooks: { emStrongMask: (source) => source.replace(MATH_ANYWHERE, (math) => "a".repeat(math.length)) },
  tokenizer: {
    html: () => undefined,
    tag: () => undefined,
    table(source) {
      return WIDE_TABLE_RULE.test(source) ? undefined : Tokenizer.prototype.table.call(this, source);
    },
  },
});

class ShallowLexer extends Lexer {
  private depth = 0;

  override blockTokens(source: string, tokens?: Token[], clipped?: boolean): never {
    return this.deeper(() => super.blockTokens(source, tokens, clipped)) as never;
  }

  override inlineTokens(source: string, tokens?: Token[]): Token[] {
    return this.deeper(() => super.inlineTokens(source, tokens));
  }

  private deeper(lex: () => Token[]): Token[] {
    if (++this.depth > DEEPEST) throw new RangeError("nested too deeply");
    const tokens = lex();
    this.depth--;
    return tokens;
  }
}

/** Text that is nested past all reason comes back as it was typed. */
export function markdownTokens(text: string): TextToken[] {
  try {
    return new ShallowLexer({ ...defaults }).lex(text) as TextToken[];
  } catch {
    return [{ type: "code", raw: text, text }];
  }
}
