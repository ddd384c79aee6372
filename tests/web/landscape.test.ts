import { expect, test } from "vitest";
import { graphExtent, landscapeExtent, restingPlaces } from "../../web/lab/figures/landscape.ts";
import { strokesOf } from "../../web/lab/figures/trails.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { pool, read } from "./support.ts";

test("a path that diverges along a line is drawn on that line, within reach", () => {
  const frame = { extent: { left: -2, right: 2, bottom: -2, top: 2 }, width: 400, height: 400 };
  const path = [1, -30, 1e4, -1e8].flatMap((x, step) => [step, x, x]);
  const strokes = strokesOf(frame, path);
  expect(strokes[0]).toEqual([
    [300, 100],
    [0, 400],
  ]);
  for (const [x, y] of strokes.flat()) {
    expect(x + y).toBeCloseTo(400, 6);
    expect(Math.abs(x - 200)).toBeLessThan(200.001);
  }
});

/** The frame for gradient descent on a formula with no stated minimum. The last step size diverges. */
async function frameFor(expression, x) {
  const methods = [0.01, 0.2, 30].map((stepSize) => ({ kind: "gradient-descent", stepSize }));
  const experiment = read({
    objective: { kind: "formula", expression },
    dimension: x.length,
    start: { kind: "point", x },
    steps: 600,
    methods,
  });
  const results = await summarize(pool, experiment, { path: "landscape" });
  const paths = results.map(({ path }) => path);
  const landmarks = { start: [paths[0][1], paths[0][2]], minima: [], ends: restingPlaces(results, paths) };
  return x.length === 1 ? graphExtent(landmarks) : landscapeExtent(landmarks, 1);
}

test.each([
  ["(x-5)^2+(y-4)^2", [2, 1], [5, 4]],
  ["(x+3000)^2+(y-1e6)^2", [2, 1], [-3000, 1e6]],
  ["(x-1000)^2+(y-1000)^2-7", [1001, 999.5], [1000, 1000]],
  ["(x-50)^2+9000", [2], [50, 9000]],
])("the frame of %s closely holds the start and the minimum", async (expression, start, [a, b]) => {
  const { left, right, bottom, top } = await frameFor(expression, start);
  const points = [[a, b], start.length === 1 ? [2, 48 ** 2 + 9000] : start];
  for (const [x, y] of points) expect(left < x && x < right && bottom < y && y < top).toBe(true);
  expect(right - left).toBeLessThan(4 * Math.hypot(a - start[0], start.length === 1 ? 0 : b - start[1]));
  expect(top - bottom).toBeLessThan(4 * Math.hypot(a - start[0], b - points[1][1]));
});

test("runs down an endless slope do not take the frame with them", async () => {
  expect(await frameFor("x^2-y^2", [2, 1])).toEqual({ left: -3, right: 3, bottom: -3, top: 3 });
});
