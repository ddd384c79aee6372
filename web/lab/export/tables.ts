// The results table for a report.
import type { Catalog } from "../document/catalog.ts";
import type { Experiment } from "../document/document.ts";
import { describeResult, formatNumber, type Reference, resultHeads } from "../document/wording.ts";
import { shownMethods } from "../figures/convergence.ts";
import type { MethodResult } from "../workers/core.ts";

/** The heads, then a row for each method that is not hidden. */
export function resultRows(
  catalog: Catalog,
  experiment: Experiment,
  reference: Reference,
  results: MethodResult[],
): string[][] {
  const heads = resultHeads(experiment, reference);
  const forEnsembles = (...cells: string[]): string[] => (experiment.replicates > 1 ? cells : []);
  const rows = shownMethods(catalog, experiment, formatNumber).map(({ index, name }) => {
    const row = describeResult(results[index] as MethodResult, experiment.replicates, reference);
    return [name, row.status, row.finalGap, ...forEnsembles(row.interval, row.spread), row.stepsToTarget, row.rate];
  });
  const all = [
    [
      "Method",
      "Status",
      heads.finalGap,
      ...forEnsembles("95% interval", "10% to 90%"),
      heads.stepsToTarget,
      "Measured rate",
    ],
    ...rows,
  ];
  return all.map((row) => row.map((cell) => cell.replace(/\p{Cc}/gu, " ")));
}

export function markdownTable([heads = [], ...rows]: string[][]): string {
  const escaped = (cell: string): string => cell.replace(/[\\`*_[\]<>|&~$!#]/g, "\\$&");
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |\n`;
  return line(heads.map(escaped)) + line(heads.map(() => "---")) + rows.map((row) => line(row.map(escaped))).join("");
}
