import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { languagePage, referencePage } from "../../scripts/reference-page.ts";
import { catalog, hdlab, pool, runsOf } from "./support.ts";

test("docs/reference/catalog.md is up to date (`npm run docs` rewrites it)", () => {
  expect(readFileSync("docs/reference/catalog.md", "utf8")).toBe(referencePage(catalog));
});

test("the functions in docs/reference/language.md are up to date", () => {
  const page = readFileSync("docs/reference/language.md", "utf8");
  expect(page).toBe(languagePage(page, pool.core));
});

test("the format page's example runs, and gives the output shown there", () => {
  const [document, output] = [...readFileSync("docs/reference/format.md", "utf8").matchAll(/```json\n(.*?)```/gs)].map(
    ([, code]) => code,
  );
  const { runs, ...head } = JSON.parse(hdlab(["run", "-", "--json"], document).stdout);
  expect({ ...head, runs: runs.slice(0, 1) }).toEqual(JSON.parse(output));
});

const pages = [
  "README.md",
  ...readdirSync("docs", { recursive: true }).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

/** Each fenced block, with the `text` block that follows it at once, which is its output. */
const blocks = pages.flatMap((page) => {
  const text = readFileSync(page, "utf8");
  return [...text.matchAll(/^```(\w*)\n(.*?)^```$(?:\s*```text\n(.*?)^```$)?/gms)].map((match) => {
    const [, language, code, output] = match;
    return { page, place: `${page}:${text.slice(0, match.index).split("\n").length}`, language, code, output };
  });
});
const written = (language) => blocks.filter((block) => block.language === language);

const descent = [{ kind: "gradient-descent", stepSize: 0.001 }];

/** An experiment or an objective as a whole document. The course's and the lessons' tests run their own examples. */
function experimentIn({ page, code }) {
  if (page === "docs/teach/lessons.md" || !code.startsWith("{")) return [];
  const example = JSON.parse(code);
  if (catalog.objective.some(({ name }) => name === example.kind)) return { objective: example, methods: descent };
  return example.objective && !example.kind ? example : [];
}

const experiments = written("json").flatMap((block) =>
  [experimentIn(block)].flat().map((document) => ({ ...block, document })),
);
const sessions = written("sh").filter(({ code }) => /^(npx )?hdlab /m.test(code));
const programs = written("js").filter(({ code }) => code.includes('from "hdlab"'));

test("examples of each kind are found", () => {
  expect(experiments.map(({ page }) => page)).toEqual(
    expect.arrayContaining(["docs/reference/format.md", "docs/use/formulas.md"]),
  );
  expect(sessions.map(({ page }) => page)).toEqual(expect.arrayContaining(["README.md", "docs/use/tuning.md"]));
  expect(programs.map(({ page }) => page)).toContain("docs/reference/api.md");
});

test.each(experiments)("the experiment at $place runs", ({ document }) => {
  const { status, stdout, stderr } = hdlab(["run", "-", "--json", "--no-x"], document);
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout).runs.some(({ status }) => ["completed", "converged"].includes(status))).toBe(true);
});

const problemIn = ({ code }) => ({ kind: "problem", text: code, parameters: { m: 30 }, minimum: "find" });
const language = (name) => written(name).filter(({ page }) => page === "docs/reference/language.md");

test.each([
  ...language("rule").map((rule) => ({ ...rule, rule, problem: language("problem")[0] })),
  ...language("problem").map((problem) => ({ ...problem, rule: language("rule")[2], problem })),
])("the text at $place finds the minimum", async ({ rule, problem }) => {
  const methods = [{ kind: "rule", text: rule.code, stepSize: 0.1, parameters: { mu: 0.9, gamma: 1 } }];
  const document = { objective: problemIn(problem), dimension: 4, steps: 500, methods };
  const [{ f }] = await runsOf(document);
  expect(f).toBeCloseTo(pool.core.open(JSON.stringify(document)).minimum(), 9);
});

/** Runs a program in a new project that has the lab installed. */
function project() {
  const cwd = mkdtempSync(join(tmpdir(), "hdlab-docs-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const bin = join(cwd, "node_modules/.bin");
  mkdirSync(bin, { recursive: true });
  symlinkSync(resolve("."), join(cwd, "node_modules/hdlab"));
  symlinkSync(resolve("dist/cli/hdlab.js"), join(bin, "hdlab"));
  const env = { ...process.env, PATH: bin + delimiter + process.env.PATH };
  return { cwd, run: (program, ...args) => spawnSync(program, args, { cwd, env, encoding: "utf8" }) };
}

test.each(sessions)("the commands at $place work", ({ code }) => {
  const { cwd, run } = project();
  for (const line of code.replace(/\\\n/g, " ").replace(/^npx /gm, "").split("\n")) {
    const [, source] = /^hdlab (?:run|tune|link) (\S+\.json)(?!.*--data)/.exec(line) ?? [];
    if (source && !existsSync(join(cwd, source))) {
      writeFileSync(join(cwd, source), JSON.stringify({ objective: { kind: "quadratic" }, methods: descent }));
    }
    if (source || line.startsWith("echo ")) {
      const { status, stderr } = run("sh", "-c", line);
      expect(status, `${line}\n${stderr}`).toBe(0);
    } else if (line.startsWith("hdlab ")) {
      // It needs the reader's own files, or does not end. Its command and its options must exist.
      const [command] = /^hdlab (assignment )?\S+/.exec(line);
      const help = hdlab([...command.split(" ").slice(1), "--help"]).stdout;
      expect(help).toContain(`Usage: ${command} `);
      for (const option of line.match(/(?<= )--[a-z-]+/g) ?? []) expect(help).toContain(`${option} `);
    }
  }
});

test.each(programs)("the program at $place prints what is shown", ({ code, output }) => {
  const { stdout, stderr } = project().run(process.execPath, "--input-type=module", "--eval", code);
  expect({ stdout, stderr }).toEqual({ stdout: output, stderr: "" });
});

test.each(pages)("the links and source paths in %s lead somewhere", (page) => {
  const text = readFileSync(page, "utf8").replace(/^```.*?^```$/gms, "");
  for (const [, path, anchor] of text.matchAll(/\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)/g)) {
    const target = path ? join(dirname(page), path) : page;
    expect(existsSync(target), target).toBe(true);
    if (!anchor) continue;
    const headings = readFileSync(target, "utf8")
      .toLowerCase()
      .match(/(?<=^#+ ).*/gm);
    expect(
      headings.map((heading) => heading.replace(/[^\w -]/g, "").replaceAll(" ", "-")),
      target,
    ).toContain(anchor);
  }
  for (const [, path] of text.matchAll(/`((?:wasm|web|tests|scripts)\/[\w./-]*)`/g))
    expect(existsSync(path), path).toBe(true);
});

test("the view in docs/develop/extending.md passes the type checker where the manual puts it", () => {
  const root = mkdtempSync(join(tmpdir(), "hdlab-view-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const name of ["web", "package.json", "tsconfig.json"]) cpSync(name, join(root, name), { recursive: true });
  for (const name of ["node_modules", "build"]) symlinkSync(resolve(name), join(root, name));
  writeFileSync(join(root, "web/page/tabs/slope.tsx"), written("tsx")[0].code);
  const { status, stdout } = spawnSync(resolve("node_modules/.bin/tsc"), ["--noEmit"], { cwd: root, encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
});
