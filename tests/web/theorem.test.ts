import fc from "fast-check";
import { expect, test } from "vitest";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { pool, read } from "./support.ts";

// Theorem I.1, with the constants that the core computes.
test("the flow never exceeds the bound, and its H never rises", async () => {
  const setting = fc.record({
    kind: fc.constantFrom("skewed-power", "separable-power"),
    power: fc.double({ min: 1.5, max: 6, noNaN: true }),
    damping: fc.double({ min: 0.05, max: 0.95, noNaN: true }),
    seed: fc.integer({ min: 0, max: 1000 }),
  });
  const property = fc.asyncProperty(setting, async ({ kind, power, damping, seed }) => {
    const methods = [{ kind: "flow", stepSize: 0.25, damping }];
    const experiment = read({
      objective: { kind, power },
      start: { kind: "random", radius: 2 },
      seed,
      steps: 80,
      methods,
    });
    const { startEnergy, rate } = pool.core.api.checkTheory(pool.core.open(JSON.stringify(experiment)), 0).theorem;
    const [[{ values: gaps }], [{ values: energies }]] = [
      await summarize(pool, experiment),
      await summarize(pool, experiment, { measure: "energy" }),
    ];
    expect(rate).toBeGreaterThan(0);
    for (const [step, gap] of gaps.entries()) {
      expect(gap).toBeLessThanOrEqual(2 * startEnergy * Math.exp(-rate * 0.25 * step));
      expect(energies[step]).toBeLessThanOrEqual((energies[step - 1] ?? startEnergy) * (1 + 1e-9));
    }
  });
  await fc.assert(property, { numRuns: 25 });
});
