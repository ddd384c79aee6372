import { expect, test } from "vitest";
import { expectAccessible, violations } from "./axe.ts";
import { atRest, button, chooseFunction, enter, linkOf, openExample, openTab, PHONE, site, visit } from "./support.ts";

/** Checks the page once `sign`, the last thing that a view draws, is there. */
async function check(page, what, sign) {
  await sign?.first().waitFor();
  await atRest(page);
  await expectAccessible(page, what);
}

async function checkDialog(page, opener, sign) {
  await button(page, opener).first().click();
  await check(page, opener, sign ?? page.getByRole("dialog"));
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "detached" });
}

test("the check itself finds a fault", async () => {
  const page = await visit();
  await page.evaluate('document.querySelector("main").append(document.createElement("button"))');
  expect(String(await violations(page))).toContain("button-name");
});

test("the first view, with everything unfolded, pinned, zoomed and paused, and presented", async () => {
  const page = await visit();
  await check(page, "the first view");
  await button(page, "Pin these results").click();
  await enter(page, "Dimension", 4);
  await enter(page, "Noise variance", 0.1);
  await enter(page, "Power", "x");
  for (const name of [
    /^Hamiltonian descent, first explicit/,
    "Hide Hamiltonian descent, first explicit",
    "Choose the axes",
    "Zoom in",
    "Choose coordinates",
  ])
    await button(page, name).click();
  await page.getByRole("slider", { name: "Step", exact: true }).fill("1");
  for (const fold of ["Update rule and more", "Steps, start and more"])
    await page.locator("summary").getByText(fold, { exact: true }).click();
  await check(page, "unfolded", page.getByText("On the same draws"));
  await button(page, "Present").click();
  await check(page, "presenting", button(page, "Controls"));
});

test("every tab", async () => {
  const page = await visit();
  const panel = page.getByRole("tabpanel");
  const signs = {
    Step: ".rule",
    Energy: "canvas",
    Phase: ".contours",
    "f and k": "table",
    Sweep: "select",
    Assumptions: "canvas",
    Tune: "select",
  };
  expect(await page.getByRole("tab").allInnerTexts()).toEqual(["Results", "Inside a step", "Explore", "Theory"]);
  for (const [tab, sign] of Object.entries(signs)) {
    await openTab(page, tab);
    await check(page, tab, panel.locator(sign));
  }
  await page.getByRole("switch", { name: "3D" }).click();
  await check(page, "3D", page.locator(".overlay .trail").last());
  await button(page, "Tune all").click();
  await check(page, "tuned", page.getByText("These values have been applied."));
  await openTab(page, "Sweep");
  await page.getByRole("combobox", { name: "Sweep" }).selectOption("methods.*.stepSize");
  await check(page, "swept curves", panel.locator("canvas"));
  await page.getByRole("combobox", { name: "and" }).selectOption("methods.0.damping");
  await check(page, "the map", panel.locator(".cells"));
  await checkDialog(page, "The sweep chart in words");
});

test("the dialogs", async () => {
  const page = await visit();
  for (const opener of ["Examples", "Lessons", "Assignments", "About", /^Function: /, "The convergence chart in words"])
    await checkDialog(page, opener);
  await checkDialog(page, "Export", page.getByAltText("The chart as it will be saved"));
  await button(page, "Files").click();
  await button(page, "Keep").click();
  await check(page, "Files", button(page, /^Delete/));
  await page.keyboard.press("Escape");
  await button(page, "Share").click();
  await page.getByText("Embed in a page").click();
  await check(page, "Share", page.getByLabel("Snippet"));
  await button(page, "Show the code large").click();
  await check(page, "the large code", page.locator(".qr-large"));
  await page.reload();
  await openExample(page, /Figure 2, dimension and start/);
  await check(page, "panels", page.locator(".panel"));
});

test("formulas, data, and a question before long work", async () => {
  const page = await visit();
  await button(page, "Edit as a formula").click();
  await check(page, "a formula", page.locator(".in-sight textarea"));
  await checkDialog(page, "Suggest a kinetic energy", page.getByRole("dialog").locator(".primary"));
  await chooseFunction(page, "regression");
  await page.getByText("333 rows, source and ridge").click();
  await openTab(page, "Fit");
  await check(page, "a regression", page.locator(".dots"));
  const table = { name: "a.csv", mimeType: "text/csv", buffer: Buffer.from("a,b\n1,2\n2,3\n4,4\n5,9\n") };
  await page.setInputFiles("header input[type=file]", table);
  await check(page, "a table", button(page, "Use this table"));

  const noise = { kind: "additive", variance: 1 };
  const methods = [{ kind: "gradient-descent", stepSize: 1e-3 }];
  await page.keyboard.press("Escape");
  await page.goto(await linkOf({ objective: { kind: "quadratic" }, noise, steps: 1e7, replicates: 1e5, methods }));
  await button(page, "Run it").waitFor();
  await expectAccessible(page, "the question");
});

test("a phone, and an embedded figure", async () => {
  const page = await visit(undefined, PHONE);
  await check(page, "a phone");
  await openTab(page, "Step");
  await check(page, "a step on a phone", page.locator(".rule"));
  const parts = "caption,landscape,timeline,results,noise,dimension,seed,methods.0.damping";
  await check(await visit(`${site.address}?embed=${parts}`), "embedded");
});
