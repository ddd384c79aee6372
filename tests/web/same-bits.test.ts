import { afterAll, describe, expect, test } from "vitest";
import { decodeLink } from "../../web/lab/links/link.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { openPool } from "../../web/lab/workers/node-host.ts";
import { built, pool, read, readJson, runsOf } from "./support.ts";

const workers = await openPool(built, 3, 0);
afterAll(() => workers.close());

const noisy = {
  objective: { kind: "skewed-power" },
  start: { kind: "random", radius: 2 },
  noise: { kind: "multiplicative", variance: 1 },
  steps: 400,
  replicates: 1100,
  methods: [
    { kind: "gradient-descent", stepSize: 0.02 },
    { kind: "first-explicit", stepSize: 0.1, damping: 0.9 },
  ],
};

test("any number of workers gives the same runs, curves and bands", async () => {
  expect(await runsOf(noisy, workers)).toEqual(await runsOf(noisy));
  for (const replicates of [1, 33, 1100]) {
    const experiment = read({ ...noisy, replicates });
    expect(await summarize(workers, experiment, { path: "landscape" })).toEqual(
      await summarize(pool, experiment, { path: "landscape" }),
    );
  }
});

test("a run is the same alone, among replicates and beside other methods", async () => {
  const [alone] = await runsOf({ ...noisy, replicates: 1, methods: [noisy.methods[1]] });
  expect((await runsOf(noisy))[1100]).toEqual({ ...alone, method: 1 });
});

test("a cancelled job stops, and the pool works on", async () => {
  const controller = new AbortController();
  const endless = read({ ...noisy, steps: 1e8, noise: { kind: "additive", variance: 0.01 } });
  const job = summarize(workers, endless, { signal: controller.signal, onProgress: () => controller.abort() });
  await expect(job).rejects.toThrow(/abort/i);
  expect(await runsOf({ ...noisy, replicates: 5 }, workers)).toEqual(await runsOf({ ...noisy, replicates: 5 }));
});

// A failure here means that saved work would give other numbers: see "Changing results" in docs/reference/numerics.md.
describe("released links keep their results", () => {
  test.each(readJson("released/links.json"))("$name", async ({ link, runs }) => {
    const got = await runsOf(await pool.data.detach(await decodeLink(link)));
    expect(JSON.parse(JSON.stringify(got.map(({ status, steps, f }) => [status, steps, f])))).toEqual(runs);
  });

  // `runs` holds today's bits, and `engine1` the first release's where they differ.
  test.each(readJson("released/links.json").filter(({ engine1 }) => engine1))(
    "$name differs from engine 1 by rounding",
    ({ runs, engine1 }) => {
      expect(runs.map(([status, steps]) => [status, steps])).toEqual(engine1.map(([status, steps]) => [status, steps]));
      for (const [at, [, , f]] of runs.entries()) expect(Math.abs(f / engine1[at][2] - 1)).toBeLessThan(1e-14);
    },
  );
});
