// The shipped labs' rule tasks and derived numbers, answered as students would.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { studentCopy } from "../../web/lab/course/assignment.ts";
import { evaluated } from "../../web/lab/course/expressions.ts";
import { RuleJudge, tryRule } from "../../web/lab/course/rule-task.ts";
import { variantOf } from "../../web/lab/course/variant.ts";
import { Refusal } from "../../web/lab/document/document.ts";
import { open } from "./course.ts";
import { answers } from "./lab-answers.ts";
import { pool } from "./support.ts";

/** `npm test` tries one student, and HDLAB_STUDENTS=200 a whole class. */
const students = Array.from({ length: Number(process.env.HDLAB_STUDENTS ?? 1) }, (_, at) => `s${at}`);

describe.each(readdirSync("web/assignments").map((name) => name.replace(".json", "")))("%s", async (name) => {
  const lab = await open(JSON.parse(readFileSync(`web/assignments/${name}.json`, "utf8")));
  const handout = studentCopy(lab);

  test("the students' copy opens, and has no solution, answer or hidden problem", async () => {
    expect(await open(handout)).toEqual(handout);
    expect(JSON.stringify(handout)).not.toMatch(/"(solution|answer|hidden|right|guide)":(?!\[\d)/);
  });

  for (const [at, task] of lab.tasks.entries()) {
    if (task.kind === "rule")
      test(`${task.id} passes right rules however they are written, and fails typical mistakes`, async () => {
        const { right, wrong } = answers[name][task.id];
        const judge = new RuleJudge(pool, task);
        for (const text of right)
          expect(await tryRule(pool, handout.tasks[at], text), text).toMatchObject({ passed: true });
        for (const student of students) {
          const variant = variantOf(pool.core, lab, task, student);
          for (const text of right) {
            const score = await judge.score(text, variant);
            expect(score.points, `${student}\n${text}\n${score.text}`).toBe(task.points);
          }
          for (const text of wrong) {
            const { points } = await judge.score(text, variant).catch((error) => {
              if (error instanceof Refusal && error.message.includes("does not allow")) return { points: 0 };
              throw error;
            });
            expect(points, `${student}\n${text}`).toBeLessThan(task.points);
          }
        }
      });
    if (task.answer)
      test(`${task.id}: a classmate's number is right in under 5% of pairs`, () => {
        const numbers = Array.from({ length: 40 }, (_, id) =>
          evaluated(pool.core, variantOf(pool.core, lab, task, `s${id}`), 0, task.answer),
        );
        const copied = numbers.flatMap((own, id) =>
          numbers.filter((other, from) => from !== id && Math.abs(other / own - 1) <= task.tolerance),
        );
        expect(copied.length / (40 * 39)).toBeLessThan(0.05);
      });
  }
});
