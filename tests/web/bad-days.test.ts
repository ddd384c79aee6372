import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openPool } from "../../web/lab/workers/node-host.ts";
import { Pool } from "../../web/lab/workers/pool.ts";
import { built, pool, read } from "./support.ts";

const document = {
  objective: { kind: "quadratic" },
  dimension: 100_000,
  steps: 20,
  methods: [{ kind: "first-explicit", stepSize: 0.003, damping: 1 }],
};

/** `hdlab run`, from a copy whose workers run `code` first. */
function runWithWorkersThat(code) {
  const folder = mkdtempSync(join(tmpdir(), "hdlab-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  cpSync("dist/cli", folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{"type": "module"}');
  writeFileSync(join(folder, "worker.js"), `${code};\n${readFileSync(join(folder, "worker.js"), "utf8")}`);
  const command = [join(folder, "hdlab.js"), "run", "-", "--workers", "2"];
  return spawnSync(process.execPath, command, { input: JSON.stringify(document), encoding: "utf8" });
}

test.each([
  [
    "crashes",
    'performance.now = () => { throw new Error("struck by lightning") }',
    "a worker crashed: struck by lightning",
  ],
  [
    "runs out of memory",
    "WebAssembly.Memory.prototype.grow = () => { throw new RangeError() }",
    "there is not enough memory; fewer replicates, dimensions or rows need less",
  ],
])("hdlab ends with one plain line when a worker %s", (_, code, message) => {
  expect(runWithWorkersThat(code)).toMatchObject({ status: 1, stdout: "", stderr: `hdlab: ${message}\n` });
});

test("a worker that dies between two slices fails its task, and the next task gets a new one", async () => {
  const { host } = await openPool(built, 1, 0);
  const crashes = [];
  const spawn = (onCrash) => crashes.push(onCrash) && host.spawn(onCrash);
  const frail = new Pool({ ...host, core: pool.core, spawn });
  onTestFinished(() => frail.close());
  const endless = JSON.stringify(read({ ...document, steps: 1e8 }));
  const place = { method: 0, step: 1e8, coordinate: 0, across: -1, up: -1 };
  const onSlice = () => crashes[0](new Error("gone"));
  await expect(frail.run("inspection", place, { text: endless, seconds: 1, onSlice })).rejects.toThrow(
    "a worker crashed: gone",
  );
  const answer = await frail.run("inspection", { ...place, step: 1 }, { text: endless, seconds: 1 });
  expect(answer.step).toBe(1);
});
