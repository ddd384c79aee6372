// What an `align` must look like in every browser.
import { expect } from "vitest";

export const ALIGNED = String.raw`$$\begin{align} a + b + c &= 1 \\ d &= x + y + z \end{align}$$`;

/** In the browser: the left and right edge of each symbol, row by row. */
export const edgesOfSymbols = () =>
  [...document.querySelectorAll("mtr")].map((row) =>
    [...row.querySelectorAll("mi, mo, mn")].map((symbol) => {
      const { left, right } = symbol.getBoundingClientRect();
      return { text: symbol.textContent, left, right };
    }),
  );

export function expectAligned(rows) {
  expect(rows.map((row) => row.map(({ text }) => text).join(""))).toEqual(["a+b+c=1", "d=x+y+z"]);
  for (const row of rows)
    for (const [at, { left }] of row.slice(1).entries()) expect(left).toBeGreaterThanOrEqual(row[at].right - 1);
  const [upper, lower] = rows
    .map((row) => row.findIndex(({ text }) => text === "="))
    .map((at, row) => rows[row].slice(at - 1));
  expect(upper[0].right).toBeCloseTo(lower[0].right, -0.5);
  expect(upper[1].left).toBeCloseTo(lower[1].left, -0.5);
}
