import { expect, test } from "vitest";
import { button, column, enter, expectResultsOfAddress, inAddress, linkOf, settled, site, visit } from "./support.ts";

const quartic = (...methods) => ({ objective: { kind: "skewed-power", power: 4 }, steps: 300, methods });
const editorOf = (page) => page.getByRole("textbox", { name: "The rule" });
const ruleOf = async (page, index = 0) => (await inAddress(page)).methods[index];

test("a rule is written key by key, and keeps its settings through changes of mind", async () => {
  const page = await visit(await linkOf(quartic({ kind: "adam", stepSize: 0.1 })));
  const { keyboard } = page;
  await page.getByRole("combobox", { name: "Add or write one" }).selectOption("rule");
  await editorOf(page).waitFor();
  await keyboard.press("ControlOrMeta+a");
  await keyboard.type("state v = 0\nif t > 0\nv = mu v - eps grad(x)\nend\nx = x + v");
  const text = "state v = 0\nif t > 0\n  v = mu v - eps grad(x)\nend\nx = x + v";
  await expect.poll(() => ruleOf(page, 1)).toMatchObject({ text });
  expect((await ruleOf(page, 1)).parameters).toEqual({ mu: 0.9 });
  await enter(page, /^mu/, 0.75);
  await expectResultsOfAddress(page);
  const gaps = await column(page, 2);

  await editorOf(page).press("ControlOrMeta+End");
  await keyboard.type(" *");
  await page.getByRole("alert").getByText("Line 5, column 12").waitFor();
  await settled(page);
  expect(await column(page, 2)).toEqual(gaps);

  await button(page, "Go back to it").click();
  await expect.poll(() => editorOf(page).innerText()).not.toContain("*");
  await keyboard.press("ControlOrMeta+z");
  await page.getByRole("alert").getByText("Line 5, column 12").waitFor();

  await keyboard.press("ControlOrMeta+a");
  await keyboard.type("x = x - eps exa");
  await page.getByRole("option", { name: /exactgrad.*without noise/ }).waitFor();
  await keyboard.press("ControlOrMeta+a");
  await keyboard.insertText(text);
  await expect.poll(() => ruleOf(page, 1)).toMatchObject({ text, parameters: { mu: 0.75 } });
  await keyboard.press("Tab");
  await expect.poll(() => page.evaluate("document.activeElement.ariaLabel")).toBe("The rule, typeset");
});

test("a built-in method opens as a rule, with its results and its views", async () => {
  const page = await visit(await linkOf(quartic({ kind: "first-explicit", stepSize: 0.05, damping: 0.8 })));
  const gaps = await column(page, 2);
  await button(page, /^Hamiltonian descent/).click();
  await button(page, "Edit as a rule").click();
  await page.getByRole("slider", { name: "gamma" }).waitFor();
  await settled(page);
  expect(await column(page, 2)).toEqual(gaps);
  await page.getByLabel("Plot", { exact: true }).selectOption("delta");
  await page.getByRole("img", { name: "Each method's delta against step" }).waitFor();
  const open = (name) => page.getByRole("tab", { name, exact: true }).click();
  await open("Inside a step");
  await open("Energy");
  await page.getByRole("img", { name: /The energies of .* as a rule/ }).waitFor();
  await open("Phase");
  await page.getByRole("img", { name: /Position against momentum/ }).waitFor();
  await open("Theory");
  await page.getByText("The theory does not cover").waitFor();
});

test("a rule with an endless loop fails, and one that is nested too deeply is refused", async () => {
  const rule = { kind: "rule", label: "Endless", stepSize: 1, text: "while 1\n  x = x - 0 grad(x)\nend" };
  const page = await visit(await linkOf(quartic(rule)));
  expect((await column(page, 1))[0]).toContain("failed");
  await button(page, /^Endless/).click();
  await editorOf(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(`x = ${"(".repeat(5000)}x${")".repeat(5000)}`);
  await page
    .getByRole("alert")
    .getByText(/nested/)
    .waitFor();
});

test("a lesson's edit counts in the reader's own spelling", async () => {
  const page = await visit(`${site.address}#lesson-rules-1`);
  await button(page, "swing up and down for ever").click();
  await editorOf(page).press("ControlOrMeta+a");
  await page.keyboard.type("state v=0\nv -= eps*grad(x)\nx += eps*v");
  await page.getByText("As you predicted.").waitFor();
});
