import fc from "fast-check";
import { expect, test } from "vitest";
import { pictureOf } from "../../web/lab/export/svg.tsx";
import { graphExtent, landscapeExtent, withMargin } from "../../web/lab/figures/landscape.ts";
import { phaseExtent } from "../../web/lab/figures/phase.ts";

/** Browsers read the numbers of a shape in single precision, and refuse greater ones. */
const LARGEST_SINGLE = 3.4e38;

function unreadableNumbers(extent, terrainExtent, rows, path = []) {
  const gaps = Float64Array.from({ length: 4 * rows }, (_, at) => at);
  const terrain = { extent: withMargin(terrainExtent), grid: { columns: 4, rows, gaps, outside: gaps } };
  const trails = [{ name: "Momentum", colour: 0, path }];
  const plane = {
    frame: { extent, width: 520, height: 400 },
    terrain,
    trails,
    minima: [[0, 0]],
    axisNames: ["x", "p"],
  };
  const { svg } = pictureOf({ name: "landscape", plane });
  const shapes = svg.match(/ (d|x|y|transform|stroke-width)="[^"]*"/g).join(" ");
  return shapes.match(/NaN|Infinity|[\d.]+(e[+-]\d+)?/g).filter((text) => !(Number(text) < LARGEST_SINGLE));
}

test("the last phase portrait's ground is left out of one with a far smaller momentum", () => {
  const [before, now] = [1, 1e-60].map((p) => phaseExtent([0, 1, 0, 1, 0, p]));
  expect(unreadableNumbers(now, before, 4)).toEqual([]);
});

test("a plane has only numbers that a browser can read, whatever its frame and that of the ground still shown", () => {
  const number = fc.constantFrom(0, 1, -2, 3, 5e-324, 1e-310, 1e-60, 1e17, -1e20, 1e60, 1e149, 1e299, -1.7e308);
  const point = fc.tuple(number, number);
  const points = fc.array(point, { maxLength: 2 });
  const landmarks = fc.record({ start: point, minima: points, ends: points });
  const pathOf = ({ start, ends }) => [start, ...ends].flatMap((at, step) => [step, ...at]);
  const extentOf = fc.constantFrom(
    graphExtent,
    (marks) => landscapeExtent(marks, 1.3),
    (marks) => phaseExtent([0, 0, 0, ...pathOf(marks)].slice(marks.start.every((x) => Math.abs(x) < 1e150) ? 3 : 0)),
  );
  fc.assert(
    fc.property(landmarks, landmarks, extentOf, fc.constantFrom(1, 4), (now, before, extent, rows) => {
      for (const ground of [now, before])
        expect(unreadableNumbers(extent(now), extent(ground), rows, pathOf(now))).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
