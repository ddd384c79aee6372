import { expect, test } from "vitest";
import { withFormulaFields, withFoundMinimum, withLowestSeen } from "../../web/lab/moves/formula-moves.ts";
import { pool, read, runsOf } from "./support.ts";

const bowl = read({
  objective: { kind: "formula", expression: "(x-a)^2 + y^2 + b", parameters: { a: 1, b: 1 } },
  steps: 200,
  methods: [{ kind: "gradient-descent", stepSize: 0.25 }],
});
const moved = (experiment, parameters) =>
  withFormulaFields(experiment, { ...experiment.objective, parameters }).experiment;
const minimumOf = (experiment) => pool.core.open(JSON.stringify(experiment)).minimum();

test("a minimum that the lab found follows the parameters, in a sweep too", async () => {
  const stated = withFoundMinimum(bowl, [1, 0]).experiment;
  const after = moved(stated, { a: -3.217, b: 4.5 });
  expect(minimumOf(after)).toBe(4.5);
  expect(await runsOf(after)).toMatchObject([{ status: "converged" }]);
  const values = [-2, 0.1, 7];
  const runs = await runsOf({ ...after, sweep: [{ path: "objective.parameters.b", values }] });
  expect(runs.map(({ minimum }) => minimum)).toEqual(values);
});

test("the search stays with the minimum that was found, and says when there is none", () => {
  const objective = { kind: "formula", expression: "c(x^2 - 1)^2 + a x + y^2", parameters: { a: 0, c: 1 } };
  const stated = withFoundMinimum(read({ ...bowl, objective }), [-1, 0]).experiment;
  // Near x = -1, f is about 4u² + a(u - 1), whose least value is -a - a²/16.
  expect(minimumOf(moved(stated, { a: 0.001, c: 1 }))).toBeCloseTo(-0.001 - 0.001 ** 2 / 16, 9);
  expect(minimumOf(moved(stated, { a: 1, c: 0 }))).toBeNaN();
});

test("the lowest f seen is dropped when a parameter moves, and a typed minimum is not", () => {
  expect(moved(withLowestSeen(bowl, 1).experiment, { a: 1, b: 2 }).objective.minimum).toBeUndefined();
  const typed = withFormulaFields(bowl, { ...bowl.objective, minimum: 1 }).experiment;
  expect(moved(typed, { a: 2, b: 1 }).objective.minimum).toBe(1);
});
