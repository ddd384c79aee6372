// What views ask about a regression.

import { computedPart, type Experiment } from "../document/document.ts";
import type { Core } from "../workers/core.ts";
import type { Pool } from "../workers/pool.ts";
import { NOTHING_RECORDED } from "./job.ts";
import { describeProblem } from "./problem.ts";

export type Design = ReturnType<Core["api"]["describeDesign"]>;

export function designOf(core: Core, text: string): Design {
  return core.api.describeDesign(core.open(text));
}

/** (actual, predicted) in turn for up to 2,000 rows from all over the table; for labels, (±1, score). */
export function fitAt(core: Core, text: string, x: Float64Array): Float64Array {
  return core.api.fitAt(core.open(text), x);
}

export interface Coefficient {
  /** One of the design's coordinates. */
  name: string;
  value: number;
  /** At the minimum, if there is one. */
  best?: number;
}

/** x in the table's own units, with the standardizing undone. */
export function coefficientsAt(core: Core, text: string, x: Float64Array): Coefficient[] {
  const values = core.api.coefficientsAt(core.open(text), x);
  const best = core.api.bestCoefficients(core.open(text));
  return designOf(core, text).coordinates.map((name, at) => ({ name, value: values[at] as number, best: best[at] }));
}

/** The rows that a minibatch is drawn from. */
export function rowsOf(core: Core, experiment: Experiment): number {
  if (experiment.objective.kind === "problem") return describeProblem(core, experiment).rows;
  return designOf(core, computedPart(experiment)).rowsUsed;
}

/** What turns a method's count of gradients into passes over the data. */
export function passesPerGradient(core: Core, experiment: Experiment, index: number): number {
  const method = experiment.methods[index];
  const noise = method?.noise ?? experiment.noise;
  const isExact = core.catalog.method.find(({ name }) => name === method?.kind)?.noisyGradients === "none";
  if (isExact || noise.kind !== "minibatch") return 1;
  return Number(noise.size) / rowsOf(core, experiment);
}

/** Replicate 0's x after `step` steps, or at its end if that comes first. It works for any objective. */
export async function positionAt(
  pool: Pool,
  experiment: Experiment,
  method: number,
  step: number,
  signal?: AbortSignal,
): Promise<{ step: number; x: Float64Array }> {
  const text = computedPart(experiment);
  const share = Math.min(1, (step + 20) / (experiment.steps + 20)) / experiment.replicates;
  const recording = { ...NOTHING_RECORDED, path: "position" as const, to: step };
  const { report } = await pool.run(
    "runs",
    { method, cells: [0], first: 0, count: 1, recording },
    { text, seconds: share * pool.core.estimateSeconds(text), signal },
  );
  return { step: report.path[0] as number, x: report.path.slice(1) };
}
