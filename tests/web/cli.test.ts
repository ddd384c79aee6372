import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { get } from "node:http";
import { Server } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "../../web/cli/serve.ts";
import { built, hdlab } from "./support.ts";

const halving = {
  objective: { kind: "quadratic" },
  dimension: 1,
  steps: 600,
  methods: [
    { kind: "gradient-descent", stepSize: 0.5 },
    { kind: "gradient-descent", stepSize: 3, label: "Too\u001b[31m far" },
  ],
};

test("run --json gives every run, with null for what is not finite", () => {
  const { status, stdout } = hdlab(["run", "-", "--json"], halving);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    version: 1,
    minimum: 0,
    runs: [
      { method: 0, replicate: 0, status: "converged", steps: 498, f: 2 ** -997, x: [2 ** -498] },
      { method: 1, replicate: 0, status: "diverged", steps: 513, f: null },
    ],
  });
  expect(hdlab(["run", "-", "--json", "--no-x"], halving).stdout).not.toContain('"x"');
});

test("run prints a table, without a label's control characters", () => {
  const { stdout } = hdlab(["run", "-"], halving);
  expect(stdout).toMatch(/Gradient descent +converged at step 498 +7\.47e-301 +13 +linear, ×0\.250 a step/);
  expect(stdout).toMatch(/Too \[31m far +diverged at step 513/);
});

test("a link runs as its file does, on any number of workers", () => {
  const noisy = { ...halving, noise: { kind: "additive", variance: 1 }, replicates: 200 };
  const link = hdlab(["link", "-", "--base", "https://example.org/lab/"], noisy).stdout.trim();
  expect(link).toMatch(/^https:\/\/example\.org\/lab\/#experiment-1-/);
  expect(hdlab(["run", link, "--json", "--workers", "3"]).stdout).toBe(hdlab(["run", "-", "--json"], noisy).stdout);
});

test.each([
  [["run", "-"], { ...halving, steps: -1 }, "steps: must be"],
  [["run", "-"], "{", "not valid JSON"],
  [["run", "no-such-file.json"], "", "cannot read no-such-file.json: no such file"],
  [["run", "https://example.org/#experiment-1-abc"], "", "cut off or damaged"],
  [["run", "-", "--workers", "0"], "", "--workers"],
  [["link", "-", "--base", "lab"], "", "--base"],
  [["frobnicate"], "", "unknown command"],
])("refuses %j with status 2 and no stack trace", (args, input, message) => {
  const { status, stdout, stderr } = hdlab(args, input);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test("an older engine runs, with a word", () => {
  const { status, stderr } = hdlab(["run", "-"], { ...halving, engine: 0 });
  expect(status).toBe(0);
  expect(stderr).toContain("sensitive runs may differ");
});

test("--help lists the commands", () => {
  expect(hdlab(["--help"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/run[\s\S]*link[\s\S]*serve/) });
});

function start(args, input) {
  const child = spawn(process.execPath, ["dist/cli/hdlab.js", ...args]);
  onTestFinished(() => void child.kill());
  child.stdin.end(input && JSON.stringify(input));
  return child;
}

test("a closed pipe ends the run quietly", async () => {
  const child = start(["run", "-", "--json"], { ...halving, replicates: 100_000 });
  const complaints = child.stderr.toArray();
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(await complaints).toEqual([]);
});

test.each([
  [["run", "-", "--csv"], /^.*step/],
  [["run", "-", "--json", "--svg"], /<\/svg>\s*$/],
  [["tune", "-", "--budget", "40", "--json", "--out"], /"methods"/],
])("%j still writes its file if nobody reads what it prints", async (args, content) => {
  const folder = mkdtempSync(join(tmpdir(), "hdlab-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const child = start([...args, join(folder, "out")], halving);
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(readFileSync(join(folder, "out"), "utf8")).toMatch(content);
});

// The note on its older engine shows that the work has begun.
const endless = {
  engine: 0,
  objective: { kind: "quadratic" },
  dimension: 1000,
  noise: { kind: "additive", variance: 1 },
  steps: 1_000_000,
  replicates: 1000,
  methods: [{ kind: "gradient-descent", stepSize: 0.01 }],
};

test.each([
  [["run", "-"], endless, "stderr"],
  [["tune", "-"], endless, "stderr"],
  [["serve", "--port", "0"], undefined, "stdout"],
])("Ctrl-C ends %j without a word", async (args, input, sign) => {
  const child = start(args, input);
  const printed = [];
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => printed.push(text));
  await once(child[sign], "data");
  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([null, "SIGINT"]);
  expect(printed.join("")).toMatch(/^.*(sensitive runs may differ|127\.0\.0\.1).*\n$/);
});

async function served() {
  const child = start(["serve", "--port", "0"]);
  return new URL(String(await once(child.stdout, "data")).trim());
}

/** Unlike `fetch`, this sends the path as it is written. */
async function statusOf({ hostname, port }, path, headers) {
  const [response] = await once(get({ hostname, port, path, headers, agent: false }), "response");
  return response.resume().statusCode;
}

test("serve gives the site and nothing beside it", async () => {
  const address = await served();
  expect(await (await fetch(address)).text()).toContain("Hamiltonian Descent Lab");
  const beside = ["/../cli/hdlab.js", "/%2e%2e/cli/hdlab.js", "/..%2fcli/hdlab.js", "/assets/../../../package.json"];
  for (const path of [...beside, `/${resolve("package.json")}`, "/assets/", "/%", "/%00"]) {
    expect([path, await statusOf(address, path)]).toEqual([path, 404]);
  }
  expect(await statusOf(address, "/", { Range: "bytes=5-1" })).toBe(200);
  expect(hdlab(["serve", "--port", address.port]).stderr).toContain("--port: cannot listen");
});

test("serve listens on 127.0.0.1 alone", async () => {
  const listen = vi.spyOn(Server.prototype, "listen");
  const address = await serve(new URL("../site/", built), 0);
  const [server] = listen.mock.contexts;
  listen.mockRestore();
  expect(server.address()).toMatchObject({ address: "127.0.0.1", port: Number(new URL(address).port) });
  server.close();
});
