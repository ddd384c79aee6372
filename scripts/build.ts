import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { run } from "./shell.ts";
import { ensureCMake, ensureEmscripten, ensureNativeCompiler } from "./toolchain.ts";

/** Configures `folder` unless the same command already did. */
function configure(folder: string, wrapper: string[], options: string[], env: NodeJS.ProcessEnv = {}): void {
  const [program = "", ...args] = [...wrapper, "cmake", "-S", ".", "-B", folder, ...ensureCMake(), ...options];
  const stamp = join(folder, "configured-by.txt");
  const command = [process.cwd(), program, ...args].join(" ");
  if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== command) {
    rmSync(folder, { recursive: true, force: true });
    run(program, args, env);
    writeFileSync(stamp, command);
  }
}

function compile(folder: string, env: NodeJS.ProcessEnv = {}): void {
  run("cmake", ["--build", folder, "--parallel", String(availableParallelism())], env);
}

export function buildModule(): void {
  ensureCMake();
  const { emcmake, env } = ensureEmscripten();
  configure("build/wasm", [emcmake], [], env);
  compile("build/wasm", env);
}

export function configureNative(folder: string, options: string[]): void {
  ensureNativeCompiler();
  configure(folder, [], options);
}

export function buildNative(folder: string, options: string[]): void {
  configureNative(folder, options);
  compile(folder);
}

function buildSite(): void {
  run("vite", ["build", "--logLevel", "warn"]);
}

export function buildCommandLine(): void {
  run("vite", ["build", "--logLevel", "warn", "--config", "vite.cli.config.ts"]);
}

/** The API for bundlers, and the declarations. Node's API is built with the command line. */
function buildApi(): void {
  run("vite", ["build", "--logLevel", "warn", "--config", "vite.api.config.ts"]);
  rmSync("dist/types", { recursive: true, force: true });
  run("tsc", ["--project", "tsconfig.api.json"]);
}

let isBuilt = false;

/** Builds once, however many stages of the tests ask. */
export function buildAll(): void {
  if (isBuilt) return;
  buildModule();
  buildSite();
  buildCommandLine();
  buildApi();
  isBuilt = true;
}
