// A task's experiment and settings in words.

import { type Catalog, named } from "../document/catalog.ts";
import type { Experiment, Method } from "../document/document.ts";
import { showNumber, withPowers } from "../document/powers.ts";
import { exactText } from "../document/typed-numbers.ts";
import { formatCount, methodNames } from "../document/wording.ts";
import { counted } from "../tables/cells.ts";
import type { Settings } from "./assignment.ts";
import { freePaths } from "./settings.ts";

export const pointsText = (points: number): string => counted(points, "point");

/** A number, or a kind with its parameters. */
export function valueText(value: unknown): string {
  if (typeof value === "number") return exactText(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `(${value.slice(0, 6).map(valueText).join(", ")}${value.length > 6 ? ", …" : ""})`;
  const { kind, ...rest } = value as Record<string, unknown>;
  const fields = Object.entries(rest).flatMap(([name, inner]) =>
    valueText(inner) === "" ? [] : `${name} ${valueText(inner)}`,
  );
  return kind && fields.length > 0
    ? `${valueText(kind)} (${fields.join(", ")})`
    : [kind ? valueText(kind) : [], fields].flat().join(", ");
}

export function titleOf(catalog: Catalog, experiment: Experiment, path: string): string {
  const control = freePaths(catalog, experiment).find((other) => other.path === path);
  if (!control) return path;
  return path.startsWith("methods.") && experiment.methods.length > 1
    ? `${control.title} (${control.group})`
    : control.title;
}

export function settingsText(catalog: Catalog, experiment: Experiment, settings: Settings): string {
  return Object.entries(settings)
    .map(([path, value]) => `${titleOf(catalog, experiment, path)}: ${valueText(value)}`)
    .join("; ");
}

/** A value from a logarithmic range has sixteen digits. */
function shortText(value: unknown): string {
  const text = valueText(value);
  return typeof value === "number" && text.length > 12 ? valueText(Number(value.toPrecision(6))) : text;
}

function methodText(catalog: Catalog, title: string, method: Method): string {
  const dials = named(catalog.method, method.kind).parameters.filter(
    ({ name, symbol }) => symbol && typeof method[name] === "number",
  );
  return [
    title,
    ...dials.slice(0, 2).map(({ name, symbol }) => `${symbol} = ${withPowers(valueText(method[name]))}`),
  ].join(", ");
}

export function experimentText(catalog: Catalog, experiment: Experiment): string {
  const { objective, dimension, start, noise, steps, replicates } = experiment;
  const {
    kind,
    expression,
    text: _text,
    parameters,
    data,
    minimum: _minimum,
    minimizer: _minimizer,
    ...others
  } = objective;
  const numbers = Object.entries({ ...(parameters as object), ...(data ? {} : others) }).map(
    ([name, value]) => `${name} = ${withPowers(shortText(value))}`,
  );
  const level = noise.size === undefined ? `σ² = ${showNumber(Number(noise.variance))}` : `${noise.size} rows`;
  return [
    [expression ? `f = ${expression}` : named(catalog.objective, kind).title, ...numbers].join(", "),
    `d = ${formatCount(dimension)}`,
    start.kind !== "default" && `start ${valueText(start.x ?? start.value ?? start)}`,
    noise.kind !== "none" && `${noise.kind} noise, ${level}`,
    `${formatCount(steps)} steps`,
    replicates > 1 && `${formatCount(replicates)} runs`,
    ...methodNames(catalog, experiment, showNumber).map((name, at) =>
      methodText(catalog, name, experiment.methods[at] as Method),
    ),
  ]
    .filter(Boolean)
    .join(" · ");
}
