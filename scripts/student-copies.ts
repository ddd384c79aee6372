import { readdirSync, readFileSync } from "node:fs";
import type { Plugin } from "vite";
import { studentCopy } from "../web/lab/course/assignment.ts";

const MODULE = "virtual:student-copies";
const FOLDER = "web/assignments";

/** The shipped labs as students get them, so that no solution gets into the built site. */
export function studentCopies(): Plugin {
  return {
    name: "student-copies",
    resolveId: (id) => (id === MODULE ? `\0${id}` : undefined),
    load(id) {
      if (id !== `\0${MODULE}`) return;
      const names = readdirSync(FOLDER).filter((name) => name.endsWith(".json"));
      const copies = names.map((name) => studentCopy(JSON.parse(readFileSync(`${FOLDER}/${name}`, "utf8"))));
      return `export default ${JSON.stringify(copies)};`;
    },
  };
}
