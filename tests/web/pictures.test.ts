// Every kind of chart as a saved picture, read back by an XML parser.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { computedPart } from "../../web/lab/document/document.ts";
import { exampleText } from "../../web/lab/examples/example.ts";
import { examples } from "../../web/lab/examples/index.ts";
import { pictureOf } from "../../web/lab/export/svg.tsx";
import { convergenceFigure, shownMethods } from "../../web/lab/figures/convergence.ts";
import { searchesDrawing } from "../../web/lab/figures/search-svg.tsx";
import { figureNameOf, SWEEP_FIGURES, sweepCurves } from "../../web/lab/figures/sweep.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { runSweep } from "../../web/lab/runs/sweep.ts";
import { tune } from "../../web/lab/runs/tune.ts";
import { catalog, load, pool } from "./support.ts";

const READ_TEXTS = `
import json, sys
from xml.etree.ElementTree import fromstring
print(json.dumps([[node.text for node in fromstring(svg).findall(".//{*}text")] for svg in json.load(sys.stdin)]))`;

/** The texts of each picture. Python's parser, Expat, refuses any that is not well formed. */
function textsOf(subjects, title) {
  const pictures = subjects.map((subject) => pictureOf(subject, title, "https://example.org/#a&b").svg);
  for (const svg of pictures) expect(svg).not.toMatch(/NaN|Infinity|undefined/);
  const { stdout, stderr } = spawnSync(process.env.HDLAB_PYTHON ?? "python3", ["-X", "utf8", "-c", READ_TEXTS], {
    input: JSON.stringify(pictures),
    encoding: "utf8",
  });
  expect(stderr).toBe("");
  return JSON.parse(stdout);
}

async function chartsOf(document) {
  const experiment = await load(document);
  const text = computedPart(experiment);
  const results = await summarize(pool, experiment, { path: "landscape" });
  const reference = pool.core.reference(text);
  const shown = shownMethods(catalog, experiment);
  const extent = { left: -3, right: 3, bottom: -3, top: 3 };
  const plane = {
    frame: { extent, width: 300, height: 300 },
    terrain: { extent, grid: await pool.run("landscape", { extent, across: -1, up: -1 }, { text, seconds: 0 }) },
    trails: [
      ...shown.map((method) => ({ ...method, path: results[method.index].path })),
      { name: "none", colour: 0, path: [] },
    ],
    minima: [[0, 0]],
    axisNames: ["x₁", "x₂"],
  };
  const brief = { ...experiment, steps: 10, replicates: 1, sweep: undefined };
  const { methods } = await tune(pool, brief, { goal: "late-gap", budget: 40 });
  const searches = shown.map(({ name, index }) => ({
    name,
    catalog,
    method: experiment.methods[index],
    search: methods[index],
  }));
  const charts = [
    { name: "convergence", curves: convergenceFigure(pool.core, experiment, reference, results) },
    { name: "landscape", plane },
    { name: "tuning", draw: () => searchesDrawing(searches) },
  ];
  if (!experiment.sweep) return charts;
  const data = { ...(await runSweep(pool, experiment)), catalog, experiment, reference };
  const figures = Object.keys(SWEEP_FIGURES).filter((figure) => figureNameOf(experiment, figure) === figure);
  const curvesOf = (figure) => (experiment.sweep.length === 1 ? sweepCurves(data, figure) : undefined);
  return [
    ...charts,
    ...figures.map((figure) => ({ name: "sweep", curves: curvesOf(figure), sweep: { data, figure, method: 0 } })),
  ];
}

/** With fewer runs, which changes no kind of mark. */
function smaller({ sweep, replicates = 1, steps = 1000, ...rest }) {
  const coarse = sweep?.map((axis) => (axis.count ? { ...axis, count: Math.min(axis.count, 10) } : axis));
  return { ...rest, sweep: coarse, replicates: Math.min(replicates, 4), steps: Math.min(steps, 300) };
}

test.each(examples)("the charts of $id are well-formed XML, and name their methods", async (example) => {
  const charts = [];
  for (const panel of example.panels.keys())
    charts.push(...(await chartsOf(smaller(JSON.parse(exampleText(example, panel))))));
  const [{ name }] = charts[0].curves.curves;
  const texts = textsOf(charts, example.title);
  for (const own of texts.slice(0, charts.length / example.panels.length)) expect(own).toContain(name);
});

test("any title and label stay text, also where no candidate of a search diverged", async () => {
  const label = `]]> <a b> & "d" ' ]]>`;
  const sweep = ["methods.0.stepSize", "objective.condition"].map((path) => ({ path, values: [1, 2] }));
  const methods = [{ kind: "adam", stepSize: 0.1, label }];
  const charts = await chartsOf({ objective: { kind: "quadratic" }, steps: 20, methods, sweep });
  for (const texts of textsOf(charts, `${label}\u0007\ud800\uffff`)) {
    expect(texts[0]).toBe(`${label}   `);
    expect(texts).toContain(label);
  }
});
