// Grading a class of 200, against the same runs with nothing around them.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import { CLASS_LOCAL_SECONDS } from "../../web/cli/course.ts";
import { studentCopy } from "../../web/lab/course/assignment.ts";
import { readAssignment } from "../../web/lab/course/assignment-file.ts";
import { judgedAlone, settingsOf, withSolution } from "../../web/lab/course/settings.ts";
import { submissionOf } from "../../web/lab/course/submission.ts";
import { variantOf } from "../../web/lab/course/variant.ts";
import { gradeAll } from "../../web/lab/grading/grade.ts";
import { takeIn } from "../../web/lab/grading/intake.ts";
import { noMarks } from "../../web/lab/grading/marks.ts";
import { sheetOf } from "../../web/lab/grading/sheet.ts";
import { summarize } from "../../web/lab/runs/summarize.ts";
import { openPool } from "../../web/lab/workers/node-host.ts";
import { openSite } from "../browser/site.ts";
import { built, timeInTurns } from "./timing.ts";

const STUDENTS = 200;

/** Every student enters the instructor's solution. Those with one variant share the run behind a number. */
export function classOf({ core }, assignment, firstId = 1000) {
  const runs = new Map();
  const files = Array.from({ length: STUDENTS }, (_, at) => {
    const student = `s${firstId + at}`;
    const answers = assignment.tasks.map((task) => {
      if (task.kind === "written") return [task.id, { text: "A sentence of an answer. ".repeat(30) }];
      if (task.kind === "rule") return [task.id, { text: `${task.solution}\n# ${student}` }];
      if (task.kind === "choice") return [task.id, { text: task.choices[0].id }];
      const solved = withSolution(core, assignment, task, variantOf(core, assignment, task, student));
      runs.set(task.id + (task.kind === "goal" ? student : JSON.stringify(solved)), judgedAlone(task, solved));
      return [task.id, { settings: settingsOf(task, solved), text: task.kind === "number" ? "1" : undefined }];
    });
    const submission = submissionOf(studentCopy(assignment), core.catalog.engine, student, Object.fromEntries(answers));
    return { name: `${student}.json`, data: Buffer.from(JSON.stringify(submission, null, 1)) };
  });
  return { files, runs: [...runs.values()] };
}

async function secondsInPage(site, path, folder) {
  const page = await site.browser.newPage();
  await page.goto(`${site.address}#grading`);
  await page.locator("input[type=file]").setInputFiles(path);
  await page.locator("input[webkitdirectory]").waitFor({ state: "attached" });
  const start = performance.now();
  await page.locator("input[webkitdirectory]").setInputFiles(folder);
  await page.locator(`.class-table tbody tr:nth-child(${STUDENTS})`).waitFor();
  const seconds = (performance.now() - start) / 1000;
  await page.close();
  return seconds;
}

export async function grading() {
  const pool = await openPool(built, availableParallelism(), CLASS_LOCAL_SECONDS);
  const site = await openSite();
  console.log(
    `Grading ${STUDENTS} submissions, in seconds. The first two are warm; the command and the page start cold.`,
  );
  const rows = {};
  for (const lab of readdirSync("web/assignments")) {
    const path = `web/assignments/${lab}`;
    const assignment = await readAssignment(pool, readFileSync(path, "utf8"));
    const { files, runs } = classOf(pool, assignment);
    const folder = mkdtempSync(join(tmpdir(), "hdlab-class-"));
    for (const { name, data } of files) writeFileSync(join(folder, name), data);
    const limit = pLimit(2 * availableParallelism());
    const sources = files.map(({ name, data }) => ({ name, size: data.length, read: async () => data }));
    const [alone, graded, command] = await timeInTurns(
      [
        () => Promise.all(runs.map((run) => limit(() => summarize(pool, run, { curves: false })))),
        async () =>
          sheetOf(assignment, await gradeAll(pool, assignment, (await takeIn(sources)).entries), noMarks(assignment)),
        () => execFileSync(process.execPath, ["dist/cli/hdlab.js", "grade", path, folder]),
      ],
      3,
    );
    const figures = {
      "runs alone": alone,
      grading: graded,
      ratio: graded / alone,
      "hdlab grade": command,
      page: await secondsInPage(site, path, folder),
    };
    rows[lab] = Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(2))]));
    rmSync(folder, { recursive: true });
  }
  console.table(rows);
  pool.close();
  await site.close();
}
