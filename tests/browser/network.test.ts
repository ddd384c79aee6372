import { afterAll, beforeAll, expect, test } from "vitest";
import { exampleText } from "../../web/lab/examples/example.ts";
import { spirals } from "../../web/lab/examples/networks.ts";
import { encodeFragment } from "../../web/lab/links/link.ts";
import { expectAccessible } from "./axe.ts";
import { enter, openSite, settled } from "./site.ts";

let site: Awaited<ReturnType<typeof openSite>>;
beforeAll(async () => {
  site = await openSite();
});
afterAll(() => site.close());

test("the pictures follow the timeline, and the diagram sets the layers", async () => {
  const page = await site.browser.newPage({ viewport: { width: 1400, height: 900 } });
  const document = JSON.parse(exampleText(spirals));
  await page.goto(
    `${site.address}#${await encodeFragment({ ...document, methods: document.methods.slice(0, 2), view: {} })}`,
  );
  const accuracies = async () =>
    (await page.locator(".network figcaption b").allTextContents()).map((text) => Number.parseInt(text, 10));
  await expect.poll(async () => (await accuracies())[0], { timeout: 30_000 }).toBeGreaterThan(90);
  await settled(page);
  await page.locator(".timeline input").press("Home");
  // Both methods start from the same weights.
  await expect.poll(accuracies).toSatisfy(([one, other]) => one === other && one < 80);

  await page.getByRole("tab", { name: "Inside a step" }).click();
  await page
    .locator('.updates [aria-busy="false"]')
    .first()
    .getByRole("button", { name: /in words/ })
    .click();
  await page.getByRole("dialog").getByText("smallest").first().waitFor();
  await page.keyboard.press("Escape");
  await expectAccessible(page, "a network");

  const diagram = page.getByRole("group", { name: "Layers" });
  await diagram.getByRole("button", { name: "Remove a layer" }).click();
  await diagram.getByRole("button", { name: "Fewer units in layer 1" }).click();
  await diagram.getByText("33 weights").waitFor();
  await enter(diagram, "Units in layer 1", 5000);
  expect(await diagram.getByRole("alert").textContent()).toContain("1024");
  await enter(diagram, "Units in layer 1", 10);
  await diagram.getByText("41 weights").waitFor();
  await page.close();
});
