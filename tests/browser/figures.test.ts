import { expect, test } from "vitest";
import { settled, type } from "./site.ts";
import { button, enter, inAddress, site, visit } from "./support.ts";

const loadedFaces = (page) =>
  page.evaluate(async () =>
    [...(await document.fonts.ready)].filter(({ status }) => status === "loaded").map(({ family }) => family),
  );

test("reference curves, titles and the size are typed key by key, and come back with the link", async () => {
  const page = await visit();
  await button(page, "Choose the axes").click();
  await enter(page, "Reference curves", "1/t^2; 1/k");
  await page.getByText("k has no value").waitFor();
  await enter(page, "Reference curves", "1/t^2");
  await page.getByRole("button", { name: "Export", exact: true }).click();
  await page.getByLabel("One column").check();
  await type(page.getByLabel("Vertical axis"), String.raw`gap at $\bar x_t$`);
  await expect.poll(async () => (await inAddress(page)).view.titles?.convergence.y).toMatch(/t\$$/);

  await page.reload();
  await settled(page);
  const labels = await page
    .locator(".convergence canvas")
    .evaluate(({ chart }) => chart.data.datasets.map(({ label }) => label));
  expect(labels.at(-1)).toBe(String.raw`$\frac{1}{t^{2}}$`);
  await page.getByRole("button", { name: "Export", exact: true }).click();
  const svg = decodeURIComponent(await page.locator("img.preview").getAttribute("src"));
  expect(svg).toMatch(/width="3.25in".*gap at <tspan/s);
});

test("the site, the one file and the manual load both faces under their policies", async () => {
  const page = await visit();
  const expectFaces = () => expect.poll(async () => String(await loadedFaces(page))).toMatch(/Lab Text.*Lab Math/);
  await expectFaces();
  await button(page, "About").click();
  const manual = await page.getByRole("link", { name: "manual" }).evaluate(({ href }) => href);
  await page.goto(manual);
  await page.getByRole("navigation").getByRole("link", { name: "The paper" }).click();
  await expectFaces();
  await page.goto(`${site.address}hdlab.html`);
  await expectFaces();
});
