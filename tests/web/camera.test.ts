import fc from "fast-check";
import { expect, test } from "vitest";
import { computedPart } from "../../web/lab/document/document.ts";
import { viewOf } from "../../web/lab/document/view.ts";
import { pictureOf } from "../../web/lab/export/svg.tsx";
import {
  coveringLevel,
  depthAt,
  diveAfter,
  extentAt,
  leaders,
  lensPowers,
  squareAbout,
} from "../../web/lab/figures/camera.ts";
import { bandsOf } from "../../web/lab/figures/contours.ts";
import { extentOf, reframed } from "../../web/lab/figures/framing.ts";
import { graphExtent, landscapeExtent, pointAtStep, restingPlaces } from "../../web/lab/figures/landscape.ts";
import { groundShades, seriesColours } from "../../web/lab/figures/palette.ts";
import { cloudAt, iteratesOf } from "../../web/lab/figures/trails.ts";
import { streamRuns } from "../../web/lab/runs/stream.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { pool, read } from "./support.ts";

const PLANE = { across: -1, up: -1 };
const momentum = { kind: "momentum", stepSize: 0.2, damping: 0.8 };
const slow = { kind: "gradient-descent", stepSize: 0.001 };
const quartic = {
  objective: { kind: "skewed-power" },
  steps: 1000,
  methods: [slow, { kind: "first-explicit", stepSize: 0.1, damping: 0.9 }],
};
const formula = (expression, more = {}) => ({
  objective: { kind: "formula", expression },
  steps: 8000,
  methods: [slow, momentum],
  ...more,
});

const rastrigin = {
  objective: { kind: "rastrigin" },
  start: { kind: "point", x: [3.2, -2.1] },
  steps: 500,
  methods: [{ kind: "gradient-descent", stepSize: 0.0005 }],
};

async function dived(document, minima) {
  const experiment = read(document);
  const text = computedPart(experiment);
  const runs = await summarize(pool, experiment, { path: "landscape" });
  const paths = runs.map(({ path }) => path);
  const isGraph = experiment.dimension === 1;
  const landmarks = { start: pointAtStep(paths[0], 0), minima, ends: restingPlaces(runs, paths) };
  const wide = isGraph ? graphExtent(landmarks) : landscapeExtent(landmarks, 1.3);
  const winner = runs[leaders(runs)()];
  const dive = diveAfter(winner, minima, wide, pool.core.reference(text), isGraph);
  const terrainAt = async (level) => {
    const extent = squareAbout(dive.centre, 2 ** level);
    return { extent, isNested: true, grid: await pool.run("landscape", { extent, ...PLANE }, { text, seconds: 0 }) };
  };
  return { dive, wide, winner, paths, terrainAt };
}

// Each least reach is above what doubles allow: the root of f's own rounding error, or of the least double.
test.each([
  ["a quartic", quartic, [[0, 0]], [1e-11, 1e-7]],
  ["a bowl at the origin", formula("x^2+2*y^2"), [[0, 0]], [1e-150, 1e-130]],
  ["a bowl far from it", formula("(x-1000)^2+2*(y+3)^2"), [[1000, -3]], [1e-10, 1e-7]],
  ["a raised bowl", formula("(x-3)^2+2*(y-1)^2+1e6"), [[3, 1]], [1e-4, 1e-1]],
  ["one whose minimum is not stated", formula("(x-3)^2+2*(y-1)^2-7"), [], [1e-7, 1e-4]],
  ["a local minimum", rastrigin, [[0, 0]], [1e-9, 1e-5]],
  ["a graph", formula("(x-3)^2", { dimension: 1 }), [[3, 0]], [1e-12, 1e-9]],
])("the camera keeps the winner in sight on %s, and stops while the ground is smooth", async (...given) => {
  const [, document, minima, [least, most]] = given;
  const { dive, wide, winner, terrainAt } = await dived(document, minima);
  expect(Object.values(extentAt(dive, depthAt(dive, 0)))).toEqual(Object.values(wide).map((v) => expect.closeTo(v, 9)));
  let before = 0;
  for (let step = 20; step <= document.steps; step += 7) {
    const depth = depthAt(dive, step);
    const { left, right, bottom, top } = extentAt(dive, depth);
    const [a, b] = pointAtStep(winner.path, step);
    expect(left < a && a < right && bottom < b && b < top, `step ${step}`).toBe(true);
    expect(depth[0]).toBeGreaterThan(before - 1e-9);
    [before] = depth;
  }
  const last = extentAt(dive, depthAt(dive, document.steps));
  expect((last.right - last.left) / 2).toSatisfy((reach) => least < reach && reach < most);
  if (dive.isGraph) return;
  // Rounding noise would break a ring into many.
  const bands = bandsOf(await terrainAt(coveringLevel(dive, last)));
  expect(bands.map(({ outline }) => outline.split("M").length - 1)).toEqual(Array(16).fill(1));
});

test("a contour stays in place when the camera passes to the next grid", async () => {
  const { terrainAt } = await dived(formula("x^2+y^2"), [[0, 0]]);
  const radiusOf = async (level, ring) => {
    const xs = bandsOf(await terrainAt(level))
      [ring].outline.match(/[\d.]+/g)
      .map(Number);
    return ((Math.max(...xs) - 50) / 50) * 2 ** level;
  };
  // The circle through the corner of a square.
  const radius = 0.95 * Math.SQRT2 * 2 ** -12;
  for (const found of [await radiusOf(-10, 6), await radiusOf(-11, 3)]) expect(found / radius).toBeCloseTo(1, 2);
});

test("an exported picture has the scale, points to the run left behind, and has lenses once the run is over", async () => {
  const { dive, wide, paths, terrainAt } = await dived(quartic, [[0, 0]]);
  const trails = paths.map((path, colour) => ({ name: ["Slow", "Quick"][colour], colour, path }));
  const figure = { trails, minima: [[0, 0]], axisNames: ["x", "y"] };
  const svgOf = (extent, more) =>
    pictureOf({ name: "landscape", plane: { ...figure, frame: { extent, width: 520, height: 400 }, ...more } }).svg;
  const deep = svgOf(squareAbout([0, 0], 5e-4), { step: 900, origin: [0, 0], closeUp: await terrainAt(-10) });
  expect(deep).toMatch(/× 10<tspan[^>]*>−4</);
  expect(deep.match(/class="left-behind".*?<\/g>/g)).toEqual([expect.stringContaining(">Slow<")]);
  const lenses = lensPowers(dive, 3).map((power) => ({ power }));
  expect(svgOf(wide, { magnified: { centre: [0, 0], lenses } }).match(/(?<=<tspan[^>]*>−)\d+/g)).toEqual([
    "1",
    "4",
    "8",
  ]);
});

test("the leader is the run that stays lowest, and never one that rises", () => {
  const run = (...values) => ({ steps: [0, 1, 2, 3, 4], values });
  const leaderAt = leaders([run(9, 2, 2, 2, 2), run(9, 0, 5, 1, 1), run(9, 0, 0, 0, Number.NaN)]);
  expect([1, 2, 3, undefined].map(leaderAt)).toEqual([0, 0, 1, 1]);
  expect(leaders([run(1, 2, 3, 4, 5)])()).toBeUndefined();
});

test("zooming keeps the point under the pointer, and ends before doubles do", () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  const start = { left: 997, right: 1003, bottom: -2, top: 2 };
  fc.assert(
    fc.property(share, share, (across, down) => {
      const { x, y } = reframed(start, { factor: 0.25, pivot: [across, down] });
      expect(x[0] + across * 1.5).toBeCloseTo(997 + across * 6, 9);
      expect(y[1] - down * 1).toBeCloseTo(2 - down * 4, 9);
    }),
  );
  expect(reframed(start, { shift: [0.5, 0.25] })).toEqual({ x: [1000, 1006], y: [-3, 1] });
  let extent = start;
  for (let times = 0; times < 100; times++) extent = extentOf(reframed(extent, { factor: 0.5 }), 1.5);
  expect(extent.right - extent.left).toSatisfy((width) => width > 1e-9 && width < 1e-8);
});

test("iterates are marked only where they are few, and none is skipped", () => {
  const frame = { extent: { left: 0, right: 100, bottom: -1, top: 1 }, width: 1000, height: 20 };
  const path = (count, stride = 1) => Array.from({ length: count }, (_, at) => [at * stride, at, 0]).flat();
  expect(iteratesOf(frame, path(50), 2, 70).map(([x]) => x)).toEqual([0, 10, 20]);
  expect(iteratesOf(frame, path(90), 90, 70)).toEqual([]);
  expect(iteratesOf(frame, path(5, 3), 90, 70)).toEqual([]);
});

test.each([5, 40])("the cloud of %i replicates is where those runs are", async (replicates) => {
  const document = { ...quartic, noise: { kind: "multiplicative", variance: 0.1 }, replicates, steps: 30 };
  const text = computedPart(read(document));
  const cloud = await pool.run("cloud", { method: 1, ...PLANE }, { text, seconds: 0 });
  const runs = [];
  for await (const some of streamRuns(pool, read({ ...document, steps: 12 }), { finalPoints: true }))
    runs.push(...some);
  const wanted = runs.filter(({ method, replicate }) => method === 1 && replicate < 32);
  const frame = { extent: squareAbout([0, 0], 50), width: 100, height: 100 };
  expect(cloudAt(frame, cloud, 12)).toEqual(
    wanted.map(({ x }) => [50 + x[0], 50 - x[1]].map((v) => expect.closeTo(v, 9))),
  );
  expect(wanted).toHaveLength(Math.min(replicates, 32));
});

test.each([false, true])("every series has a contrast of 3 with all of the ground (dark: %s)", (isDark) => {
  const luminance = (css) => {
    const parts = css.startsWith("#") ? css.match(/\w\w/g).map((hex) => Number.parseInt(hex, 16)) : css.match(/\d+/g);
    const [r, g, b] = parts.map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  for (let colour = 0; colour < 8; colour++) {
    for (let height = 0; height <= 1; height += 0.125) {
      const ratio = luminance(seriesColours(isDark)(colour)) / luminance(groundShades(isDark)(height));
      expect(Math.max(ratio, 1 / ratio)).toBeGreaterThan(3);
    }
  }
});

test("a released link to the 3D tab opens with the relief on, and a senseless frame is dropped", () => {
  const sweep = [{ path: "steps", values: [5, 6] }];
  expect(viewOf(read({ ...quartic, sweep, view: { tab: "surface" } }))).toMatchObject({ relief: true, tab: "results" });
  for (const x of [[1, 1], [2, 1], ["0", 1], [null, 1], [0], [0, 1e308]])
    expect(viewOf(read({ ...quartic, view: { frame: { x, y: [0, 1] } } })).frame).toBeUndefined();
});
