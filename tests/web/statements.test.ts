// What the tables and views say of awkward runs.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runTask } from "../../web/lab/course/judge.ts";
import { variantOf } from "../../web/lab/course/variant.ts";
import { computedPart } from "../../web/lab/document/document.ts";
import { describeRate, describeResult, describeStatus, formatFloor } from "../../web/lab/document/wording.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { runSweep } from "../../web/lab/runs/sweep.ts";
import { tune, withTunedValues } from "../../web/lab/runs/tune.ts";
import { evidenceOf } from "../../web/page/tabs/assumptions.ts";
import { hdlab, load, pool, read, runsOf } from "./support.ts";

const { core } = pool;
const typed = (expression, more = {}) => ({ kind: "formula", expression, ...more });
const from = (...x) => ({ dimension: x.length, start: { kind: "point", x } });
const descent = (stepSize) => [{ kind: "gradient-descent", stepSize }];
const fitted = (rows, more = {}) => ({
  kind: "regression",
  data: { columns: rows[0].map((_, at) => `c${at}`), rows },
  ...more,
});

async function rowsOf(document) {
  const experiment = await load(document);
  const results = await summarize(pool, experiment, { minimaFound: true });
  return results.map((result) =>
    describeResult(result, experiment.replicates, core.reference(computedPart(experiment))),
  );
}

describe("kinks", () => {
  const stayAt = async (objective, ...x) =>
    (await rowsOf({ objective, ...from(...x), steps: 0, methods: descent(1) }))[0].status;

  test.each([
    ["abs(x-y)+0.1(x+y)^2", [0.5, 0.5]],
    ["abs(x-2y)+0.01(x+y)^2", [0.2, 0.1]],
    ["100abs(y-x^2)+(1-x)^2", [0.5, 0.25]],
    ["max(x, y)+0.1(x^2+y^2)+1.25", [1, 1]],
    ["abs(x-y)+2abs(y-z)+0.1(x+y+z)^2", [0.3, 0.3, 0.3]],
  ])("a point on the kink of %s is no minimum", async (expression, x) => {
    expect(await stayAt(typed(expression, { minimum: 0 }), ...x)).toBe("completed");
    expect(await stayAt(typed(expression), ...x)).toBe("completed");
  });

  test("a minimum on a kink is found, and is global or local as it should be", async () => {
    for (const expression of ["abs(x-y)+0.1(x+y)^2", "abs(x)+2abs(y)"])
      expect(await stayAt(typed(expression, { minimum: 0 }), 0.004, 0.003)).toMatch(/a global minimum near \(0, 0\)/);
    const twoWells = typed("min(abs(x)+abs(y), 1+abs(x-3)+abs(y))", { minimum: 0 });
    expect(await stayAt(twoWells, 3.002, 0.001)).toMatch(/a local minimum near \(3, 0\)/);
  });

  test("the search for a formula's minimum follows a kink", () => {
    const document = { objective: typed("5abs(x-2.7y)+0.1(x+y-3.7)^2+2"), ...from(-4, 3), methods: descent(1) };
    const found = core.api.estimateMinimum(core.open(JSON.stringify(document)));
    expect(found.status).toBe("estimated");
    expect(found.f).toBeCloseTo(2, 8);
  });

  test.each(["abs(x)+2abs(y)", "norm(x)"])("the implicit method names the kink of %s", async (expression) => {
    const methods = [{ kind: "implicit", stepSize: 0.1, damping: 0.9 }];
    const [{ status }] = await rowsOf({
      objective: typed(expression, { minimum: 0 }),
      ...from(1, 1),
      steps: 300,
      methods,
    });
    expect(status).toMatch(/^failed at step .*f has a kink near x = \(0, 0\)/);
    expect(status).not.toMatch(/smaller/);
  });
});

describe("assumptions", () => {
  const findings = (objective, kinetic, dimension = 2) => {
    const methods = [{ kind: "second-explicit", stepSize: 0.01, damping: 0.5, kinetic }];
    return core.api.checkTheory(core.open(JSON.stringify({ objective, dimension, methods })), 0).assumptions;
  };

  test.each([2, 3, 16])("D5 fails on Rosenbrock at d = %i, where the ratio is 1,600x² along an axis", (dimension) => {
    for (const kind of ["quadratic", "relativistic"])
      expect(findings({ kind: "rosenbrock" }, { kind }, dimension).D5.status).toBe("violated");
  });

  // Along the x axis f grows as x⁴, its slope as x³ and its curvature as x², so with k = f both ratios are unbounded.
  test.each([2, 3, 16])("B and C3 fail on Rosenbrock with a quadratic energy at d = %i", (dimension) => {
    const { B, C3 } = findings({ kind: "rosenbrock" }, { kind: "quadratic" }, dimension);
    expect([B.status, C3.status]).toEqual(["violated", "violated"]);
  });

  test("B's witnesses on Rosenbrock have the ratio that they claim", () => {
    const { witnesses } = findings({ kind: "rosenbrock" }, { kind: "quadratic" }).B;
    expect(witnesses.at(-1).ratio).toBeGreaterThan(1e6);
    for (const {
      x: [x, y],
      p,
      ratio,
    } of witnesses) {
      const across = y - x * x;
      const energy = 100 * across ** 2 + (1 - x) ** 2 + (p[0] ** 2 + p[1] ** 2) / 2;
      const power = (2 * (x - 1) - 400 * x * across) * p[0] + 200 * across * p[1];
      expect(Math.abs(power) / energy / ratio).toBeCloseTo(1, 6);
    }
  });

  test.each([
    [{ kind: "relativistic" }, "violated"],
    [{ kind: "power-tails", near: 3, far: 1 }, "violated"],
    [{ kind: "formula", expression: "sqrt(1+p[1]^2)+sqrt(1+p[2]^2)" }, "violated"],
    [{ kind: "formula", expression: "norm(p)^1.5" }, "no-violation-found"],
    [{ kind: "formula", expression: "norm(p)^2+norm(p)^4" }, "no-violation-found"],
  ])("D4 of %j: %s", (kinetic, status) => {
    expect(findings({ kind: "quadratic" }, kinetic).D4.status).toBe(status);
  });

  test("D4's witnesses are named q and p, and have the ratio that they claim", () => {
    const { D4 } = findings({ kind: "quadratic" }, { kind: "relativistic" });
    const k = (p) => Math.hypot(1, ...p) - 1;
    for (const { x: q, p, ratio } of D4.witnesses.slice(0, 2)) {
      const monotone = p.reduce((sum, _, i) => sum + (p[i] / (k(p) + 1) - q[i] / (k(q) + 1)) * (p[i] - q[i]), 0);
      expect(ratio / (k(p) / (k(q) + monotone))).toBeCloseTo(1, 3);
    }
    expect(evidenceOf("D4", D4, 2).join("\n")).toMatch(/^The ratio grows without bound as q and p go far\.\nq = /);
  });
});

describe("a target below the rounding floor", () => {
  const prices = [142050, 245450, 307050, 362150, 452050, 586050, 732850, 849450, 920600, 972800, 1050000, 1173150];
  const houses = (scale = 1, more = {}) =>
    fitted(
      prices.map((price, at) => [at + 1, price * scale]),
      more,
    );

  test("is raised to the floor, and the command line says so", async () => {
    const document = { objective: houses(), steps: 100, methods: descent(0.5) };
    expect(await runsOf(document)).toMatchObject([{ status: "converged", stepsToTarget: 28 }]);
    expect(hdlab(["run", "-"], document).stdout).toMatch(/Steps to (\d\.?\d*e-[56]).*≤\1.*target is raised from 1e-8/s);
  });

  test.each([0, "find"])(
    "is raised for a formula with the minimum %j and no minimizer, cell by cell",
    async (minimum) => {
      // Near x = 1, cosh rounds to 1.1e-16, which a multiplies.
      const objective = (a) => typed("a(cosh(x - b) - 1) + a(x - b)^2", { minimum, parameters: { a, b: 1 } });
      const document = { objective: objective(1e13), ...from(2), steps: 200, methods: descent(1e-14) };
      const { floor, target } = core.reference(computedPart(read(document)));
      expect(target).toBe(floor);
      expect(Math.log10(target)).toBeCloseTo(-3, 0);
      const values = [1, 5e12, 1e13, 4e13];
      const swept = await runsOf({ ...document, sweep: [{ path: "objective.parameters.a", values }] });
      const alone = [];
      for (const a of values) alone.push(...(await runsOf({ ...document, objective: objective(a) })));
      expect(swept.map((run) => run.stepsToTarget)).toEqual(alone.map((run) => run.stepsToTarget));
      // x - b shrinks by 0.7 a step, and a(x - b)² is below 1e-3 from about step 52, but below 1e-8 only from 68.
      expect(Math.abs(alone[2].stepsToTarget - 52)).toBeLessThan(3);
    },
  );

  test.each([
    [1e3, {}],
    [1e6, { ridge: 0.1 }],
    [1, { loss: "power", power: 4 }],
    [1e4, { loss: "huber" }],
  ])("is reached at scale %d with %j", async (scale, more) => {
    const [run] = await runsOf({
      objective: houses(scale, more),
      steps: 300,
      methods: [{ kind: "lbfgs", stepSize: 1 }],
    });
    expect(run.stepsToTarget).toBeLessThanOrEqual(run.steps);
    expect(run.stepsToTarget).toBeGreaterThan(0);
  });

  test("is each cell's own in a sweep", async () => {
    const document = { objective: houses(1e3), steps: 200, methods: descent(0.01).concat(descent(0.2)) };
    const values = [0, 1e-3, 0.1, 1];
    const swept = await runsOf({ ...document, sweep: [{ path: "objective.ridge", values }] });
    const alone = [];
    for (const ridge of values) alone.push(...(await runsOf({ ...document, objective: houses(1e3, { ridge }) })));
    expect(swept.map((run) => run.stepsToTarget)).toEqual(alone.map((run) => run.stepsToTarget));
  });

  test("stays as it is in an assignment", async () => {
    const experiment = await load({ objective: houses(), steps: 100, methods: descent(0.5) });
    const task = { kind: "goal", goal: {}, free: [], experiment, method: 0, vary: [] };
    const result = await runTask(pool, task, variantOf(core, { id: "a" }, task, "s001"));
    expect(result.stepsToTarget).toBe(Number.POSITIVE_INFINITY);
  });

  test.each(["target", "late-gap"])("leaves Newton's step size at 1 when tuned for %s", async (goal) => {
    const experiment = await load({ objective: houses(), steps: 50, methods: [{ kind: "newton", stepSize: 1 }] });
    const tuning = await tune(pool, experiment, { goal, budget: 100, byGradients: false });
    expect(withTunedValues(experiment, tuning).methods[0].stepSize).toBe(1);
  });
});

test("under noise, tuning keeps the given values where those it found do worse", async () => {
  let kept = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const noise = { kind: "additive", variance: 1 };
    const experiment = read({
      objective: { kind: "quadratic", condition: 2 },
      noise,
      seed,
      steps: 60,
      methods: descent(0.05),
    });
    const tuning = await tune(pool, experiment, { goal: "late-gap", budget: 100, byGradients: false });
    const [{ before, after, turnedDown }] = tuning.methods;
    expect(after.lateGap).toBeLessThanOrEqual(before.lateGap);
    if (!turnedDown) continue;
    kept++;
    expect(withTunedValues(experiment, tuning)).toEqual(experiment);
  }
  expect(kept).toBeGreaterThan(0);
});

describe("a sweep's rate", () => {
  const cellsOf = async (objective, values) => {
    const sweep = [{ path: "methods.0.stepSize", values }];
    return (await runSweep(pool, read({ objective, ...from(2), steps: 300, methods: descent(1), sweep }))).methods[0];
  };

  test("does not exist without a minimum", async () => {
    const { rate, rise } = await cellsOf(typed("x^2-5"), [0.1, 1.01]);
    expect([...rate]).toEqual([Number.NaN, Number.NaN]);
    expect([...rise].map(Math.sign)).toEqual([-1, 1]);
  });

  test.each([typed("x^2+100", { minimum: 100 }), typed("2(cosh(x)-1)", { minimum: 0 })])(
    "counts no digits below the floor of $expression",
    async (objective) => {
      // Near 0, x is multiplied by 0.8 in a step.
      expect((await cellsOf(objective, [0.1])).rate[0]).toBeCloseTo(-2 * Math.log10(0.8), 1);
    },
  );
});

describe("a paused step", () => {
  function drawsOf(document) {
    const inspection = new core.api.StepInspection(core.open(JSON.stringify(document)), 0, 0, 0, -1, -1);
    inspection.advance(1e9);
    const { draws } = inspection.result();
    inspection.delete();
    return draws;
  }
  const noisy = { objective: typed("x^2"), ...from(3), steps: 1, noise: { kind: "additive", variance: 1 } };

  test("gives the exact gradient and the draw that the run met", async () => {
    const document = { ...noisy, methods: descent(0.1) };
    const [[{ exact, noise, used }], [{ x }]] = [drawsOf(document), await runsOf(document)];
    expect(exact).toBe(6);
    expect(noise).not.toBe(0);
    expect(exact + noise).toBeCloseTo(used, 12);
    expect(x[0]).toBeCloseTo(3 - 0.1 * used, 12);
  });

  test("takes each gradient where the rule does", () => {
    const methods = [{ kind: "second-explicit", stepSize: 0.1, damping: 0.5, kinetic: { kind: "quadratic" } }];
    const [ofF, ofK] = drawsOf({ ...noisy, startMomentum: { kind: "constant", value: 2 }, methods });
    expect(ofK.exact).toBe(2);
    expect(ofF.exact).toBeCloseTo(2 * (3 + 0.1 * ofK.used), 12);
  });

  test("compares a minibatch with all rows, and has no draws for exact gradients", async () => {
    const objective = fitted(
      [
        [1, 1],
        [2, 10],
        [3, 100],
      ],
      { standardize: false, intercept: false },
    );
    const [draw] = drawsOf(await load({ objective, noise: { kind: "minibatch", size: 1 }, methods: descent(0.1) }));
    expect(draw.exact).toBeCloseTo(-321 / 3, 12);
    expect([-1, -20, -300]).toContain(draw.used);
    expect(drawsOf({ ...noisy, methods: [{ kind: "newton", stepSize: 1 }] })).toEqual([]);
  });
});

describe("the results table", () => {
  test("shows -∞ where f falls without bound, and no value for a run that failed", async () => {
    const saddle = { objective: typed("x^2-y^2"), ...from(1, 1), methods: descent(0.1) };
    expect(await rowsOf(saddle)).toMatchObject([{ finalGap: "-∞" }]);
    expect(await rowsOf({ ...saddle, replicates: 8 })).toMatchObject([{ finalGap: "-∞", status: "all 8 diverged" }]);
    expect(await rowsOf({ ...saddle, objective: typed("x^2+y^2"), methods: descent(5) })).toMatchObject([
      { finalGap: "∞" },
    ]);
    expect(await rowsOf({ ...saddle, objective: typed("log(x)+y^2") })).toMatchObject([{ finalGap: "–" }]);
  });

  test("a median lies within its interval", async () => {
    const noise = { kind: "additive", variance: 1 };
    const document = { objective: typed("x^2/2", { minimum: 0 }), ...from(44.55), steps: 1, replicates: 20, noise };
    const [{ finalGap, interval }] = await rowsOf({ ...document, methods: descent(0.1) });
    const [low, high] = interval.split(" to ").map(Number);
    expect([low <= Number(finalGap), Number(finalGap) <= high]).toEqual([true, true]);
    expect(await rowsOf({ ...document, methods: descent(1e-6) })).toMatchObject([{ finalGap: "992", interval: "" }]);
  });

  test("shares add up to 100%, and a reason stands beside the runs that failed", () => {
    const count = fc.oneof(fc.nat(9), fc.nat(25_000));
    const property = fc.property(count, count, count, count, (diverged, converged, completed, failed) => {
      const counts = [diverged, converged, completed, failed].filter(Boolean);
      fc.pre(counts.length > 1);
      const total = diverged + converged + completed + failed;
      const status = describeStatus({ diverged, converged, completed, failed, reason: failed ? "Why." : "" }, total);
      const shares = status.match(/[\d.]+(?=%)/g).map(Number);
      expect(shares.reduce((sum, share) => sum + share)).toBeCloseTo(100, 9);
      for (const [at, share] of shares.entries()) {
        expect(share).toBeGreaterThan(0);
        expect(Math.abs(share - (100 * counts[at]) / total)).toBeLessThan(1);
        if (counts.every((count) => count >= total / 100)) expect(share % 1).toBe(0);
      }
      expect(status.endsWith("% failed: Why")).toBe(failed > 0);
    });
    fc.assert(property);
    const eighth = { diverged: 1, converged: 0, completed: 7, failed: 0, reason: "" };
    expect(describeStatus(eighth, 8)).toBe("13% diverged, 87% completed");
    expect(describeStatus({ ...eighth, diverged: 7, completed: 1 }, 8)).toBe("88% diverged, 12% completed");
    expect(describeStatus({ ...eighth, completed: 999 }, 1000)).toBe("0.1% diverged, 99.9% completed");
  });

  test("a slow power is not written as 0, and a floor is rounded up", () => {
    expect(describeRate({ trend: "sublinear", value: 0.031 })).toBe("sublinear, 1/t^0.03");
    expect([4.4e-6, 9.2e-6, 1e-12].map(formatFloor)).toEqual(["≤5e-6", "≤1e-5", "≤1e-12"]);
  });

  test("a run that converged has not stalled", async () => {
    const methods = ["newton", "lbfgs", "line-search"].map((kind) => ({ kind, stepSize: 1 }));
    for (const kind of ["rosenbrock", "himmelblau", "beale"])
      for (const { status, rate } of await rowsOf({ objective: { kind }, tolerance: 1e-12, steps: 2000, methods }))
        expect(`${status} ${rate}`).not.toMatch(/converged.*(stalled|growing)/);
  });
});

describe("separable labels", () => {
  const rows = [
    [0.1, -0.1, 1],
    [0.6, 0.1, 1],
    [-0.5, 0.4, 1],
    [1.3, 0.9, 1],
    [-0.7, -1.3, 0],
    [-0.6, 0, 0],
    [-2.3, -0.2, 0],
    [-1.2, -0.7, 0],
  ];
  const methods = ["lbfgs", "newton", "line-search"].flatMap((kind) =>
    [1, 100].map((stepSize) => ({ kind, stepSize })),
  );

  test.each([1, 1e-4, 1e5])("make no line search fail, at scale %d", async (scale) => {
    const scaled = rows.map(([a, b, label]) => [a * scale, b * scale, label]);
    const objective = fitted(scaled, { loss: "logistic", standardize: scale === 1 });
    for (const { status, f } of await runsOf({ objective, steps: 3000, methods })) {
      expect(status).toBe("completed");
      expect(f).toBeLessThan(Math.LN2 + 1e-12);
    }
  });

  test("have no minimum, as the command line says", () => {
    const document = { objective: fitted(rows, { loss: "logistic" }), steps: 10, methods };
    expect(hdlab(["run", "-"], document).stdout).toMatch(/A plane separates the two labels.*has no minimum/);
    expect(hdlab(["run", "-", "--json"], document).stderr).toMatch(/has no minimum/);
  });
});
