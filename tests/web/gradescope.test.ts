// The two scripts, in a folder laid out as Gradescope lays out /autograder.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { studentCopy } from "../../web/lab/course/assignment.ts";
import { assignment, handIn } from "./course.ts";

const root = mkdtempSync(join(tmpdir(), "hdlab autograder "));
afterAll(() => rmSync(root, { recursive: true }));
const put = (name, document) => writeFileSync(join(root, name), JSON.stringify(document));
const run = (...command) =>
  spawnSync(command[0], command.slice(1), { cwd: root, env: { ...process.env, AUTOGRADER: root }, encoding: "utf8" });

test("setup.sh refuses a ZIP that cannot grade, and run_autograder then scores a submission", () => {
  cpSync("gradescope", join(root, "source"), { recursive: true });
  cpSync("gradescope/run_autograder", join(root, "run_autograder"));
  const setUp = () => run("bash", "source/setup.sh");
  expect(setUp()).toMatchObject({ status: 1, stderr: expect.stringContaining("hdlab-VERSION.tgz") });

  for (const part of ["package.json", "dist/cli"]) cpSync(part, join(root, "package", part), { recursive: true });
  execFileSync("tar", ["-czf", "source/hdlab-0.1.0.tgz", "package"], { cwd: root });
  put("source/lab.json", studentCopy(assignment));
  expect(setUp()).toMatchObject({ status: 2, stderr: expect.stringContaining("students' copy") });
  put("source/lab.json", assignment);
  expect(setUp().status).toBe(0);

  for (const folder of ["submission", "results"]) mkdirSync(join(root, folder));
  put("submission/work.json", handIn("s001"));
  put("submission_metadata.json", { users: [{ name: "s001", email: "s001@example.org", sid: "1" }] });
  expect(run("./run_autograder").status).toBe(0);
  const { tests } = JSON.parse(readFileSync(join(root, "results/results.json"), "utf8"));
  expect(tests.slice(0, 2)).toMatchObject([
    { score: 3, max_score: 3 },
    { score: 2, max_score: 2 },
  ]);
});
