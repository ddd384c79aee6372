// The tarball of what is built, installed in a project outside the checkout.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { runsOf } from "../web/support.ts";
import { blankPage, ownHost } from "./hosting.ts";
import { settled } from "./support.ts";

const project = mkdtempSync(join(tmpdir(), "hdlab-user-"));
afterAll(() => rmSync(project, { recursive: true }));

const installed = join(project, "node_modules/hdlab");
const command = join(project, "node_modules/.bin/hdlab");
const write = (name, text) => writeFileSync(join(project, name), text);
const inProject = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" });
const tool = (name) => resolve("node_modules/.bin", name);

// Long enough for the workers, and with a data set, which loads on demand.
const document = {
  objective: { kind: "regression", loss: "squared", data: { name: "engel" } },
  noise: { kind: "minibatch", size: 8 },
  steps: 20_000,
  replicates: 100,
  methods: [{ kind: "adam", stepSize: 1 }],
};
const wanted = (await runsOf(document)).map(({ f }) => f);
const program = `
  import { run } from "hdlab";
  const { runs } = await run(${JSON.stringify(document)});
  console.log(JSON.stringify(runs.map(({ f }) => f)));`;

beforeAll(() => {
  const tarball = execFileSync("npm", ["pack", "--silent", "--ignore-scripts", "--pack-destination", project]);
  write("package.json", '{ "type": "module" }');
  inProject("npm", "install", "--offline", "--no-audit", `./${String(tarball).trim()}`);
});

test("it installs alone, with nothing to compile", () => {
  expect(readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."))).toEqual(["hdlab"]);
  expect(readdirSync(installed).sort()).toEqual([
    "CITATION.cff",
    "LICENSE",
    "README.md",
    "dist",
    "gradescope",
    "package.json",
    "web",
  ]);
  expect(readdirSync(join(installed, "web"))).toEqual(["assignments"]);
});

test.each([
  ["site", ["preact", "three", "comlink", "papaparse", "workbox-precaching"]],
  ["cli", ["commander", "sirv", "comlink"]],
  ["api", ["comlink", "@scure/base"]],
])("dist/%s has the notices of what is in it", (folder, packages) => {
  const notices = readFileSync(join(installed, "dist", folder, "notices.txt"), "utf8");
  for (const name of [...packages, "Eigen,", "nlohmann_json,", "Emscripten's", "The data set penguins"]) {
    expect(notices).toContain(`=\n${name} `);
  }
});

test("no instructor's solution or marking guide is in the site", () => {
  const secrets = readdirSync("web/assignments")
    .filter((name) => name.endsWith(".json"))
    .flatMap((name) => JSON.parse(readFileSync(`web/assignments/${name}`, "utf8")).tasks)
    // The longest run of plain words, which no bundler would escape.
    .flatMap(({ guide }) => guide?.match(/[\w ,.:]+/g).sort((a, b) => b.length - a.length)[0] ?? []);
  expect(secrets.length).toBeGreaterThan(0);
  const files = readdirSync(join(installed, "dist/site"), { recursive: true, withFileTypes: true });
  for (const file of files.filter((entry) => entry.isFile())) {
    const text = readFileSync(join(file.parentPath, file.name), "utf8");
    expect([file.name, secrets.filter((secret) => text.includes(secret))]).toEqual([file.name, []]);
    expect([file.name, /solution\\?"?:\s*\{\\?"methods\.\d/.test(text)]).toEqual([file.name, false]);
  }
});

test("hdlab runs an experiment and serves the page", async () => {
  write("a.json", JSON.stringify(document));
  expect(JSON.parse(inProject(command, "run", "a.json", "--json")).runs.map(({ f }) => f)).toEqual(wanted);

  const server = spawn(command, ["serve", "--port", "0"], { cwd: project });
  onTestFinished(() => void server.kill());
  const page = await blankPage();
  await page.goto(String(await once(server.stdout, "data")).trim());
  await settled(page);
});

test("the API runs in Node, which then exits", () => {
  write("node.js", program);
  expect(JSON.parse(inProject(process.execPath, "node.js"))).toEqual(wanted);
});

test.each([
  ["nodenext", "nodenext"],
  ["preserve", "bundler"],
])("its declarations stand alone, and catch mistakes (%s)", (module, moduleResolution) => {
  write(
    "typed.ts",
    `import { type ExperimentDocument, link, Refusal, run, sweep } from "hdlab";
    const experiment: ExperimentDocument = ${JSON.stringify(document)};
    export const f: number = (await run(experiment, { workers: 2 })).runs[0].f;
    export const gap: number = (await sweep(experiment)).cells[0].gap;
    export const address: string = await link(experiment, { base: "https://example.org/" });
    export const refusal: Error = new Refusal();
    // @ts-expect-error
    await run({ ...experiment, steps: "many" });
    // @ts-expect-error
    export const status: number = (await run(address)).runs[0].status;`,
  );
  const compilerOptions = { module, moduleResolution, target: "es2022", strict: true, noEmit: true, types: [] };
  write("tsconfig.json", JSON.stringify({ compilerOptions, files: ["typed.ts"] }));
  expect(spawnSync(tool("tsc"), { cwd: project, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
});

test("the API runs in a page that Vite builds with no settings, on workers", async () => {
  write("index.html", `<link rel="icon" href="data:,"><script type="module" src="page.js"></script>`);
  write("page.js", program);
  inProject(tool("vite"), "build", "--base", "./", "--logLevel", "error");
  const host = await ownHost();
  host.folder = join(project, "dist");
  const page = await blankPage();
  const [printed] = await Promise.all([
    page.waitForEvent("console"),
    page.waitForEvent("worker"),
    page.goto(host.address),
  ]);
  expect(JSON.parse(printed.text())).toEqual(wanted);
});
