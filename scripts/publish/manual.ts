// The README, the changelog and docs/ as pages of the site, under manual/. They need no script.
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { escapeUTF8 } from "entities";
import { Marked } from "marked";
import temml from "temml";
import { type MathToken, markdownTokens } from "../../web/lab/document/markdown-tokens.ts";
import { withPowers } from "../../web/lab/document/powers.ts";
import { withPolicy } from "./page.ts";

const STYLE = "web/page/style";
const FROM_THE_SITE = { "style-src": "'self'", "img-src": "'self'", "font-src": "'self'" };

/** Where a file of the repository goes within manual/. */
function placeOf(source: string): string {
  if (source === "README.md") return "index.html";
  if (source === "CHANGELOG.md") return "changelog.html";
  return source.startsWith("docs/") ? source.slice("docs/".length).replace(/\.md$/, ".html") : `${source}.txt`;
}

const addressOf = (target: string, from: string): string =>
  posix.relative(posix.dirname(`/m/${placeOf(from)}`), `/m/${target}`);

/** GitHub's rule, so that a link to a heading works in both places. */
const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, "")
    .replaceAll(" ", "-");

/** The rows of the README's table of pages. */
function contentsFor(source: string): string {
  const table = readFileSync("README.md", "utf8").replace(/^.*## Manual/s, "");
  const groups = [...table.matchAll(/^\| (\w+) \|.*\| (\[.*) \|$/gm)].map(([, group, pages = ""]) => {
    const items = [...pages.matchAll(/\[(.*?)\]\((.*?)\)/g)].map(([, title, page = ""]) => {
      const current = page === source ? ' aria-current="page"' : "";
      return `<li><a href="${addressOf(placeOf(page), source)}"${current}>${title}</a></li>`;
    });
    return `<h2>${group}</h2><ul>${items.join("")}</ul>`;
  });
  return groups.join("\n");
}

/** `need` hears of each file that the page shows or links to. */
function pageFrom(source: string, need: (file: string) => void): string {
  const resolved = (href: string): string => {
    if (/^(\w+:|#)/.test(href)) return href;
    const [path = "", anchor] = href.split("#");
    const file = posix.join(posix.dirname(source), path);
    need(file);
    return addressOf(placeOf(file), source) + (anchor ? `#${anchor}` : "");
  };
  const marked = new Marked({
    extensions: [
      {
        name: "math",
        renderer(token) {
          const { tex, display, after } = token as MathToken;
          // The policy forbids style attributes.
          return (
            temml.renderToString(tex, { displayMode: display, throwOnError: true }).replace(/ style=".*?"/g, "") + after
          );
        },
      },
    ],
    renderer: {
      heading({ depth, text, tokens }) {
        return `<h${depth} id="${anchorOf(text)}">${this.parser.parseInline(tokens)}</h${depth}>\n`;
      },
    },
  });
  const text = readFileSync(source, "utf8");
  const tokens = markdownTokens(text);
  marked.walkTokens(tokens, (token) => {
    if (token.type === "link" || token.type === "image") token.href = resolved(token.href);
    if (token.type === "text") token.text = withPowers(token.text);
  });
  // What may scroll sideways takes the focus, so that the keyboard can scroll it.
  const body = marked.parser(tokens).replace(/<(pre|table)>/g, '<$1 tabindex="0">');
  const to = (target: string): string => addressOf(target, source);
  return withPolicy(
    `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta name="color-scheme" content="light dark" />
    <title>${escapeUTF8(/(?<=^# ).*/m.exec(text)?.[0] ?? "")} · Manual</title>
    <link rel="icon" href="${to("icon.svg")}" />
    <link rel="stylesheet" href="${to("manual.css")}" />
  </head>
  <body>
    <header>
      <a href="${to("index.html")}"><img src="${to("icon.svg")}" alt="" width="24" height="24" />Manual</a>
      <a href="#manual-contents">Contents</a>
      <a href="${to("../index.html")}">Open the lab</a>
    </header>
    <main>${body}</main>
    <nav id="manual-contents" aria-label="Contents">${contentsFor(source)}</nav>
  </body>
</html>
`,
    FROM_THE_SITE,
  );
}

/** By their names within manual/: the README, and every file that can be reached from it. */
export function manualFiles(): Map<string, string | Uint8Array> {
  const styles = ["fonts", "theme", "manual"].map((name) => readFileSync(`${STYLE}/${name}.css`, "utf8"));
  const files = new Map<string, string | Uint8Array>([["manual.css", styles.join("\n")]]);
  for (const name of ["icon.svg", "text.woff2", "math.woff2"]) files.set(name, readFileSync(`${STYLE}/${name}`));
  const sources = new Set(["README.md"]);
  for (const source of sources)
    files.set(
      placeOf(source),
      source.endsWith(".md") ? pageFrom(source, (file) => sources.add(file)) : readFileSync(source),
    );
  return files;
}
