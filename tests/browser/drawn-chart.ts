// Compares the points on the convergence chart with those that Node computes from the page's address.

import { computedPart } from "../../web/lab/document/document.ts";
import { showNumber } from "../../web/lab/document/powers.ts";
import { measureOf, viewOf } from "../../web/lab/document/view.ts";
import { methodNames } from "../../web/lab/document/wording.ts";
import { convergenceFigure } from "../../web/lab/figures/convergence.ts";
import { drawn, withinReach } from "../../web/lab/figures/curves.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { catalog, load, pool } from "../web/support.ts";
import { inAddress } from "./support.ts";

/** Zoomed in on a long run, the chart records the steps in view anew, unless it shows the best so far. */
function recordingOf(view, { steps }) {
  const { zoom, cost, logSteps, best } = view;
  if (!zoom || cost || best || steps <= 250) return measureOf(view);
  const [from, to] = zoom.x.map((end) => Math.min(Math.max(logSteps ? 10 ** end : end, 0), steps));
  return { ...measureOf(view), from: Math.floor(from), to: Math.ceil(to) };
}

async function figureOf(experiment) {
  const results = await summarize(pool, experiment);
  const view = viewOf(experiment);
  const recorded =
    view.zoom || view.measure ? await summarize(pool, experiment, recordingOf(view, experiment)) : results;
  return convergenceFigure(pool.core, experiment, pool.core.reference(computedPart(experiment)), results, recorded);
}

const readChart = ({ chart }) => ({
  shown: { x: [chart.scales.x.min, chart.scales.x.max], y: [chart.scales.y.min, chart.scales.y.max] },
  lines: chart.data.datasets.map(({ label, data }) => ({
    label,
    text: data.map(({ at, x, y }) => [at, x, y]).join(";"),
  })),
});

// The two JavaScript engines may round a logarithm differently.
const isNear = (a, b) => Object.is(a, b) || Math.abs(a - b) <= 1e-12 * Math.max(1, Math.abs(b));

function differenceOf(figure, curve, text, shown) {
  const points = text ? text.split(";").map((point) => point.split(",").map(Number)) : [];
  if ((points.at(-1)?.[0] ?? -1) !== curve.x.length - 1)
    return `${curve.name} does not end at point ${curve.x.length - 1}`;
  for (const [at, x, y] of points) {
    const height = drawn(figure.y, curve.y[at]);
    const wanted = [
      withinReach(drawn(figure.x, curve.x[at]), shown.x),
      figure.y.logarithmic && height === Number.NEGATIVE_INFINITY ? shown.y[0] : withinReach(height, shown.y),
    ];
    if (!isNear(x, wanted[0]) || !isNear(y, wanted[1])) return `${curve.name} has ${[x, y]} for ${wanted}`;
  }
}

/** The first difference, or "" if there is none. Curves that name no method, such as pinned ones, do not count. */
export async function chartAgainstAddress(page) {
  const experiment = await load(await inAddress(page));
  const [figure, { shown, lines }] = await Promise.all([
    figureOf(experiment),
    page.locator(".convergence canvas").evaluate(readChart),
  ]);
  const own = lines.filter(({ label }) => methodNames(catalog, experiment, showNumber).includes(label));
  const [labels, names] = [own.map(({ label }) => label), figure.curves.map(({ name }) => name)];
  if (String(labels) !== String(names)) return `${labels} are drawn for ${names}`;
  const { zoom } = viewOf(experiment);
  if (zoom && ![...zoom.x, ...zoom.y].every((end, at) => isNear(end, [...shown.x, ...shown.y][at])))
    return `${JSON.stringify(shown)} is shown for ${JSON.stringify(zoom)}`;
  return figure.curves.map((curve, at) => differenceOf(figure, curve, own[at].text, shown)).find(Boolean) ?? "";
}
