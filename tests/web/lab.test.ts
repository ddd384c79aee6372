// The page's state, move by move.
import { expect, test } from "vitest";
import { inPageWords } from "../../web/lab/document/control-names.ts";
import { withValue } from "../../web/lab/document/paths.ts";
import { withView } from "../../web/lab/document/view.ts";
import { exampleText } from "../../web/lab/examples/example.ts";
import { examples } from "../../web/lab/examples/index.ts";
import * as moves from "../../web/lab/moves/moves.ts";
import { datasets } from "../../web/lab/tables/datasets.ts";
import { chooseDataset } from "../../web/page/state/regression-moves.ts";
import { openLab, rested, searched } from "./lab.ts";
import { catalog } from "./support.ts";

const sizesOf = ({ methods }) => methods.map(({ stepSize }) => stepSize);
const choose = (lab, name) => lab.edit(moves.withFunction(catalog, lab.experiment.value, name));
const resize = (lab, d) => lab.edit(moves.withDimension(catalog, lab.experiment.value, d));
const set = (lab, path, value) => lab.edit({ experiment: withValue(lab.experiment.value, path, value) });

async function sizesAfter(...steps) {
  const lab = await openLab();
  for (const step of steps) await step(lab);
  return sizesOf(await searched(lab));
}

const tails = (lab) => choose(lab, "power-tails");
const to = (d) => (lab) => resize(lab, d);

test("step sizes do not depend on the way to a problem, or on whether a search had time to end", async () => {
  const direct = await sizesAfter(tails);
  expect(await sizesAfter(tails, searched, to(1000), searched, to(2))).toEqual(direct);
  expect(await sizesAfter(tails, to(1000), to(2))).toEqual(direct);
  expect(await sizesAfter(tails, to(16), (lab) => lab.address.undo())).toEqual(direct);
  expect(await sizesAfter(tails, (lab) => lab.edit(moves.withoutMethod(lab.experiment.value, 0)))).toEqual(
    direct.slice(1),
  );
  const noise = (variance) => (lab) => lab.edit(moves.withNoise(catalog, lab.experiment.value, { variance }));
  expect(await sizesAfter(tails, noise(1), searched, noise(0))).toEqual(direct);
});

test.each([
  ["objective.far", 3],
  ["steps", 30],
  ["start", { kind: "point", x: [30, -20] }],
  ["methods.2.damping", 20],
])("step sizes that the page chose follow %s", async (path, value) => {
  const change = (lab) => set(lab, path, value);
  const late = await sizesAfter(tails, searched, change);
  expect(late).toEqual(await sizesAfter(tails, change));
  expect(late).not.toEqual(await sizesAfter(tails));
});

test("on Power tails at d = 16 the first explicit method does not stall", async () => {
  const lab = await openLab();
  tails(lab);
  await searched(lab);
  resize(lab, 16);
  expect((await rested(lab)).methods[0].finalGap.median).toBeLessThan(1e-90);
});

test("a function that is very flat gets step sizes above 1", async () => {
  const lab = await openLab();
  lab.edit(moves.withObjective(catalog, lab.experiment.value, { kind: "formula", expression: "1e-7(x^2+3y^2)" }));
  expect((await rested(lab)).methods[3].finalGap.median).toBeLessThan(1e-13);
});

test("an example keeps its own step sizes until its function changes, and the user's are always kept", async () => {
  const own = [0.1, 0.07, 0.07, 0.02];
  expect(await sizesAfter(to(16), (lab) => set(lab, "steps", 50))).toEqual(own);
  const type = (lab) =>
    lab.edit(moves.withMethod(lab.experiment.value, 3, { ...lab.experiment.value.methods[3], stepSize: 0.123 }));
  const steeper = await sizesAfter(type, (lab) => set(lab, "objective.power", 8));
  expect(steeper[2]).toBeLessThan(0.07);
  expect(steeper[3]).toBe(0.123);
});

test.each(examples)("from the example $id, every method descends on every function", async (example) => {
  const lab = await openLab({ ...JSON.parse(exampleText(example)), sweep: undefined, steps: 30, replicates: 2 });
  for (const { name } of catalog.objective.filter(({ needsData }) => !needsData)) {
    choose(lab, name);
    for (const { values } of (await rested(lab)).methods) expect(values.at(-1), name).toBeLessThan(values[0]);
  }
});

test.each(["page", "search"])("a link keeps step sizes that are marked %s, through a new title too", async (by) => {
  const methods = [{ kind: "gradient-descent", stepSize: 1e-7 }];
  const lab = await openLab({ objective: { kind: "quadratic" }, methods, view: { methods: [{ stepSizeBy: by }] } });
  set(lab, "title", "Mine");
  expect(sizesOf(await searched(lab))).toEqual([1e-7]);
});

test("an assignment's lab never chooses a step size", async () => {
  const lab = await openLab(undefined, { confine: (move) => move });
  tails(lab);
  expect(sizesOf(await searched(lab))).toEqual([0.1, 0.07, 0.07, 0.02]);
});

test("a dimension and a start that a function took away are given back", async () => {
  const lab = await openLab();
  choose(lab, "quadratic");
  resize(lab, 3);
  set(lab, "start", { kind: "point", x: [1, 2, 3] });
  for (const away of [
    () => choose(lab, "himmelblau"),
    () => choose(lab, "powell"),
    () => chooseDataset(lab, datasets[0]),
  ]) {
    await away();
    expect(lab.experiment.value.dimension).not.toBe(3);
    choose(lab, "quadratic");
    expect(lab.experiment.value).toMatchObject({ dimension: 3, start: { x: [1, 2, 3] } });
    expect(lab.notice.value.text).toContain("The dimension is 3 again.");
  }
  for (const d of [1, 4, 6]) resize(lab, d);
  expect(lab.experiment.value.start.x).toEqual([1, 2, 3, 1, 2, 3]);
  await rested(lab);
});

test("a dimension that the function lacks is explained, each time", async () => {
  const lab = await openLab();
  choose(lab, "himmelblau");
  for (const d of [5, 5]) {
    lab.say("");
    resize(lab, d);
    expect(lab.notice.value.text).toMatch(/^Himmelblau.* exists only at d = 2, so d is 2, not 5\.$/);
  }
});

test("the views stay with their methods when others come and go", async () => {
  const lab = await openLab();
  lab.look({ focus: 2, pair: [3, 1] });
  lab.edit(moves.withoutMethod(lab.experiment.value, 0));
  expect(lab.view.value).toMatchObject({ focus: 1, pair: [2, 0] });
  lab.edit(moves.withDuplicate(lab.experiment.value, 0));
  expect(lab.view.value).toMatchObject({ focus: 2, pair: [3, 0] });
});

test("a sweep opens on its own view, unless its sender was looking at another", async () => {
  const swept = { ...(await openLab()).experiment.value, sweep: [{ path: "steps", values: [1, 2] }] };
  expect((await openLab(swept)).view.value.tab).toBe("sweep");
  expect((await openLab(withView(swept, { tab: "results" }))).view.value.tab).toBe("results");
});

const axis = { path: "methods.0.damping", from: 1, to: 2, count: 3 };

test.each([
  ["objective.power", 0.5, /^Power must be a number above 1, not 0.5\.$/],
  ["methods.2.stepSize", -1, /^Step size of “Momentum” must be/],
  [
    "methods.0.kinetic",
    { kind: "formula", expression: "(p" },
    /^Formula of the kinetic energy of “First explicit”: at character/,
  ],
  ["start", { kind: "point", x: [1, 2, 3] }, /of the start has 3 coordinates/],
  ["sweep", [axis, axis], /^The swept number of the sweep's second axis is already swept by the first axis\.$/],
  [
    "sweep",
    [{ ...axis, from: -1 }],
    /^The sweep reaches a value that is not possible\. Damping of “First explicit” must/,
  ],
  ["dimension", 3, /^Dimension: Skewed power needs/],
])("a refusal of %s names the control", async (path, value, words) => {
  expect(set(await openLab(), path, value)).toMatch(words);
});

test.each([
  ['{"objective": ', /^The file is not valid JSON at line 1\. It may be cut off, damaged or of another kind\.$/],
  [
    '{"objective":{"kind":"quadratic"},"methods":[{"kind":"adam","stepsize":1}]}',
    /^“stepsize” of method 1: unknown field/,
  ],
  ['{"objective":{"kind":"bowl"},"methods":[null]}', /^Function: /],
  ['{"version":99}', /^This experiment is from a newer version/],
])("the file %s is refused in the page's words", async (text, words) => {
  const lab = await openLab();
  await lab.load(text);
  expect(lab.notice.value.text).toMatch(words);
});

test("closing the request for a table says that the experiment did not open", async () => {
  const objective = { kind: "regression", data: { digest: "0".repeat(64), columns: ["t", "y"] }, target: "y" };
  const lab = await openLab();
  lab.tableRequest.value = { missing: { text: JSON.stringify({ objective }), reference: objective.data } };
  lab.tableRequest.value = undefined;
  expect(lab.notice.value).toEqual({ text: expect.stringContaining("was not opened"), isError: true });
});

test("a message that names no field stays as it is", () => {
  for (const text of ["This link is cut off: copy it whole.", "Task 1 has no title."])
    expect(inPageWords(catalog, text)).toBe(text);
});
