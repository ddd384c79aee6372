// A short, seeded share of what tests/fuzz/main.ts does for as long as it is asked to.
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { CappedReader, inputsOf } from "../fuzz/harness.ts";
import { bombsOf } from "../fuzz/mutations.ts";
import { readers } from "../fuzz/readers.ts";
import { pool } from "./support.ts";

const capped = new CappedReader();
afterAll(() => capped.close());

test.each(Object.keys(readers))("a mutated %s gives a result or a refusal", async (reader) => {
  const outcomes = new Set();
  for (const text of fc.sample(await inputsOf(pool, reader), { numRuns: 200, unbiased: true })) {
    const { outcome } = await capped.read(reader, text).catch((cause) => {
      throw new Error(`${text.length} characters: ${text.slice(0, 2000)}`, { cause });
    });
    outcomes.add(outcome);
  }
  expect([...outcomes].sort()).toEqual(["refusal", "result"]);
});

test("links that inflate a thousandfold are refused within the caps", async () => {
  for (const link of bombsOf("experiment")) expect((await capped.read("link", link)).outcome).toBe("refusal");
});

const deep = `${"[".repeat(100_000)}${"]".repeat(100_000)}`;
const withData = (data, more = "") =>
  `{"objective":{"kind":"regression","data":${data}},"methods":[{"kind":"gradient-descent","stepSize":1}]${more}}`;
const rows = '{"columns":["x","y"],"rows":[[1,2],[2,1],[3,5]]}';

test.each([
  ["a NUL in a field's name", '{"\\u0000":1}'],
  ["deep nesting beside inline rows", withData(rows, `,"view":{"a":${deep}}`)],
  ["a long unknown field among inline rows", withData(rows.replace("{", `{"${"a".repeat(100_000)}":1,`))],
])("%s is refused", async (_, text) => {
  expect((await capped.read("document", text)).outcome).toBe("refusal");
});
