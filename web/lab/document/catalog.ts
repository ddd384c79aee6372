// The shape of what wasm/experiment/describe.cpp writes.
import type { Extent } from "#core";
import type { Kinded } from "./document.ts";

export type Family = "objective" | "kinetic" | "method" | "noise" | "start" | "schedule";

export interface Slider {
  low: number;
  high: number;
  logarithmic: boolean;
  reachesZero: boolean;
}

export interface Parameter {
  name: string;
  label: string;
  symbol: string;
  help: string;
  type:
    | "real"
    | "whole"
    | "flag"
    | "text"
    | "vector"
    | "kind"
    | "numbers"
    | "real-or-text"
    | "choice"
    | "names"
    | "data";
  choices?: string[];
  allowed: string;
  optional: boolean;
  family?: Family;
  fallback?: number | string;
  initial?: number | string;
  longest?: number;
  slider?: Slider;
}

export interface Kind {
  name: string;
  title: string;
  help: string;
  tex: string;
  /** True of the regression objective, and of the noise that only it can have. */
  needsData: boolean;
  parameters: Parameter[];
}

export interface Dimensions {
  least: number;
  most: number;
  multipleOf: number;
}

export interface Catalog {
  version: number;
  engine: number;
  mostMethods: number;

  document: Parameter[];
  everyMethod: Parameter[];
  objective: (Kind & {
    dimensions: Dimensions;
    matchedTex?: string;
    convex?: boolean;
    gallery: boolean;
    window: Extent;
  })[];
  method: (Kind & {
    noisyGradients: "none" | "objective" | "objective-and-kinetic";
    mostDimensions: number;
    /** It has a momentum p, a kinetic energy and a damping. */
    hamiltonian: boolean;
  })[];
  kinetic: Kind[];
  noise: Kind[];
  start: Kind[];
  schedule: Kind[];
}

export function named<T extends { name: string }>(list: readonly T[], name: string): T {
  const found = list.find((item) => item.name === name);
  if (!found) throw new Error(`The catalog has no "${name}".`);
  return found;
}

/** A new object of this kind, with each number that has no default at the value the page starts it at. */
export function freshKind(kind: Kind): Kinded {
  const required = kind.parameters.filter(({ optional, initial }) => !optional && initial !== undefined);
  return { kind: kind.name, ...Object.fromEntries(required.map(({ name, initial }) => [name, initial])) };
}
