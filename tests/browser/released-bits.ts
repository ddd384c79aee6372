// The released links' results, and what asks a browser that shows the site for its own.
import { readdirSync, readFileSync } from "node:fs";
import { computedPart } from "../../web/lab/document/document.ts";
import { decodeLink } from "../../web/lab/links/link.ts";
import { NOTHING_RECORDED } from "../../web/lab/runs/job.ts";
import { randomExperiments } from "../web/random-texts.ts";
import { pool, read, readJson, runsOf } from "../web/support.ts";

export const links = readJson("released/links.json");
const documents = await Promise.all(links.map(async ({ link }) => JSON.parse(await decodeLink(link))));
// Tables and sweeps need the page's own client, so the tests open those links in the page.
export const isPlain = (_, at) => !documents[at].objective.data && !documents[at].sweep;
export const released = links.filter(isPlain);
const experiments = documents.filter(isPlain).map(read);
const asset = (pattern) => `assets/${readdirSync("dist/site/assets").find((name) => pattern.test(name))}`;

export const comlink = readFileSync("node_modules/comlink/dist/umd/comlink.js", "utf8");

/** In the browser, once it has Comlink: every run's last f, from the site's own worker and module. */
export async function finalValues({ script, module, jobs }) {
  const worker = Comlink.wrap(new Worker(script, { type: "module" }));
  await worker.load(await WebAssembly.compileStreaming(fetch(module)));
  const values = [];
  for (const { text, input } of jobs) {
    values.push(...(await worker.advance(0, 1e9, { name: "runs", input, text })).output.report.f);
  }
  return JSON.stringify(values);
}

const requestFor = (experiments) => ({
  script: asset(/^browser-worker.*\.js$/),
  module: asset(/^core.*\.wasm$/),
  jobs: experiments.flatMap((experiment) =>
    experiment.methods.map((_, method) => ({
      text: computedPart(experiment),
      input: {
        method,
        first: 0,
        count: experiment.replicates,
        cells: [0],
        recording: NOTHING_RECORDED,
      },
    })),
  ),
});
export const request = requestFor(experiments);
export const wanted = released.flatMap(({ runs }) => runs.map(([, , f]) => f));

/** Random rules, formulas and problems that run long enough to be compiled, and what the tape gives for them. */
export async function kernelCases() {
  const random = randomExperiments(30).map((document) => read({ ...document, sweep: undefined, steps: 2500 }));
  const onTape = [];
  pool.core.api.setWorkBeforeCompiling(Infinity);
  for (const experiment of random) onTape.push(...(await runsOf(experiment)).map(({ f }) => f));
  return { request: requestFor(random), onTape: JSON.parse(JSON.stringify(onTape)) };
}
