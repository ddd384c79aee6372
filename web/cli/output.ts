import { once } from "node:events";
import { computedPart, type Experiment } from "../engine/document.ts";
import { streamRuns, summarize } from "../engine/jobs.ts";
import type { Pool } from "../engine/pool.ts";
import { describeResult, formatCount, formatNumber, methodNames } from "../engine/wording.ts";
import { progressBar } from "./progress.ts";

/** Text from a document, without the control characters that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

export async function printJson(pool: Pool, experiment: Experiment, finalPoints: boolean): Promise<void> {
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
  await write("\n]}\n");
}

function aligned(rows: string[][]): string {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0))) ?? [];
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

export async function printTable(pool: Pool, experiment: Experiment): Promise<void> {
  const { title, objective, dimension, noise, steps, replicates, seed, targetGap } = experiment;
  const bar = progressBar();
  const results = await summarize(pool, experiment, { onProgress: bar.update });
  bar.clear();

  const ensemble = replicates > 1;
  const names = methodNames(pool.core.catalog, experiment);
  const gapHeads = ensemble ? ["median gap", "10% to 90%"] : ["final gap"];
  const rows = results.map((result, index) => {
    const row = describeResult(result, replicates);
    const gaps = ensemble ? [row.finalGap, row.spread] : [row.finalGap];
    return [names[index] ?? "", row.status, ...gaps, row.stepsToTarget, row.rate].map(printable);
  });
  const setting = [objective.kind, `d = ${formatCount(dimension)}`, `${formatCount(steps)} steps`];
  if (noise.kind !== "none") setting.push(`${noise.kind} noise`);
  if (ensemble) setting.push(`${formatCount(replicates)} replicates`, `seed ${seed}`);
  const head = ["method", "status", ...gapHeads, `steps to ${formatNumber(targetGap)}`, "rate"];
  await write(`${title ? `${printable(title)}\n` : ""}${setting.join(", ")}\n\n${aligned([head, ...rows])}\n`);
}
