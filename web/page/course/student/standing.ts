import type { Assignment, Task } from "../../../lab/course/assignment.ts";
import { chosenIn } from "../../../lab/course/choices.ts";
import { judgeGoal, runTask, whyNotANumber } from "../../../lab/course/judge.ts";
import { tryRule } from "../../../lab/course/rule-task.ts";
import { withSettings } from "../../../lab/course/settings.ts";
import { variantOf } from "../../../lab/course/variant.ts";
import type { Pool } from "../../../lab/workers/pool.ts";
import { useJob } from "../../state/use-job.ts";
import type { Work } from "./work.ts";

export interface Course {
  pool: Pool;
  assignment: Assignment;
  work: Work;
}

export interface Standing {
  isDone: boolean;
  text: string;
}

async function standingOf({ pool, assignment, work }: Course, task: Task, signal: AbortSignal): Promise<Standing> {
  const { settings, text = "" } = work.answerTo(task.id);
  if (task.kind === "rule" && text.trim()) {
    const { passed } = await tryRule(pool, task, text, { signal });
    return { isDone: passed, text: passed ? "agrees with the worked steps" : "fails on the worked steps" };
  }
  if (task.kind !== "goal") {
    if (task.kind === "choice" && !chosenIn(text).every((id) => task.choices.some((choice) => choice.id === id)))
      return { isDone: false, text: "a choice has changed" };
    if (task.kind === "number" && whyNotANumber(pool.core, task, text)) return { isDone: false, text: "not a number" };
    return text.trim() ? { isDone: true, text: "answered" } : { isDone: false, text: "no answer" };
  }
  if (!settings) return { isDone: false, text: "not tried" };
  const experiment = withSettings(
    pool.core.catalog,
    assignment,
    task,
    variantOf(pool.core, assignment, task, work.student),
    settings,
  );
  const { passed } = judgeGoal(task.goal, await runTask(pool, task, experiment, { signal }), experiment);
  return { isDone: passed, text: passed ? "goal met" : "goal not met" };
}

/** How a task stands, as grading will find it. */
export function useStanding(course: Course, task: Task): Standing | undefined {
  const failed = { isDone: false, text: "cannot be run" };
  const { value, isCurrent } = useJob(JSON.stringify(course.work.answerTo(task.id)), (signal) =>
    standingOf(course, task, signal).catch(() => failed),
  );
  return isCurrent || task.kind !== "goal" ? value : undefined;
}
