import fc from "fast-check";
import { expect, test } from "vitest";
import { typedValue } from "../../web/lab/course/expressions.ts";
import { showNumber, withPowers } from "../../web/lab/document/powers.ts";
import { exactText, nearestStop, parseList, parseNumber, stopsOf } from "../../web/lab/document/typed-numbers.ts";
import { pool } from "./support.ts";

test("numbers are read as people type them", () => {
  expect(["1e-3", "0,003", " 1/4 ", "−2", ".5", "1,5"].map((text) => parseNumber(text))).toEqual([
    0.001, 0.003, 0.25, -2, 0.5, 1.5,
  ]);
  expect(["10,000", "10.000", "1 000 000", "1e4"].map((text) => parseNumber(text, true))).toEqual([1e4, 1e4, 1e6, 1e4]);
  expect(() => parseNumber("1,000")).toThrow("could be 1000 or 1.000");
  for (const text of ["", "0x10", "1/0", "1e999", "two", "1/2/3"])
    expect(() => parseNumber(text)).toThrow("not a number");
});

test("lists are read with commas, semicolons or spaces", () => {
  for (const text of ["(2.5, -1)", "2.5,-1", "2,5; -1", "2,5 -1", "[5/2, -1]"])
    expect(parseList(text)).toEqual([2.5, -1]);
});

test("a box's text reads back as the same number", () => {
  fc.assert(
    fc.property(
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      (value) => parseNumber(exactText(value)) === value,
    ),
  );
  expect(exactText(8 / 7)).toBe("8/7");
});

test("a variance slider reaches exactly 0, and only 0 sits there", () => {
  const stops = stopsOf({ low: 1e-4, high: 100, logarithmic: true, reachesZero: true });
  expect(stops).toEqual(expect.arrayContaining([0, 1e-4, 0.1, 1, 50, 100]));
  expect([0, 1e-9, 0.1, 1e9].map((value) => stops[nearestStop(stops, value)])).toEqual([0, 1e-4, 0.1, 100]);
});

test("powers of ten are typeset, and words that only look like them are not", () => {
  expect(withPowers("≤1e-9, 2.5e-31 to -4e12; ends at 1e5.")).toBe("≤10⁻⁹, 2.5×10⁻³¹ to −4×10¹²; ends at 10⁵.");
  for (const text of ["s1e5", "3e4f", "v1.2e3.4"]) expect(withPowers(text)).toBe(text);
});

test("a number copied from the page reads back", () => {
  fc.assert(
    fc.property(
      fc.double({ min: -1e308, max: 1e308, noNaN: true }),
      (value) => parseNumber(showNumber(value)) === Number(value.toPrecision(3)),
    ),
  );
  expect(["2 x 10^-3", "10^4"].map((text) => parseNumber(text))).toEqual([0.002, 1e4]);
  expect(() => parseNumber("210³")).toThrow("not a number");
});

test.each([
  ["1/3×10^-2", 1 / 300],
  ["1/2*10^3", 500],
  ["2^2*10^-2", 0.04],
  ["√2×10⁻³", Math.SQRT2 / 1000],
  ["2*10^0.5", 2 * Math.sqrt(10)],
  ["10^-1.5", 1 / Math.sqrt(1000)],
  ["π²", Math.PI * Math.PI],
])("a student's %s follows the order of operations", (typed, value) => {
  expect(() => parseNumber(typed)).toThrow("not a number");
  expect(typedValue(pool.core, typed)).toBeCloseTo(value, 12);
});
