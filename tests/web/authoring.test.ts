import { expect, test } from "vitest";
import { linkIfItFits } from "../../web/share/link.ts";

test.each(["?verifier=secret&sf=1#old", "?", "#old?x", ""])("a link leaves out the page's query: %s", async (rest) => {
  const link = await linkIfItFits(`https://example.org/files/1/hdlab.html${rest}`, {}, "assignment");
  expect(link).toMatch(/^https:\/\/example\.org\/files\/1\/hdlab\.html#assignment-1-\w+$/);
});
