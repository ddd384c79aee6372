// Refuses an import or an include that goes the wrong way. `npm test` runs it with the linters.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";

const within = (parent: string, folders: string): string[] => folders.split(" ").map((name) => `${parent}/${name}`);

const CORE = [
  ...within("wasm", "math schema language language/script data search"),
  ...within("wasm/catalog", "start schedule penalty objective kinetic noise method"),
  ...within("wasm", "catalog experiment run"),
  ...within("wasm/analysis", "tune view theory"),
  "wasm/bindings",
];
const LAB = within(
  "web/lab",
  "document tables/sets tables workers runs links examples moves figures export lessons course grading",
);
const PAGE = [
  ...within("web/page", "style offline ui state controls charts tabs views dialogs lessons"),
  ...within("web/page/course", "common author student desk"),
  "web/page/course",
  "web/page",
];

/** In each list, a folder may use only itself and those before it. */
const STACKS = [CORE, [...LAB, ...PAGE], [...LAB, "web/api", "web/cli"]];

const aliases: Record<string, Record<string, string>> = JSON.parse(readFileSync("package.json", "utf8")).imports;

/** The files that `file` names. An include's path starts at wasm/, and any other at the file's own folder. */
function usedBy(file: string): string[] {
  const found = (pattern: RegExp): string[] => readFileSync(file, "utf8").match(pattern) ?? [];
  if (file.startsWith("wasm/"))
    return found(/(?<=#include ["<])[\w/]+\.hpp/g)
      .map((path) => `wasm/${path}`)
      .filter(existsSync);
  return found(/(?<=(?:from |import |import\(|url\()")[.#][^"]+/g).flatMap((path) =>
    path.startsWith("#")
      ? Object.values(aliases[path] ?? {}).map(posix.normalize)
      : posix.join(posix.dirname(file), path),
  );
}

function faultsOf(file: string): string[] {
  const folder = posix.dirname(file);
  const stack = STACKS.find((folders) => folders.includes(folder));
  if (!stack) return [`${file} is in a folder that scripts/layers.ts does not list.`];
  const allowed = [...stack.slice(0, stack.indexOf(folder) + 1), "build/wasm", "."];
  return usedBy(file)
    .filter((used) => !allowed.includes(posix.dirname(used)))
    .map((used) => `${file} may not use ${used}, whose folder does not come earlier in scripts/layers.ts.`);
}

const faults = ["wasm", "web"]
  .flatMap((root) =>
    readdirSync(root, { recursive: true }).map((name) => `${root}/${String(name).replaceAll("\\", "/")}`),
  )
  .filter((file) => /\.([ch]pp|tsx?|css)$/.test(file))
  .flatMap(faultsOf);
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
