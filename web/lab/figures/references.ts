// Curves to compare against, typed as formulas in t. The core reads each as the function x + formula with the
// parameter t, and gives its values at x = 0 as a sweep over t.
import { range } from "d3-array";
import { NOTHING_RECORDED } from "../runs/job.ts";
import { borrowing, type Core } from "../workers/core.ts";
import { type Axis, type Curve, undrawn } from "./curves.ts";
import { NEUTRAL } from "./inks.ts";

const DASHES = [
  [6, 4],
  [1.5, 3],
  [9, 3, 1.5, 3],
  [14, 4],
];
const POINTS = 120;

const asFunction = (formula: string): string =>
  `x + ${formula.replace(/^\s*\$+|\$+\s*$/g, "").replace(/^\s*\w(\(t\))?\s*=/, "")}`;

/** The formula as TeX, or why it is no formula in t. */
export function readReference({ api }: Core, formula: string): { tex: string; usesT: boolean } | { error: string } {
  const only = "Write it in t alone, such as 1/t^2 or 10 * 0.9^t.";
  const expression = asFunction(formula);
  const reading = api.describeFormula(expression, false, 1);
  if ("error" in reading) return reading;
  // Without the added x, only a formula with a coordinate of its own is a function.
  if ("tex" in api.describeFormula(expression.slice(4), false, 1)) return { error: only };
  const other = reading.parameters.find((name) => name !== "t");
  if (other) return { error: `${other} has no value. ${only}` };
  return { tex: reading.tex.replace(/^x\s*\+?\s*/, ""), usesT: reading.parameters.length > 0 };
}

function valuesAt(core: Core, formula: string, usesT: boolean, times: number[]): Float64Array {
  const text = JSON.stringify({
    objective: { kind: "formula", expression: asFunction(formula) + (usesT ? "" : " + 0t"), parameters: { t: 1 } },
    dimension: 1,
    start: { kind: "constant", value: 0 },
    steps: 0,
    methods: [{ kind: "gradient-descent", stepSize: 1 }],
    sweep: [{ path: "objective.parameters.t", values: times }],
  });
  const cells = Float64Array.from(times.keys());
  return borrowing(new core.api.RunTask(core.open(text), 0, cells, 0, times.length, NOTHING_RECORDED), (task) => {
    while (!task.advance(Number.MAX_SAFE_INTEGER));
    const { cell, f } = task.takeReport();
    return cells.map((at) => f[cell.indexOf(at)] as number);
  });
}

/** Evenly spread over what is shown, and closer together near 0, where a power of t bends most. */
function timesOver(x: Axis, [from, to]: number[] = []): number[] {
  const shares = range(POINTS + 1).flatMap((at) => [at / POINTS, (at / POINTS) ** 4]);
  const times = shares.map((share) => undrawn(x, (from as number) + share * ((to as number) - (from as number))));
  // Steps count from 1, as 1/t has no value at 0.
  const first = Math.min(1, (times.at(-1) as number) / POINTS);
  return [...new Set(times.map((t) => Math.max(t, first)))].filter(Number.isFinite).sort((a, b) => a - b);
}

/** The latest curves, which stay the same while a slider is dragged. */
let latest: { key: string; curves: Curve[] } | undefined;

/** A formula that cannot be read is left out, as is each point that the axis cannot show. */
export function referenceCurves(core: Core, formulas: string[], x: Axis, y: Axis, shown = x.range): Curve[] {
  if (formulas.length === 0) return [];
  const key = JSON.stringify([formulas, x, y, shown]);
  if (latest?.key === key) return latest.curves;
  const times = timesOver(x, shown);
  const curves = formulas.flatMap((formula, index): Curve[] => {
    const reading = readReference(core, formula);
    if ("error" in reading || times.length === 0) return [];
    const values = valuesAt(core, formula, reading.usesT, times);
    const least = y.logarithmic ? (y.floor ?? 0) : Number.NEGATIVE_INFINITY;
    const kept = [...times.keys()].filter((at) => Number.isFinite(values[at]) && (values[at] as number) > least);
    const pick = (list: ArrayLike<number>): number[] => kept.map((at) => list[at] as number);
    const look = { name: `$${reading.tex.trim()}$`, colour: NEUTRAL, dash: DASHES[index] };
    return [{ ...look, x: pick(times), y: pick(values), isReference: true }];
  });
  latest = { key, curves };
  return curves;
}
