import { expect, test } from "vitest";
import { pathPixels } from "../../web/figures/landscape.ts";

test("a path that diverges along a line is drawn on that line, within reach", () => {
  const frame = { extent: { left: -2, right: 2, bottom: -2, top: 2 }, width: 400, height: 400 };
  const path = [1, -30, 1e4, -1e12, 1e36].flatMap((x, step) => [step, x, x]);
  const line = pathPixels(frame, path);
  expect(line).toHaveLength(5);
  for (const [x, y] of line) {
    expect(x + y).toBeCloseTo(400, 6);
    expect(Math.abs(x)).toBeLessThan(2e4);
  }
});
