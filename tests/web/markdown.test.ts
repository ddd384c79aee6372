import fc from "fast-check";
import { h } from "preact";
import { renderToString } from "preact-render-to-string";
import { expect, test } from "vitest";
import { markdownTokens } from "../../web/lab/document/markdown-tokens.ts";
import { Markdown } from "../../web/page/ui/markdown.tsx";

const html = (text) => renderToString(h(Markdown, { text })).slice('<div class="markdown">'.length, -"</div>".length);

function formulas(text) {
  const found = [];
  JSON.stringify(markdownTokens(text), (_, value) => {
    if (value?.type === "math") found.push(value.display ? [value.tex.trim()] : value.tex);
    return value;
  });
  return found;
}

test.each([
  ["**a** *b* `c<` &lt; \\* &#955;", "<p><strong>a</strong> <em>b</em> <code>c&lt;</code> &lt; * λ</p>"],
  [
    "&le; &Gamma;&nabla;&mdash;&frac12; &amp;le; &#38;le; &le &nope; `&le;`",
    "<p>≤ Γ∇—½ &amp;le; &amp;le; &amp;le &amp;nope; <code>&amp;le;</code></p>",
  ],
  ["[&ge;](#a&amp;b&copy=1) [c](javascript&colon;d)", '<p><a href="#a&amp;b&amp;copy=1">≥</a> c</p>'],
  ["# a\n\n3. b\n   - c", '<h3>a</h3><ol start="3"><li>b<ul><li>c</li></ul></li></ol>'],
  ["a|b\n-|-:\n1|2", expect.stringContaining('<tbody><tr><td>1</td><td class="right">2</td></tr></tbody>')],
  ["<script>a *b*</script>", "<p>&lt;script>a <em>b</em>&lt;/script></p>"],
  ["![a](https://example.org/a.png)", "<p>![a](https://example.org/a.png)</p>"],
  ["[a](javascript:b) [c](//example.org) [d](data:,e) [f](g.html)", "<p>a c d f</p>"],
  ["[a](#b)", '<p><a href="#b">a</a></p>'],
  ["[a](https://example.org)", '<p><a href="https://example.org" target="_blank" rel="noopener noreferrer">a</a></p>'],
  ["*at $x^*$, too*", '<p><em>at <span class="unbroken"><span class="math inline"></span>,</span> too</em></p>'],
])("%j", (text, wanted) => expect(html(text)).toEqual(wanted));

test.each([
  ["costs $5 and $6, or $5-$6", []],
  ["\\$a$ and `$b$`", []],
  ["$a_1 * b_2$ and $\\$c^*$.", ["a_1 * b_2", "\\$c^*"]],
  ["so $$a$$ and", [["a"]]],
  ["one\ntwo\n$$\na\n- b\n$$\nand", [["a\n- b"]]],
])("the mathematics of %j", (text, wanted) => expect(formulas(text)).toEqual(wanted));

test("deep nesting and wide tables stay as small as their text", () => {
  const wide = `${"|a".repeat(3000)}\n${"|-".repeat(3000)}\n${"a\n".repeat(4000)}`;
  for (const text of [">".repeat(20_000), `${"- ".repeat(10_000)}a`, `${"*".repeat(9999)}a${"*".repeat(9999)}`, wide])
    expect(html(text).length).toBeLessThan(2 * text.length);
});

test("any text makes only known elements, and no attribute but a safe link's", () => {
  const pieces = '<img src=x onerror=a>|<a href=b>|[|](|)|![|javascript:a|https://a.b|$|$$|\n|*|`|> |- |#|&|"|\\'.split(
    "|",
  );
  const known =
    /^<\/?(p|h[3-6]|em|strong|code|pre|blockquote|ul|li|br\/|hr\/|div( class="scroller " role="group" tabindex="0" aria-label="Formula")?|span( class="(unbroken|math|math inline)")?|a( href="(#[^"]*|https:[^"]*" target="_blank" rel="noopener noreferrer)")?)>$/;
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { size: "medium" }), (parts) => {
      for (const tag of html(parts.join("")).match(/<(?:"[^"]*"|[^>])*>/g) ?? []) expect(tag).toMatch(known);
    }),
    { numRuns: 500, seed: 1 },
  );
});
