import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Papa from "papaparse";
import { afterAll, expect, test } from "vitest";
import { latexTable } from "../../web/lab/export/latex.ts";
import { markdownTable } from "../../web/lab/export/tables.ts";
import { decodeLink } from "../../web/lab/links/link.ts";
import { hdlab, read } from "./support.ts";

const folder = mkdtempSync(join(tmpdir(), "hdlab-"));
afterAll(() => rmSync(folder, { recursive: true }));

function exported(document) {
  const [csv, svg] = ["out.csv", "out.svg"].map((name) => join(folder, name));
  expect(hdlab(["run", "-", "--csv", csv, "--svg", svg], document)).toMatchObject({ status: 0, stderr: "" });
  const rows = Papa.parse(readFileSync(csv, "utf8"), { header: true, skipEmptyLines: true }).data;
  return { rows, svg: readFileSync(svg, "utf8") };
}

const bowl = {
  title: "50% & <b>\u0007",
  objective: { kind: "quadratic" },
  dimension: 1,
  steps: 12_000,
  methods: [{ kind: "gradient-descent", stepSize: 0.001, label: "=1+1" }],
};

test("curves are written step by step at full precision, and a label stays text", () => {
  const { rows } = exported(bowl);
  expect(rows).toHaveLength(12_001);
  let x = 1;
  for (const [step, row] of rows.entries()) {
    expect(row).toEqual({
      method: "'=1+1",
      step: String(step),
      gradient_evaluations: String(step),
      gap: String(0.5 * x * x),
    });
    x -= 0.001 * x;
  }
});

test.each([1, 2])("past 100,000 steps the rows are evenly spaced, with %i replicates", (replicates) => {
  const { rows } = exported({ ...bowl, replicates, steps: 100_010, methods: [{ ...bowl.methods[0], stepSize: 1e-5 }] });
  expect(rows).toHaveLength(50_006);
  expect(rows.findIndex(({ step }, at) => Number(step) !== 2 * at)).toBe(-1);
});

test("a CSV has the chart's methods and axes", () => {
  const data = { columns: ["t", "y"], rows: Array.from({ length: 8 }, (_, t) => [t, t * t]) };
  const methods = ["hidden", "shown"].map((label) => ({ kind: "gradient-descent", stepSize: 0.1, label }));
  const view = { methods: [{ hidden: true }, {}], cost: "passes", measure: "gradientNorm" };
  const noise = { kind: "minibatch", size: 2 };
  const fit = { objective: { kind: "regression", data, target: "y" }, noise, replicates: 1, steps: 12, methods, view };
  const { rows } = exported(fit);
  expect(Object.keys(rows[0])).toEqual(["method", "step", "gradient_evaluations", "gradient_norm", "passes"]);
  expect(rows.at(-1)).toMatchObject({ step: "12", passes: "3" });
  const swept = exported({ ...fit, sweep: [{ path: "objective.ridge", values: [0, 1] }] });
  expect([...rows, ...swept.rows].map(({ method }) => method)).toEqual(Array(rows.length + 2).fill("shown"));
});

test("the SVG is vector, with its legend, axis titles and link", async () => {
  const { svg } = exported({ ...bowl, noise: { kind: "additive", variance: 1 }, replicates: 9, steps: 100 });
  expect(svg).toMatch(/<polygon.*<polyline/s);
  for (const text of [">=1+1<", ">step<", "f(x) − f*<", "50% &amp; &lt;b> <"]) expect(svg).toContain(text);
  expect(svg).not.toMatch(/<image|<b>|NaN/);
  expect(read(await decodeLink(/<metadata>(.*)<\/metadata>/.exec(svg)[1])).replicates).toBe(9);
});

test("a sweep is written a row for each cell and method, and as a map", () => {
  const sweep = [
    { path: "methods.0.stepSize", values: [0.5, 3] },
    { path: "start.value", values: [1, 2] },
  ];
  const { rows, svg } = exported({ ...bowl, start: { kind: "constant", value: 1 }, steps: 600, sweep });
  expect(
    rows.map((row) => [
      row["methods.0.stepSize"],
      row["start.value"],
      row.median_gap,
      row.steps_to_target,
      row.share_diverged,
    ]),
  ).toEqual([
    ["0.5", "1", String(2 ** -997), "13", "0"],
    ["0.5", "2", String(2 ** -997), "14", "0"],
    ["3", "1", "Infinity", "", "1"],
    ["3", "2", "Infinity", "", "1"],
  ]);
  expect(svg).toMatch(/url\(#diverged\).*Step size ε.*>diverged</s);
});

test("a file that cannot be written is named", () => {
  const { status, stderr } = hdlab(["run", "-", "--csv", join(folder, "missing", "out.csv")], { ...bowl, steps: 1 });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/cannot write .*out\.csv/)]);
});

test("labels stay text in LaTeX and Markdown", () => {
  const rows = [["Method"], ["[a] 50% & <b> \\input{x} $ | γ"]];
  expect(latexTable(rows)).toContain(
    String.raw`\raggedright [a] 50\% \& $<$b$>$ $\backslash$input$\{$x$\}$ \$ $|$ $\gamma$ \tabularnewline`,
  );
  expect(latexTable([["η₁ café 中"]])).toContain(String.raw`$\eta$\textsubscript{1} caf\'{e} \otherletter{中}{4E2D}`);
  expect(markdownTable(rows)).toContain(String.raw`| \[a\] 50% \& \<b\> \\input{x} \$ \| γ |`);
});
