import { expect, test } from "vitest";
import { encodeFragment } from "../../web/lab/links/link.ts";
import { read } from "../web/support.ts";
import { settled } from "./site.ts";
import { inAddress, site, visit } from "./support.ts";

const open = async (document) => visit(`${site.address}#${await encodeFragment(read(document))}`);
const methods = [{ kind: "gradient-descent", stepSize: 0.1 }];

test("a problem is typed over a table, and gets a penalty that Undo takes back", async () => {
  const page = await open({
    objective: { kind: "problem", text: "f = sum(x^2)", minimum: "find" },
    steps: 100,
    methods,
  });
  await page.getByText("Minimum, seed, table and constants").click();
  await page.getByLabel("Data", { exact: true }).selectOption("election-1996");
  await page.getByText("Choose the target and features").waitFor();
  const box = page.getByRole("textbox", { name: "The problem" });
  await box.press("ControlOrMeta+a");
  await box.pressSequentially("f = mean(softplus(-target * (features @ x))) + c * sum(x^2)");
  await expect.poll(() => inAddress(page)).toMatchObject({ objective: { parameters: { c: 1 } } });
  await expect.poll(() => page.getByRole("table", { name: "Constants" }).textContent()).toMatch(/features944 × \d+/);

  await page.getByText("Penalty or constraint").click();
  await page.getByLabel("Penalty", { exact: true }).selectOption("l1");
  await page.getByText("The minimum under the penalty").waitFor();
  await expect.poll(() => page.locator("[data-head=Non-zero]").textContent()).toMatch(/^\d+ of \d+$/);
  await page.getByRole("tab", { name: "Theory" }).click();
  await page.getByText("The theory does not cover a penalty").waitFor();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect.poll(async () => (await inAddress(page)).penalty).toBeUndefined();
});

test("a long set-up can be cancelled and resumed, and gives way to another function", async () => {
  const page = await visit();
  const text = "A = polar(polar(randn(1500, 1500)) + 1)\nf = sum((A @ x - 1)^2)";
  const slow = read({ objective: { kind: "problem", text }, dimension: 1500, steps: 5, methods });
  await page.evaluate((fragment) => location.assign(`#${fragment}`), await encodeFragment(slow));
  await page.getByRole("progressbar", { name: "Setting up the problem" }).waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByRole("button", { name: "Resume" }).click();
  await page.getByRole("progressbar", { name: "Setting up the problem" }).waitFor();
  await page.getByRole("button", { name: /^Function/ }).click();
  await page.click("button[value=lasso]");
  await page.getByText("was found by a search").waitFor();
  await settled(page);
});
