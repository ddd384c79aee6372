// What `hdlab tune` prints and writes.
import type { Catalog } from "../lab/document/catalog.ts";
import { computedPart, type Experiment } from "../lab/document/document.ts";
import { fileOf } from "../lab/links/file.ts";
import {
  describePlan,
  type Goal,
  goalsFor,
  seedsNote,
  type Tuning,
  tune,
  tuningRows,
  withTunedValues,
} from "../lab/runs/tune.ts";
import type { Pool } from "../lab/workers/pool.ts";
import { STANDARD, save, write } from "./files.ts";
import { portable, type SourceOptions } from "./input.ts";
import { aligned, printable } from "./output.ts";
import { progressBar } from "./progress.ts";

export interface TuneOptions {
  goal?: Goal;
  gradients?: boolean;
  budget: number;
  json?: boolean;
  out?: string;
}

function report(catalog: Catalog, experiment: Experiment, tuning: Tuning): string {
  const rows = tuningRows(catalog, experiment, tuning);
  const seeds = seedsNote(experiment, tuning);
  const table = aligned([
    ["Method", "Values", "Before", "After", seeds ? "On the tuning seeds" : ""],
    ...rows.map((row) => [row.name, row.values.join(", "), row.before, row.after, row.onTuningSeeds]),
  ]);
  const notes = [
    ...(seeds ? [seeds] : []),
    ...rows.flatMap(({ name, notes }) => notes.map((note) => `${name}. ${note}`)),
  ];
  const head = `${describePlan(experiment, tuning)}\n`;
  return [head, table, notes.map((note) => `${printable(note)}\n`).join("")].filter(Boolean).join("\n");
}

export async function tuneAndReport(
  pool: Pool,
  experiment: Experiment,
  options: SourceOptions & TuneOptions,
): Promise<void> {
  const { core } = pool;
  const { goal = goalsFor(core.reference(computedPart(experiment)))[0], gradients = false, budget, out } = options;
  const json = options.json || out === STANDARD;
  const bar = progressBar();
  const tuning = await tune(pool, experiment, { goal, budget, byGradients: gradients }, { onProgress: bar.update });
  bar.clear();

  const tuned = { ...withTunedValues(experiment, tuning), engine: core.catalog.engine };
  const document = await fileOf(await portable(pool, tuned, options)).text();
  const table = report(core.catalog, experiment, tuning);
  try {
    if (out && out !== STANDARD) await save(out, document);
  } finally {
    if (json) process.stderr.write(table);
    await write(json ? document : table);
  }
}
