// A rule's first iterates, and where they part from another rule's.
import { computedPart, type Experiment } from "../document/document.ts";
import { NOTHING_RECORDED } from "../runs/job.ts";
import type { Report } from "../workers/core.ts";
import type { Pool } from "../workers/pool.ts";
import type { Iterate } from "./assignment.ts";
import { againstClock, type RunOptions } from "./clock.ts";
import { refuseLongRun } from "./settings.ts";

/** Of the size of x: what rounding alone may do to a rule that has hardly moved. */
const ROUNDING = 1e-12;

export interface Stretch {
  /** From the start on. Under minibatch noise some of the later steps are left out. */
  iterates: Iterate[];
  /** Calls of f away from x count as gradients. */
  gradients: number;
  /** Why the run ended before its time. */
  breakdown?: string;
}

/** The first steps of the experiment's one method. Throws a Refusal, or Unfinished. */
export async function firstSteps(
  pool: Pool,
  experiment: Experiment,
  steps: number,
  options: RunOptions,
): Promise<Stretch> {
  const { core } = pool;
  const { objective, methods } = experiment;
  const needsMinimum =
    objective.minimum !== "find" || core.api.namesInScript(String(methods[0]?.text), true).taken.includes("fmin");
  const run = {
    ...experiment,
    objective: needsMinimum ? objective : { ...objective, minimum: undefined },
    replicates: 1,
    // When a rule is found to have converged depends on how it is written.
    tolerance: 0,
  };
  const text = computedPart(run);
  refuseLongRun(core, text);
  const seconds = core.estimateSeconds(text);
  const recording = { ...NOTHING_RECORDED, curves: true, path: "position" as const, points: steps, to: steps };
  const stretch: Stretch = { iterates: [], gradients: 0 };
  const width = experiment.dimension + 1;
  const take = ({ path, trace, status, reasons, gradients, values }: Report): void => {
    for (let at = 0; at < path.length; at += width)
      stretch.iterates.push({ step: path[at] as number, x: Array.from(path.subarray(at + 1, at + width)) });
    stretch.gradients = Math.max(stretch.gradients, trace.at(-2) ?? 0, (gradients[0] ?? 0) + (values[0] ?? 0));
    const ending = status.length > 0 && core.api.statuses()[status[0] as number];
    if (ending === "failed" || ending === "diverged") stretch.breakdown = reasons[0] || `It ${ending}.`;
  };
  const share = { method: 0, cells: [0], first: 0, count: 1, recording };
  await againstClock(options, (signal) =>
    pool.run("runs", share, { text, seconds, signal, onSlice: ({ report }) => take(report) }),
  );
  return stretch;
}

export interface Difference {
  step: number;
  /** The last step before it that agrees. */
  agreed: number;
  /** The coordinate that is furthest off, from 0. */
  coordinate: number;
  expected: number;
  /** Undefined if the run had broken down. */
  found?: number;
}

const largest = (values: number[]): number => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);

/**
 * The tolerance is relative to the furthest that the expected iterates have been from the start, since small steps
 * from a distant start would otherwise all look alike. A run that has converged stays where it is.
 */
export function firstDifference(expected: Iterate[], stretch: Stretch, tolerance: number): Difference | undefined {
  const start = expected[0]?.x ?? [];
  let [travelled, agreed] = [0, 0];
  for (const { step, x } of expected.slice(1)) {
    travelled = Math.max(travelled, largest(x.map((value, at) => value - Number(start[at]))));
    const own = stretch.iterates.findLast((other) => other.step <= step);
    if (!own || (stretch.breakdown && own === stretch.iterates.at(-1)))
      return { step, agreed, coordinate: 0, expected: Number(x[0]) };
    const errors = x.map((value, at) => Math.abs(value - Number(own.x[at]))).map((one) => (one >= 0 ? one : Infinity));
    const worst = largest(errors);
    if (worst > tolerance * travelled + ROUNDING * largest(x)) {
      const coordinate = errors.indexOf(worst);
      return { step, agreed, coordinate, expected: Number(x[coordinate]), found: own.x[coordinate] };
    }
    agreed = step;
  }
}
