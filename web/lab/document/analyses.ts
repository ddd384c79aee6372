// The shapes of the JSON that the core's analyses return. A number that is not finite or not known is null.
import type { Kinded } from "./document.ts";

type Maybe = number | null;

/** wasm/experiment/formulas.hpp */
export type FormulaReading =
  | { tex: string; parameters: string[]; leastDimension: number; mostDimension?: number; error?: undefined }
  | { error: string; position: number };

/** wasm/analysis/view/step_inspection.hpp */
export interface Inspection {
  step: number;
  ended: boolean;
  f: Maybe;
  coordinates: number[];
  values: Record<"x" | "p" | "gradient" | "velocity", Maybe[] | null>;
  plane: Inspection["values"];
  rule: string[];
  draws: { of: "gradient" | "velocity"; exact: Maybe; noise: Maybe; used: Maybe }[];
}

// The rest are of wasm/analysis/theory/theory.hpp; docs/use/theory.md explains their words.

export interface Minimum {
  status: "stated" | "estimated" | "unbounded" | "not-attained" | "not-converged" | "undefined";
  f: Maybe;
  x: number[];
}

export interface Finding {
  status: "holds" | "no-violation-found" | "violated" | "unchecked";
  reason?: string;
  constant: Maybe;
  witnesses?: { x?: Maybe[]; p?: Maybe[]; ratio: Maybe }[];
}

interface Growth {
  values: Maybe[];
  near: { exponent: Maybe };
  far: { exponent: Maybe };
}

/** Over the directions tried. */
export interface Profile {
  least: Growth;
  greatest: Growth;
}

interface Analysis {
  minimum: Minimum;
  sampling: "full" | "reduced";
}

export interface Suggestion extends Analysis {
  f?: Profile & { convex: Finding };
  verdict:
    | "matched"
    | "direction-dependent"
    | "linear"
    | "sublinear"
    | "exponential"
    | "bounded"
    | "flat-direction"
    | "unmeasured"
    | "no-minimum";
  kinetic: Kinded;
  near?: number;
  far?: number;
}

export interface GrowthCurves extends Analysis {
  radii: number[];
  f?: Profile;
  conjugate?: Profile;
  k?: Profile & { convex: Finding; leastAtZero: Finding; atZero: Maybe };
}

export interface Theory extends Analysis {
  needs: string;
  assumptions: Record<string, Finding>;
  groups: Record<string, Finding["status"]>;
  alpha: Maybe;
  ratioInfimum: Maybe;
  theorem: {
    conditions: Record<string, Finding>;
    status: Finding["status"];
    startEnergy: Maybe;
    rate: Maybe;
    beta: Maybe;
  };
}
