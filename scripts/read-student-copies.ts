// Hands out every shipped lab. scripts/student-copies.ts imports this through Vite.
import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { type Assignment, studentCopy } from "../web/lab/course/assignment.ts";
import { portableAssignment, readAssignment } from "../web/lab/course/assignment-file.ts";
import { openPool } from "../web/lab/workers/node-host.ts";

const FOLDER = "web/assignments";

const pool = await openPool(pathToFileURL("build/wasm/"), 0);
export const copies: Assignment[] = [];
for (const name of readdirSync(FOLDER).filter((other) => other.endsWith(".json"))) {
  const assignment = await readAssignment(pool, readFileSync(`${FOLDER}/${name}`, "utf8"));
  copies.push(portableAssignment(pool, studentCopy(assignment)));
}
pool.close();
