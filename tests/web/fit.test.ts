import { describe, expect, test } from "vitest";
import { computedPart } from "../../web/lab/document/document.ts";
import { coefficientsCsv } from "../../web/lab/export/csv.ts";
import { pictureOf } from "../../web/lab/export/svg.tsx";
import { fitDrawing, toldApart } from "../../web/lab/figures/fit-svg.tsx";
import { PRINT } from "../../web/lab/figures/palette.ts";
import { withBaselines } from "../../web/lab/runs/baselines.ts";
import { coefficientsAt, fitAt } from "../../web/lab/runs/regression.ts";
import { load, pool } from "./support.ts";

const tableOf = (count, row) => ({
  columns: row(0).map((_, column) => `c${column}`),
  rows: Array.from({ length: count }, (_, at) => row(at)),
});

async function solved(data, objective = {}, rest = {}) {
  const methods = [{ kind: "gradient-descent", stepSize: 0.1 }];
  const experiment = await load({ objective: { kind: "regression", data, ...objective }, methods, ...rest });
  const text = computedPart(experiment);
  await pool.data.solve(text);
  const at = (x) => coefficientsAt(pool.core, text, Float64Array.from(x));
  return { text, experiment, at, best: at([]).map(({ best }) => best), minimum: pool.core.reference(text).minimum };
}

const near = (values) => values.map((value) => expect.closeTo(value, 8));

describe("the design", () => {
  test("is not centred without an intercept, and keeps a constant column", async () => {
    expect(
      await solved(
        tableOf(4, (t) => [t + 1, 2 * t + 2]),
        { intercept: false },
      ),
    ).toMatchObject({ minimum: 0, best: near([2]) });
    const ones = await solved(
      tableOf(4, (t) => [t, 0.5, 2 * t + 3]),
      { intercept: false },
    );
    expect(ones).toMatchObject({ minimum: 0, best: near([2, 6]) });
  });

  test.each([0.3, -7e11, 1e-20])("takes %d, give or take rounding, for a constant", async (value) => {
    const wobbly = await solved(tableOf(9, (t) => [t, value * (1 + (t % 2) * 2 ** -51), (t * t) % 5]));
    const without = await solved(tableOf(9, (t) => [t, (t * t) % 5]));
    expect(wobbly.minimum).toBeCloseTo(without.minimum, 12);
    expect(wobbly.at([1, 1, 1])[1].value).toBe(0);
  });

  test.each([
    [1e15, 1],
    [1e9 + 0.5, 2 ** -10],
    [0, 1e-30],
  ])("keeps a feature that starts at %d and grows by %d", async (start, step) => {
    expect((await solved(tableOf(9, (t) => [start + t * step, t]))).minimum).toBeCloseTo(0, 12);
  });
});

describe("numbers given as strings", () => {
  const data = tableOf(12, (t) => [t === 3 ? null : t * 1.5, t % 3, (t * t) % 7]);
  const strings = { ...data, rows: data.rows.map((row) => row.map((cell) => ` ${cell ?? "NA"}`)) };

  test("are the same table as the numbers", async () => {
    const [given, expected] = [await solved(strings, { dropMissing: true }), await solved(data, { dropMissing: true })];
    expect(given.experiment).toEqual(expected.experiment);
  });

  test("are refused with the cell that is none", async () => {
    await expect(solved(tableOf(12, (t) => [t === 4 ? "4,5" : `${t}.5`, t]))).rejects.toThrow(/rows\.4\.0: "4,5"/);
  });

  test("stay labels in a saved document", async () => {
    const { at } = await solved(
      tableOf(6, (t) => [String(t % 3), t]),
      { features: ["c0"] },
      { engine: 1, dimension: 3 },
    );
    expect(at([]).map(({ name }) => name)).toEqual(["c0 = 1", "c0 = 2", "intercept"]);
  });
});

describe("Fit", () => {
  test.each([true, false])("gives coefficients in the table's units, with standardize %s", async (standardize) => {
    const data = tableOf(12, (t) => [100 + t * t, t % 2 ? "red" : "blue", 3 * (100 + t * t) - 5 * (t % 2) + 7]);
    const { best, at, text } = await solved(data, { standardize });
    expect(best).toEqual(near([3, -5, 7]));
    const [slope, red, intercept] = at([2, -1, 4]).map(({ value }) => value);
    expect(slope * 109 + red + intercept).toBeCloseTo(fitAt(pool.core, text, Float64Array.of(2, -1, 4))[7], 10);
  });

  test("writes coefficients as text that no spreadsheet runs", () => {
    expect([...coefficientsCsv([{ name: "=a", value: -0.5 }], "Adam", 7)].join("")).toBe(
      'method,step,column,coefficient,at_minimum\nAdam,7,"\'=a",-0.5,\n',
    );
  });

  test.each([
    [(t) => t % 2, 2000],
    [(t) => Number(t % 1000 === 501), 4],
  ])("shows both labels of a long table: %#", async (label, count) => {
    const { text } = await solved(
      tableOf(4000, (t) => [t % 7, label(t)]),
      { loss: "logistic" },
    );
    const signs = fitAt(pool.core, text, new Float64Array(2)).filter((_, at) => at % 2 === 0);
    expect([signs.length, signs.filter((sign) => sign > 0).length]).toEqual([2000, Math.min(count, 1000)]);
  });

  test("shows both halves of an alternating target", async () => {
    const { text } = await solved(tableOf(4000, (t) => [t % 7, 5 + (t % 2)]));
    const sixes = fitAt(pool.core, text, new Float64Array(2)).filter((value) => value === 6);
    expect(Math.abs(sixes.length - 1000)).toBeLessThan(100);
  });

  test("names its method, and tells its classes apart", () => {
    const labels = ["Iris-versicolor", "Iris-versicolor (hybrid)"];
    const fit = { pairs: Float64Array.of(1, 2, -1, -2), target: "kind", labels, method: "Adam", step: 7, colour: 0 };
    const { svg } = pictureOf({ name: "fit", fit } as never, undefined, undefined);
    for (const text of [...labels, "Adam, at step 7"]) expect(svg).toContain(`>${text}<`);
    expect(toldApart(["patient did respond", "patient did not respond"], 10)).toEqual(["… did res…", "… did not…"]);
  });
});

test.each([
  [true, ["c0 = Asia (baseline)", "c0 = EU", "c0 = US", "intercept"], [0, 10, 20, 5]],
  [false, ["c0 = Asia", "c0 = EU", "c0 = US"], [5, 15, 25]],
])("every value of a text column is listed, with intercept %s", async (intercept, names, values) => {
  const data = tableOf(6, (t) => [["Asia", "EU", "US"][t % 3], 5 + 10 * (t % 3)]);
  const { experiment, at } = await solved(data, { intercept });
  const listed = withBaselines(at([]), pool.data.tableOf(experiment.objective.data).columns);
  expect(listed.map(({ name }) => name)).toEqual(names);
  expect(listed.map(({ best }) => best)).toEqual(near(values));
});

test("the fit's axis title has room beside long labels", () => {
  const figure = { pairs: Float64Array.of(1e5, 1e5, 4e5, 4e5), target: "price", method: "Adam", step: 1, colour: 0 };
  const [caption] = fitDrawing(figure, PRINT).content.props.children;
  // The title reaches to 16, and "300,000" is 50 wide and ends 7 before the plot.
  expect(caption.props.x).toBeGreaterThan(16 + 50 + 7);
});
