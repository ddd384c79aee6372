// Runs the JavaScript peer for peers.ts, as serve.py does the others. It has a process of its own, since V8 checks
// typed arrays more slowly once a WebAssembly memory has grown.
import { createInterface } from "node:readline";
import * as rules from "./javascript.ts";
import { normal } from "./ziggurat.ts";

const RULES = { ...rules };
let run: () => number[];

for await (const line of createInterface(process.stdin)) {
  const request = JSON.parse(line);
  if (typeof request === "object") {
    const { rule, steps, sigma, stepSizes, others, replicates, sharedDraws } = request;
    const [features, targets] = [request.features, request.targets].map((values) => Float64Array.from(values));
    const job = { steps, sigma, examined: Uint8Array.from(request.examined), features, targets };
    const starts = request.starts.map((start) => Float64Array.from(start));
    run = () => {
      const draws = Array.from({ length: sharedDraws && replicates }, () =>
        new Float64Array(steps * sharedDraws).map(normal),
      );
      return starts.map((start, at) => RULES[rule](job, start, stepSizes[at], others[at], draws[at % replicates]));
    };
    continue;
  }
  const start = performance.now();
  const finals = run();
  console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, finals }));
}
