// Names and results in words, the same on the page and the command line.
import { type Catalog, named } from "./catalog.ts";
import type { Band, MethodResult, Rate } from "./core.ts";
import type { Experiment, Kinded, Method } from "./document.ts";

/** Not by Intl, whose first use holds up the first picture, and which is slow in a drag. */
export function formatCount(count: number): string {
  const text = Number.isFinite(count) ? String(Math.round(count)) : formatNumber(count);
  return text.replace(/\B(?=(\d{3})+$)/g, ",");
}

export function formatNumber(value: number, digits = 3): string {
  if (Number.isNaN(value)) return "–";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "-∞";
  const rounded = Number(value.toPrecision(digits));
  const plain = rounded === 0 || (Math.abs(rounded) >= 1e-3 && Math.abs(rounded) < 1e5);
  return plain ? String(rounded) : value.toExponential(digits - 1).replace(/\.?0*e\+?/, "e");
}

/** A percentage that is 0 or 100 only when it is exactly that. */
export function formatShare(count: number, total: number): string {
  const percent = (100 * count) / total;
  const isNearAnEnd = count > 0 && count < total && (percent < 1 || percent > 99);
  return `${isNearAnEnd ? Number(percent.toFixed(3)) : Math.round(percent)}%`;
}

export function formatDuration(seconds: number): string {
  const units: [string, number][] = [
    ["years", 31_557_600],
    ["days", 86_400],
    ["hours", 3600],
    ["minutes", 60],
  ];
  const [unit, length] = units.find(([, size]) => seconds >= 1.5 * size) ?? ["seconds", 1];
  return `${formatCount(seconds / length)} ${unit}`;
}

/** Each method's label, else its kind's title with whatever tells it from others of that kind. */
export function methodNames(catalog: Catalog, { methods, noise }: Experiment): string[] {
  const names = methods.map((method) => {
    if (method.label) return method.label;
    const kind = named(catalog.method, method.kind);
    const twins = methods.filter((other) => other.kind === method.kind && !other.label);
    const differs = (read: (other: Method) => unknown): boolean => twins.some((other) => read(other) !== read(method));
    const marks = kind.parameters
      .filter(({ name, type }) => type === "real" && method[name] !== undefined && differs((other) => other[name]))
      .map(({ name, symbol, label }) => `${symbol || label} = ${formatNumber(method[name] as number)}`);
    if (method.kinetic && differs((other) => other.kinetic?.kind)) marks.push(`${method.kinetic.kind} k`);
    const schedule = method.schedule as Kinded | undefined;
    if (schedule && differs((other) => (other.schedule as Kinded).kind)) marks.push(`${schedule.kind} schedule`);
    if (method.noise?.size !== undefined && differs((other) => other.noise?.size)) {
      marks.push(`batch ${method.noise.size}`);
    } else if (method.noise && differs((other) => other.noise?.kind)) {
      marks.push(method.noise.kind === "none" ? "no noise" : `${method.noise.kind} noise`);
    }
    const meetsNoise = Number(noise.variance) > 0 || noise.size !== undefined;
    if (kind.noisyGradients === "none" && meetsNoise) marks.push("exact gradients");
    return [kind.title, ...marks].join(", ");
  });
  return names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return earlier === 0 ? name : `${name} (${earlier + 1})`;
  });
}

export function runsEnded({ completed, converged, diverged, failed }: MethodResult): number {
  return completed + converged + diverged + failed;
}

export function describeStatus(result: MethodResult, replicates: number): string {
  const statuses = (["diverged", "failed", "converged", "completed"] as const).filter((status) => result[status] > 0);
  const [first] = statuses;
  const reason = result.reason ? `: ${result.reason}` : "";
  if (!first) return "unfinished";
  if (replicates === 1)
    return first === "completed" ? first : `${first} at step ${formatCount(result.endStep)}${reason}`;
  if (result[first] === replicates) return `all ${formatCount(replicates)} ${first}${reason}`;
  const counts = statuses.map((status) => `${formatShare(result[status], replicates)} ${status}`);
  const left = replicates - runsEnded(result);
  return [...counts, ...(left > 0 ? [`${formatShare(left, replicates)} unfinished`] : [])].join(", ") + reason;
}

export function describeRate({ trend, value }: Rate): string {
  // Enough digits to show how far the factor is from 1.
  const factor = (): string =>
    value.toPrecision(Math.min(12, Math.max(3, 1 - Math.floor(Math.log10(Math.abs(1 - value))))));
  switch (trend) {
    case "linear":
      return `linear, ×${factor()} a step`;
    case "growing":
      return `growing, ×${factor()} a step`;
    case "sublinear":
      return `sublinear, 1/t^${value.toFixed(1)}`;
    case "stalled":
      return "stalled";
    case "unknown":
      return "–";
  }
}

/** What gaps are measured from. */
export interface Reference {
  /** f*; NaN if none is stated, and then "gaps" are f itself. */
  minimum: number;
  /** Gaps below this are rounding noise. */
  floor: number;
}

export function formatGap(gap: number, { minimum, floor }: Reference, digits = 3): string {
  if (Math.abs(gap) < floor) return `≤${formatNumber(floor, 1)}`;
  return formatNumber(gap, Number.isNaN(minimum) ? 2 * digits : digits);
}

export function resultHeads(
  { replicates, targetGap }: Experiment,
  { minimum }: Reference,
): { finalGap: string; stepsToTarget: string } {
  return {
    finalGap: `${replicates > 1 ? "Median" : "Final"} ${Number.isNaN(minimum) ? "f" : "gap"}`,
    stepsToTarget: `Steps to ${formatNumber(targetGap)}`,
  };
}

export interface ResultRow {
  status: string;
  finalGap: string;
  /** The median's 95% confidence interval, and the 10% and 90% quantiles; empty where there is none. */
  interval: string;
  spread: string;
  stepsToTarget: string;
  rate: string;
}

export function describeResult(result: MethodResult, replicates: number, reference: Reference): ResultRow {
  const ends = ({ low, high }: Band): string =>
    replicates > 1 && Number.isFinite(low) ? `${formatGap(low, reference, 2)} to ${formatGap(high, reference, 2)}` : "";
  return {
    status: describeStatus(result, replicates) + (result.minimaFound && `; found ${result.minimaFound}`),
    finalGap: formatGap(result.finalGap.median, reference),
    interval: ends(result.medianInterval),
    spread: ends(result.finalGap),
    stepsToTarget: Number.isFinite(result.stepsToTarget) ? formatCount(result.stepsToTarget) : "–",
    // A rate is that of the gap, so it needs a minimum.
    rate: Number.isNaN(reference.minimum) ? "–" : describeRate(result.rate),
  };
}

export function olderEngineNote(catalog: Catalog, { engine }: Experiment): string | undefined {
  if (engine >= catalog.engine) return undefined;
  return `This experiment was made with engine ${engine} and runs on engine ${catalog.engine}, so sensitive runs may differ.`;
}
