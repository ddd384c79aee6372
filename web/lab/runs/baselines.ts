import type { Table } from "../tables/table.ts";
import type { Coefficient } from "./regression.ts";

/** Adds a row of zeros for each text column's baseline: the value with no coordinate, which the intercept stands for. */
export function withBaselines(coefficients: Coefficient[], columns: Table["columns"]): Coefficient[] {
  const names = new Set(coefficients.map(({ name }) => name));
  const baselineBefore = new Map(
    columns.flatMap(({ name, levels = [] }) => {
      const [first, second] = levels.slice(0, 2).map((level) => `${name} = ${level}`);
      return first && second && !names.has(first) ? [[second, `${first} (baseline)`]] : [];
    }),
  );
  return coefficients.flatMap((coefficient) => {
    const name = baselineBefore.get(coefficient.name);
    const best = coefficient.best === undefined ? undefined : 0;
    return name ? [{ name, value: 0, best }, coefficient] : [coefficient];
  });
}
