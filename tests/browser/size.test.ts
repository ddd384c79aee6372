import { expect, test } from "vitest";
import { firstViewBytes } from "./first-view.ts";
import { site } from "./support.ts";

test("the first view is at most 300 kB gzipped", async () => {
  expect(await firstViewBytes(site)).toBeLessThanOrEqual(300_000);
});
