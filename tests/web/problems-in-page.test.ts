import { expect, test } from "vitest";
import { computedPart } from "../../web/lab/document/document.ts";
import { problems } from "../../web/lab/examples/problem-texts.ts";
import { constantFiles } from "../../web/lab/export/csv.ts";
import { outsideOf } from "../../web/lab/figures/contours.ts";
import { asFormulas } from "../../web/lab/moves/formula-moves.ts";
import { withFunction, withNoise } from "../../web/lab/moves/moves.ts";
import { withPenalty, withProblem, withTypedProblem } from "../../web/lab/moves/problem-moves.ts";
import { tune } from "../../web/lab/runs/tune.ts";
import { openLab, rested, searched } from "./lab.ts";
import { catalog, pool, read, runsOf } from "./support.ts";

const { core } = pool;
const descent = { kind: "gradient-descent", stepSize: 0.1 };
const kindsIn = (lab) => lab.experiment.value.methods.map(({ kind }) => kind);
const typed = (text, dimension, more = {}) =>
  read({ objective: { kind: "problem", text }, dimension, methods: [descent], ...more });

const START = {
  objective: { kind: "quadratic" },
  steps: 30,
  methods: [{ kind: "first-explicit", stepSize: 0.1, damping: 1 }, { kind: "adam", stepSize: 0.1 }, descent],
};

test("a penalty brings methods that can handle it and says so, and Undo takes it back", async () => {
  const lab = await openLab(START);
  const before = lab.experiment.value;
  expect(lab.edit(withPenalty(core, before, "simplex"))).toBeUndefined();
  expect(kindsIn(lab)).toEqual(["gradient-descent", "fista", "frank-wolfe"]);
  expect(lab.notice.value.text).toMatch(
    /and Adam cannot run under this penalty, and were removed\. .*Wolfe were added/,
  );
  expect((await rested(lab)).methods.map(({ completed, converged }) => completed + converged)).toEqual([1, 1, 1]);
  expect(lab.notice.value.isError).toBe(false);
  const { methods } = await tune(pool, lab.experiment.value, { goal: "target", budget: 20, byGradients: false });
  expect(methods[2].ranges).toEqual([]);
  lab.address.undo();
  await expect.poll(() => computedPart(lab.experiment.value)).toBe(computedPart(before));
});

test("no penalty is refused after any other, or with another function", async () => {
  const lab = await openLab(START);
  for (const first of catalog.penalty) {
    for (const { name } of catalog.penalty) {
      expect(lab.edit(withPenalty(core, lab.experiment.value, first.name))).toBeUndefined();
      expect(lab.edit(withPenalty(core, lab.experiment.value, name))).toBeUndefined();
    }
    expect(lab.edit(withFunction(catalog, lab.experiment.value, "rosenbrock"))).toBeUndefined();
  }
  await rested(lab);
});

test("a convex function keeps its minimum under a penalty when it becomes a formula", () => {
  const before = read({ ...START, penalty: { kind: "simplex" }, methods: [descent] });
  const after = read(asFormulas(core, before).experiment);
  expect(core.reference(computedPart(after)).minimum).toBeCloseTo(core.reference(computedPart(before)).minimum, 13);
});

test("each problem of the gallery opens after the last, and its methods descend", async () => {
  const lab = await openLab(START);
  for (const problem of Object.values(problems)) {
    expect(lab.edit(withProblem(core, lab.experiment.value, problem))).toBeUndefined();
    const { methods, experiment } = await rested(lab);
    expect(experiment).toMatchObject({ dimension: problem.dimension, objective: { text: problem.objective.text } });
    for (const { values } of methods) expect(values.at(-1)).toBeLessThan(values[0]);
  }
});

test("a typed text takes the dimension that it needs, and minibatches end with its call of sample", async () => {
  const lab = await openLab(typed("i = sample(9)\nf = mean((randn(9, n)[i] @ x - 1)^2)", 5, { steps: 5 }));
  expect(lab.edit(withNoise(catalog, lab.experiment.value, { kind: "minibatch", size: 2 }))).toBeUndefined();
  const type = (text) => lab.edit(withTypedProblem(core, lab.experiment.value, { kind: "problem", text }));
  expect(type("f = dot(x, [[3, 1], [1, 2]] @ x)")).toBeUndefined();
  expect(await searched(lab)).toMatchObject({ dimension: 2, noise: { kind: "none" } });
  expect(type("f = sum((x - [1, 2, 3])^2)")).toBeUndefined();
  expect((await searched(lab)).dimension).toBe(3);
  expect(type("f = sum([1, 2] + [1, 2, 3]) + sum(x)")).toContain("line 1");
});

test("constants are written as CSV, row by row", () => {
  const experiment = typed("A = [[1, 2], [3, 4.5]]\na = A @ [1, 1]\nL = 1 / 3\nr = A @ x - a\nf = L * sum(r^2)", 2);
  expect(constantFiles(core, experiment)).toEqual({
    "A.csv": "1,2\n3,4.5\n",
    "L.csv": "0.3333333333333333\n",
    "a-3.csv": "3\n7.5\n",
  });
});

test("the draws of a problem's constants and of a rule never change", async () => {
  const text = "A = randn(2, 2)\nu = rand(3)\nj = randint(1000)\nf = sum(A @ x) + sum(u) + j";
  const objective = { kind: "problem", text, seed: 7 };
  expect(constantFiles(core, read({ objective, methods: [descent] }))).toMatchInlineSnapshot(`
    {
      "A.csv": "2.0945515632629395,0.3634660243988037
    -1.2097102403640747,-1.12224280834198
    ",
      "j.csv": "513
    ",
      "u.csv": "0.2743888706618206
    0.20604970360251718
    0.798371611449132
    ",
    }
  `);
  const rule = { kind: "rule", stepSize: 1, text: "x = [randn(), rand(), randint(1000)]" };
  const runs = await runsOf({ ...START, dimension: 3, steps: 2, seed: 7, replicates: 2, methods: [rule] });
  expect(runs.map(({ x }) => x.join(" "))).toMatchInlineSnapshot(`
    [
      "0.47312256693840027 0.20440409444692598 812",
      "-1.1788020133972168 0.5927087931028762 932",
    ]
  `);
});

test("the landscape shows f + h, what lies outside a set, and the projected start", async () => {
  const extent = { left: -2, right: 2, bottom: -2, top: 2 };
  const under = (penalty) => computedPart(typed("f = sum(x^2)\nx0 = [3, 4]", 2, { penalty }));
  const gridOf = (text) => pool.run("landscape", { extent, across: -1, up: -1 }, { text, seconds: 0 });
  const sparse = await gridOf(under({ kind: "l1", weight: 3 }));
  expect(sparse.gaps[0]).toBeCloseTo(2 * 1.98 ** 2 + 3 * 2 * 1.98, 12);
  expect(outsideOf(sparse)).toBe("");
  const text = under({ kind: "ball", radius: 1 });
  const { outside } = await gridOf(text);
  expect(outside.filter((cells) => cells === 0).length / outside.length).toBeCloseTo(Math.PI / 16, 2);
  const plane = new core.api.Plane(core.open(text), -1, -1);
  expect(plane.start()).toEqual([0.6, 0.8]);
  plane.delete();
});

test("gradient descent's error along each eigenvector shrinks by 1 − ελ a step", async () => {
  const experiment = typed("Q = polar(randn(n, n))\nf = sum([1, 4, 9] * (Q @ x - 1)^2) / 2", 3, { steps: 20 });
  const directionsOf = (document) =>
    pool.run("directions", { method: 0, aspect: 1 }, { text: computedPart(document), seconds: 0 });
  const { eigenvalues, steps, errors } = await directionsOf(experiment);
  expect([...eigenvalues]).toEqual([1, 4, 9].map((value) => expect.closeTo(value, 12)));
  expect(steps).toHaveLength(21);
  expect([...errors]).toEqual(
    [...steps].flatMap((t) => [0.9, 0.6, 0.1].map((factor) => expect.closeTo(factor ** t, 12))),
  );

  // This path lies in a plane, so its projection keeps its distances.
  const flat = await directionsOf(typed("f = sum((x[1..2] - 1)^4 * [1, 2]) / 4", 6, { steps: 1 }));
  expect(flat.eigenvalues).toHaveLength(0);
  expect(flat.shares[0]).toBeCloseTo(1, 12);
  expect(Math.hypot(flat.paths[6] - flat.paths[2], flat.paths[7] - flat.paths[3])).toBeCloseTo(
    Math.hypot(0.1, 0.2),
    12,
  );
});
