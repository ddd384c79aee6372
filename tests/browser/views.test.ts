import { expect, test } from "vitest";
import { runsOf } from "../web/support.ts";
import { button, column, enter, inAddress, linkOf, openTab, picture, visit } from "./support.ts";

const trailLength = (page) =>
  page
    .locator(".landscape .trail")
    .last()
    .evaluate((path) => path.getTotalLength());

test("the timeline plays, pauses, steps and scrubs, and the views follow", async () => {
  const page = await visit();
  const [wholeChart, wholeTrail] = [await picture(page), await trailLength(page)];
  await button(page, "Play").click();
  await page.getByText(/^step [3-9]$|^step \d\d+$/).waitFor();
  await button(page, "Pause").click();
  await page.getByRole("slider", { name: "Step", exact: true }).fill("2");
  await button(page, "One step on").click();
  await expect.poll(async () => (await inAddress(page)).view.step).toBe(3);
  const afterThree = await runsOf({ ...(await inAddress(page)), steps: 3 });
  await expect
    .poll(async () => (await column(page, 5)).map(Number))
    .toEqual(afterThree.map(({ f }) => Number(f.toPrecision(3))));
  expect(await trailLength(page)).toBeLessThan(wholeTrail / 2);
  expect(await picture(page)).not.toBe(wholeChart);
  await button(page, "Show the whole run").click();
  await expect.poll(() => picture(page)).toBe(wholeChart);
});

test("a paused step is shown in numbers, as arrows, and in the update rule", async () => {
  const page = await visit();
  await openTab(page, "Step");
  // ∇f(2, 1) = 4·3³ ± 2·0.5³, and p⁺ = -0.1 · 108.25/1.09.
  await page.getByRole("cell", { name: "108.25" }).waitFor();
  expect(await page.locator(".rule").textContent()).toMatch(/108\.2.*−9\.931/s);
  await button(page, "One step on").click();
  await button(page, "One step on").click();
  await page.getByRole("cell", { name: "−9.9312" }).waitFor();
  expect(await page.locator(".landscape .arrow").allTextContents()).toEqual(["∇f", "p", "∇k"]);
  await page.setViewportSize({ width: 390, height: 800 });
  const lines = page.getByRole("group", { name: "The update rule" });
  await expect.poll(() => lines.evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
});

const drawnChart = (page) =>
  page.locator(".convergence canvas").evaluate(({ chart: { data, scales } }) => ({
    titles: [scales.x, scales.y].map(({ options }) => options.title.text),
    labels: scales.x.ticks.map(({ label }) => label),
    start: 10 ** data.datasets[0].data[0].y,
    ends: data.datasets.map((line) => line.data.at(-1).x),
  }));

/** How many of the chart's pixels are a half-transparent stroke, and not a band's faint fill or a solid line. */
const faintStrokes = (page) =>
  page.locator(".convergence canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((alpha, at) => at % 4 === 3 && alpha > 70 && alpha < 200).length;
  });

test("the chart's axes can be changed, and single replicates shown", async () => {
  const page = await visit(
    await linkOf({
      objective: { kind: "quadratic", condition: 4 },
      start: { kind: "point", x: [3, 1] },
      noise: { kind: "multiplicative", variance: 1 },
      replicates: 8,
      steps: 100,
      methods: [{ kind: "gradient-descent", stepSize: 0.2 }],
    }),
  );
  const expectChart = (wanted) => expect.poll(() => drawnChart(page)).toMatchObject(wanted);
  // f = (x² + 4y²)/2, so at (3, 1) the gap is 6.5 and the gradient is (3, 4).
  await expectChart({ titles: ["step", "gap  f(x) − f*"], start: expect.closeTo(6.5), ends: [100] });
  await button(page, "Choose the axes").click();
  const without = await faintStrokes(page);
  await page.getByLabel("Single replicates").check();
  // Eight more lines cross the chart, which is over 300 pixels wide.
  await expect.poll(() => faintStrokes(page)).toBeGreaterThan(without + 8 * 150);
  await page.getByRole("combobox", { name: "Show" }).selectOption("gradientNorm");
  await expectChart({ titles: ["step", "gradient  ‖∇f(x)‖"], start: expect.closeTo(5) });
  await page.getByRole("combobox", { name: "Show" }).selectOption("distance");
  await page.getByRole("combobox", { name: "Against" }).selectOption("gradients");
  await expectChart({ titles: ["gradient evaluations", "distance  ‖x − x*‖"], start: expect.closeTo(Math.sqrt(10)) });
  await page.getByLabel("Logarithmic").check();
  await expectChart({ labels: ["1", "10", "100"], ends: [2] });
});

test("the landscape's plane can be any two coordinates", async () => {
  const page = await visit();
  await enter(page, "Dimension", 6);
  await button(page, "Choose coordinates").click();
  await enter(page, "Up", 5);
  await page
    .locator(".landscape")
    .getByText(/^x[₅5]$/)
    .waitFor();
  await button(page, /^Start, at 2, 2/).press("ArrowDown");
  await expect
    .poll(async () => (await inAddress(page)).start.x?.map((value) => value === 2 || value === 1))
    .toEqual([true, true, true, true, false, true]);
});

test("energy, phase and growth views", async () => {
  const page = await visit();
  await openTab(page, "Energy");
  await page.getByRole("img", { name: "The energies of Hamiltonian descent, first explicit" }).waitFor();
  await openTab(page, "Phase");
  await expect.poll(() => page.locator(".details .trail[d^=M]").count()).toBe(2);
  await page.locator(".details .contours").waitFor();
  await openTab(page, "f and k");
  const exponents = page.getByRole("table", { name: "Exponents" });
  await expect.poll(() => exponents.innerText()).toMatch(/near\s+4\s+4\/3\s+1: a match/);
  await page.getByRole("combobox", { name: "Method", exact: true }).selectOption("Momentum");
  await expect.poll(() => exponents.innerText()).toMatch(/near\s+4\s+2\s+3\/4: a mismatch/);
});

test("the theory is checked for the chosen method", async () => {
  const page = await visit();
  await openTab(page, "Theory");
  const panel = page.getByRole("tabpanel");
  await expect
    .poll(() => panel.innerText())
    .toMatch(/Assumption C holds needed here\s+Assumption D violated not needed here/);
  expect(await panel.innerText()).toContain("puts α* at 1 (its cap; k is at least 1.122 times the conjugate)");
  await panel.getByText("Assumption D").click();
  await panel.getByText("The ratio grows without bound as p → 0").waitFor();
  await button(page, /^Hamiltonian descent, first explicit/).click();
  await enter(page, "Damping", 2);
  await panel.getByText("It is not drawn, because γ is not between 0 and 1").waitFor();
});

test("two methods are compared replicate by replicate", async () => {
  const method = { kind: "first-explicit", stepSize: 0.003, damping: 1 };
  const noise = { kind: "multiplicative", variance: 0.1 };
  const document = {
    objective: { kind: "skewed-power" },
    noise,
    replicates: 1000,
    methods: [method, { ...method, noise: { kind: "none" } }],
  };
  const runs = await runsOf(document);
  const ahead = runs.filter(({ method: index, f }) => index === 0 && f < runs[1000].f).length;
  expect(Math.abs(ahead - 300)).toBeLessThan(60);
  await (await visit(await linkOf(document))).getByText(`in ${Math.round(ahead / 10)}% of 1,000`).waitFor();
});
