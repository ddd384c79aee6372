import { expect, test } from "vitest";
import { hdlab } from "../web/support.ts";
import { button, inAddress, linkOf, openTab, visit } from "./support.ts";

const document = {
  objective: { kind: "skewed-power" },
  steps: 500,
  methods: [
    { kind: "first-explicit", stepSize: 0.01, damping: 1 },
    { kind: "gradient-descent", stepSize: 0.001 },
  ],
};

test("Tune all puts the command line's values into the address, and Undo takes them back", async () => {
  const page = await visit(await linkOf(document));
  const methods = async () => (await inAddress(page)).methods;
  const before = await methods();
  const tuned = JSON.parse(hdlab(["tune", "-", "--json"], document).stdout).methods;
  expect(tuned).not.toEqual(before);

  await openTab(page, "Tune");
  await button(page, "Tune all").click();
  await page.getByText("These values have been applied.").waitFor();
  await expect.poll(methods).toEqual(tuned);
  expect(await page.getByRole("img", { name: /^The candidates tried/ }).count()).toBe(2);

  await button(page, "Undo").click();
  await expect.poll(methods).toEqual(before);
  await page.getByText("These values have not been applied to the experiment.").waitFor();
});
