// An experiment's main chart as a small picture without words. It names colours by number, so it suits either theme.
import { computedPart, type Experiment } from "../document/document.ts";
import { measureOf, viewOf } from "../document/view.ts";
import { summarize } from "../runs/summarize.ts";
import { runSweep } from "../runs/sweep.ts";
import type { Pool } from "../workers/pool.ts";
import { convergenceFigure } from "./convergence.ts";
import { type CurveFigure, wholeOf } from "./curves.ts";
import { plotIn } from "./frame-svg.tsx";
import { DIVERGED, type MapFigure, sweepMap } from "./map.ts";
import { CellPaths, eachRun } from "./map-svg.tsx";
import { linesOf, marksBehind, type Pixel } from "./marks.ts";
import { PRINT } from "./palette.ts";
import { sweepCurves } from "./sweep.ts";
import { THUMBNAIL, type Thumbnail } from "./thumbnail-svg.tsx";

const MARGIN = 10;
/** A picture this small shows no more of a sweep or an ensemble than these. */
const MOST_VALUES = 24;
const MOST_REPLICATES = 16;

const pathOf = (points: Pixel[]): string =>
  `M${points.map((point) => point.map((at) => Number(at.toFixed(1)))).join(" ")}`;

function ofCurves(figure: CurveFigure): Thumbnail {
  const { width, height } = THUMBNAIL;
  const shown = wholeOf(figure);
  const plot = plotIn({ left: MARGIN, right: width - MARGIN, top: MARGIN, bottom: height - MARGIN }, shown);
  const lines = linesOf(figure, shown, PRINT, width / 2).map(({ points }, index) => {
    const pixels = points
      .map(({ x, y }): Pixel => [plot.xAt(x), plot.yAt(y)])
      .filter(([x, y]) => Number.isFinite(x + y));
    const { name = "", colour = 0 } = figure.curves[index] ?? {};
    return { name, colour, d: pathOf(pixels), end: pixels.at(-1) };
  });
  const bands = figure.curves.flatMap((curve) => {
    const scene = { figure: { ...figure, curves: [curve] }, plot, palette: PRINT, nameWidth: 0, widthOf: () => 0 };
    const widest = marksBehind(scene).findLast(({ kind }) => kind === "area");
    const points = widest?.kind === "area" ? widest.points : [];
    const every = Math.ceil(points.length / 120);
    return points.length > 0 ? [{ colour: curve.colour, d: pathOf(points.filter((_, at) => at % every === 0)) }] : [];
  });
  return { lines: lines.filter(({ end }) => end), bands, cells: [] };
}

function ofMap(map: MapFigure): Thumbnail {
  const box = { left: 0, right: THUMBNAIL.width, top: 0, bottom: THUMBNAIL.height };
  const cells = new CellPaths(plotIn(box, { x: [0, map.columns], y: [0, map.rows] }));
  for (let column = 0; column < map.columns; column++)
    eachRun(map, column, (fill, row, end) => fill !== DIVERGED && cells.add(fill, column, row, end));
  return { lines: [], bands: [], cells: [...cells.paths] };
}

export async function thumbnailOf(pool: Pool, whole: Experiment): Promise<Thumbnail> {
  const { core } = pool;
  const sweep = whole.sweep?.map((axis) => (axis.count ? { ...axis, count: Math.min(axis.count, MOST_VALUES) } : axis));
  const experiment = { ...whole, sweep, replicates: Math.min(whole.replicates, sweep ? 3 : MOST_REPLICATES) };
  await pool.data.solve(computedPart(experiment));
  const reference = core.reference(computedPart(experiment));
  if (!sweep) {
    const results = await summarize(pool, experiment, measureOf(viewOf(experiment)));
    return ofCurves(convergenceFigure(core, experiment, reference, results));
  }
  const data = { ...(await runSweep(pool, experiment)), catalog: core.catalog, experiment, reference };
  return sweep.length === 1 ? ofCurves(sweepCurves(data, "gap")) : ofMap(sweepMap(data, "gap", 0, PRINT));
}
