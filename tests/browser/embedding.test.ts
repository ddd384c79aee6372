import { encode } from "uqr";
import { expect, test } from "vitest";
import { decodeLink } from "../../web/lab/links/link.ts";
import { button, column, enter, inAddress, linkOf, openFile, settled, site, visit, WITH_OWN_TABLE } from "./support.ts";

const sharedLink = (page) => page.getByRole("textbox", { name: "Link" }).inputValue();

async function snippetWith(page, picks) {
  for (const pick of picks) await page.getByRole("dialog").getByRole("checkbox", { name: pick, exact: true }).check();
  return page.getByLabel("Snippet").inputValue();
}

/** The snippet in somebody's post. */
async function post(page, snippet) {
  const address = `${site.address}post`;
  await page.route(address, (route) =>
    route.fulfill({ contentType: "text/html; charset=utf-8", body: `<link rel=icon href=data:,>${snippet}` }),
  );
  await page.goto(address);
  const frame = page.frameLocator("iframe");
  await settled(frame);
  return frame;
}

async function expectCodeOf(page, link) {
  const squares = await page.getByRole("img", { name: "QR code" }).locator("path").getAttribute("d");
  const wanted = encode(link, { ecc: "L", border: 4 }).data.flatMap((row, y) =>
    row.flatMap((isDark, x) => (isDark ? `${x} ${y}` : [])),
  );
  expect(squares.match(/\d+ \d+/g)).toEqual(wanted);
}

test("the snippet gives a live figure in a sandbox, with the picked controls and a way out", async () => {
  const page = await visit();
  const gaps = await column(page, 2);
  await button(page, "Share").click();
  await page.getByText("Embed in a page").click();
  const frame = await post(page, await snippetWith(page, ["Results", "Steps", "Every method: Damping γ"]));
  expect(await frame.locator("body").evaluate(() => origin)).toBe("null");
  expect(await column(frame, 2)).toEqual(gaps);
  expect(await frame.locator(".picked label").allInnerTexts()).toEqual(
    ["Noise variance σ²", "Steps", "Every method: Damping γ"].map((label) => expect.stringContaining(label)),
  );
  expect(await frame.locator("html").evaluate((html) => html.scrollHeight - html.clientHeight)).toBe(0);

  const entries = await page.evaluate("history.length");
  await enter(frame, "Damping", "1/2");
  await enter(frame, "Noise variance", 0.1);
  await expect.poll(() => column(frame, 1)).toContain("all 32 completed");
  const wayOut = frame.getByRole("link", { name: "Open in" });
  await expect.poll(async () => decodeLink(await wayOut.getAttribute("href"))).toContain('"replicates":32');
  const opening = page.context().waitForEvent("page");
  await wayOut.click();
  const lab = await opening;
  await button(lab, "Examples").waitFor();
  expect((await inAddress(lab)).methods.map(({ damping }) => damping)).toEqual([0.5, 0.5, 0.5, undefined]);
  await settled(frame);
  const changed = await column(frame, 2);
  await expect.poll(() => column(lab, 2)).toEqual(changed);
  expect(await page.evaluate("history.length")).toBe(entries);

  await button(frame, "Reset").click();
  await expect.poll(() => column(frame, 2)).toEqual(gaps);
});

test("a user's table gets into the code and the snippet only once that is agreed, and a title stays text", async () => {
  const page = await visit();
  const title = '"></iframe><img src=x>';
  await openFile(page, { ...WITH_OWN_TABLE, title });
  await expect.poll(() => column(page, 2)).toHaveLength(1);
  const gaps = await column(page, 2);
  await button(page, "Share").click();
  const bare = await sharedLink(page);
  expect(await decodeLink(bare)).not.toContain("11.125");
  await expectCodeOf(page, bare);
  await page.getByText("Embed in a page").click();
  await page.getByText("cannot ask for your table").waitFor();
  expect(await page.getByLabel("Snippet").count()).toBe(0);

  await page.getByLabel("Put my table in the link").check();
  await expect.poll(async () => decodeLink(await sharedLink(page))).toContain("11.125");
  await expectCodeOf(page, await sharedLink(page));
  const frame = await post(page, await snippetWith(page, ["Results"]));
  expect(await page.locator("iframe").getAttribute("title")).toBe(title);
  await expect.poll(() => column(frame, 2)).toEqual(gaps);
  expect(await frame.locator(".notice").count()).toBe(0);
});

test("a link too long for a QR code says so, and a damaged figure shows no other experiment", async () => {
  const start = { kind: "point", x: Array.from({ length: 300 }, (_, i) => Math.sin(i)) };
  const link = await linkOf({
    objective: { kind: "quadratic" },
    start,
    methods: [{ kind: "gradient-descent", stepSize: 0.01 }],
  });
  const page = await visit(link);
  await button(page, "Share").click();
  await page.getByText("too long for a QR code").waitFor();
  await page.goto(link.replace("#", "?embed=#").slice(0, -9));
  await page.getByText("cut off or damaged").waitFor();
  expect(await page.locator("canvas").count()).toBe(0);
});
