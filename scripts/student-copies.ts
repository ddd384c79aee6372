import { type Plugin, runnerImport } from "vite";
import type * as Read from "./read-student-copies.ts";

const MODULE = "virtual:student-copies";

/** The shipped labs as students get them, so that no solution gets into the built site. */
export function studentCopies(): Plugin {
  return {
    name: "student-copies",
    resolveId: (id) => (id === MODULE ? `\0${id}` : undefined),
    async load(id) {
      if (id !== `\0${MODULE}`) return;
      const { module } = await runnerImport<typeof Read>("./scripts/read-student-copies.ts");
      return `export default ${JSON.stringify(module.copies)};`;
    },
  };
}
