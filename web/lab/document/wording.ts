// Names and results in words, the same on the page and the command line.

import { sum } from "d3-array";
import type { Band, MethodResult, Rate } from "#core";
import { type Catalog, named } from "./catalog.ts";
import type { Experiment, Kinded, Method } from "./document.ts";

/** Not by Intl, whose first use holds up the first picture, and which is slow in a drag. */
export function formatCount(count: number): string {
  const text = Number.isFinite(count) ? String(Math.round(count)) : formatNumber(count);
  return text.replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 step", "2,000 steps" */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${Math.round(count) === 1 ? "" : "s"}`;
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

/**
 * The parts of a whole as percentages that add up to 100: the largest remainders are rounded up, the earliest first.
 * They are whole, unless a part that is not empty would then be 0.
 */
export function formatShares(counts: number[]): string[] {
  const total = sum(counts);
  for (let scale = 1; ; scale *= 10) {
    const parts = counts.map((count) => ({
      count,
      units: Math.floor((100 * scale * count) / total),
      remainder: (100 * scale * count) % total,
    }));
    const missing = 100 * scale - sum(parts, ({ units }) => units);
    for (const part of parts.toSorted((a, b) => b.remainder - a.remainder).slice(0, missing)) part.units++;
    if (!parts.some(({ count, units }) => count > 0 && units === 0))
      return parts.map(({ units }) => `${units / scale}%`);
  }
}

export function formatDuration(seconds: number): string {
  const units: [string, number][] = [
    ["year", 31_557_600],
    ["day", 86_400],
    ["hour", 3600],
    ["minute", 60],
  ];
  const [unit, length] = units.find(([, size]) => seconds >= 1.5 * size) ?? ["second", 1];
  return counted(seconds / length, unit);
}

/** A kind's title, with the family's name before one such as "First explicit". */
export function defaultTitle({ title, hamiltonian, parameters }: Catalog["method"][number]): string {
  const isOfFamily = hamiltonian && parameters.some(({ name }) => name === "kinetic");
  return isOfFamily ? `Hamiltonian descent, ${title.toLowerCase()}` : title;
}

/** Each method's label, else its kind's title with whatever tells it from others of that kind, in numbers that `format` writes. */
export function methodNames(
  catalog: Catalog,
  { methods, noise }: Experiment,
  format: typeof formatNumber = formatNumber,
): string[] {
  const names = methods.map((method) => {
    if (method.label) return method.label;
    const kind = named(catalog.method, method.kind);
    const twins = methods.filter((other) => other.kind === method.kind && !other.label);
    const differs = (read: (other: Method) => unknown): boolean => twins.some((other) => read(other) !== read(method));
    const marks = kind.parameters
      .filter(({ name, type }) => type === "real" && method[name] !== undefined && differs((other) => other[name]))
      .map(({ name, symbol, label }) => `${symbol || label} = ${format(method[name] as number)}`);
    for (const [name, value] of Object.entries(method.parameters ?? {}).slice(0, 8)) {
      if (differs((other) => other.parameters?.[name])) marks.push(`${name} = ${format(value)}`);
    }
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
    return [defaultTitle(kind), ...marks].join(", ");
  });
  return names.map((name, index) => {
    const earlier = names.slice(0, index).filter((other) => other === name).length;
    return earlier === 0 ? name : `${name} (${earlier + 1})`;
  });
}

function runsEnded({ completed, converged, diverged, failed }: MethodResult): number {
  return completed + converged + diverged + failed;
}

/** The ways in which some runs ended, with their shares. The failed runs come last, beside their reason. */
export function statusShares(result: MethodResult, replicates: number): { status: string; text: string }[] {
  const { diverged, converged, completed, failed } = result;
  const counts = { diverged, converged, completed, unfinished: replicates - runsEnded(result), failed };
  const present = Object.entries(counts).filter(([, count]) => count > 0);
  const shares = formatShares(present.map(([, count]) => count));
  return present.map(([status], at) => ({ status, text: `${shares[at]} ${status}` }));
}

/** It has no full stop, so that a sentence can go on after it. */
export function describeStatus(result: MethodResult, replicates: number): string {
  const shares = statusShares(result, replicates);
  const status = shares[0]?.status ?? "unfinished";
  const reason = result.reason && `: ${result.reason.replace(/\.$/, "")}`;
  if (shares.length > 1) return shares.map(({ text }) => text).join(", ") + reason;
  if (status === "unfinished") return status;
  if (replicates > 1) return `${replicates === 2 ? "both" : `all ${formatCount(replicates)}`} ${status}${reason}`;
  return status === "completed" ? status : `${status} at step ${formatCount(result.endStep)}${reason}`;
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
      return `sublinear, 1/t^${value < 0.1 ? formatNumber(value, 1) : value.toFixed(1)}`;
    case "superlinear":
    case "stalled":
      return trend;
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
  /** Steps to target are counted to this gap: the experiment's `targetGap`, or the floor where that is higher. */
  target: number;
}

/** Rounded up, so that it is true of every gap below the floor. */
export function formatFloor(floor: number): string {
  const [digit = 0, exponent] = floor.toExponential(2).split("e").map(Number);
  return `≤${formatNumber(Number(`${Math.ceil(digit)}e${exponent}`), 1)}`;
}

export function formatGap(gap: number, { minimum, floor, target }: Reference): string {
  // A floor that is also the target has the digits of that heading.
  if (Math.abs(gap) < floor) return floor === target ? `≤${formatNumber(target)}` : formatFloor(floor);
  return formatNumber(gap, Number.isNaN(minimum) ? 6 : 3);
}

export function resultHeads(
  { replicates }: Experiment,
  { minimum, target }: Reference,
): { finalGap: string; stepsToTarget: string } {
  return {
    finalGap: `${replicates > 1 ? "Median" : "Final"} ${Number.isNaN(minimum) ? "f" : "gap"}`,
    stepsToTarget: `Steps to ${Number.isNaN(minimum) ? "target" : formatNumber(target)}`,
  };
}

/** The target of a sweep: a number, unless it can differ from cell to cell. */
export function sweptTarget({ sweep = [], targetGap }: Experiment, { minimum, target }: Reference): string {
  const movesFloor = (path: string): boolean => target > targetGap && /^(objective\.|dimension)/.test(path);
  const varies = sweep.some(({ path }) => path === "targetGap" || movesFloor(path));
  return varies || Number.isNaN(minimum) ? "target" : formatNumber(target);
}

export function raisedTargetNote({ targetGap }: Experiment, { minimum, target }: Reference): string | undefined {
  if (target <= targetGap || Number.isNaN(minimum)) return undefined;
  return `Rounding hides gaps below ${formatNumber(target)} here, so the target is raised from ${formatNumber(targetGap)} to that.`;
}

export interface ResultRow {
  status: string;
  finalGap: string;
  /** The median's 95% confidence interval, and the 10% and 90% quantiles; empty where there is none, or both ends read the same. */
  interval: string;
  spread: string;
  stepsToTarget: string;
  rate: string;
}

export function describeResult(result: MethodResult, replicates: number, reference: Reference): ResultRow {
  const { signedGap, medianInterval, failed, diverged } = result;
  // A failed run counts as +∞ in the ranks, but its f did not go there.
  const text = (gap: number): string =>
    gap === Number.POSITIVE_INFINITY && failed > diverged ? "failed" : formatGap(gap, reference);
  const ends = ({ low, high }: Band): string =>
    replicates > 1 && !Number.isNaN(low) && text(low) !== text(high) ? `${text(low)} to ${text(high)}` : "";
  return {
    status: describeStatus(result, replicates) + (result.minimaFound && `; found ${result.minimaFound}`),
    finalGap: text(signedGap.median) === "failed" ? "–" : text(signedGap.median),
    interval: ends(medianInterval),
    spread: ends(signedGap),
    stepsToTarget: Number.isFinite(result.stepsToTarget) ? formatCount(result.stepsToTarget) : "–",
    // A rate is that of the gap, so it needs a minimum.
    rate: Number.isNaN(reference.minimum) ? "–" : describeRate(result.rate),
  };
}

export function olderEngineNote(catalog: Catalog, { engine }: Experiment): string | undefined {
  if (engine >= catalog.engine) return undefined;
  return `This experiment was made with engine ${engine} and runs on engine ${catalog.engine}, so sensitive runs may differ.`;
}
