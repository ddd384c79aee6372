import { spawnSync } from "node:child_process";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { viewOf } from "../../web/lab/document/view.ts";
import { curvesCsv, pathsCsv } from "../../web/lab/export/csv.ts";
import { latexTable } from "../../web/lab/export/latex.ts";
import { pictureOf } from "../../web/lab/export/svg.tsx";
import { convergenceFigure, withReferences } from "../../web/lab/figures/convergence.ts";
import { wholeOf } from "../../web/lab/figures/curves.ts";
import { plainLabel, runsOf, wrapped } from "../../web/lab/figures/label.ts";
import { readReference } from "../../web/lab/figures/references.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { coverageOf } from "../../web/page/tabs/assumptions.ts";
import { hdlab, pool, read } from "./support.ts";

/** Each step multiplies x by 1 − ε, from x = 1. */
const bowl = (stepSize, more = {}) => ({
  objective: { kind: "quadratic" },
  dimension: 1,
  steps: 3,
  methods: [{ kind: "gradient-descent", stepSize }],
  ...more,
});

async function figureOf(document) {
  const experiment = read(document);
  const reference = pool.core.reference(JSON.stringify(experiment));
  const figure = convergenceFigure(pool.core, experiment, reference, await summarize(pool, experiment));
  return withReferences(pool.core, figure, viewOf(experiment));
}

const rowsOf = (pieces) => Papa.parse([...pieces].join("").trim(), { dynamicTyping: true }).data;

test.each([
  ["gap $f(x_t) - f^*$", "gap f(x_t)−f^∗"],
  [String.raw`$\frac{1}{t^2}$`, "1/t^2"],
  [String.raw`$\frac{a+b}{2\gamma}$`, "(a+b)/(2γ)"],
  [String.raw`$\frac12 t$`, "(1/2)t"],
  [String.raw`$\sqrt{t+1}$, $e^{-t/5}$`, "√(t+1), e^(−t/5)"],
  ["from $5 to $10", "from $5 to $10"],
  [String.raw`$\nosuch$ and $\def\a{b}\a$`, String.raw`$\nosuch$ and $\def\a{b}\a$`],
])("the label %s is set as %s", (label, text) => {
  expect(plainLabel(label).replaceAll("\u2009", "")).toBe(text);
});

test("letters are italic and names upright, and a line is not broken inside mathematics", () => {
  expect(runsOf(String.raw`$\log t$`).map(({ math }) => math)).toEqual(["upright", "upright", "italic"]);
  expect(wrapped("the gap $f(x) - f^*$ at each step", 100)).toEqual(["the gap", "$f(x) - f^*$ at", "each step"]);
});

test("each size has its width, a slide its shape, and titles stay text", async () => {
  const subject = { name: "convergence", curves: await figureOf(bowl(0.5)) };
  const titles = { convergence: { title: String.raw`<script>&$\text{<b>}$`, x: "time $t$", y: "" } };
  const [column, page, slide] = ["column", "page", "slide"].map((size) => pictureOf(subject, "", "", { size, titles }));
  expect([column.width, page.width, slide.height]).toEqual([3.25, 6.75, 7.5]);
  expect(column.svg).toContain('width="3.25in"');
  expect(column.svg).toMatch(/time <tspan[^>]*italic[^>]*>t</);
  expect(column.svg).not.toMatch(/<script|<b>|foreignObject|gap/);
});

test.each([
  ["1/t^2", (t) => 1 / t ** 2],
  [String.raw`$\frac{3}{\sqrt{t}}$`, (t) => 3 / Math.sqrt(t)],
  ["f(t) = 0.9^t", (t) => 0.9 ** t],
  ["-1 + t/10", (t) => t / 10 - 1],
  ["0.001", () => 0.001],
])("the reference curve %s has its formula's values", async (formula, value) => {
  const { curves } = await figureOf(bowl(0.5, { steps: 100, view: { references: [formula] } }));
  expect(curves[1].x.at(-1)).toBe(100);
  for (const [at, t] of curves[1].x.entries()) expect(curves[1].y[at] / value(t)).toBeCloseTo(1, 10);
});

test("a bad reference curve is refused or left out, and a wild one does not take over the scale", async () => {
  for (const formula of ["1/", "1/k", "x/t", "1/y", ""]) expect(readReference(pool.core, formula).error).toBeTruthy();
  const figure = await figureOf(bowl(0.5, { view: { references: ["1/", "10^(90t)"] } }));
  expect(figure.curves).toHaveLength(2);
  expect(wholeOf(figure).y[1]).toBeLessThan(1);
});

test("the best so far is the running minimum, in the chart and its CSV", async () => {
  const swinging = bowl(1, { steps: 50, methods: [{ kind: "momentum", stepSize: 0.4, damping: 0.1 }] });
  const gaps = rowsOf(await curvesCsv(pool, read(swinging)))
    .slice(1)
    .map((row) => row[3]);
  const lowest = gaps.map((_, at) => Math.min(...gaps.slice(0, at + 1)));
  expect(lowest).not.toEqual(gaps);
  const best = { ...swinging, view: { best: true } };
  expect([...(await figureOf(best)).curves[0].y]).toEqual(lowest);
  expect(rowsOf(await curvesCsv(pool, read(best))).map((row) => row[3])).toEqual(["lowest_gap", ...lowest]);
});

const sweep = [{ path: "methods.0.stepSize", values: [0.5, 3] }];

test("a sweep gives a convergence curve for each value", () => {
  const { stdout } = hdlab(["run", "-", "--csv", "-"], bowl(0.1, { steps: 1, sweep, view: { figure: "curves" } }));
  expect(rowsOf([stdout]).slice(1)).toEqual([
    ["ε = 0.5", 0, 0.5],
    ["ε = 0.5", 1, 0.125],
    ["ε = 3", 0, 0.5],
    ["ε = 3", 1, 2],
  ]);
});

test("paths have every coordinate at every step", async () => {
  const rows = rowsOf(await pathsCsv(pool, read(bowl(1, { dimension: 3, steps: 1, replicates: 5 }))));
  expect(rows.map((row) => row.length)).toEqual([5, 5, 5]);
  expect(rows[0]).toEqual(["method", "step", "x1", "x2", "x3"]);
  const swept = rowsOf([hdlab(["run", "-", "--paths-csv", "-"], bowl(0.1, { sweep })).stdout]);
  expect(swept.slice(1).map((row) => row[3])).toEqual([1, 0.5, 0.25, 0.125, 1, -2, 4, -8]);
});

test("the command line and the API give the same curves and paths", () => {
  const document = bowl(0.1, { sweep });
  const printed = JSON.parse(hdlab(["run", "-", "--curves", "--paths"], document).stdout);
  expect(printed.curves[1]).toMatchObject({ cell: [1], steps: [0, 1, 2, 3], gap: [0.5, 2, 8, 32] });
  expect(printed.paths[1].x).toEqual([[1], [-2], [4], [-8]]);
  const program = `import { run } from "hdlab";
    console.log(JSON.stringify(await run(${JSON.stringify(document)}, { curves: true, paths: true })));`;
  expect(JSON.parse(spawnSync(process.execPath, ["--input-type=module", "-e", program]).stdout)).toEqual(printed);
});

test("the theory's first sentence rests on the assumptions that the method needs", () => {
  const groups = { A: "holds", B: "no-violation-found", C: "violated", D: "unchecked" };
  const said = (needs, isPlain = true) => coverageOf({ needs, groups }, "M", isPlain);
  expect(said("A")).toMatch(/^The theory covers M here: Assumption A holds/);
  expect(said("A", false)).toContain("only with");
  expect(said("AB")).toMatch(/^The theory appears to cover/);
  expect(said("ABC")).toBe("The theory does not cover M here, because Assumption C fails.");
  expect(said("ABD")).toMatch(/^It is not known/);
});

test("a method's name is typeset in the chart and plain in the CSV, and a label stays as typed", async () => {
  const methods = [1e-5, 2e-5, 0.1].map((stepSize) => ({ kind: "gradient-descent", stepSize }));
  methods[2].label = "run 3e4";
  const document = bowl(1, { methods, steps: 0 });
  const ends = (names) => names.map((name) => name.split(" ").at(-1));
  expect(ends((await figureOf(document)).curves.map(({ name }) => name))).toEqual(["10⁻⁵", "2×10⁻⁵", "3e4"]);
  expect(ends(rowsOf(await curvesCsv(pool, read(document))).map(([name]) => name))).toEqual([
    "method",
    "1e-5",
    "2e-5",
    "3e4",
  ]);
});

test("a LaTeX table sets its powers of ten and rates", () => {
  const table = latexTable([["run 3e4", "≤1e-15", "-2.5e-9", "sublinear, 1/t^1.8"]]);
  for (const cell of ["run 3e4", "{\\le}10^{-15}$", "$-2.5{\\times}10^{-9}$", "$1/t^{1.8}$"])
    expect(table).toContain(cell);
});
