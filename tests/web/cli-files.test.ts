import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { checkOutputs, save } from "../../web/cli/files.ts";

const TABLE = "t,y\n1,2\n2,5\n3,6\n";
const DOCUMENT = JSON.stringify({
  title: "Zoë",
  objective: { kind: "regression", data: { name: "engel" } },
  steps: 3,
  methods: [{ kind: "gradient-descent", stepSize: 0.5 }],
});

let folder = "";
const at = (name) => `${folder}/${name}`;
const text = (name) => fs.readFileSync(at(name), "utf8");
const hdlab = (line) =>
  spawnSync(process.execPath, [resolve("dist/cli/hdlab.js"), ...line.split(" ")], { cwd: folder, encoding: "utf8" });

beforeEach(() => {
  folder = fs.mkdtempSync(join(tmpdir(), "hdlab-"));
  fs.writeFileSync(at("h.csv"), TABLE);
  fs.writeFileSync(at("a.json"), DOCUMENT);
  fs.mkdirSync(at("sub"));
  fs.symlinkSync("h.csv", at("soft.csv"));
  fs.symlinkSync("new.csv", at("dangling.csv"));
  fs.symlinkSync(".", at("here"));
  fs.linkSync(at("h.csv"), at("hard.csv"));
  return () => fs.rmSync(folder, { recursive: true });
});

test.each([
  [["sub/../h.csv"], /also an input \(--data\)/],
  [["soft.csv"], /also an input/],
  [["hard.csv"], /also an input/],
  [["here/h.csv"], /also an input/],
  [["new.csv", "here/new.csv"], /both write/],
  [["new.csv", "dangling.csv"], /both write/],
  [["none/new.csv"], /folder does not exist/],
  [["a.json/new.csv"], /not a directory/],
  [["sub"], /is a folder/],
])("the outputs %j are refused", async (names, message) => {
  await expect(checkOutputs({ "--csv": names.map(at) }, { "--data": at("h.csv") })).rejects.toThrow(message);
});

test.each([
  ["run a.json --data h.csv --csv h.csv", "also an input (--data)"],
  ["run a.json --svg ./a.json", "also an input (the experiment)"],
  ["tune a.json --data h.csv --out soft.csv", "also an input (--data)"],
  ["run a.json --json --csv -", "--json and --csv would both write to standard output"],
])("%s is refused, and nothing is lost", (line, message) => {
  expect(hdlab(line)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  expect([text("h.csv"), text("a.json")]).toEqual([TABLE, DOCUMENT]);
});

test("a write that fails leaves the older file, and one that succeeds keeps its link and permissions", async () => {
  const before = fs.readdirSync(folder);
  function* broken() {
    yield "half";
    throw new Error("cut short");
  }
  await expect(save(at("h.csv"), broken())).rejects.toThrow("cut short");
  expect([text("h.csv"), fs.readdirSync(folder)]).toEqual([TABLE, before]);
  fs.chmodSync(at("h.csv"), 0o600);
  await save(at("soft.csv"), "new");
  expect([text("h.csv"), fs.statSync(at("h.csv")).mode & 0o777]).toEqual(["new", 0o600]);
});

test("- is standard output, and tune may write over its own document", () => {
  const { stdout, stderr } = hdlab("run a.json --csv - --svg out.svg");
  expect(stdout).toMatch(/^method,/);
  expect(stderr).toContain("d = 2, 3 steps");
  expect(text("out.svg")).toMatch(/^<svg/);
  const printed = hdlab("tune a.json --budget 40 --out -").stdout;
  expect(hdlab("tune a.json --budget 40 --out a.json").status).toBe(0);
  expect(text("a.json")).toBe(printed);
});

test("a document that is not UTF-8 is refused", () => {
  fs.writeFileSync(at("a.json"), DOCUMENT, "latin1");
  expect(hdlab("run a.json")).toMatchObject({ status: 2, stderr: expect.stringContaining("is not UTF-8") });
});

test("--version prints the package's", () => {
  expect(hdlab("--version").stdout.trim()).toBe(JSON.parse(fs.readFileSync("package.json", "utf8")).version);
});
