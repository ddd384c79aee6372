// Course files of engine 1, whose formulas must keep their meaning. The core rewrites each text.
import type { Core } from "../workers/core.ts";

/** No formula lies deeper in a course file. */
const DEEPEST = 10;
/** While a solution is rewritten, whole numbers from here on stand in for its {{paths}}. */
const STAND_IN = 918_273_000;

function upgradedText(core: Core, text: string, vector: string): string {
  const paths: string[] = [];
  const plain = text.replace(/\{\{[\w.]+\}\}/g, (path) => String(STAND_IN + paths.push(path) - 1));
  const upgraded = core.api.upgradeFormula(plain, vector);
  return paths.reduce((result, path, at) => result.replace(String(STAND_IN + at), path), upgraded);
}

function upgradedPart(core: Core, value: unknown, isOld: boolean, name: string, depth: number): unknown {
  if (typeof value !== "object" || value === null || name === "data" || depth > DEEPEST) return value;
  if (Array.isArray(value)) return value.map((item) => upgradedPart(core, item, isOld, name, depth + 1));
  const { engine, kind } = value as Record<string, unknown>;
  const isOldHere = typeof engine === "number" ? engine < 2 : isOld;
  const upgradedField = (key: string, field: unknown): unknown => {
    if (key === "engine" && (field === 1 || (field === 0 && depth > 0))) return core.catalog.engine;
    if (isOldHere && kind === "formula" && typeof field === "string") {
      if (key === "expression") return upgradedText(core, field, name === "objective" ? "x" : "p");
      if (key === "minimum") return upgradedText(core, field, "");
    }
    return upgradedPart(core, field, isOldHere, key, depth + 1);
  };
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, upgradedField(key, field)]));
}

/**
 * An assignment, a submission or an answer, checked or not, as the present engine writes it. A part that has no
 * `engine` is of the engine of what holds it.
 */
export function upgraded<T>(core: Core, file: T): T {
  return upgradedPart(core, file, false, "", 0) as T;
}
