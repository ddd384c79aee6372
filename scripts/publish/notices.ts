// The lab's licence, and those of all that a build holds.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Plugin, runnerImport } from "vite";
import type * as Shipped from "../../web/lab/tables/datasets.ts";

const RULE = "=".repeat(80);

/** What is linked into the WebAssembly module, by the name of its file in licences/. */
const IN_THE_CORE = {
  eigen: "Eigen, unchanged. Its source is at https://gitlab.com/libeigen/eigen",
  "nlohmann-json": "nlohmann_json, with parts © Björn Hoehrmann, Florian Loitsch, Evan Nemerson and The Abseil Authors",
  emscripten: "Emscripten's runtime",
  musl: "musl, through Emscripten",
  llvm: "LLVM's libc++, libc++abi, libunwind and compiler-rt, through Emscripten",
};

/** The bundlers add small helpers of their own. */
const BUNDLERS = ["node_modules/vite", "node_modules/rolldown"];

/** The page's two faces are cut from these by scripts/fonts.ts. */
export const FACES = ["node_modules/inter-ui", "node_modules/@fontsource/stix-two-math"];

const section = (head: string, text: string): string => `${RULE}\n${head}\n${RULE}\n\n${text.trim()}\n`;

function packageSection(folder: string): string {
  const { name, version, license, author } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const head = `${name} ${version} (${license})`;
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  // Vite's file goes on with the licences of its own tools, which are not shipped.
  if (file) return section(head, readFileSync(join(folder, file), "utf8").replace(/# Licenses of bundled.*/s, ""));
  if (license !== "MIT" || !author) throw new Error(`${name} would be shipped, but has no licence file.`);
  return section(head, readFileSync("LICENSE", "utf8").replace(/(?<=Copyright \(c\) ).*/, author.name ?? author));
}

export class Notices {
  private readonly packages: Set<string>;

  /** `others` are packages that a build holds parts of without importing them. */
  constructor(others: string[] = []) {
    this.packages = new Set([...BUNDLERS, ...others]);
  }

  /** Notes the packages in a bundle. A worker is a bundle of its own, and needs this plugin too. */
  collect(): Plugin {
    return {
      name: "collect-notices",
      renderChunk: (_, { moduleIds }) => {
        for (const id of moduleIds) {
          const [folder] = /^[^\0]*\/node_modules\/(@[^/]+\/)?[^/]+/.exec(id) ?? [];
          if (folder) this.packages.add(folder);
        }
      },
    };
  }

  /** Writes notices.txt, last of all. */
  emit(): Plugin {
    const text = (): Promise<string> => this.text();
    return {
      name: "emit-notices",
      generateBundle: {
        order: "post",
        async handler() {
          this.emitFile({ type: "asset", fileName: "notices.txt", source: await text() });
        },
      },
    };
  }

  async text(): Promise<string> {
    const { datasets } = (await runnerImport<typeof Shipped>("./web/lab/tables/datasets.ts")).module;
    const sections = [
      section("Hamiltonian Descent Lab", `${readFileSync("LICENSE", "utf8")}\nIt includes the works below.`),
      ...datasets.map(({ name, source, licence }) => section(`The data set ${name} (${licence})`, source)),
      ...[...new Set([...this.packages].map(packageSection))].sort(),
      ...Object.entries(IN_THE_CORE).map(([name, head]) =>
        section(head, readFileSync(`scripts/publish/licences/${name}.txt`, "utf8")),
      ),
    ];
    // The byte order mark gives the encoding, which hosts seldom do.
    return `\ufeff${sections.join("\n")}`;
  }
}
