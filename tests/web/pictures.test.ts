// Every kind of chart as a saved picture, read back by an XML parser.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { named } from "../../web/lab/document/catalog.ts";
import { computedPart } from "../../web/lab/document/document.ts";
import { exampleText } from "../../web/lab/examples/example.ts";
import { examples } from "../../web/lab/examples/index.ts";
import { pictureOf } from "../../web/lab/export/svg.tsx";
import { convergenceFigure, shownMethods } from "../../web/lab/figures/convergence.ts";
import { boundFigure, energyFigure } from "../../web/lab/figures/energy.ts";
import { growthFigures } from "../../web/lab/figures/growth.ts";
import { phaseExtent } from "../../web/lab/figures/phase.ts";
import { FIRST_VIEWPOINT } from "../../web/lab/figures/relief.ts";
import { reliefDrawing } from "../../web/lab/figures/relief-svg.tsx";
import { searchesDrawing } from "../../web/lab/figures/search-svg.tsx";
import { figureNameOf, SWEEP_FIGURES, sweepCurves } from "../../web/lab/figures/sweep.ts";
import { designOf, fitAt, positionAt } from "../../web/lab/runs/regression.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { runSweep } from "../../web/lab/runs/sweep.ts";
import { tune } from "../../web/lab/runs/tune.ts";
import { catalog, load, pool } from "./support.ts";

const READ_TEXTS = `
import json, sys
from xml.etree.ElementTree import fromstring
print(json.dumps([["".join(node.itertext()) for node in fromstring(svg).findall(".//{*}text")] for svg in json.load(sys.stdin)]))`;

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

/** The charts of one method that has a momentum: Energy, Phase, Growth and Theory. */
async function momentumCharts(experiment, reference, { index, name, colour }) {
  const method = experiment.methods[index];
  const alone = (one) => ({ ...experiment, replicates: 1, methods: [one] });
  const ask = (task, input) =>
    pool.run(task, { method: 0, ...input }, { text: computedPart(alone(method)), seconds: 0 });
  const record = (one, recording) => summarize(pool, alone(one), recording);
  const [energy, kinetic, gap] = await Promise.all(
    ["energy", "kinetic", "gap"].map((measure) => record(method, { measure })),
  );
  const [{ path }] = await record(method, { path: "phase", across: 0 });
  const extent = phaseExtent(path);
  const phase = {
    frame: { extent, width: 300, height: 300 },
    terrain: { extent, grid: await ask("phase", { coordinate: 0, extent }) },
    trails: [{ name, colour, path }],
    minima: [],
    axisNames: ["x₁", "p₁"],
  };
  const growth = growthFigures(await ask("growth"), colour);
  const { theorem } = await ask("theory");
  const bound = boundFigure(pool.core, reference, theorem, method.stepSize, { energy, gap }, colour);
  return [
    { name: "phase", plane: phase },
    ...[energyFigure(reference, { energy, kinetic, gap }, colour), growth.f, growth.k, bound].map((curves) => ({
      name: "curves",
      curves,
      method: name,
    })),
  ];
}

async function fitChart(experiment, { index, name, colour }) {
  const text = computedPart(experiment);
  const { step, x } = await positionAt(pool, experiment, index, experiment.steps);
  const { labels } = designOf(pool.core, text);
  const { target } = experiment.objective;
  return { name: "fit", fit: { pairs: fitAt(pool.core, text, x), labels, target, method: name, step, colour } };
}

async function chartsOf(document) {
  const experiment = await load(document);
  const text = computedPart(experiment);
  const results = await summarize(pool, experiment, { path: "landscape" });
  const reference = pool.core.reference(text);
  const shown = shownMethods(catalog, experiment);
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
    { name: "tuning", draw: () => searchesDrawing(searches) },
  ];
  // The page offers no other chart of a network to save.
  if (experiment.objective.kind === "network") return charts;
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
  charts.push(
    { name: "landscape", plane },
    { name: "surface", draw: () => reliefDrawing(plane, plane.terrain, FIRST_VIEWPOINT) },
  );
  const withMomentum = shown.find(({ index }) => named(catalog.method, experiment.methods[index].kind).hamiltonian);
  if (withMomentum) charts.push(...(await momentumCharts(experiment, reference, withMomentum)));
  if (experiment.objective.data) charts.push(await fitChart(experiment, shown[0]));
  if (!experiment.sweep) return charts;
  const data = { ...(await runSweep(pool, experiment)), catalog, experiment, reference };
  const figures = Object.keys(SWEEP_FIGURES)
    .filter((figure) => figure !== "curves")
    .filter((figure) => figureNameOf(experiment, figure) === figure);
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
  for (const panel of example.panels.keys()) {
    const charts = await chartsOf(smaller(JSON.parse(exampleText(example, panel))));
    const names = charts[0].curves.curves.map(({ name }) => name);
    for (const [at, texts] of textsOf(charts, example.title).entries())
      expect(
        names.some((name) => texts.some((text) => text?.startsWith(name))),
        charts[at].name,
      ).toBe(true);
  }
});

test("any title and label stay text, also where no candidate of a search diverged", async () => {
  const label = `]]> <a b> & "d" ' ]]>`;
  const sweep = ["methods.0.stepSize", "objective.condition"].map((path) => ({ path, values: [1, 2] }));
  const methods = [
    { kind: "adam", stepSize: 0.1, label },
    { kind: "momentum", stepSize: 0.1, damping: 1, label },
  ];
  const charts = await chartsOf({ objective: { kind: "quadratic" }, steps: 20, methods, sweep });
  for (const texts of textsOf(charts, `${label}\u0007\ud800\uffff`)) {
    expect(texts[0]).toBe(`${label}   `);
    expect(texts.join()).toContain(label);
  }
});
