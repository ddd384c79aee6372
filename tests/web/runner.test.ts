import { afterEach, expect, test, vi } from "vitest";
import { Runner } from "../../web/page/state/runner.ts";
import { load, pool } from "./support.ts";

afterEach(() => vi.useRealTimers());

test("bare results replace those of their own job, but an earlier experiment's only after a second", async () => {
  const withSteps = (steps) =>
    load({ objective: { kind: "quadratic" }, steps, methods: [{ kind: "gradient-descent", stepSize: 0.1 }] });
  const [first, second] = [await withSteps(10), await withSteps(20)];
  vi.useFakeTimers();
  const reporters = [];
  const runner = new Runner(pool, {
    textOf: (experiment) => JSON.stringify(experiment),
    mostTasks: () => 1,
    isBare: () => true,
    run: (_, __, onProgress) => new Promise(() => reporters.push(onProgress)),
  });
  const shownAfter = (milliseconds, cells) => {
    vi.advanceTimersByTime(milliseconds);
    reporters.at(-1)(0.5, () => ({ cells }));
    return runner.results.value?.cells;
  };
  runner.show(first);
  expect([shownAfter(200, 1), shownAfter(200, 2)]).toEqual([1, 2]);
  runner.show(second);
  expect([shownAfter(200, 3), shownAfter(1000, 4), shownAfter(200, 5)]).toEqual([2, 4, 5]);
});
