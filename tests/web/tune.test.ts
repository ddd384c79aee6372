import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { tune, withTunedValues } from "../../web/lab/runs/tune.ts";
import { hdlab, pool, read } from "./support.ts";

const bowl = {
  objective: { kind: "quadratic", condition: 9 },
  steps: 300,
  methods: [
    { kind: "gradient-descent", stepSize: 1 },
    { kind: "adam", stepSize: 0.01 },
    { kind: "first-explicit", stepSize: 0.01, damping: 0 },
  ],
};
const noisy = { ...bowl, noise: { kind: "multiplicative", variance: 0.1 }, replicates: 9 };

test("tune --json gives a document that runs, with its sweep kept and the table on standard error", () => {
  const sweep = [{ path: "objective.condition", values: [2, 3] }];
  const { status, stdout, stderr } = hdlab(["tune", "-", "--json", "--goal", "late-gap"], { ...bowl, sweep });
  expect(status).toBe(0);
  // At step 270, (1 - ε)^540 + 9 (1 - 9ε)^540 is five times lower at 0.199 than at 2/(1 + κ) = 0.2.
  expect(JSON.parse(stdout).methods[0].stepSize).toBe(0.199);
  expect(JSON.parse(stdout).sweep).toEqual(sweep);
  expect(stderr).toMatch(/Gradient descent +ε 1 → 0\.199 +diverged or failed +late gap/);
  expect(hdlab(["run", "-"], stdout).status).toBe(0);
});

test("the result is the same with any number of workers, and in a file", () => {
  const folder = mkdtempSync(join(tmpdir(), "hdlab-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const out = join(folder, "tuned.json");
  const one = hdlab(["tune", "-", "--budget", "200", "--workers", "1", "--json"], noisy);
  const three = hdlab(["tune", "-", "--budget", "200", "--workers", "3", "--out", out], noisy);
  expect(three.stdout).toContain("On the tuning seeds");
  expect([three.stdout, readFileSync(out, "utf8")]).toEqual([one.stderr, one.stdout]);
});

test("budgets are equal with and without noise, and the figures after are the results table's", async () => {
  const experiment = read({ ...noisy, methods: [...noisy.methods, { kind: "lbfgs", stepSize: 1 }] });
  const tuning = await tune(pool, experiment, { goal: "target", budget: 300, byGradients: false });
  expect(tuning.methods.map(({ seeds }) => seeds)).toEqual([5, 5, 5, 1]);
  expect(tuning.methods.map(({ seeds, candidates }) => seeds * candidates.length)).toEqual([300, 300, 300, 300]);
  const results = await summarize(pool, withTunedValues(experiment, tuning));
  expect(tuning.methods.map(({ after }) => after.toTarget)).toEqual(results.map((result) => result.stepsToTarget));
});

test("with no stated minimum the goal is the late f, and a target is refused", () => {
  const document = { ...bowl, objective: { kind: "formula", expression: "x^2 + y^2 - 5" } };
  expect(hdlab(["tune", "-", "--budget", "100"], document).stdout).toMatch(
    /highest f over the last tenth.*late f -5\n/s,
  );
  const refused = hdlab(["tune", "-", "--goal", "target"], document);
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining("states no minimum")]);
});

test.each([
  ["--budget", "39"],
  ["--goal", "speed"],
])("%s %s is refused", (option, value) => {
  const { status, stderr } = hdlab(["tune", "-", option, value], bowl);
  expect([status, stderr]).toEqual([2, expect.stringContaining(option)]);
});
