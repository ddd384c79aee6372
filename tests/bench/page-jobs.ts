// The page's own long jobs in two browsers: the first time after a browser starts, and again in the same tab.
import { readFileSync } from "node:fs";
import puppeteer from "puppeteer-core";
import { readAssignment } from "../../web/lab/course/assignment-file.ts";
import { sweepExamples } from "../../web/lab/examples/sweeps.ts";
import { encodeFragment } from "../../web/lab/links/link.ts";
import { openHost, QUIET, withEmptyServiceWorker } from "../browser/site.ts";
import { classOf } from "./grading.ts";
import { isPicked, median, oneCore, printTable } from "./timing.ts";

const WARM_ROUNDS = 3;
const BROWSERS = {
  Chromium: { executablePath: process.env.HDLAB_CHROMIUM, args: [...QUIET, "--no-sandbox"] },
  Firefox: { browser: "firefox", executablePath: process.env.HDLAB_FIREFOX },
};

/** In the page. */
function addTools() {
  window.until = async (find) => {
    while (!find()) await new Promise((resume) => setTimeout(resume, 4));
    return find();
  };
  window.element = (selector) => until(() => document.querySelector(selector));
  window.button = (name) => until(() => [...document.querySelectorAll("button")].find((b) => b.textContent === name));
  window.choose = (input, files) => {
    const chosen = new DataTransfer();
    for (const { name, text } of files) chosen.items.add(new File([text], name));
    input.files = chosen.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  };
  window.secondsWhileBusy = async (selector, act) => {
    const start = performance.now();
    act();
    await element(`${selector}[aria-busy=true]`);
    await element(`${selector}[aria-busy=false]`);
    return (performance.now() - start) / 1000;
  };
}

const example = (id) => sweepExamples.find((each) => each.id === id).panels[0].document;

/** Another seed makes each round a new job. */
const sweepOf = (id) => async (tab, seed) =>
  tab.evaluate(
    (fragment) => secondsWhileBusy(".sweep", () => location.assign(`#${fragment}`)),
    await encodeFragment({ ...example(id), seed }),
  );

async function tuneAll(tab, seed) {
  const methods = ["first-explicit", "second-explicit", "momentum"].map((kind) => ({
    kind,
    stepSize: 0.01,
    damping: 1,
  }));
  const title = `Round ${seed}`;
  const document = { title, objective: { kind: "skewed-power" }, steps: 10_000, seed, methods, view: { tab: "tune" } };
  return tab.evaluate(
    async (fragment, title) => {
      location.assign(`#${fragment}`);
      await until(() => window.document.title.includes(title));
      await element(".convergence[aria-busy=false]");
      const start = await button("Tune all");
      return secondsWhileBusy(".tune", () => start.click());
    },
    await encodeFragment(document),
    title,
  );
}

/** Each round has other students, and so other runs. */
async function grade(tab, round) {
  const lab = { name: "lab.json", text: readFileSync("web/assignments/noise.json", "utf8") };
  const { files } = classOf(oneCore, await readAssignment(oneCore, lab.text), 1000 * (round + 1));
  return tab.evaluate(
    async (lab, files, isFirst) => {
      if (isFirst) {
        choose(await element(".desk input[type=file]"), [lab]);
      } else {
        (await button("Remove the files")).click();
        await until(() => !document.querySelector(".class-table"));
        await element(".desk[aria-busy=false]");
      }
      const input = await element("input[webkitdirectory]");
      const start = performance.now();
      choose(input, files);
      await element(`.desk[aria-busy=false] .class-table tbody tr:nth-child(${files.length})`);
      return (performance.now() - start) / 1000;
    },
    lab,
    files.map(({ name, data }) => ({ name, text: data.toString() })),
    round === 0,
  );
}

const JOBS = {
  "Sweep of step size and damping": sweepOf("step-and-damping"),
  "Sweep of noise and step size": sweepOf("noise-and-step"),
  "Tune all, three methods": tuneAll,
  "Grading 200 submissions of the noise lab": grade,
};

async function coldAndWarm(address, options, job) {
  const browser = await puppeteer.launch({ ...options, timeout: 120_000, protocolTimeout: 120_000 });
  try {
    const tab = await browser.newPage();
    await tab.setViewport({ width: 1400, height: 900 });
    await tab.goto(job === grade ? `${address}#grading` : address);
    // tsx wraps named functions in this helper, also those that are sent to the page.
    await tab.evaluate(`window.__name = (named) => named; (${addTools})()`);
    await tab.evaluate(async () => void (await element(":is(.convergence, .desk)[aria-busy=false]")));
    const seconds = [];
    for (let round = 0; round <= WARM_ROUNDS; round++) seconds.push(await job(tab, round));
    return [seconds[0], median(seconds.slice(1))];
  } finally {
    await browser.close();
  }
}

export async function pageJobs() {
  const host = await openHost();
  // Without its service worker, the site fetches nothing in the background.
  host.intercept = withEmptyServiceWorker;
  const rows = [];
  try {
    for (const [title, job] of Object.entries(JOBS).filter(([title]) => isPicked(title))) {
      const row = [title];
      for (const options of Object.values(BROWSERS)) row.push(...(await coldAndWarm(host.address, options, job)));
      rows.push(row);
    }
  } finally {
    host.close();
  }
  console.log("Seconds for the page's own jobs");
  printTable(["Job", ...Object.keys(BROWSERS).flatMap((name) => [`${name}, cold`, `${name}, warm`])], rows);
}
