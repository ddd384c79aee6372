// What the npm scripts do.
import { watch } from "node:fs";
import { buildAll, buildCommandLine, buildModule } from "./build.ts";
import { format, furtherStages, type Stages, stages } from "./checks.ts";
import { run, SetupError } from "./shell.ts";
import { ensureChromium, ensurePython } from "./toolchain.ts";

async function dev(): Promise<void> {
  buildModule();
  const { createServer } = await import("vite");
  const server = await (await createServer()).listen();
  server.printUrls();
  let timer: NodeJS.Timeout | undefined;
  const rebuild = (): void => {
    try {
      buildModule();
      void server.restart();
    } catch (error) {
      console.error(String(error));
    }
  };
  watch("wasm", { recursive: true }, () => {
    clearTimeout(timer);
    timer = setTimeout(rebuild, 200);
  });
}

/** Runs the stages that are named, of either command, or else all of `usual`. */
async function test(names: string[], usual: Stages): Promise<void> {
  const known = { ...stages, ...furtherStages };
  for (const name of names.length > 0 ? names : Object.keys(usual)) {
    const stage = known[name];
    if (!stage) throw new SetupError(`There is no stage "${name}". The stages are ${Object.keys(known).join(", ")}.`);
    console.log(`\n== ${name}`);
    await stage();
  }
}

const commands: Record<string, (args: string[]) => void | Promise<void>> = {
  start(args) {
    buildAll();
    run(process.execPath, ["dist/cli/hdlab.js", "serve", ...args]);
  },
  build: (args) => (args[0] === "module" ? buildModule() : buildAll()),
  dev,
  test: (args) => test(args, stages),
  "test:more": (args) => test(args, furtherStages),
  format,
  bench(args) {
    buildAll();
    run("tsx", ["tests/bench/main.ts", ...args], { HDLAB_CHROMIUM: ensureChromium(), HDLAB_PYTHON: ensurePython() });
  },
  comparison() {
    buildModule();
    buildCommandLine();
    run("tsx", ["scripts/comparison.ts"]);
    run("tsx", ["scripts/network-comparison.ts"]);
  },
  docs() {
    buildAll();
    run("tsx", ["scripts/docs.ts"], { HDLAB_CHROMIUM: ensureChromium() });
  },
};

try {
  await commands[process.argv[2] ?? ""]?.(process.argv.slice(3));
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
