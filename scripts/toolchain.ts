// Finds the compilers, linters and browsers, and installs those that are missing.
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cacheFolder } from "./cache.ts";
import { attempt, findProgram, pathWith, SetupError, versionOf } from "./shell.ts";

const EMSCRIPTEN = "4.0.9";
const HAS_LIBRARIES =
  "import importlib.util as u; raise SystemExit(not (u.find_spec('numpy') and u.find_spec('scipy')))";
const CLANG_TOOLS = "22.1.0";
const RUFF = "0.16.9";

/** A folder of the cache, filled by `install` unless an earlier install ran to its end. */
function cached(name: string, install: (folder: string) => boolean): string | undefined {
  const folder = join(cacheFolder, name);
  const stamp = join(folder, ".hdlab-installed");
  if (existsSync(stamp)) return folder;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(cacheFolder, { recursive: true });
  if (!install(folder)) return undefined;
  writeFileSync(stamp, "");
  return folder;
}

function fromCondaForge(...packages: string[]): string | undefined {
  return cached(packages.join("-").replace(/[=>]+/g, "-"), (folder) => {
    const conda = findProgram("micromamba", "mamba", "conda");
    if (!conda) return false;
    console.log(`Installing ${packages.join(", ")} into ${folder}`);
    const options = ["--yes", "--quiet", "--prefix", folder, "--override-channels", "--channel", "conda-forge"];
    return attempt(conda, ["create", ...options, ...packages]);
  });
}

function fromDebian(...packages: string[]): boolean {
  if (process.getuid?.() !== 0 || !findProgram("apt-get")) return false;
  console.log(`Installing ${packages.join(", ")}`);
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  return attempt("apt-get", ["update", "-qq"]) && attempt("apt-get", ["install", "-y", "-qq", ...packages], env);
}

function missing(advice: string): never {
  throw new SetupError(`Please install ${advice}, then run this again.`);
}

/** Puts CMake, and Ninja or make, on PATH. Returns the options that choose the generator. */
export function ensureCMake(): string[] {
  const builder = (): string | undefined => findProgram("ninja", "make");
  if (versionOf(findProgram("cmake")) < 3.024 || !builder()) {
    const prefix = fromCondaForge("cmake>=3.24", "ninja") ?? missing("CMake 3.24 or later, and Ninja");
    process.env.PATH = pathWith(join(prefix, "bin"), join(prefix, "Library", "bin"));
  }
  return findProgram("ninja") ? ["-G", "Ninja"] : [];
}

export interface Emscripten {
  emcmake: string;
  env: NodeJS.ProcessEnv;
}

function emscriptenOnPath(): Emscripten | undefined {
  const emcc = findProgram("emcc");
  return emcc && versionOf(emcc) >= 4 ? { emcmake: join(dirname(emcc), "emcmake"), env: {} } : undefined;
}

function emscriptenFromCondaForge(): Emscripten | undefined {
  if (process.platform !== "linux" || process.arch !== "x64") return undefined;
  const prefix = fromCondaForge(`emscripten=${EMSCRIPTEN}`);
  // The package pins binaryen 117, which lacks an option that optimized links pass.
  const binaryen = prefix && fromCondaForge("binaryen=121");
  if (!binaryen) return undefined;
  const bin = join(prefix, "bin");
  return { emcmake: join(bin, "emcmake"), env: { PATH: pathWith(bin), EM_BINARYEN_ROOT: binaryen } };
}

function emscriptenFromEmsdk(): Emscripten | undefined {
  const sdk = cached(`emsdk-${EMSCRIPTEN}`, (folder) => {
    console.log(`Installing Emscripten ${EMSCRIPTEN} into ${folder}`);
    const emsdk = join(folder, "emsdk");
    const source = "https://github.com/emscripten-core/emsdk.git";
    // Later commits of emsdk need a newer Python than macOS has.
    return (
      attempt("git", ["clone", "--quiet", "--depth", "1", "--branch", EMSCRIPTEN, source, folder]) &&
      attempt(emsdk, ["install", EMSCRIPTEN]) &&
      attempt(emsdk, ["activate", EMSCRIPTEN])
    );
  });
  if (!sdk) return undefined;
  const bin = join(sdk, "upstream", "emscripten");
  return { emcmake: join(bin, "emcmake"), env: { PATH: pathWith(bin), EM_CONFIG: join(sdk, ".emscripten") } };
}

export function ensureEmscripten(): Emscripten {
  return (
    emscriptenOnPath() ??
    emscriptenFromCondaForge() ??
    emscriptenFromEmsdk() ??
    missing("Emscripten 4 or later (or Git and Python 3, with which it installs itself)")
  );
}

export function ensureNativeCompiler(): void {
  if (!process.env.CXX && !findProgram("c++", "g++", "clang++") && !fromDebian("g++")) {
    missing("a C++20 compiler (GCC 12 or Clang 18, or later)");
  }
}

/** One pinned version where conda-forge is at hand, as versions lay code out differently. */
export function ensureClangTool(name: "clang-format" | "clang-tidy"): string {
  const prefix = fromCondaForge(`clang-tools=${CLANG_TOOLS}`, `clang=${CLANG_TOOLS}`);
  if (prefix) return join(prefix, "bin", name);
  return ensureProgram([name], name) ?? missing(`${name} (or micromamba, with which it installs itself)`);
}

function ensureProgram(names: string[], debianPackage: string): string | undefined {
  return findProgram(...names) ?? (fromDebian(debianPackage) ? findProgram(...names) : undefined);
}

export function ensureRuff(): string {
  const prefix = fromCondaForge(`ruff=${RUFF}`);
  return prefix ? join(prefix, "bin", "ruff") : (findProgram("ruff") ?? missing("Ruff (or micromamba)"));
}

export function ensureActionlint(): string {
  const prefix = fromCondaForge("actionlint=1.7.12");
  return prefix
    ? join(prefix, "bin", "actionlint")
    : (findProgram("actionlint") ?? missing("actionlint (or micromamba)"));
}

const pythonIn = (prefix: string): string => join(prefix, process.platform === "win32" ? "python.exe" : "bin/python");

/** A Python with the libraries that `npm run bench:peers` times. */
export function ensurePeerPython(): string {
  return pythonIn(fromCondaForge("python", "numpy", "scipy", "jax", "numba") ?? missing("micromamba"));
}

/** A Python with NumPy and SciPy, to run the scripts that the page exports. */
export function ensurePython(): string {
  const suits = (python?: string): python is string => python !== undefined && attempt(python, ["-c", HAS_LIBRARIES]);
  const present = process.env.HDLAB_PYTHON ?? findProgram("python3", "python");
  if (suits(present)) return present;
  const prefix = fromCondaForge("python", "numpy", "scipy");
  if (prefix) return pythonIn(prefix);
  if (suits(findProgram("/usr/bin/python3")) || fromDebian("python3-numpy", "python3-scipy")) return "/usr/bin/python3";
  return missing("Python 3 with NumPy and SciPy (or set HDLAB_PYTHON to its path)");
}

export function ensurePdflatex(): string {
  if (!findProgram("pdflatex")) fromDebian("texlive-latex-base", "texlive-latex-recommended");
  return findProgram("pdflatex") ?? missing("TeX Live or another LaTeX with pdflatex");
}

export function ensureChromium(): string {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const mac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  return (
    process.env.HDLAB_CHROMIUM ??
    ensureProgram([...names, mac], "chromium") ??
    missing("Chromium or Chrome (or set HDLAB_CHROMIUM to its path)")
  );
}

export function ensureFirefox(): string {
  const mac = "/Applications/Firefox.app/Contents/MacOS/firefox";
  return (
    process.env.HDLAB_FIREFOX ??
    ensureProgram(["firefox-esr", "firefox", mac], "firefox-esr") ??
    missing("Firefox (or set HDLAB_FIREFOX to its path)")
  );
}

export function ensureWebKitDriver(): string {
  if (!findProgram("WebKitWebDriver") || !findProgram("xvfb-run")) fromDebian("webkit2gtk-driver", "xvfb", "xauth");
  return (findProgram("xvfb-run") && findProgram("WebKitWebDriver")) ?? missing("WebKitGTK's WebDriver and Xvfb");
}
