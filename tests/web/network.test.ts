import { mean, range } from "d3-array";
import { describe, expect, test } from "vitest";
import { variantOf } from "../../web/lab/course/variant.ts";
import { computedPart } from "../../web/lab/document/document.ts";
import { numbersOf, withNumber } from "../../web/lab/document/numbers-of.ts";
import { viewOf } from "../../web/lab/document/view.ts";
import { exampleText } from "../../web/lab/examples/example.ts";
import { spirals } from "../../web/lab/examples/networks.ts";
import { accuracyOf, confusionOf, sceneryOf } from "../../web/lab/figures/network.ts";
import { frameAt, framesOf } from "../../web/lab/runs/film.ts";
import { designOf, positionAt } from "../../web/lab/runs/regression.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { tune } from "../../web/lab/runs/tune.ts";
import { graded, handIn, open, scoresOf } from "./course.ts";
import { catalog, hdlab, load, pool, runsOf } from "./support.ts";

const descent = { kind: "gradient-descent", stepSize: 0.1 };
const on = (objective, more = {}) => ({
  objective: { kind: "network", hidden: [3], loss: "logistic", data: { name: "moons" }, ...objective },
  steps: 20,
  methods: [descent],
  ...more,
});
const withEnergy = (kind) => ({
  kind: "first-explicit",
  stepSize: 0.02,
  damping: 5,
  kinetic: { kind, smoothing: 1e-12 },
});
const lastOf = async (document, measure) => (await summarize(pool, await load(document), { measure }))[0].values.at(-1);
const weightsOf = async (document, step = document.steps) => (await positionAt(pool, await load(document), 0, step)).x;

async function pointsOf(data) {
  const { rows, values } = pool.data.tableOf((await load(on({ data }))).objective.data);
  return range(rows).map((row) => [0, 1, 2].map((column) => values[column * rows + row]));
}

describe("generated sets", () => {
  const LABEL_AT = {
    spirals: (a, b) => (Math.cos(Math.atan2(b, a) - 3.5 * Math.PI * Math.hypot(a, b)) > 0 ? 0 : 1),
    moons: (a, b) => (Math.abs(Math.hypot(1.5 * a + 0.5, 1.5 * b + 0.25) - 1) < 1e-12 ? 0 : 1),
    rings: (a, b) => (Math.hypot(a, b) > 0.75 ? 0 : 1),
    chequerboard: (a, b) => (Math.floor(2 * a + 2) + Math.floor(2 * b + 2)) % 2,
  };
  test.each(catalog.generated)("$name follow their pattern, and scatter by the noise", async ({ name }) => {
    const [clean, noisy] = [await pointsOf({ name, noise: 0 }), await pointsOf({ name, noise: 0.2 })];
    expect(clean.map(([a, b]) => LABEL_AT[name](a, b))).toEqual(range(500).map((row) => row % 2));
    const offsets = clean.flatMap(([a, b], row) => [noisy[row][0] - a, noisy[row][1] - b]);
    expect(Math.sqrt(mean(offsets, (offset) => offset ** 2))).toBeCloseTo(0.2, 1.6);
    expect(await pointsOf({ name, noise: 0, seed: 2 })).not.toEqual(clean);
  });

  test("keep their points, which links depend on", async () => {
    const lasts = catalog.generated.map(async ({ name }) => (await pointsOf({ name })).at(-1));
    expect(JSON.stringify(await Promise.all(lasts))).toMatchInlineSnapshot(
      `"[[0.4178576137639102,0.837823807773667,1],[1.0254448411461534,-0.032882439180155446,1],[0.4919714701789697,-0.26873014884144925,1],[0.09524485238362104,0.8167177857086062,1]]"`,
    );
  });
});

test.each([
  ["objective.data.seed", [1, 2]],
  ["objective.data.noise", [0, 0.2]],
  ["objective.holdout", [0.1, 0.5]],
  ["objective.hidden.0", [2, 5]],
  ["objective.ridge", [0, 0.3]],
])("a sweep of %s gives what each value gives alone", async (path, values) => {
  const experiment = await load(on({}));
  expect(numbersOf(catalog, experiment).map((number) => number.path)).toContain(path);
  const alone = [];
  for (const value of values) alone.push((await runsOf(withNumber(catalog, experiment, path, value)))[0].f);
  expect((await runsOf({ ...experiment, sweep: [{ path, values }] })).map(({ f }) => f)).toEqual(alone);
  expect(alone[0]).not.toBe(alone[1]);
});

test("the dimension cannot be swept", () =>
  expect(load(on({}, { sweep: [{ path: "dimension", values: [13, 20] }] }))).rejects.toThrow(/^sweep.0.path/));

test("the start is Glorot's, anew for each replicate", async () => {
  const [one, other] = await runsOf(on({ hidden: [400] }, { steps: 0, replicates: 2 }));
  const x = await weightsOf(on({ hidden: [400] }, { steps: 0 }));
  const shares = x.slice(0, 800).map((weight) => weight / Math.sqrt(6 / 402));
  expect(Math.max(...shares.map(Math.abs))).toSatisfy((most) => most > 0.99 && most < 1);
  expect(mean(shares, (share) => share ** 2)).toBeCloseTo(1 / 3, 1.3);
  expect([...x.slice(800, 1200), x.at(-1)]).toEqual(Array(401).fill(0));
  expect(one.f).not.toBe(other.f);
});

describe.each([
  { kind: "network", hidden: [] },
  { kind: "regression", hidden: undefined },
])("held-out rows of a $kind", (model) => {
  const rows = range(100).map((row) => [row + Math.sin(row), Number(row + 30 * Math.sin(row * row) > 50)]);
  const of = (table, more) => on({ ...model, data: { columns: ["a", "y"], rows: table }, holdout: 0.29, ...more });
  // The rows that a network on the same table shows as held out.
  const split = async () => {
    const { rows: shown, picture } = sceneryOf(pool.core, await load(of(rows, { kind: "network", hidden: [] })));
    picture.delete();
    const isHeld = ([a]) => shown.first.indexOf(a) >= shown.trained;
    return { isHeld, held: rows.filter(isHeld), trained: rows.filter((row) => !isHeld(row)) };
  };

  test("take no part in f, the standardizing or the tuning", async () => {
    const { isHeld, held, trained } = await split();
    expect(designOf(pool.core, computedPart(await load(of(rows))))).toMatchObject({ rowsUsed: 71, rowsHeldOut: 29 });
    expect(held).toHaveLength(29);
    expect(await runsOf(of(rows))).toEqual(await runsOf(of(trained, { holdout: 0 })));
    const spoiled = rows.map((row) => (isHeld(row) ? [1e6, 1 - row[1]] : row));
    const tuned = async (table) => (await tune(pool, await load(of(table)), { goal: "late-gap", budget: 40 })).methods;
    expect(await tuned(spoiled)).toEqual(await tuned(rows));
  });

  test("are scored without the ridge", async () => {
    const { held, trained } = await split();
    const document = of(rows, { ridge: 0.1 });
    const [weight, bias] = await weightsOf(document);
    const centre = mean(trained, ([a]) => a);
    const deviation = Math.sqrt(mean(trained, ([a]) => (a - centre) ** 2));
    const margin = ([a, y]) => (2 * y - 1) * ((weight * (a - centre)) / deviation + bias);
    const [loss, isRight] = [(row) => Math.log1p(Math.exp(-margin(row))), (row) => Number(margin(row) > 0)];
    expect(await lastOf(document, "loss")).toBeCloseTo(mean(trained, loss), 12);
    expect(await lastOf(document, "heldOutLoss")).toBeCloseTo(mean(held, loss), 12);
    expect(await lastOf(document, "accuracy")).toBeCloseTo(mean(trained, isRight), 12);
    expect(await lastOf(document, "heldOutAccuracy")).toBeCloseTo(mean(held, isRight), 12);
  });
});

test("a view keeps only a score that its objective has", async () => {
  const measureOf = async (objective, measure) => viewOf(await load(on(objective, { view: { measure } }))).measure;
  expect(await measureOf({ holdout: 0.2 }, "heldOutAccuracy")).toBe("heldOutAccuracy");
  expect(await measureOf({}, "heldOutLoss")).toBeUndefined();
  expect(await measureOf({ loss: "squared" }, "accuracy")).toBeUndefined();
});

test.each([
  [{ hidden: [400, 400] }, /^objective.hidden: gives 162001 weights/],
  [{ hidden: Array(9).fill(2) }, /^objective.hidden: .*8 hidden layers/],
  [{ hidden: [4, 0] }, /^objective.hidden.1: must be a whole number from 1/],
  [{ holdout: 1 }, /^objective.holdout/],
  [{ features: [] }, /^objective.features/],
  [{ target: "x1" }, /^objective.target: .*from 2 to 100 labels/],
  [{ data: { name: "engel", seed: 2 }, loss: "squared" }, /^objective.data.seed/],
  [{ data: { name: "rings", noise: -1 } }, /^objective.data.noise/],
  [{ data: { name: "spiral" } }, /unknown data set.*spirals/],
])("%j is refused", (objective, message) => expect(load(on(objective))).rejects.toThrow(message));

describe("the views", () => {
  const filmOf = async (document, layer = -1) =>
    framesOf((await summarize(pool, await load(document), { curves: false, film: true, layer }))[0].film);

  test("a film holds the run's own weights", async () => {
    const document = on({}, { steps: 5000, replicates: 3, noise: { kind: "minibatch", size: 2 } });
    const film = await filmOf(document);
    expect([film[0].step, film[1].step, film.at(-1).step, film.length < 1000]).toEqual([0, 1, 5000, true]);
    const { step, values } = frameAt(film, 3333);
    expect(values).toEqual(await weightsOf(document, step));
  });

  test("the nuclear energy makes every singular value of an update the step size", async () => {
    const lastUpdate = async (method) => (await filmOf(on({ hidden: [5, 4] }, { methods: [method] }), 1)).at(-1).values;
    expect([...(await lastUpdate(withEnergy("nuclear")))]).toEqual(Array(4).fill(expect.closeTo(0.02, 9)));
    const bySigns = await lastUpdate(withEnergy("absolute"));
    expect(Math.hypot(...bySigns)).toBeCloseTo(0.02 * Math.sqrt(20), 9);
    expect(bySigns).toEqual(bySigns.toSorted().reverse());
  });

  test("the boundary lies where the weights put it, with the top row first", async () => {
    const { picture, rows } = sceneryOf(pool.core, await load(on({ hidden: [], standardize: false })));
    const field = picture.field(Float64Array.of(1, 10, 0), 2);
    const [left, top] = [
      0.75 * rows.firstRange[0] + 0.25 * rows.firstRange[1],
      0.25 * rows.secondRange[0] + 0.75 * rows.secondRange[1],
    ];
    expect([0, 2, 4, 6].map((at) => field[at])).toEqual([1, 1, 0, 0]);
    expect(field[1]).toBeCloseTo(Math.tanh((left + 10 * top) / 2), 12);
    picture.delete();
  });

  test("the confusion table of three labels agrees with the chart's accuracy", async () => {
    const document = on({ data: { name: "penguins" }, target: "species", holdout: 0.2 });
    const scenery = sceneryOf(pool.core, await load(document));
    const predictions = scenery.picture.predictions(await weightsOf(document));
    const counts = confusionOf(scenery, predictions);
    const accuracy = await lastOf(document, "heldOutAccuracy");
    expect([scenery.kind, counts.flat().reduce((sum, count) => sum + count)]).toEqual(["confusion", 66]);
    expect([accuracyOf(scenery, predictions), (counts[0][0] + counts[1][1] + counts[2][2]) / 66]).toEqual([
      accuracy,
      accuracy,
    ]);
    scenery.picture.delete();
  });
});

test("the spirals example's caption", async () => {
  const lossesOf = async (panel) =>
    (await summarize(pool, await load({ ...JSON.parse(exampleText(spirals, panel)), replicates: 16 }))).map(
      ({ finalGap }) => finalGap.median,
    );
  const [polar, signs, momentum] = await lossesOf(0);
  expect([2 * polar < signs, 2 * signs < momentum]).toEqual([true, true]);
  const tuned = await lossesOf(1);
  const adam = tuned.pop();
  expect([tuned[0] < adam, Math.abs(Math.log2(adam / tuned[1])) < 1, 2 * tuned[1] < tuned[2]]).toEqual([
    true,
    true,
    true,
  ]);
});

test("Muon's Newton–Schulz turns bring the larger singular values of a step near the step size", async () => {
  const [, { film }] = await summarize(pool, await load(exampleText(spirals, 2)), { film: true, layer: 1 });
  const shares = frameAt(framesOf(film), 300).values.map((value) => value / 0.03);
  expect([shares[0] < 1.25, shares[5] > 0.6]).toEqual([true, true]);
});

test("an assignment gives each student other points, and grades a goal on a network", async () => {
  const path = "methods.0.stepSize";
  const document = {
    kind: "assignment",
    id: "moons",
    title: "Moons",
    experiment: on({}, { steps: 100, methods: [{ ...descent, stepSize: 1e-4 }] }),
    vary: [
      { path: "objective.data.seed", from: 1, to: 512, count: 512 },
      { path: "objective.hidden.0", values: [3, 5] },
    ],
    tasks: [
      { id: "fit", kind: "goal", title: "Fit", points: 2, free: [path], goal: { f: 0.4 }, solution: { [path]: 1 } },
    ],
  };
  const of = await open(document);
  const seedOf = (student) => variantOf(pool.core, of, of.tasks[0], student).objective.data.seed;
  expect(seedOf("s001")).not.toBe(seedOf("s002"));
  const answer = (student, stepSize) => handIn(student, { fit: { settings: { [path]: stepSize } } }, of);
  const sheet = await graded({ "a.json": answer("s001", 1), "b.json": answer("s002", 0.001) }, { of });
  expect(scoresOf(sheet)).toEqual({ s001: [2], s002: [0] });
  expect(hdlab(["assignment", "check", "-"], { ...document, vary: document.vary.slice(1) }).status).toBe(0);
});
