// @ts-check
// Plain JavaScript, as it runs before anything is installed: `npm ci` whenever the lock file has changed.
import { execSync } from "node:child_process";
import { statSync } from "node:fs";

/** @type {(path: string) => number} */
const changed = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

if (changed("node_modules/.package-lock.json") < changed("package-lock.json")) {
  execSync("npm ci --include=dev", { stdio: "inherit" });
}
