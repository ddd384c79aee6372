import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { referencePage } from "../../scripts/reference-page.ts";
import { catalog, hdlab } from "./support.ts";

test("docs/catalog.md is up to date (`npm run docs` rewrites it)", () => {
  expect(readFileSync("docs/catalog.md", "utf8")).toBe(referencePage(catalog));
});

test("the format page's example runs, and gives the output shown there", () => {
  const [document, output] = [...readFileSync("docs/format.md", "utf8").matchAll(/```json\n(.*?)```/gs)].map(
    ([, code]) => code,
  );
  const { runs, ...head } = JSON.parse(hdlab(["run", "-", "--json"], document).stdout);
  expect({ ...head, runs: runs.slice(0, 1) }).toEqual(JSON.parse(output));
});
