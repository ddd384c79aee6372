import { EventEmitter, once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { openPool } from "../../web/lab/workers/node-host.ts";
import { Pool } from "../../web/lab/workers/pool.ts";
import { built, load, pool, read, runsOf } from "./support.ts";

const quick = {
  objective: { kind: "rosenbrock" },
  steps: 50,
  methods: [{ kind: "gradient-descent", stepSize: 1e-4 }],
};
const endless = read({ ...quick, steps: 1e8, noise: { kind: "additive", variance: 1 } });

/** One worker at a time. `stall` holds up the next call that fits, as a long step would, and gives what ends it. */
async function watchedPool() {
  const { host } = await openPool(built, 1, 0);
  const seen = { started: 0, ended: 0 };
  let gate = null;
  const spawn = (onCrash) => {
    const { endpoint, terminate } = host.spawn(onCrash);
    const post = endpoint.postMessage;
    let held = Promise.resolve();
    endpoint.postMessage = (...message) => {
      if (gate?.stops(message[0])) [held, gate] = [gate.hold(), null];
      held.then(() => post(...message));
    };
    seen.started++;
    return { endpoint, terminate: () => ++seen.ended && terminate() };
  };
  const watched = new Pool({ ...host, spawn });
  onTestFinished(() => watched.close());
  const stall = (stops) =>
    new Promise((reached) => {
      gate = { stops, hold: () => new Promise(reached) };
    });
  return { watched, seen, stall };
}

const isStart = ({ path, argumentList }) => path[0] === "advance" && argumentList[2].value !== undefined;

test("an abort ends a worker that is in a long step, and the tasks that waited for it go to a new one", async () => {
  const { watched, seen, stall } = await watchedPool();
  const stop = new AbortController();
  const stalled = stall(isStart);
  const job = summarize(watched, endless, { signal: stop.signal });
  await stalled;
  const waiting = runsOf(quick, watched);
  stop.abort("enough");
  await expect(job).rejects.toBe("enough");
  expect(seen.ended).toBe(0);
  expect(await waiting).toEqual(await runsOf(quick));
  expect(seen).toEqual({ started: 2, ended: 1 });
});

test("an abort ends a worker that is in a long step of the search for f*", async () => {
  const { watched, seen, stall } = await watchedPool();
  const document = {
    ...quick,
    objective: {
      kind: "regression",
      data: {
        columns: ["a", "y"],
        rows: [
          [1, 2],
          [2, 1],
          [4, 7],
        ],
      },
    },
  };
  const stop = new AbortController();
  const stalled = stall(({ argumentList }) => argumentList[0].value?.kind === "search");
  const job = summarize(watched, await load(document, watched), { signal: stop.signal });
  await stalled;
  stop.abort("enough");
  await expect(job).rejects.toBe("enough");
  expect(await runsOf(document, watched)).toEqual(await runsOf(document));
  expect(seen).toEqual({ started: 2, ended: 1 });
});

test("a task that is under way keeps its worker", async () => {
  const { watched, seen, stall } = await watchedPool();
  const long = read({ ...endless, steps: 2e6 });
  const stop = new AbortController();
  const progress = new EventEmitter();
  const kept = summarize(watched, long, { onProgress: () => progress.emit("made") });
  await once(progress, "made");
  const stalled = stall(isStart);
  const job = summarize(watched, endless, { signal: stop.signal });
  const resume = await stalled;
  stop.abort("enough");
  await expect(job).rejects.toBe("enough");
  setTimeout(resume, 250);
  expect(await kept).toEqual(await summarize(pool, long));
  expect(seen.started).toBe(1);
});

test("a drag that aborts quick slices keeps its worker", async () => {
  const { watched, seen } = await watchedPool();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  for (let move = 0; move < 10; move++) {
    const stop = new AbortController();
    const onProgress = () => setImmediate(() => stop.abort("moved"));
    await expect(summarize(watched, endless, { signal: stop.signal, onProgress })).rejects.toBe("moved");
  }
  await runsOf(quick, watched);
  vi.runAllTimers();
  expect(seen).toEqual({ started: 1, ended: 0 });
});
