import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withoutPowers } from "../../web/lab/document/powers.ts";
import {
  button,
  chooseFunction,
  column,
  enter,
  expectResultsOfAddress,
  inAddress,
  linkOf,
  methodAction,
  openTab,
  visit,
} from "./support.ts";

const swept = (page) => page.locator('.sweep[aria-busy="false"]').waitFor();

async function saved(page, label) {
  const saving = page.waitForEvent("download");
  await page.getByRole("dialog").getByRole("button", { name: label, exact: true }).click();
  return readFileSync(await (await saving).path());
}

test("a sweep is built in the page, and a click on a cell opens that very run", async () => {
  const page = await visit();
  await openTab(page, "Sweep");
  await page.getByRole("combobox", { name: "Sweep" }).selectOption("methods.*.stepSize");
  await page.getByRole("img", { name: /final gap.*against Step size/ }).waitFor();
  await page.getByRole("combobox", { name: "and" }).selectOption("methods.0.damping");
  await page.locator('.cells path[fill="url(#diverged)"]').waitFor();
  await swept(page);

  const map = button(page, /^The sweep's map/);
  await map.click({ position: { x: 400, y: 120 } });
  const [, stepSize, damping, gap] = /= (\S+), .* = (\S+): .* (\S+)$/.exec(await page.locator(".readout").innerText());
  await expect
    .poll(async () => (await inAddress(page)).methods[0].damping.toPrecision(3))
    .toBe(Number(damping).toPrecision(3));
  expect((await inAddress(page)).methods.map((method) => Number(method.stepSize.toPrecision(3)))).toEqual(
    Array(4).fill(Number(stepSize)),
  );
  await page.getByRole("combobox", { name: "Show" }).selectOption("winner");
  await page.locator(".map").getByText("a tie").waitFor();
  await openTab(page, "Results");
  await expectResultsOfAddress(page);
  expect((await column(page, 2))[0]).toBe(withoutPowers(gap));
});

test("a sweep follows its method, and goes when its number does", async () => {
  const methods = ["momentum", "first-explicit"].map((kind) => ({ kind, stepSize: 0.01, damping: 1 }));
  const sweep = [
    { path: "methods.1.damping", values: [1, 2] },
    { path: "objective.power", values: [3, 4] },
  ];
  const page = await visit(await linkOf({ objective: { kind: "skewed-power" }, steps: 10, methods, sweep }));
  await methodAction(page, "Remove", "Momentum");
  await expect.poll(async () => (await inAddress(page)).sweep[0].path).toBe("methods.0.damping");
  await chooseFunction(page, "quadratic");
  await page.getByText("The sweep no longer fits").waitFor();
});

test("a chart is saved as PNG, SVG and CSV, and its table copied", async () => {
  const page = await visit(undefined, { permissions: ["clipboard-read", "clipboard-write"] });
  await button(page, /^Momentum/).click();
  await page.getByText("Update rule and more").click();
  await enter(page, "Label", "50% & <b>");
  await expect.poll(async () => (await inAddress(page)).methods[2].label).toBe("50% & <b>");
  await button(page, "Export the convergence chart").click();

  const png = await saved(page, "PNG");
  expect(png.readUInt32BE(16)).toBeGreaterThan(2000);
  expect(png.includes(`Source\0${page.url()}`)).toBe(true);
  const parts = await page.evaluate(
    async (files) => {
      const svg = new DOMParser().parseFromString(files.svg, "image/svg+xml");
      const { width } = await createImageBitmap(new Blob([Uint8Array.from(files.png)]));
      return {
        width,
        link: svg.querySelector("metadata").textContent,
        texts: [...svg.querySelectorAll("text")].map((text) => text.textContent),
      };
    },
    { svg: String(await saved(page, "SVG")), png: [...png] },
  );
  expect(parts).toMatchObject({
    width: png.readUInt32BE(16),
    link: page.url(),
    texts: expect.arrayContaining(["50% & <b>", "step"]),
  });

  expect(
    String(await saved(page, "CSV"))
      .trim()
      .split("\n"),
  ).toHaveLength(1 + 4 * 1001);
  await button(page, "Copy as Python").click();
  await expect.poll(() => page.getByLabel("Copied text").inputValue()).toContain("def skewed_power");
  await button(page, "Copy the table as LaTeX").click();
  await page.getByText("LaTeX copied").waitFor();
  expect(await page.evaluate("navigator.clipboard.readText()")).toContain(
    String.raw`50\% \& $<$b$>$ & \raggedright completed`,
  );
});

test("the surface and the tuner's search are saved as vectors too", async () => {
  const page = await visit();
  await page.getByRole("switch", { name: "3D" }).click();
  await page.locator(".overlay .trail").last().waitFor();
  await button(page, "Export the surface chart").click();
  const surface = String(await saved(page, "SVG"));
  expect(surface.match(/class="trail" d="M\d/g)).toHaveLength(await page.locator(".overlay .trail").count());
  expect(surface).toContain("<polygon");
  expect(surface).toContain("Gradient descent");
  expect(surface).not.toMatch(/NaN|<image/);
  await page.keyboard.press("Escape");

  await openTab(page, "Tune");
  await button(page, "Tune all").click();
  await page.getByText("These values have been applied.").waitFor();
  await button(page, "Export the tuning chart").click();
  const search = String(await saved(page, "SVG"));
  expect(search.match(/>Step size ε</g)).toHaveLength(4);
  expect(search).toContain("worse to better");
});

test("a sweep is exported only once it is whole", async () => {
  const sweep = ["stepSize", "damping"].map((name) => ({
    path: `methods.0.${name}`,
    from: 0.001,
    to: 0.01,
    count: 40,
  }));
  const methods = [{ kind: "first-explicit", stepSize: 0.01, damping: 1 }];
  const linkFor = (steps) =>
    linkOf({ objective: { kind: "skewed-power" }, steps, methods, sweep, view: { tab: "sweep" } });
  const page = await visit(await linkFor(400_000));
  await page.locator(".sweep .cells").waitFor();
  await button(page.locator(".sweep"), "Cancel").click();
  await button(page, "Export the sweep chart").click();
  await page.getByText("This chart's runs have not finished").waitFor();
  for (const format of ["PNG", "SVG", "CSV"]) expect(await button(page, format).isDisabled()).toBe(true);
  await page.keyboard.press("Escape");
  await page.goto(await linkFor(10));
  await page.getByText("10 steps", { exact: true }).waitFor();
  await button(page, "Export the sweep chart").click();
  expect(
    String(await saved(page, "CSV"))
      .trim()
      .split("\n"),
  ).toHaveLength(1 + 40 * 40);
});
