import fc from "fast-check";
import { expect, test } from "vitest";
import { convergenceFigure, valueAxis } from "../../web/lab/figures/convergence.ts";
import { drawn, undrawn, wholeOf } from "../../web/lab/figures/curves.ts";
import { plotIn } from "../../web/lab/figures/frame-svg.tsx";
import { marksInFront } from "../../web/lab/figures/marks.ts";
import { PRINT } from "../../web/lab/figures/palette.ts";
import { sweepCurves } from "../../web/lab/figures/sweep.ts";
import { ticksOf } from "../../web/lab/figures/ticks.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { runSweep } from "../../web/lab/runs/sweep.ts";
import { FOUR_METHODS } from "./four-methods.ts";
import { catalog, pool, read } from "./support.ts";

const logarithmic = { title: "", logarithmic: true };

test("a logarithmic axis is readable from 1e300 to 1e-300, and within a decade", () => {
  expect(ticksOf(logarithmic, [-300, 300], 6).map(({ label }) => label)).toEqual([
    "10⁻³⁰⁰",
    "10⁻²⁰⁰",
    "10⁻¹⁰⁰",
    "1",
    "10¹⁰⁰",
    "10²⁰⁰",
    "10³⁰⁰",
  ]);
  expect(ticksOf(logarithmic, [-30.01, -29.3], 8).map(({ label }) => label)).toEqual([
    "10⁻³⁰",
    "2×10⁻³⁰",
    "3×10⁻³⁰",
    "4×10⁻³⁰",
    "5×10⁻³⁰",
  ]);
});

test("neither a divergence nor a zero flattens the other curves", () => {
  const curves = [
    { x: [0, 1, 2], y: [1, 1e-10, 0] },
    { x: [0, 1, 2], y: [1, 1e250, Number.POSITIVE_INFINITY], divergence: "diverged" },
  ];
  const [low, high] = wholeOf({ x: { title: "", logarithmic: false }, y: logarithmic, curves }).y;
  expect(low).toBeGreaterThan(-11);
  expect(high).toBeLessThan(3);
});

test("a short logarithmic axis is labelled from end to end", () => {
  const labels = (from, to, count) =>
    ticksOf(logarithmic, [Math.log10(from), Math.log10(to)], count).map(({ label }) => label);
  expect(labels(0.1, 5, 6)).toEqual(["0.1", "0.2", "0.5", "1", "2", "5"]);
  expect(labels(0.1, 5, 2)).toEqual(["0.1", "0.3", "1", "3"]);
  expect(labels(1000, 1001, 2)).toEqual(["1,000", "1000.5", "1,001"]);
});

const numberIn = (label) =>
  Number(
    label
      .replaceAll(",", "")
      .replace("×10", "e")
      .replace(/10(?=[⁻⁰¹²³⁴-⁹])/, "1e")
      .normalize("NFKC")
      .replaceAll("−", "-"),
  );

/** Three labels or more, all different, each in the range and at the place of its own number. */
function expectLabels(axis, [low, high], count) {
  const ticks = ticksOf(axis, [low, high], count);
  expect(new Set(ticks.map(({ label }) => label)).size).toBe(ticks.length);
  expect(ticks.length).toBeGreaterThanOrEqual(3);
  expect(ticks.length).toBeLessThanOrEqual(2 * count + 4);
  for (const { value, label } of ticks) {
    expect(Math.abs((value - low) / (high - low) - 0.5)).toBeLessThan(0.501);
    if (Math.abs(Math.log10(Math.abs(undrawn(axis, value)))) < 307)
      expect(Math.abs(drawn({ ...axis, floor: 0 }, numberIn(label)) - value) / (high - low)).toBeLessThan(0.01);
  }
}

function filledShare({ y, curves }, [low, high]) {
  const sound = curves.filter(({ divergence }) => !divergence);
  const heights = sound.flatMap((curve) => Array.from(curve.y, (value) => drawn(y, value))).filter(Number.isFinite);
  return (Math.max(...heights) - Math.min(...heights)) / (high - low);
}

const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
const nearby = fc
  .tuple(finite, fc.integer({ min: -16, max: 3 }), fc.array(fc.nat(1000), { minLength: 1, maxLength: 5 }))
  .map(([base, power, shares]) => shares.map((share) => base * (1 + (share / 1000) * 10 ** power)));
const medians = fc.oneof(
  fc.array(finite, { minLength: 1, maxLength: 5 }),
  fc.array(finite.map(Math.abs), { minLength: 1, maxLength: 5 }),
  nearby,
);

test("whatever the values, the medians fill half the height and each axis has three labels", () => {
  const wild = fc.double({ min: 0, noNaN: true });
  const cases = fc.property(medians, wild, wild, fc.integer({ min: 2, max: 10 }), (y, spread, peak, count) => {
    const x = [...y.keys()];
    const band = {
      low: y.map((value) => (value > 0 ? value / (1 + spread) : value - spread)),
      high: y.map((value) => value + spread),
    };
    const curves = [
      { x, y, band },
      { x, y: x.map((at) => (at ? peak : y[0])), divergence: "diverged" },
    ];
    const figure = { x: { title: "", logarithmic: false }, y: valueAxis("", 0, curves), curves };
    const shown = wholeOf(figure);
    for (const side of ["x", "y"]) expectLabels(figure[side], shown[side], count);
    // A curve that is constant to ten digits has no height to fill.
    const drawable = y.filter((value) => Number.isFinite(drawn(figure.y, value)));
    const [least, most] = [Math.min(...drawable), Math.max(...drawable)];
    if (most - least > 1e-9 * Math.max(-least, most, figure.y.logarithmic ? 0 : 1e-280))
      expect(filledShare(figure, shown.y)).toSatisfy((share) => share >= 0.5 && share < 1);
  });
  fc.assert(cases, { numRuns: 1000 });
});

async function figureOf(document) {
  const experiment = read(document);
  const reference = pool.core.reference(JSON.stringify(experiment));
  return convergenceFigure(pool.core, experiment, reference, await summarize(pool, experiment));
}

test.each([0.2, 0.3, 1])("under noise of %d a race keeps its scale, and says what diverged", async (variance) => {
  const noise = { kind: "multiplicative", variance };
  const figure = await figureOf({ ...FOUR_METHODS, noise, replicates: 32 });
  const { y } = wholeOf(figure);
  expect(y[1]).toBeLessThan(20);
  expect(filledShare(figure, y)).toBeGreaterThan(0.5);
  expect(figure.curves.map(({ note, divergence }) => note ?? divergence).join()).toMatch(/(?<![.\d])\d+% diverged/);
});

test("f that falls to −∞ is shown by powers of ten below 0", async () => {
  const figure = await figureOf({
    objective: { kind: "formula", expression: "x^2 - y^2" },
    steps: 5000,
    methods: [{ kind: "gradient-descent", stepSize: 0.1 }],
  });
  expect(figure.curves[0].y.at(-1)).toBe(Number.NEGATIVE_INFINITY);
  const labels = ticksOf(figure.y, wholeOf(figure).y, 4).map(({ label }) => label);
  expect(labels).toEqual(["−10³⁰⁰", "−10²⁰⁰", "−10¹⁰⁰", "0"]);
});

test("in a sweep, a run on its way to overflow does not set the scale", async () => {
  const methods = [{ kind: "gradient-descent", stepSize: 1 }];
  const sweep = [{ path: "methods.0.stepSize", values: [0.1, 0.5, 11] }];
  const experiment = read({ objective: { kind: "quadratic" }, dimension: 1, steps: 50, methods, sweep });
  const data = { ...(await runSweep(pool, experiment)), catalog, experiment, reference: { minimum: 0, floor: 0 } };
  // The final gaps are (1 − ε)¹⁰⁰/2: about 1e-5, 4e-31 and 5e99.
  expect(wholeOf(sweepCurves(data, "gap")).y).toSatisfy(([low, high]) => low < -30.4 && high > -5 && high < 5);
});

test("remarks on divergence cover neither the curves nor each other", () => {
  // Each curve runs along the middle, and leaves by the top at x = 500, 550 or 600.
  const curves = [500, 550, 600].map((x, colour) => ({
    name: "Adam",
    colour,
    x: [0, x, x + 1],
    y: [150, 150, 1e6],
    note: "diverged at 4 of 48 values",
  }));
  const axis = { title: "", logarithmic: false };
  const plot = plotIn({ left: 0, right: 700, top: 0, bottom: 300 }, { x: [0, 700], y: [0, 300] });
  const scene = { figure: { x: axis, y: axis, curves }, plot, palette: PRINT, nameWidth: 0, widthOf: () => 250 };
  const places = marksInFront(scene).flatMap(({ kind, at }) => (kind === "text" ? [at] : []));
  expect(new Set(places.map(([, y]) => y)).size).toBe(3);
  for (const [x, y] of places) expect(x + 250 < 500 && y < 140).toBe(true);
});

test("at every step of the timeline, the rounding floor's label is shown clear of the curves' names", () => {
  const steps = Array.from({ length: 101 }, (_, step) => step);
  const curves = [3, 2, 0.1].map((rate, colour) => ({
    name: "Momentum",
    colour,
    steps,
    x: steps,
    y: steps.map((step) => 10 ** (-rate * step)),
  }));
  const figure = { x: { title: "", logarithmic: false }, y: { ...logarithmic, floor: 1e-15 }, curves };
  const plot = plotIn({ left: 0, right: 500, top: 0, bottom: 300 }, wholeOf(figure));
  for (const step of steps) {
    const scene = { figure, plot, palette: PRINT, nameWidth: 120, widthOf: () => 80, step, grows: true };
    const texts = marksInFront(scene).filter(({ kind }) => kind === "text");
    const [x, y] = texts.find(({ text }) => text === "rounding floor").at;
    expect(texts.filter(({ at }) => Math.abs(at[0] - x) < 80 && Math.abs(at[1] - y) < 14)).toHaveLength(1);
  }
});
