import { expect, onTestFinished, test } from "vitest";
import { dataExamples } from "../../web/lab/examples/data.ts";
import { exampleText } from "../../web/lab/examples/example.ts";
import { encodeFragment, linkTo } from "../../web/lab/links/link.ts";
import {
  button,
  chooseFunction,
  column,
  enter,
  expectResultsOfAddress,
  inAddress,
  linkOf,
  openTab,
  settled,
  site,
} from "./support.ts";

const NO_MEMORY = /not enough memory; fewer replicates/;
const NOT_LOADED = /could not be loaded; check your connection/;
const WORKER = /browser-worker/;

const small = {
  objective: { kind: "skewed-power" },
  noise: { kind: "multiplicative", variance: 0.1 },
  steps: 300,
  seed: 77,
  methods: [{ kind: "first-explicit", stepSize: 0.003, damping: 1 }],
};

/** The browser logs each failed request, so only what the page throws fails the test. `prepare` comes before the visit. */
async function badDay(prepare = () => {}, document = small) {
  const context = await site.browser.newContext({ viewport: { width: 1400, height: 900 }, serviceWorkers: "block" });
  const page = await context.newPage();
  const thrown = [];
  page.on("pageerror", (error) => thrown.push(error.stack));
  onTestFinished(async () => {
    await context.close();
    expect(thrown).toEqual([]);
  });
  await prepare(page);
  await page.goto(await linkOf(document));
  return page;
}

const alert = (page, words) => page.getByRole("alert").filter({ hasText: words }).first().waitFor();
const tryAgain = (scope) => button(scope, "Try again").first().click();

/** Workers that start from now on run `code` first. */
const inWorkers = (page, code) =>
  page.route(WORKER, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `(${code})();${await response.text()}` });
  });

/** What a browser does when it has no more memory to give a module. */
function refuseMemory() {
  const { grow } = WebAssembly.Memory.prototype;
  globalThis.allowMemory = () => Object.assign(WebAssembly.Memory.prototype, { grow });
  WebAssembly.Memory.prototype.grow = () => {
    throw new RangeError("Unable to grow instance memory");
  };
}

async function expectKept(page, document) {
  await expect.poll(() => inAddress(page)).toMatchObject(document);
  await expectResultsOfAddress(page);
}

const ensemble = { ...small, replicates: 4000 };

test.each([
  [
    "crashes in the middle of a run",
    ensemble,
    (page) =>
      inWorkers(page, () => {
        let calls = 0;
        addEventListener("message", (event) => {
          if (++calls < 3) return;
          event.stopImmediatePropagation();
          throw new Error("struck by lightning");
        });
      }),
    /broke off.*a worker crashed.*lightning/,
  ],
  [
    "runs out of memory",
    { ...small, objective: { kind: "quadratic" }, dimension: 100_000, steps: 20 },
    (page) => inWorkers(page, refuseMemory),
    NO_MEMORY,
  ],
  ["cannot load its script", ensemble, (page) => page.route(WORKER, (route) => route.abort()), NOT_LOADED],
  [
    "gets a login page for its script",
    ensemble,
    (page) => page.route(WORKER, (route) => route.fulfill({ contentType: "text/html", body: "<p>Log in" })),
    NOT_LOADED,
  ],
])("a worker %s: the page says so, and runs the experiment on request", async (_, document, prepare, words) => {
  const page = await badDay(prepare, document);
  const activity = page.locator(".convergence");
  await alert(activity, words);
  await page.unrouteAll({ behavior: "wait" });
  // A worker that was started before the cure may fail once more.
  await expect
    .poll(async () => {
      await button(activity, "Try again").evaluateAll((buttons) => buttons[0]?.click());
      return activity.getAttribute("aria-busy");
    })
    .toBe("false");
  await expectKept(page, document);
});

test("the page's own module runs out of memory in a run, and goes on with a smaller one", async () => {
  const page = await badDay();
  await settled(page);
  await page.evaluate(refuseMemory);
  await page.evaluate((link) => location.assign(link), await linkOf({ ...small, replicates: 100_000 }));
  await alert(page, NO_MEMORY);
  expect(await inAddress(page)).toMatchObject({ replicates: 100_000 });
  await button(page, "Undo").click();
  await expectKept(page, { ...small, replicates: 1 });
});

test("the page's own module runs out of memory in an edit, and a reload finds the experiment", async () => {
  const page = await badDay();
  await settled(page);
  await page.evaluate(refuseMemory);
  await enter(page, "Dimension", 100_000);
  await alert(page, NO_MEMORY);
  await page.reload();
  await expectKept(page, { seed: small.seed, steps: small.steps });
});

test("a view that cannot be loaded appears when the network is back", async () => {
  const page = await badDay();
  await settled(page);
  await page.context().setOffline(true);
  await openTab(page, "Tune");
  await alert(page, NOT_LOADED);
  await page.context().setOffline(false);
  await button(page, "Tune all").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
  await openTab(page, "Results");
  await expectKept(page, small);
});

test("a dialog that cannot be loaded can be given up, tried again, or had by a reload", async () => {
  const page = await badDay();
  await settled(page);
  await page.route(/\.js$/, (route) => route.fulfill({ status: 404 }));
  await button(page, "Examples").click();
  await alert(page, NOT_LOADED);
  await button(page, "Dismiss").click();
  await button(page, "Examples").click();
  await tryAgain(page);
  await button(page, "Reload").waitFor();
  await page.unrouteAll({ behavior: "wait" });
  await Promise.all([page.waitForEvent("load"), button(page, "Reload").click()]);
  await expectKept(page, small);
  await button(page, "Examples").click();
  await page.getByRole("dialog").waitFor();
});

test("a view whose worker cannot be loaded is computed on request", async () => {
  const page = await badDay((page) => page.route(WORKER, (route) => route.abort()), { ...small, steps: 20 });
  await settled(page);
  await openTab(page, "Theory");
  await alert(page, /A view could not be computed.*check your connection/);
  await page.unrouteAll({ behavior: "wait" });
  await tryAgain(page);
  await page.getByText("Harshvardhan's Theorem I.1").waitFor();
});

test("the data sets cannot be loaded, and the function stays", async () => {
  const page = await badDay();
  await settled(page);
  await page.route(/datasets/, (route) => route.abort());
  await chooseFunction(page, "regression");
  await alert(page, NOT_LOADED);
  await expectKept(page, small);
});

const table = {
  name: "line.csv",
  mimeType: "text/csv",
  buffer: Buffer.from(`x,y\n${Array.from({ length: 5000 }, (_, i) => `${Math.sin(i)},${Math.cos(i * i)}`).join("\n")}`),
};

async function fillStorage(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(site.address).origin, quotaSize: 1 });
}

const blockStorage = (page) =>
  page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    IDBFactory.prototype.open = refuse;
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
  });

test.each([
  ["full", fillStorage],
  ["blocked", blockStorage],
])("storage is %s: a table works, and after a reload its file brings the experiment back", async (_, prepare) => {
  const page = await badDay(prepare);
  await settled(page);
  await page.setInputFiles("header input[type=file]", table);
  await button(page, "Use this table").click();
  await page.getByText("This browser cannot keep your table").waitFor();
  await expect.poll(async () => (await inAddress(page)).view.methods[0].stepSizeBy).toBe("page");
  await settled(page);
  const gaps = await column(page, 2);
  await page.reload();
  await page.getByLabel("Choose a table").setInputFiles(table);
  await expect.poll(() => column(page, 2)).toEqual(gaps);
});

test("the clipboard is denied, and the link and the table are there to copy by hand", async () => {
  const page = await badDay((page) => page.context().grantPermissions([]));
  await settled(page);
  await button(page, "Share").click();
  await button(page, "Copy the link").click();
  await page.getByText(/Select the link and copy it yourself/).waitFor();
  expect(await page.getByRole("textbox", { name: "Link", exact: true }).inputValue()).toBe(page.url());
  await page.keyboard.press("Escape");
  await button(page, /^Export$/).click();
  await button(page, "Copy the table as Markdown").click();
  await page.getByText(/Copy it from here/).waitFor();
  expect(await page.getByLabel("Copied text").inputValue()).toContain((await column(page, 2))[0]);
});

test("a link's data set cannot be loaded, and the link stays for a reload", async () => {
  const document = JSON.parse(exampleText(dataExamples[0]));
  const page = await badDay((page) => page.route(/datasets/, (route) => route.abort()));
  await settled(page);
  const link = linkTo(site.address, await encodeFragment(document));
  await page.goto("about:blank");
  await page.goto(link);
  await alert(page, NOT_LOADED);
  await page.unrouteAll({ behavior: "wait" });
  await page.reload();
  await page.getByRole("heading", { name: document.title }).waitFor();
});
