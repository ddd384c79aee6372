import { expect, test } from "vitest";
import { freshKind } from "../../web/lab/document/catalog.ts";
import { computedPart } from "../../web/lab/document/document.ts";
import { viewOf, withView } from "../../web/lab/document/view.ts";
import * as moves from "../../web/lab/moves/moves.ts";
import { awaitingSearch, findStepSize, withStepSizes } from "../../web/lab/moves/step-sizes.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { FOUR_METHODS } from "./four-methods.ts";
import { catalog, load, pool, read } from "./support.ts";

const first = read(FOUR_METHODS);

async function apply({ experiment }) {
  const checked = read(experiment);
  const found = awaitingSearch(checked).map(async (index) => [index, await findStepSize(pool, checked, index)]);
  return withStepSizes(checked, new Map(await Promise.all(found)));
}

const choose = (experiment, kind) => apply(moves.withObjective(catalog, experiment, freshKind(kind)));
const withoutData = (kinds) => kinds.filter(({ needsData }) => !needsData);
const objective = (name) => catalog.objective.find((kind) => kind.name === name);

test("a point start is repeated or cut, and the page says so", () => {
  const grown = moves.withDimension(catalog, { ...first, start: { kind: "point", x: [3, 4] } }, 5);
  expect(grown.experiment.start.x).toEqual([3, 4, 3, 4, 3, 4]);
  expect(grown.changes.join(" ")).toMatch(/d is 6.*repeated/);
  expect(moves.withDimension(catalog, grown.experiment, 2).experiment.start.x).toEqual([3, 4]);
  const long = { ...grown.experiment, start: { kind: "point", x: [1, 2, 3, 4, 5, 6] } };
  expect(moves.withDimension(catalog, long, 2).changes).toEqual(["The start was cut to fit d = 2."]);
});

test("matched gives way to relativistic and comes back, unless the user chose", async () => {
  const valley = await choose(first, objective("rosenbrock"));
  expect(valley.methods[0].kinetic.kind).toBe("relativistic");
  const { experiment } = moves.withMethod(valley, 1, {
    ...valley.methods[1],
    kinetic: { kind: "quadratic" },
    stepSize: 0.123,
  });
  const { methods } = await choose(experiment, objective("quadratic"));
  expect(methods.map(({ kinetic }) => kinetic?.kind)).toEqual(["matched", "quadratic", undefined, undefined]);
  expect(methods[1].stepSize).toBe(0.123);
});

test("noise brings 32 replicates and takes them away, unless the user chose a number", () => {
  const raised = moves.withNoise(catalog, first, { variance: 0.1 }).experiment;
  expect(raised.replicates).toBe(32);
  expect(moves.withNoise(catalog, raised, { variance: 0 }).experiment.replicates).toBe(1);
  expect(
    moves.withNoise(catalog, withView(first, { replicatesChosen: true }), { variance: 0.1 }).experiment.replicates,
  ).toBe(1);
  for (const { name } of withoutData(catalog.noise).slice(1)) {
    expect(read(moves.withNoise(catalog, raised, { kind: name }).experiment).noise).toMatchObject({
      kind: name,
      variance: 0.1,
    });
  }
});

test("a method keeps its colour when others come and go", () => {
  const { experiment } = moves.withDuplicate(moves.withoutMethod(first, 1).experiment, 1);
  expect(experiment.methods.map(({ kind }) => kind)).toEqual([
    "first-explicit",
    "momentum",
    "momentum",
    "gradient-descent",
  ]);
  expect(viewOf(experiment).methods.map(({ colour }) => colour)).toEqual([0, 2, 1, 3]);
});

test.each([
  [{ loss: "squared" }, { kind: "quadratic" }],
  [
    { loss: "power", power: 4 },
    { kind: "power-tails", near: 2, far: 4 / 3 },
  ],
])("on house prices with %o, the energy that stands in has no speed limit", async (loss, kinetic) => {
  const rows = Array.from({ length: 20 }, (_, i) => [40 + 6 * i, 25_000 + 15_000 * i + 900 * ((i * i) % 7)]);
  const methods = [{ kind: "gradient-descent", stepSize: 1 }];
  const table = await load({
    objective: { kind: "regression", data: { columns: ["area", "price"], rows }, ...loss },
    methods,
  });
  await pool.data.solve(computedPart(table));
  const moved = moves.withObjective(catalog, { ...first, start: table.start }, table.objective).experiment;
  const houses = await apply(moves.withNewMethod(catalog, moved, "first-explicit"));
  const results = await summarize(pool, houses);
  for (const index of [0, 1, 4]) {
    expect(houses.methods[index].kinetic).toMatchObject(kinetic);
    expect(results[index].finalGap.median / results[index].values[0]).toBeLessThan(1e-9);
  }
  expect((await choose(houses, objective("rosenbrock"))).methods[0].kinetic.kind).toBe("relativistic");
});
