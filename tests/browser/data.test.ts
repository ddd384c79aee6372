import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeLink } from "../../web/lab/links/link.ts";
import { hdlab } from "../web/support.ts";
import { button, chooseFunction, column, enter, inAddress, openTab, settled, visit } from "./support.ts";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
const rows = Array.from({ length: 40 }, (_, i) => [
  `person ${i}`,
  String((i * 7) % 11).concat(",5"),
  ["red", "blue"][i % 2],
  (i * i) % 7 > 2 ? "yes" : "no",
]);
const csv = (lines) =>
  `Survey of 2026\r\n\r\nname;height;colour;agrees\r\n${lines.map((row) => row.join(";")).join("\r\n")}\r\n`;
const asFile = (text) => ({ name: "survey.csv", mimeType: "text/csv", buffer: Buffer.from(text) });

async function withOwnTable(text = csv(rows)) {
  const page = await visit(undefined, CLIPBOARD);
  await page.setInputFiles("header input[type=file]", asFile(text));
  await page.getByText("It never leaves your browser").waitFor();
  return page;
}

async function use(page) {
  await button(page, "Use this table").click();
  // The table reaches the address before the step sizes do.
  await expect.poll(async () => (await inAddress(page)).view.methods[0].stepSizeBy).toBe("page");
  await settled(page);
}

async function copiedLink(page) {
  await page.getByText("Link copied").waitFor();
  return page.getByRole("textbox", { name: "Link" }).inputValue();
}

test("a shipped data set, with the batch size as the noise, passes as the axis, and the fit", async () => {
  const page = await visit();
  await chooseFunction(page, "regression");
  await page.getByText("333 rows, source and ridge").click();
  await page.getByText("Licence: CC0").waitFor();
  await enter(page, "Batch size", 8);
  await expect
    .poll(() => inAddress(page))
    .toMatchObject({
      objective: { data: { name: "penguins" } },
      noise: { kind: "minibatch", size: 8 },
      replicates: 32,
    });
  await button(page, "Choose the axes").click();
  await page.getByRole("combobox", { name: "Against" }).selectOption("passes");
  await page.getByRole("img", { name: /against passes over the data/ }).waitFor();
  await settled(page);
  await expect.poll(async () => (await inAddress(page)).view.cost).toBe("passes");
  const printed = hdlab(["run", page.url()]).stdout;
  for (const gap of await column(page, 2)) expect(printed).toContain(gap.split(" ")[0]);

  await openTab(page, "Fit");
  await page.getByRole("img", { name: "The fit at step 1000" }).waitFor();
  await page.getByRole("slider", { name: "Step", exact: true }).fill("7");
  await page.getByRole("img", { name: "The fit at step 7" }).waitFor();

  await chooseFunction(page, "quadratic");
  await page.getByText("Minibatch noise needs a table").waitFor();
});

test("the user's table is previewed, stays out of the address, and survives a reload", async () => {
  const page = await withOwnTable();
  await page.getByText("Left out, as names or ids: name.").waitFor();
  expect(await page.getByRole("table", { name: "The first rows" }).locator("tbody tr").nth(1).innerText()).toMatch(
    /person 1\s+7\.5\s+blue\s+no/,
  );
  await use(page);
  await expect
    .poll(() => inAddress(page))
    .toMatchObject({ dimension: 3, objective: { loss: "logistic", features: ["height", "colour"] } });
  expect(JSON.stringify(await inAddress(page))).not.toMatch(/person|blue|"rows"/);
  const gaps = await column(page, 2);
  await page.reload();
  await settled(page);
  expect(await column(page, 2)).toEqual(gaps);
});

test("a link holds the table only once that is agreed; without it, it asks for the same file", async () => {
  const page = await withOwnTable();
  await use(page);
  const gaps = await column(page, 2);
  await button(page, "Share").click();
  const bare = await copiedLink(page);
  expect(await decodeLink(bare)).not.toContain("blue");
  await page.getByLabel("Put my table in the link").check();
  await expect.poll(async () => decodeLink(await copiedLink(page))).toContain("blue");
  expect(await column(await visit(await copiedLink(page)), 2)).toEqual(gaps);
  const saving = page.waitForEvent("download");
  await button(page, "Save as a file, with my table").click();
  expect(JSON.parse(readFileSync(await (await saving).path(), "utf8")).objective.data.rows).toHaveLength(40);

  const other = await visit(bare);
  await other.getByLabel("Choose a table").setInputFiles(asFile(csv(rows.slice(1))));
  await other.getByText("That is not the table").waitFor();
  await other.getByLabel("Choose a table").setInputFiles(asFile(csv(rows)));
  await expect.poll(() => column(other, 2)).toEqual(gaps);
});

test("missing values are dropped only when asked, and a broken file names its line", async () => {
  const page = await withOwnTable(csv(rows.with(3, ["nobody", "", "red", "no"])));
  const drop = page.getByLabel("Leave out the rows that lack a value (1 in height)");
  await drop.waitFor();
  expect(await button(page, "Use this table").isDisabled()).toBe(true);

  await page.getByLabel("Choose a table").setInputFiles(asFile(csv(rows.with(3, ["nobody", "tall", "red", "no"]))));
  await expect.poll(() => page.getByRole("alert").innerText()).toMatch(/line 7.*height/is);

  await page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    csv(rows.with(3, ["nobody", "NA", "red", "no"])).replaceAll(";", "\t"),
  );
  await page.getByLabel("Paste a table").press("Control+v");
  await drop.check();
  await use(page);
  await page.getByText("39 rows (1 left out)").waitFor();
});

test("separable labels have no minimum, and the page says so", async () => {
  const page = await withOwnTable("x,y\n-2,no\n-1,no\n1,yes\n3,yes\n");
  await use(page);
  await page.getByText("No minimum exists, so the chart shows f").waitFor();
  await page.getByRole("columnheader", { name: "Final f" }).waitFor();
});

test("an ambiguous file gets a question, the choices go into the link, and Fit lists the coefficients", async () => {
  const text = "region;area;price\nNA;1;2.500\nEU;2;4.000\nNA;3;6.500\nEU;5;10.000\nNA;9;1\n";
  const page = await withOwnTable(text);
  await button(page, "A comma: it is 2500").click();
  await page.getByText("3 in region").waitFor();
  await page.getByLabel("Missing marks").clear();
  await page.getByLabel("Lines to leave out").pressSequentially("6");
  await page.keyboard.press("Enter");
  await page.getByText("4 rows and 3 columns").waitFor();
  await use(page);
  expect((await inAddress(page)).objective.data.reading).toEqual({ decimal: "comma", missing: [], skip: "6" });
  await openTab(page, "Fit");
  expect(await page.getByRole("table", { name: "Coefficients" }).innerText()).toMatch(/NA.*\t500\s+area.*\t2000\s/);

  const unopened = await visit(page.url());
  await unopened.getByRole("dialog").getByRole("button", { name: "Close" }).click();
  await unopened.getByText(/did not open|not opened/).waitFor();
  const other = await visit(page.url());
  await other.getByLabel("Choose a table").setInputFiles(asFile(text));
  await other.getByText("4 rows, columns and ridge").waitFor();
});

test("prices are previewed in full, and Fit opens on the method that ended lowest", async () => {
  const page = await withOwnTable(
    "area;region;price\n51;EU;134.794,63\n103;US;311.681,92\n47;US;129.382,36\n144;EU;445.687,40\n",
  );
  expect(await page.getByRole("table", { name: "The first rows" }).innerText()).toContain("134794.63");
  await use(page);
  await page.locator(".methods [aria-expanded]").first().click();
  await enter(page, "Step size", "1e-6");
  await settled(page);
  await openTab(page, "Fit");
  expect(await page.getByRole("table", { name: "Coefficients" }).innerText()).toContain("region = EU (baseline)");
  expect(await page.getByRole("combobox", { name: "Method", exact: true }).inputValue()).not.toBe("0");
});
