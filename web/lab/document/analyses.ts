// Names for what the core's analyses return. The structs in wasm/ explain the fields.

import type { MainModule, StepInspection } from "#core";
import { showNumber } from "./powers.ts";

export type FormulaReading = ReturnType<MainModule["describeFormula"]>;
export type Inspection = ReturnType<StepInspection["result"]>;
export type Minimum = ReturnType<MainModule["estimateMinimum"]>;
export type Suggestion = ReturnType<MainModule["suggestKinetic"]>;
export type GrowthCurves = ReturnType<MainModule["growthCurves"]>;
export type Profile = NonNullable<GrowthCurves["conjugate"]>;
export type Theory = NonNullable<ReturnType<MainModule["checkTheory"]>>;
export type Finding = Theory["assumptions"][string];

/** A measurement that overflowed is shown as one that is not known. */
export function formatMeasured(value = Number.NaN, digits?: number): string {
  return showNumber(Number.isFinite(value) ? value : Number.NaN, digits);
}
