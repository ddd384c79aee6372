// What `hdlab run` prints and writes.

import { sort } from "d3-array";
import { computedPart, type Experiment } from "../lab/document/document.ts";
import { viewOf } from "../lab/document/view.ts";
import {
  counted,
  formatCount,
  formatGap,
  formatNumber,
  formatShare,
  methodNames,
  resultHeads,
  sweptTarget,
} from "../lab/document/wording.ts";
import type { Subject } from "../lab/export/subject.ts";
import { resultRows } from "../lab/export/tables.ts";
import { convergenceFigure, shownMethods, withReferences } from "../lab/figures/convergence.ts";
import type { CurveFigure } from "../lab/figures/curves.ts";
import { figureNameOf, hasGaps, type Quantity, type SweepData, sweepCurves } from "../lab/figures/sweep.ts";
import { sweepConvergence, sweptMethod } from "../lab/figures/sweep-convergence.ts";
import { linkIfItFits } from "../lab/links/link.ts";
import { allCurves, allPaths } from "../lab/runs/record.ts";
import { indicesOf, streamRuns } from "../lab/runs/stream.ts";
import { summarize } from "../lab/runs/summarize.ts";
import { runSweep } from "../lab/runs/sweep.ts";
import type { Pool } from "../lab/workers/pool.ts";
import { type Paths, STANDARD, save, write } from "./files.ts";
import { progressBar } from "./progress.ts";

/** Text from a document, without the control characters that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

async function printJson(
  pool: Pool,
  experiment: Experiment,
  { x: finalPoints, curves, paths }: Outputs,
): Promise<void> {
  const { version, engine } = pool.core.catalog;
  const minimum = pool.core.open(computedPart(experiment)).minimum();
  const bar = progressBar();
  let before = `${JSON.stringify({ version, engine, minimum }).slice(0, -1)},"runs":[\n`;
  for await (const runs of streamRuns(pool, experiment, { finalPoints, onProgress: bar.update })) {
    if (process.stdout.isTTY) bar.clear();
    await write(before + runs.map((run) => JSON.stringify(run)).join(",\n"));
    before = ",\n";
  }
  bar.clear();
  await write("\n]");
  const lists = { curves: curves && allCurves, paths: paths && allPaths };
  for (const [name, record] of Object.entries(lists)) {
    if (!record) continue;
    for (const [at, entry] of (await record(pool, experiment)).entries())
      await write(`${at === 0 ? `,"${name}":[` : ","}\n${JSON.stringify(entry)}`);
    await write("\n]");
  }
  await write("}\n");
}

export function aligned(rows: string[][]): string {
  const widths =
    rows[0]?.map((_, column) => rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0)) ?? [];
  return rows
    .map(
      (row) =>
        `${row
          .map((cell, column) => printable(cell).padEnd(widths[column] ?? 0))
          .join("  ")
          .trimEnd()}\n`,
    )
    .join("");
}

function headline({ title, objective, dimension, noise, steps, replicates, seed }: Experiment): string {
  const setting = [objective.kind, `d = ${formatCount(dimension)}`, counted(steps, "step")];
  if (noise.kind !== "none") setting.push(`${noise.kind} noise`);
  if (replicates > 1) setting.push(`${formatCount(replicates)} replicates`, `seed ${seed}`);
  return `${title ? `${printable(title)}\n` : ""}${setting.join(", ")}\n\n`;
}

/** More rows than a person would read. */
const MOST_SWEEP_ROWS = 2000;

function sweepTable({ catalog, experiment, reference, grid, methods }: SweepData): string {
  const names = methodNames(catalog, experiment);
  const heads = resultHeads(experiment, reference);
  const cells = [...grid.replicates.keys()].slice(0, Math.ceil(MOST_SWEEP_ROWS / methods.length));
  const rows = cells.flatMap((cell) =>
    methods.map(({ gap, stepsToTarget, diverged }, method) => [
      ...(indicesOf(grid, cell) ?? []).map((index, axis) =>
        formatNumber((axis === 0 ? grid.first : grid.second)[index] as number, 6),
      ),
      names[method] as string,
      gap[cell] === Number.POSITIVE_INFINITY ? "–" : formatGap(gap[cell] as number, reference),
      Number.isFinite(stepsToTarget[cell]) ? formatCount(stepsToTarget[cell] as number) : "–",
      formatShare(diverged[cell] as number, 1),
    ]),
  );
  const left = grid.replicates.length - cells.length;
  const table = aligned([
    [
      ...(experiment.sweep ?? []).map(({ path }) => path),
      "Method",
      heads.finalGap,
      `Steps to ${sweptTarget(experiment, reference)}`,
      "Diverged or failed",
    ],
    ...rows,
  ]);
  return left > 0 ? `${table}… and ${counted(left, "more cell")}; --csv and --json give them all.\n` : table;
}

interface Summary {
  table: string;
  subject: Subject;
}

async function summaryOf(pool: Pool, experiment: Experiment, onProgress: (share: number) => void): Promise<Summary> {
  const { catalog } = pool.core;
  await pool.data.solve(computedPart(experiment));
  const reference = pool.core.reference(computedPart(experiment));
  const view = viewOf(experiment);
  const { figure: wanted, focus, measure, zoom } = view;
  if (!experiment.sweep) {
    const results = await summarize(pool, experiment, { onProgress, minimaFound: true });
    const recorded = measure && (await summarize(pool, experiment, { onProgress, measure }));
    const table = aligned(resultRows(catalog, { ...experiment, view: undefined }, reference, results));
    return {
      table,
      subject: {
        name: "convergence",
        zoom,
        curves: withReferences(pool.core, convergenceFigure(pool.core, experiment, reference, results, recorded), view),
      },
    };
  }
  const data = { ...(await runSweep(pool, experiment, { onProgress })), catalog, experiment, reference };
  const figure = figureNameOf(experiment, wanted, hasGaps(data));
  const shown = shownMethods(catalog, experiment).map(({ index }) => index);
  const method = shown.find((index) => index === focus) ?? shown[0] ?? 0;
  if (figure === "curves") {
    const traced = sweptMethod(experiment) ?? method;
    const curves = await sweepConvergence(pool, data, traced, { onProgress });
    return {
      table: sweepTable(data),
      subject: { name: "sweep", curves, method: methodNames(catalog, experiment)[traced] },
    };
  }
  const curves = experiment.sweep.length === 1 ? sweepCurves(data, figure as Quantity) : undefined;
  return {
    table: sweepTable(data),
    subject: { name: "sweep", curves, sweep: { data, figure, method } },
  };
}

export interface Outputs {
  json?: boolean;
  x: boolean;
  curves?: boolean;
  paths?: boolean;
  pathsCsv?: string;
  csv?: string;
  svg?: string;
  base: string;
}

/** Where each output of a run goes. The table of results gives way to one that takes standard output. */
export function pathsOf({ json, csv, svg, pathsCsv }: Outputs): Paths {
  const printed = json
    ? { "--json": STANDARD }
    : [csv, svg, pathsCsv].includes(STANDARD)
      ? {}
      : { "the results": STANDARD };
  return { ...printed, "--csv": csv, "--svg": svg, "--paths-csv": pathsCsv };
}

async function saveFiles(
  pool: Pool,
  experiment: Experiment,
  subject: Subject,
  { csv, svg, pathsCsv, base }: Outputs,
): Promise<void> {
  const picture = async (): Promise<void> => {
    if (!svg) return;
    const { pictureOf } = await import("../lab/export/svg.tsx");
    const link = await linkIfItFits(base, experiment);
    await save(svg, pictureOf(subject, experiment.title, link, viewOf(experiment)).svg);
  };
  const numbers = async (): Promise<void> => {
    if (!csv) return;
    const { curvesCsv, figureCsv, sweepCsv } = await import("../lab/export/csv.ts");
    const bar = progressBar();
    const pieces = subject.sweep
      ? sweepCsv(subject.sweep.data)
      : experiment.sweep
        ? figureCsv(subject.curves as CurveFigure)
        : await curvesCsv(pool, experiment, { onProgress: bar.update });
    bar.clear();
    await save(csv, pieces);
  };
  const paths = async (): Promise<void> => {
    if (pathsCsv) await save(pathsCsv, await (await import("../lab/export/csv.ts")).pathsCsv(pool, experiment));
  };
  const outputs = [
    [svg, picture],
    [csv, numbers],
    [pathsCsv, paths],
  ] as const;
  for (const [, output] of sort(outputs, ([file]) => file === STANDARD)) await output();
}

export async function runAndReport(pool: Pool, experiment: Experiment, outputs: Outputs): Promise<void> {
  const { json, csv, svg, pathsCsv } = outputs;
  if (json && !csv && !svg && !pathsCsv) return printJson(pool, experiment, outputs);
  const bar = progressBar();
  const { table, subject } = await summaryOf(pool, experiment, bar.update);
  bar.clear();
  // Files come first, since a reader that closes the pipe ends the program.
  await saveFiles(pool, experiment, subject, outputs).finally(() => {
    if (json) return printJson(pool, experiment, outputs);
    const report = headline(experiment) + table;
    return [csv, svg, pathsCsv].includes(STANDARD) ? process.stderr.write(report) : write(report);
  });
}
