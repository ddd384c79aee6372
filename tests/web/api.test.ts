import { link, Refusal, run, sweep } from "hdlab";
import { expect, test } from "vitest";
import { decodeLink } from "../../web/lab/links/link.ts";
import { hdlab } from "./support.ts";

const base = "https://example.org/lab/";
const halving = {
  objective: { kind: "quadratic" },
  dimension: 1,
  steps: 10,
  methods: [{ kind: "gradient-descent", stepSize: 0.5 }],
};
const noisy = { ...halving, noise: { kind: "additive", variance: 1 }, steps: 20_000, replicates: 2000 };
const withTable = {
  objective: {
    kind: "regression",
    loss: "squared",
    data: {
      columns: ["a", "y"],
      rows: [
        [1, 2],
        [2, 5],
        [3, 5],
      ],
    },
  },
  methods: halving.methods,
};

test.each([noisy, withTable])(
  "run gives what the command line prints, from a document, JSON or a link",
  async (document) => {
    const printed = JSON.parse(hdlab(["run", "-", "--json"], document).stdout);
    for (const source of [document, JSON.stringify(document), await link(document, { base, includeData: true })]) {
      expect(JSON.parse(JSON.stringify(await run(source, { workers: 2 })))).toEqual(printed);
    }
  },
);

test("sweep gives each cell's gap: ((1 − ε)ⁿ x₀)² / 2, with x₀ = 1", async () => {
  const axes = [
    { path: "methods.0.stepSize", values: [0.25, 0.5] },
    { path: "steps", values: [1, 2, 3] },
  ];
  const result = await sweep({ ...halving, sweep: axes });
  expect(result.axes).toEqual(axes);
  expect(result.cells.map(({ cell, values, gap }) => ({ cell, values, gap }))).toEqual(
    axes[0].values.flatMap((stepSize, i) =>
      axes[1].values.map((steps, j) => ({
        cell: [i, j],
        values: [stepSize, steps],
        gap: (1 - stepSize) ** (2 * steps) / 2,
      })),
    ),
  );
});

test("a link leaves out the user's rows unless asked", async () => {
  const made = await link(withTable, { base });
  expect(made).toBe(hdlab(["link", "-", "--base", base], withTable).stdout.trim());
  expect(await decodeLink(made)).not.toContain("rows");
});

test.each([
  ["steps:", () => run({ ...halving, steps: -1 })],
  ["document:", () => run(undefined)],
  ["workers:", () => run(halving, { workers: 0 })],
  ["sweep:", () => sweep(halving)],
  ["base:", () => link(halving, { base: "lab" })],
  ["base:", () => link(halving)],
  ["cut off or damaged", () => run(`${base}#experiment-1-abc`)],
])("a refusal says %s", async (words, call) => {
  const error = await call().catch((error) => error);
  expect(error).toBeInstanceOf(Refusal);
  expect(error.message).toContain(words);
});

test.each([run, sweep])("a signal stops %o", async (call) => {
  const stop = new AbortController();
  const document = { ...noisy, steps: 1_000_000, sweep: [{ path: "noise.variance", values: [1, 2] }] };
  const options = { signal: stop.signal, onProgress: () => stop.abort("enough") };
  await expect(call(document, options)).rejects.toBe("enough");
});
