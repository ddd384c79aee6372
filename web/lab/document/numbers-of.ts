// The numbers of a document by path, as a sweep names them.
import { type Catalog, type Family, named, type Parameter, type Slider } from "./catalog.ts";
import type { Experiment, Kinded, Value } from "./document.ts";
import { valueAt, withValue } from "./paths.ts";
import { methodNames } from "./wording.ts";

export interface NumberOfDocument {
  path: string;
  /** Whose number it is. */
  group: string;
  title: string;
  value: number;
  isWhole?: boolean;
  slider?: Slider;
}

/** The range that a rule states for one of its numbers. */
function rangeOf(owner: object, name: string): Slider | undefined {
  const [low = 0, high = 0] = (valueAt(owner, `ranges.${name}`) ?? []) as number[];
  return low < high ? { low, high, logarithmic: low > 0 && high >= 50 * low, reachesZero: false } : undefined;
}

function numbersIn(
  catalog: Catalog,
  object: object,
  parameters: Parameter[],
  prefix: string,
  group: string,
  owner = "",
): NumberOfDocument[] {
  return parameters.flatMap(({ name, label, symbol, type, family, slider }): NumberOfDocument[] => {
    const value = (object as Record<string, Value>)[name];
    const path = prefix + name;
    if (value === undefined || !label) return [];
    if (typeof value === "number")
      return [
        {
          path,
          group,
          title: `${owner}${owner ? label.toLowerCase() : label} ${symbol}`.trim(),
          value,
          isWhole: type === "whole",
          slider: (name === "stepSize" && rangeOf(object, "eps")) || slider,
        },
      ];
    if (type === "numbers") {
      return Object.entries(value).map(([letter, number]) => ({
        path: `${path}.${letter}`,
        group,
        title: `${owner}${letter}`,
        value: number,
        slider: rangeOf(object, letter),
      }));
    }
    if (type === "vector") {
      return (value as number[])
        .slice(0, 8)
        .map((number, at) => ({ path: `${path}.${at}`, group, title: `${owner}coordinate ${at + 1}`, value: number }));
    }
    if (type === "wholes") {
      return (value as number[]).map((width, at) => ({
        path: `${path}.${at}`,
        group,
        title: `${owner}units in layer ${at + 1}`,
        value: width,
        isWhole: true,
        slider: { low: 1, high: 64, logarithmic: true, reachesZero: false },
      }));
    }
    const set = type === "data" && catalog.generated.find(({ name }) => name === (value as { name?: string }).name);
    if (set) return numbersIn(catalog, value as object, set.parameters, `${path}.`, group);
    if (type !== "kind" || name === "minimizer") return [];
    const kind = named(catalog[family as Family], (value as Kinded).kind);
    return numbersIn(
      catalog,
      value as Kinded,
      kind.parameters,
      `${path}.`,
      group,
      `${name === "objective" ? "f" : symbol || label}: `,
    );
  });
}

export function numbersOf(catalog: Catalog, experiment: Experiment): NumberOfDocument[] {
  const names = methodNames(catalog, experiment);
  const byMethod = experiment.methods.map((method, index) => {
    const parameters = [...named(catalog.method, method.kind).parameters, ...catalog.everyMethod];
    return numbersIn(catalog, method, parameters, `methods.${index}.`, names[index] as string);
  });
  const everywhere = byMethod
    .flat()
    .map((number) => ({ ...number, path: number.path.replace(/\d+/, "*"), group: "Every method" }));
  const shared = everywhere.filter(
    ({ path }, at) =>
      everywhere.findIndex((other) => other.path === path) === at &&
      everywhere.findLastIndex((other) => other.path === path) > at,
  );
  // A network's widths give its dimension.
  const own = catalog.document.filter(({ name }) => name !== "dimension" || experiment.objective.kind !== "network");
  return [...shared, ...numbersIn(catalog, experiment, own, "", "The experiment"), ...byMethod.flat()];
}

/** The numbers at a path: several under `methods.*`, and none if the document has no such number. */
export function numbersAt(catalog: Catalog, experiment: Experiment, path: string): NumberOfDocument[] {
  return numbersOf(catalog, experiment).filter(
    (number) => !number.path.includes("*") && [number.path, number.path.replace(/\d+/, "*")].includes(path),
  );
}

/** Sets each of those numbers. */
export function withNumber(catalog: Catalog, experiment: Experiment, path: string, value: number): Experiment {
  return numbersAt(catalog, experiment, path).reduce((changed, own) => withValue(changed, own.path, value), experiment);
}

/** The title of a sweep's axis. */
export function titleOfPath(catalog: Catalog, experiment: Experiment, path: string): string {
  const numbers = numbersOf(catalog, experiment);
  const number =
    numbers.find((other) => other.path === path) ?? numbers.find((other) => other.path.replace(/\d+/, "*") === path);
  const needsOwner = /^methods\.\d/.test(path) && experiment.methods.length > 1;
  return number ? `${number.title}${needsOwner ? ` (${number.group})` : ""}` : path;
}
