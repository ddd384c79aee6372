import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { computedPart, MissingData } from "../../web/lab/document/document.ts";
import { decodeLink } from "../../web/lab/links/link.ts";
import { designOf, fitAt, passesPerGradient, positionAt } from "../../web/lab/runs/regression.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { datasets } from "../../web/lab/tables/datasets.ts";
import { openPool } from "../../web/lab/workers/node-host.ts";
import { built, hdlab, load, pool, runsOf } from "./support.ts";

const people = {
  columns: ["name", "age", "colour", "height", "buys"],
  rows: Array.from({ length: 30 }, (_, row) => [
    `person ${row}`,
    20 + ((row * 7) % 23),
    ["red", "green", "blue"][row % 3],
    150 + ((row * row) % 41),
    (row * row) % 7 < 2 ? "yes" : "no",
  ]),
};
const gappy = { ...people, rows: people.rows.with(4, ["person 4", null, "red", 160, "no"]) };
const minibatch = { kind: "minibatch", size: 3 };

const on = (objective, rest = {}) => ({
  objective: { kind: "regression", loss: "logistic", data: people, ...objective },
  steps: 200,
  methods: [{ kind: "adam", stepSize: 0.05, schedule: { kind: "cosine" } }],
  ...rest,
});

async function solved(document) {
  const text = computedPart(await load(document));
  await pool.data.solve(text);
  return { ...designOf(pool.core, text), ...pool.core.reference(text) };
}

describe("a table", () => {
  test("gives the defaults, the dimension and the design", async () => {
    const experiment = await load(on({}));
    expect(experiment).toMatchObject({
      dimension: 5,
      objective: { target: "buys", features: ["age", "colour", "height"] },
    });
    expect(JSON.stringify(await load(experiment))).toBe(JSON.stringify(experiment));
    expect(await solved(on({}))).toMatchObject({
      coordinates: ["age", "colour = green", "colour = red", "height", "intercept"],
      identifiers: ["name"],
      labels: ["no", "yes"],
      uniqueMinimizer: true,
    });
  });

  test("comes back whole, under a digest that is fixed for good", async () => {
    const experiment = await load(on({ data: gappy, dropMissing: true }));
    expect(pool.data.attach(experiment).objective.data).toEqual(gappy);
    expect(experiment.objective.data).toEqual({ digest: "37820b5f2dd5ace9", columns: people.columns });
    expect(await solved(experiment)).toMatchObject({ rowsUsed: 29, rowsDropped: 1 });
    await expect(load(on({ data: { digest: "0123", columns: ["a"] } }))).rejects.toBeInstanceOf(MissingData);
  });

  test.each([
    [on({ data: gappy }), /row 5 .* "age".*dropMissing/],
    [on({ data: undefined }), /objective.data: is missing/],
    [on({ data: { name: "none" } }), /objective.data.name: unknown/],
    [on({ loss: "hinge" }), /objective.loss: must be one of squared/],
    [on({ loss: "squared" }), /objective.target: "buys" holds text/],
    [on({ target: "colour" }), /objective.target: .* two labels/],
    [on({ target: "weight" }), /objective.target: .* no column "weight"/],
    [on({ features: ["age", "buys"] }), /objective.features.1: "buys" is the target/],
    [on({ features: [], intercept: false }), /objective.features: needs/],
    [on({}, { dimension: 2 }), /dimension: is 2, but the data give 5/],
    [{ ...on({}, { noise: minibatch }), objective: { kind: "quadratic" } }, /noise.kind: minibatch/],
  ])("is refused with the cause: %#", (document, message) => expect(load(document)).rejects.toThrow(message));

  test.each(datasets)("$name is loaded by its name and has a minimum", async ({ name, target, loss }) => {
    expect((await solved(on({ data: { name }, target, loss, ridge: 1e-3 }))).minimum).toBeGreaterThan(0);
  });

  test("with separable labels has no minimum, and says why", async () => {
    const data = { columns: ["a", "y"], rows: [1, 2, 3, 4].map((a) => [a, a > 2 ? 1 : 0]) };
    expect(await solved(on({ data }))).toMatchObject({
      minimum: Number.NaN,
      whyNoMinimum: expect.stringMatching(/separates/),
    });
  });
});

describe("runs", () => {
  test("of a sweep have each cell's own minimum, and the same bits in workers", async () => {
    const values = [0, 0.01, 1];
    const document = on({}, { noise: minibatch, replicates: 3, sweep: [{ path: "objective.ridge", values }] });
    const workers = await openPool(built, 2, 0);
    const runs = await runsOf(document, workers).finally(() => workers.close());
    expect(runs).toEqual(await runsOf(document));
    for (const [cell, ridge] of values.entries())
      expect(runs[3 * cell].minimum).toBe((await solved(on({ ridge }))).minimum);
  });

  test("under minibatch noise have exact curves, whatever is recorded", async () => {
    const experiment = await load(on({}, { noise: minibatch }));
    const { minimum } = await solved(experiment);
    const [whole] = await summarize(pool, experiment);
    const [zoomed] = await summarize(pool, experiment, { from: 100, to: 150, points: 5000 });
    expect([...whole.steps]).toEqual(expect.arrayContaining([...zoomed.steps]));
    const { x } = await positionAt(pool, experiment, 0, zoomed.steps[2]);
    const [there] = await runsOf({ ...experiment, steps: 0, start: { kind: "point", x: [...x] } });
    expect(zoomed.values[2]).toBe(there.f - minimum);
    expect(passesPerGradient(pool.core, experiment, 0)).toBe(0.1);
  });

  test("of an ensemble share their checkpoints with a method that takes whole gradients", async () => {
    const methods = [
      { kind: "gradient-descent", stepSize: 0.01 },
      { kind: "gradient-descent", stepSize: 0.01, noise: minibatch },
    ];
    const [exact, sampled] = await summarize(pool, await load(on({}, { methods, replicates: 4 })));
    expect(sampled.steps).toEqual(exact.steps);
    expect(sampled.steps.at(-1)).toBe(200);
  });

  test("show a fit whose scores give f", async () => {
    const experiment = await load(on({}));
    const [{ x, f }] = await runsOf(experiment);
    const pairs = fitAt(pool.core, computedPart(experiment), Float64Array.from(x));
    const losses = people.rows.map((row, at) => Math.log1p(Math.exp((row[4] === "yes" ? -1 : 1) * pairs[2 * at + 1])));
    expect(losses.reduce((sum, loss) => sum + loss) / 30).toBeCloseTo(f, 13);
  });
});

describe("the command line", () => {
  const folder = mkdtempSync(join(tmpdir(), "hdlab-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const [csv, other] = [people, gappy].map(({ columns, rows }, index) => {
    writeFileSync(join(folder, `${index}.csv`), [columns, ...rows].join("\n"));
    return join(folder, `${index}.csv`);
  });
  const inline = hdlab(["run", "-", "--json"], on({})).stdout;

  test("takes the table from --data, and says what it left out", () => {
    const { stdout, stderr } = hdlab(["run", "-", "--json", "--data", csv], on({ data: undefined }));
    expect(JSON.parse(stdout)).toEqual(JSON.parse(inline));
    expect(stderr).toMatch(/left out .* "name"/);
  });

  test.each(["utf16le", "latin1"])("refuses a file in %s, and says why", (encoding) => {
    const text = [people.columns, ...people.rows].join("\r\n").replace("height", "Größe");
    writeFileSync(join(folder, encoding), encoding === "latin1" ? text : `\ufeff${text}`, encoding);
    const document = on({ data: undefined, features: ["age", "colour", "Größe"] });
    const { status, stderr } = hdlab(["run", "-", "--json", "--data", join(folder, encoding)], document);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/not UTF-8/)]);
  });

  test("leaves the table out of a link, which then needs the same file", async () => {
    const { stdout: link, stderr } = hdlab(["link", "-"], on({}));
    expect(stderr).toMatch(/--include-data/);
    expect(await decodeLink(link)).not.toMatch(/person/);
    expect(hdlab(["run", link])).toMatchObject({ status: 2, stderr: expect.stringMatching(/--data FILE/) });
    expect(hdlab(["run", link, "--data", other])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/not the table/),
    });
    expect(hdlab(["run", link, "--json", "--data", csv]).stdout).toBe(inline);
  });

  test("puts the table in a link when asked to", () => {
    expect(hdlab(["run", hdlab(["link", "-", "--include-data"], on({})).stdout, "--json"]).stdout).toBe(inline);
  });
});
