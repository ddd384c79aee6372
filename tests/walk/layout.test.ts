// Every view and dialog at three sizes, with long names and 12 methods. HDLAB_SCREENS=folder keeps their pictures.
import { expect, test } from "vitest";
import { choose, fileOf, handoutOf, signIn } from "../browser/course-support.ts";
import { layoutFaults, watchCanvasText } from "../browser/layout-faults.ts";
import { atRest, button, linkOf, openTab, settled, site, VIEWS, visit } from "../browser/support.ts";
import { readJson } from "../web/support.ts";

const KINDS = ["first-explicit", "second-explicit", "momentum", "gradient-descent"];
const CROWDED = {
  title: "Twelve methods on the skewed quartic, under a title that is too long for one line of a small screen",
  notes: "These notes go on for a while, as an instructor's do. ".repeat(4),
  objective: { kind: "skewed-power" },
  start: { kind: "point", x: [1.8, -0.5] },
  noise: { kind: "multiplicative", variance: 0.01 },
  replicates: 8,
  steps: 200,
  methods: Array.from({ length: 12 }, (_, at) => ({
    kind: KINDS[at % 4],
    label:
      at % 3
        ? `Method ${at + 1}, with a name that goes on and on`
        : `Unbroken_name_of_method_number_${at + 1}_of_twelve`,
    stepSize: at === 11 ? 5 : 0.02 + 0.005 * at,
    ...(at % 4 < 3 && { damping: 0.8 }),
  })),
};
const LAB = readJson("../web/assignments/damping.json");
const axis = (path) => ({ path, from: 0.01, to: 1, count: 8, scale: "log" });

test("the check itself finds each kind of fault", async () => {
  const page = await visit();
  await page.evaluate(() => {
    const restyle = (selector, style) => Object.assign(document.querySelector(selector).style, style);
    restyle(".caption h2", { width: "50px", overflow: "hidden", whiteSpace: "nowrap" });
    restyle(".top nav", { marginLeft: "-100px" });
    restyle(".transport", { width: "3000px" });
  });
  expect(String(await page.evaluate(layoutFaults))).toMatch(
    /scrolls sideways.*does not fit in h2.*overlaps "Examples"/,
  );
});

test.each([
  [1440, 900],
  [1280, 720],
  [390, 664],
])("at %d × %d no text is clipped or overlaps, and nothing scrolls sideways", async (width, height) => {
  const isPhone = width < 600;
  const options = { viewport: { width, height }, hasTouch: isPhone, isMobile: isPhone, reducedMotion: "reduce" };
  const page = await visit(site.address, { ...options, folded: true });
  await page.addInitScript(watchCanvasText);
  await page.reload();
  await settled(page);
  let count = 0;
  const check = async (name) => {
    await atRest(page);
    // A view starts its own work once it is shown.
    await page.waitForTimeout(250);
    await atRest(page);
    expect.soft(await page.evaluate(layoutFaults), name).toEqual([]);
    const number = String(++count).padStart(2, "0");
    for (const colorScheme of process.env.HDLAB_SCREENS ? ["dark", "light"] : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: `${process.env.HDLAB_SCREENS}/${width}-${colorScheme}-${number} ${name}.png` });
    }
  };
  const checkDialog = async (opener, name = opener) => {
    await button(page, opener).first().click();
    await page.getByRole("dialog").waitFor();
    await check(name);
    await page.keyboard.press("Escape");
  };
  const show = async (document) => {
    await page.goto(await linkOf(document));
    await page.getByRole("heading", { name: document.title }).waitFor();
    await page.evaluate("scrollTo(0, 0)");
  };

  await check("the opening");
  await page.getByRole("link", { name: "Start the first lesson" }).click();
  await page.locator(".lesson-prediction button").first().click();
  await button(page, "Do it for me").click();
  await check("a lesson");

  await show(CROWDED);
  await check("twelve methods");
  for (const tools of await button(page, /^Tools for/).all()) await tools.click();
  await page.getByRole("switch", { name: "3D" }).click();
  await button(page, "Choose the axes").click();
  await page.getByRole("slider", { name: "Step", exact: true }).fill("20");
  await check("tools, 3D and a pause");
  await page.getByRole("switch", { name: "3D" }).click();
  await button(page, "Choose the axes").click();
  await checkDialog("The convergence chart in words");
  await checkDialog("Export the convergence chart");
  await checkDialog("Export the landscape chart");
  await page.locator(".method-name").first().click();
  for (const fold of await page.locator(".controls summary").all()) await fold.click();
  await check("settings");
  for (const opener of await page.locator(".top nav button").allInnerTexts()) await checkDialog(opener);
  await checkDialog(/^Share/, "Share");
  await checkDialog(/^Function/, "the gallery");

  for (const view of Object.values(VIEWS).flat().slice(0, -2)) {
    await openTab(page, view);
    await check(view);
  }
  await openTab(page, "Tune");
  await button(page, "Tune all").click();
  await page.getByText("These values have been applied.").waitFor();
  await check("tuned");
  await show({ ...CROWDED, title: "Curves", sweep: [axis("methods.*.stepSize")] });
  await check("a sweep");
  await show({ ...CROWDED, title: "A map", sweep: [axis("methods.0.stepSize"), axis("methods.0.damping")] });
  await check("a map");
  await show({
    ...CROWDED,
    title: "Typed",
    objective: { kind: "formula", expression: "(x + y)^4 + a x^2 + y^6", parameters: { a: 1 } },
    dimension: 2,
  });
  await check("a formula");
  await checkDialog("Suggest a kinetic energy");

  const table = { name: "doses.csv", mimeType: "text/csv", buffer: Buffer.from("dose,response\n1,2\n2,3\n4,4\n5,9\n") };
  await page.setInputFiles("header input[type=file]", table);
  await button(page, "Use this table").waitFor();
  await check("a table");
  await button(page, "Use this table").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await openTab(page, "Results");
  await page.getByRole("tab", { name: "Fit" }).waitFor();
  await openTab(page, "Fit");
  await check("Fit");

  await page.goto(
    `${site.address}?embed=caption,landscape,timeline,results,noise,kinetic${new URL(await linkOf(CROWDED)).hash}`,
  );
  await page.locator(".embedded").waitFor();
  await check("embedded");

  await page.goto(await handoutOf(LAB));
  await page.getByLabel("Your student id").waitFor();
  await check("signing in");
  await signIn(page, "s001");
  await check("a task");
  await checkDialog("Hand in");
  await page.goto(site.address);
  await settled(page);
  await page.setInputFiles("header input[type=file]", fileOf("lab.json", LAB));
  await page.getByLabel("Assignment editor").waitFor();
  await check("the editor");
  await button(page, "Assignments").click();
  await button(page, "Grade submissions").click();
  await choose(page, "Open the instructor's copy", fileOf("lab.json", LAB));
  await button(page, "Choose a folder").waitFor();
  await check("the grading desk");
});
