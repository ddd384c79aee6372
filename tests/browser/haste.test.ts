// A second move that comes before the first has had its effect.
import { expect, test } from "vitest";
import { atRest, button, chooseFunction, column, enter, inAddress, linkOf, openExample, visit } from "./support.ts";

test("Undo pressed three times at once takes back the one edit, and stays in the lab", async () => {
  const page = await visit();
  await enter(page, "Power", 6);
  await expect.poll(async () => (await inAddress(page)).objective.power).toBe(6);
  await button(page, "Undo").evaluate(async (undo) => {
    for (let press = 0; press < 3; press++) undo.click();
  });
  await expect.poll(async () => (await inAddress(page)).objective.power).toBe(4);
  await button(page, "Redo").click();
  await expect.poll(async () => (await inAddress(page)).objective.power).toBe(6);
});

test("an example that waits for its data set gives way to one that is opened after it", async () => {
  const page = await visit();
  const asked = new Promise((hold) => page.route(/datasets/, hold));
  await openExample(page, /Data: fourth-power/);
  const route = await asked;
  await button(page.getByRole("dialog"), /Figure 1/).click();
  await expect.poll(async () => (await inAddress(page)).title).toMatch(/Figure 1/);
  await route.continue();
  // Choosing the regression needs the same files, so the first example has had its turn once that is done.
  await chooseFunction(page, "regression");
  await page.getByRole("slider", { name: "Batch size" }).waitFor();
  await atRest(page);
  await button(page, "Undo").click();
  await expect.poll(async () => (await inAddress(page)).objective.kind).not.toBe("regression");
  expect((await inAddress(page)).title).toMatch(/Figure 1/);
});

/** A page whose next move needs a worker, which is held up until `release`. */
async function withWorkersHeld() {
  const methods = [{ kind: "gradient-descent", stepSize: 1e-3 }];
  const page = await visit();
  let release = () => {};
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(/browser-worker/, (route) => released.then(() => route.continue()));
  await page.goto(await linkOf({ objective: { kind: "quadratic" }, dimension: 400, steps: 5, methods }));
  await expect.poll(() => column(page, 1)).toEqual(["completed"]);
  await page.getByText("Steps, start and more").click();
  await enter(page, "Steps", 20_000);
  return { page, release };
}

test("a link that is shared during a search for step sizes gets those that are found", async () => {
  const { page, release } = await withWorkersHeld();
  await chooseFunction(page, "rosenbrock");
  await button(page, "Share").click();
  const link = page.getByRole("textbox", { name: "Link", exact: true });
  await link.waitFor();
  release();
  await expect.poll(async () => (await inAddress(page)).view.methods[0].stepSizeBy).toBe("page");
  await expect.poll(async () => (await link.inputValue()) === page.url()).toBe(true);
});

test("a chart that is exported during its run shows the finished run", async () => {
  const { page, release } = await withWorkersHeld();
  await button(page, "Export the convergence chart").click();
  const picture = async () => decodeURIComponent(await page.locator("img.preview").getAttribute("src"));
  await page.getByText("This chart's runs have not finished").waitFor();
  expect(await button(page, "SVG").isDisabled()).toBe(true);
  release();
  await expect.poll(picture).toContain(">20,000<");
});
