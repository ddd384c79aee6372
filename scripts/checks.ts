import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { buildAll, buildNative, configureNative } from "./build.ts";
import { run, SetupError } from "./shell.ts";
import {
  ensureActionlint,
  ensureChromium,
  ensureClangTool,
  ensureFirefox,
  ensurePdflatex,
  ensurePython,
  ensureRuff,
  ensureWebKitDriver,
} from "./toolchain.ts";

const TIDY = "build/tidy";
const RUFF_OPTIONS = ["--no-cache", "--line-length", "120", "tests"];

function cppFiles(ending: RegExp): string[] {
  return ["wasm", "tests"].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => ending.test(name))
      .map((name) => join(folder, name)),
  );
}

export function format(): void {
  run(ensureClangTool("clang-format"), ["-i", ...cppFiles(/\.[ch]pp$/)]);
  run("biome", ["check", "--write"]);
  run(ensureRuff(), ["format", ...RUFF_OPTIONS]);
}

async function clangTidy(): Promise<void> {
  const program = ensureClangTool("clang-tidy");
  // clang-tidy cannot read GCC's precompiled headers.
  configureNative(TIDY, ["-DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON"]);
  // The native build has a command for every file but the bindings, which need Emscripten's headers, and the fuzzer.
  const queue = (JSON.parse(readFileSync(join(TIDY, "compile_commands.json"), "utf8")) as { file: string }[])
    .map(({ file }) => file)
    .filter((file) => !file.includes("_deps"));
  let clean = true;
  const work = async (): Promise<void> => {
    for (let file = queue.pop(); file; file = queue.pop()) {
      await promisify(execFile)(program, ["--quiet", "-p", TIDY, file]).catch((error) => {
        clean = false;
        console.error(error.stdout || error.message);
      });
    }
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (!clean) throw new SetupError("clang-tidy found the above.");
}

function googleTest(folder: string, options: string[]): void {
  buildNative(folder, options);
  const parallel = String(availableParallelism());
  run("ctest", ["--test-dir", folder, "--output-on-failure", "--progress", "--parallel", parallel]);
}

export type Stages = Record<string, () => void | Promise<void>>;

/** The stages of `npm test`, quickest to fail first. */
export const stages: Stages = {
  lint() {
    run("biome", ["ci", "--error-on-warnings"]);
    run("tsx", ["scripts/layers.ts"]);
    run(ensureClangTool("clang-format"), ["--dry-run", "--Werror", ...cppFiles(/\.[ch]pp$/)]);
    run(ensureRuff(), ["check", ...RUFF_OPTIONS]);
    run(ensureRuff(), ["format", "--check", ...RUFF_OPTIONS]);
    run(ensureActionlint(), [".github/workflows/pages.yml"]);
  },
  core: () => googleTest("build/native", []),
  web() {
    buildAll();
    run("tsc", ["--noEmit"]);
    run("vitest", ["run", "--project", "web"], { HDLAB_PYTHON: ensurePython() });
  },
  browser() {
    buildAll();
    const browsers = { HDLAB_CHROMIUM: ensureChromium(), HDLAB_FIREFOX: ensureFirefox() };
    run("vitest", ["run", "--project", "browser"], browsers);
  },
};

/** The stages of `npm run test:more`, which take longer or need more tools. */
export const furtherStages: Stages = {
  labs() {
    buildAll();
    run("vitest", ["run", "--project", "labs"]);
  },
  tex() {
    buildAll();
    run("vitest", ["run", "--project", "tex"], { HDLAB_PDFLATEX: ensurePdflatex() });
  },
  webkit() {
    buildAll();
    run("vitest", ["run", "--project", "webkit"], { HDLAB_WEBKIT: ensureWebKitDriver() });
  },
  walk() {
    buildAll();
    run("vitest", ["run", "--project", "walk"], { HDLAB_CHROMIUM: ensureChromium() });
  },
  sanitizers() {
    googleTest("build/sanitize", ["-DHDLAB_SANITIZE=ON", "-DCMAKE_BUILD_TYPE=None"]);
    for (const fuzzer of ["formula_fuzz", "script_fuzz"]) {
      run("cmake", ["--build", "build/sanitize", "--target", fuzzer]);
      run(`build/sanitize/${fuzzer}`, ["20", "1"]);
    }
  },
  tidy: clangTidy,
};
