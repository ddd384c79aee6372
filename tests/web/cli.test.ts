import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "vitest";
import { hdlab } from "./support.ts";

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

test("a closed pipe ends the run quietly", async () => {
  const child = spawn(process.execPath, ["dist/cli/hdlab.js", "run", "-", "--json"]);
  const complaints = child.stderr.toArray();
  child.stdin.end(JSON.stringify({ ...halving, replicates: 100_000 }));
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await once(child, "exit")).toEqual([0, null]);
  expect(await complaints).toEqual([]);
});

test("serve gives the site and nothing beside it", async ({ onTestFinished }) => {
  const child = spawn(process.execPath, ["dist/cli/hdlab.js", "serve", "--port", "0"]);
  onTestFinished(() => void child.kill());
  const address = String(await once(child.stdout, "data")).trim();
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await (await fetch(address)).text()).toContain("Hamiltonian Descent Lab");
  expect((await fetch(`${address}..%2fcli/hdlab.js`)).status).toBe(404);
  expect(hdlab(["serve", "--port", new URL(address).port]).stderr).toContain("--port: cannot listen");
});
