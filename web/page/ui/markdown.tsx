import "./markdown.css";
import { decodeHTMLStrict } from "entities/decode";
import type { Token, Tokens } from "marked";
import { type ComponentChildren, h, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import { markdownTokens, type TextToken } from "../../lab/document/markdown-tokens.ts";
import { Scroller } from "./scroller.tsx";
import { Tex } from "./tex.tsx";

const all = (tokens: (Token | TextToken)[]): ComponentChildren => tokens.map((token) => element(token as TextToken));

function link({ href: typed, tokens }: Tokens.Link): ComponentChildren {
  const href = decodeHTMLStrict(typed);
  if (href.startsWith("#")) return <a href={href}>{all(tokens)}</a>;
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return all(tokens);
  return (
    <a href={href} target="_blank" rel="noopener noreferrer">
      {all(tokens)}
    </a>
  );
}

/** One empty cell stands for all that a short row was filled up with. */
const withoutPadding = (cells: Tokens.TableCell[]): Tokens.TableCell[] =>
  cells.slice(0, cells.findLastIndex(({ text }) => text) + 2);

function table({ header, rows }: Tokens.Table): JSX.Element {
  const row = (cells: Tokens.TableCell[]): JSX.Element =>
    h("tr", null, ...cells.map((cell) => h(cell.header ? "th" : "td", { class: cell.align }, all(cell.tokens))));
  return (
    <table>
      <thead>{row(header)}</thead>
      <tbody>{rows.map((cells) => row(withoutPadding(cells)))}</tbody>
    </table>
  );
}

function element(token: TextToken): ComponentChildren {
  switch (token.type) {
    case "text":
      return token.tokens ? all(token.tokens) : decodeHTMLStrict(token.text);
    case "escape":
      return token.text;
    case "math":
      if (token.display)
        return (
          <Scroller label="Formula">
            <Tex tex={token.tex} display />
          </Scroller>
        );
      return (
        <span class="unbroken">
          <Tex tex={token.tex} inline />
          {token.after}
        </span>
      );
    case "paragraph":
      return <p>{all(token.tokens)}</p>;
    case "heading":
      // The page and the text's own panel have the first two levels.
      return h(`h${Math.min(token.depth + 2, 6)}`, null, all(token.tokens));
    case "strong":
    case "em":
    case "del":
    case "blockquote":
      return h(token.type, null, all(token.tokens));
    case "br":
    case "hr":
      return h(token.type, null);
    case "list":
      return token.ordered ? <ol start={Number(token.start)}>{all(token.items)}</ol> : <ul>{all(token.items)}</ul>;
    case "list_item":
      return <li>{all(token.tokens)}</li>;
    case "checkbox":
      return token.checked ? "☑ " : "☐ ";
    case "codespan":
      return <code>{token.text}</code>;
    case "code":
      return <pre>{token.text}</pre>;
    case "table":
      return table(token);
    case "link":
      return link(token);
    case "space":
    case "def":
      return null;
    default:
      return token.raw;
  }
}

/** Markdown with $…$ and $$…$$, safe for anybody's text: HTML and images stay as typed, and nothing is fetched. */
export function Markdown({ text }: { text: string }): JSX.Element {
  return useMemo(() => <div class="markdown">{all(markdownTokens(text))}</div>, [text]);
}
