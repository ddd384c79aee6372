import { expect, test } from "vitest";
import { hdlab } from "../web/support.ts";
import { type } from "./site.ts";
import {
  button,
  chooseFunction,
  column,
  enter,
  expectResultsOfAddress,
  inAddress,
  linkOf,
  picture,
  settled,
  visit,
} from "./support.ts";

const typed = (expression, more = {}) => ({
  objective: { kind: "formula", expression, ...more },
  steps: 500,
  methods: [{ kind: "first-explicit", stepSize: 0.1, damping: 0.9 }],
});

test("a typed function and energy give the same numbers through the shared link on the command line", async () => {
  const page = await visit(undefined, { permissions: ["clipboard-read", "clipboard-write"] });
  await chooseFunction(page, "formula");
  await type(page.getByLabel("Formula for f(x)"), "a x^4 + (y - z)^4 + z^4");
  await page.getByRole("slider", { name: "Parameter a" }).waitFor();
  await enter(page, "Parameter a", 2.5);
  await page.getByText("No minimum is stated", { exact: true }).click();
  await enter(page, "Minimum", 0);
  await button(page, /^Hamiltonian descent, first explicit/).click();
  await page.getByRole("combobox", { name: "Kinetic energy" }).selectOption("formula");
  await type(page.getByLabel("Formula for k(p)"), "3/4 sum(i=1..n, p[i]^(4/3))");
  await expect.poll(async () => (await inAddress(page)).methods[0].kinetic.expression).toContain("4/3");
  await expectResultsOfAddress(page);
  expect(await inAddress(page)).toMatchObject({ dimension: 3, objective: { parameters: { a: 2.5 }, minimum: 0 } });

  await button(page, "Share").click();
  await page.getByText("Link copied").waitFor();
  const { runs } = JSON.parse(hdlab(["run", await page.evaluate("navigator.clipboard.readText()"), "--json"]).stdout);
  expect((await column(page, 2)).map(Number)).toEqual(runs.map(({ f }) => Number(f.toPrecision(3))));
});

test("an error is pointed at, and leaving the box brings back the plot from before the typing", async () => {
  const page = await visit(await linkOf(typed("x^2 + y^2", { minimum: 0 })));
  // The editor loads on demand, and may move the chart.
  await page.locator(".reading math").waitFor();
  const before = await picture(page);
  await type(page.getByLabel("Formula for f(x)"), "x^2 + $y");
  expect(await page.locator(".problem mark").innerText()).toBe("$");
  await page.getByLabel("Formula for f(x)").blur();
  await expect
    .poll(async () => (await inAddress(page)).objective)
    .toMatchObject({ expression: "x^2 + y^2", minimum: 0 });
  await expect.poll(() => picture(page)).toBe(before);
  await type(page.getByLabel("Formula for f(x)"), "1/2x^2 + y^2");
  await page.locator(".reading mfrac").waitFor();
  await expect.poll(async () => (await inAddress(page)).objective.minimum).toBeUndefined();
});

test("typing ends where pasting does", async () => {
  const start = { kind: "point", x: Array.from({ length: 16 }, (_, i) => 2 - i / 8) };
  const kinetic = { kind: "formula", expression: "norm(p)^2/m", parameters: { m: 3 } };
  const document = typed("a norm(x)^2", { parameters: { a: 2.5 } });
  const link = await linkOf({
    ...document,
    start,
    methods: [{ ...document.methods[0], kinetic }],
    sweep: [{ path: "objective.parameters.a", values: [1, 2] }],
  });
  const ends = [];
  for (const put of [type, (box, text) => box.fill(text)]) {
    const page = await visit(link);
    await put(page.getByLabel("Formula for f(x)"), "x^2 + sum(i=1..n, x[i]^4) a");
    await button(page, /^Hamiltonian descent, first explicit/).click();
    await put(page.getByLabel("Formula for k(p)"), "p^2 + ||p||^2/m");
    await page.getByLabel("Formula for k(p)").blur();
    await expect.poll(async () => (await inAddress(page)).methods[0].kinetic.expression).toBe("p^2 + ||p||^2/m");
    await settled(page);
    await expect.poll(async () => JSON.stringify(await inAddress(page))).not.toContain('"search"');
    ends.push(await inAddress(page));
  }
  expect(ends[0]).toEqual(ends[1]);
  expect(ends[0]).toMatchObject({
    start,
    objective: { parameters: { a: 2.5 } },
    methods: [{ kinetic: { parameters: { m: 3 } } }],
    sweep: [{ values: [1, 2] }],
  });
});

test("a built-in function opens as a formula with the same results", async () => {
  const page = await visit();
  const before = await column(page, 3);
  await button(page, "Edit as a formula").click();
  await expect.poll(async () => (await inAddress(page)).objective.kind).toBe("formula");
  await expectResultsOfAddress(page);
  expect((await column(page, 3)).slice(2)).toEqual(before.slice(2));
  expect((await column(page, 4))[0]).toMatch(/^linear/);
});

test("with no stated minimum the page says what it shows, and offers an estimate that follows the parameters", async () => {
  const page = await visit(await linkOf(typed("(x - 3)^2 + y^2 - b", { parameters: { b: 7 } })));
  expect(await page.locator(".convergence canvas").getAttribute("aria-label")).toContain(
    "f(x), as no minimum is stated",
  );
  await page.getByText("an estimate: f ≈ −7").waitFor();
  await button(page, "State it as the minimum").click();
  await enter(page, "Parameter b", 9);
  await page.getByText("Stated minimum, found to be −9").waitFor();
  await expect.poll(() => column(page, 1)).toEqual([expect.stringMatching(/^converged/)]);
});

test("a wrong minimum fails the run, and the page offers the lowest f", async () => {
  const page = await visit(await linkOf(typed("x^2 + y^2 - 1", { minimum: 0 })));
  expect((await column(page, 1))[0]).toMatch(/^failed.*lowest f seen/);
  await button(page, /^Use the lowest f seen/).click();
  await expect.poll(async () => (await inAddress(page)).objective.minimum).toBeLessThan(0);
});

test("a formula that cancels ends at a rounding floor", async () => {
  const page = await visit(await linkOf({ ...typed("((norm(x)^2 + 1)^4 - 1)/8", { minimum: 0 }), steps: 2000 }));
  expect((await column(page, 2))[0]).toMatch(/^≤\de-1[4-7]$/);
});

test.each([
  [
    "((norm(x)^2 + 1)^4 - 1)/8",
    /exponent is 2 near it and 8 far.*a = 2 and A = 8\/7/s,
    { kind: "power-tails", near: 2 },
  ],
  [
    "(x+y)^4 + (x/2 - y/2)^4",
    /exponent is 4 near it and 4 far.*a = 4\/3 and A = 4\/3/s,
    { kind: "power-tails", far: 4 / 3 },
  ],
  ["x^2 + y^4", /2 to 4.*differ by direction.*not matched/s, { kind: "relativistic" }],
  ["x + y", /No minimum was found.*not matched/s, { kind: "relativistic" }],
])("the energy suggested for %s", async (expression, words, kinetic) => {
  const document = typed(expression);
  const page = await visit(
    await linkOf({ ...document, methods: [{ ...document.methods[0], kinetic: { kind: "quadratic" } }] }),
  );
  await button(page, "Suggest a kinetic energy").click();
  await expect.poll(() => page.getByRole("dialog").innerText()).toMatch(words);
  await button(page, /^Use (it|the fallback)/).click();
  await expect.poll(async () => (await inAddress(page)).methods[0].kinetic).toMatchObject(kinetic);
});

test("an odd kinetic energy runs, with a note", async () => {
  const kinetic = { kind: "formula", expression: "1 + log(1 + norm(p)^2)" };
  const page = await visit(
    await linkOf({
      objective: { kind: "quadratic" },
      steps: 50,
      methods: [{ kind: "first-explicit", stepSize: 0.01, damping: 1, kinetic }],
    }),
  );
  await button(page, /^Hamiltonian descent, first explicit/).click();
  await expect
    .poll(() => page.getByRole("note").innerText())
    .toMatch(/k\(0\) is 1, not 0, and k is not convex.*theory does not cover/);
  expect(await column(page, 1)).toEqual(["completed"]);
});

test("the gallery shows each function, and the results say which minimum a run found", async () => {
  const page = await visit();
  await button(page, /^Function: /).click();
  await expect.poll(() => page.locator(".gallery .contours").count()).toBeGreaterThanOrEqual(15);
  await button(page, /^Himmelblau.*not convex/).click();
  await page.getByText("Not convex: outside the theory").waitFor();
  await settled(page);
  await expect.poll(async () => String(await column(page, 1))).toMatch(/found the minimum at \(/);
});
