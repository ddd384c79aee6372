import { expect, test } from "vitest";
import { exampleText } from "../../web/lab/examples/example.ts";
import { opening } from "../../web/lab/examples/opening.ts";
import { kineticSliderOf, positionOf, powerAt, withKineticPower } from "../../web/lab/moves/kinetic-slider.ts";
import { withDimension, withFunction } from "../../web/lab/moves/moves.ts";
import { catalog, read, runsOf } from "./support.ts";

const movedTo = (experiment, position) =>
  read(withKineticPower(catalog, experiment, powerAt(kineticSliderOf(experiment).matched, position)).experiment);
const explicit = (kinetic) => ({ kind: "first-explicit", stepSize: 0.05, damping: 1, kinetic });

test("the opening curve swings down to the matched energy, and up again", async () => {
  const first = read(exampleText(opening));
  const digitsAt = async (position) => Math.log10((await runsOf(movedTo(first, position)))[0].f);
  const [ball, half, matched, past] = await Promise.all([0, 0.5, 1, 1.5].map(digitsAt));
  expect(Math.min(ball, past)).toBeGreaterThan(matched + 10);
  expect(half).toBeLessThan(ball - 2);
  expect(matched).toBeLessThan(half - 4);
});

test("another function does not inherit the opening's start, but keeps the user's", () => {
  const first = read(withDimension(catalog, read(exampleText(opening)), 4).experiment);
  const startAfter = (experiment) => withFunction(catalog, experiment, "rosenbrock").experiment.start;
  expect(startAfter(first)).toEqual({ kind: "default" });
  const start = { kind: "point", x: [1, 2, 3, 4] };
  expect(startAfter({ ...first, start })).toEqual(start);
});

test.each([
  { kind: "skewed-power", power: 4 },
  { kind: "separable-power", power: 1.1 },
  { kind: "separable-power", power: 100 },
  { kind: "power-tails" },
  { kind: "power-tails", near: 3, far: 2, norm: 1.5 },
])("on %j it starts at classical momentum, and every stop reads back as itself", async (objective) => {
  const methods = [{ kind: "momentum", stepSize: 0.05, damping: 1 }, explicit({ kind: "matched" })];
  const experiment = read({ objective, start: { kind: "constant", value: 0.4 }, steps: 30, methods });
  const [momentum, ball] = await runsOf(movedTo(experiment, 0));
  expect(ball.f / momentum.f).toBeCloseTo(1, 9);
  for (let stop = 0; stop <= 60; stop++) {
    const moved = movedTo(experiment, stop / 40);
    const slider = kineticSliderOf(moved);
    expect([slider.method, Math.round(40 * positionOf(slider, slider.power)) + 0]).toEqual([1, stop]);
    expect(moved.methods[1].kinetic.kind === "matched").toBe(stop === 40);
  }
});

test("it moves one method, adds one where none has an energy, and is absent without a matched power", () => {
  const objective = { kind: "skewed-power" };
  const two = read({ objective, methods: [explicit({ kind: "relativistic" }), explicit({ kind: "matched" })] });
  expect(movedTo(two, 0).methods.map(({ kinetic }) => kinetic)).toEqual([
    { kind: "relativistic" },
    { kind: "separable-power", power: 2 },
  ]);
  const methods = [{ kind: "gradient-descent", stepSize: 0.01 }];
  expect(movedTo(read({ objective, methods }), 1).methods[1].kinetic).toEqual({ kind: "matched" });
  expect(() => read(withKineticPower(catalog, two, 1).experiment)).toThrow("power: must be a number above 1");
  for (const kind of ["quadratic", "rosenbrock"])
    expect(kineticSliderOf(read({ objective: { kind }, methods }))).toBeUndefined();
});
