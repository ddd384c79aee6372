import { readdirSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { manualFiles } from "../../scripts/publish/manual.ts";
import { examples } from "../../web/lab/examples/index.ts";
import { thumbnailOf } from "../../web/lab/figures/thumbnail.ts";
import { pool, read } from "./support.ts";

const files = manualFiles();
const pages = [...files].filter(([name]) => name.endsWith(".html"));

test("the site's manual has every page of docs/", () => {
  const written = readdirSync("docs", { recursive: true }).filter((name) => name.endsWith(".md"));
  expect([...files.keys()]).toEqual(expect.arrayContaining(written.map((name) => name.replace(/md$/, "html"))));
});

test.each(pages)("in the manual's %s, every link and picture leads somewhere, within the policy", (name, html) => {
  expect(html).toContain("default-src 'none'");
  expect(html).not.toMatch(/<script|<\w[^<>]* style=/);
  for (const [, path, anchor] of html.matchAll(
    /<(?:a|img|link)\b[^<>]*(?:href|src)="(?!https?:)([^"#]*)(?:#(.*?))?"/g,
  )) {
    const target = path ? posix.join(posix.dirname(name), path) : name;
    expect(files.has(target) || target === "../index.html", target).toBe(true);
    if (anchor) expect(files.get(target).includes(`id="${anchor}"`), `${target}#${anchor}`).toBe(true);
  }
});

test("each example's card asks a question", () => {
  for (const { question, title } of examples) expect(question ?? title).toMatch(/\?$/);
});

test.each([1, 2, 300])("a thumbnail at d = %i shows the faster method ending lower", async (dimension) => {
  const methods = [0.5, 0.1].map((stepSize) => ({ kind: "gradient-descent", stepSize }));
  const { lines } = await thumbnailOf(
    pool,
    read({ objective: { kind: "separable-power", power: 2 }, dimension, steps: 20, methods }),
  );
  expect(lines.map(({ end }) => end[0])).toEqual([230, 230]);
  expect(lines[0].end[1]).toBeGreaterThan(lines[1].end[1] + 30);
});
