import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Pool } from "../../engine/pool.ts";
import { useJob } from "../../state/use-job.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { download } from "../../ui/download.ts";
import type { Assignment, Task } from "../assignment.ts";
import { portableAssignment } from "../assignment-file.ts";
import { judgeGoal, runTask, whyNotANumber } from "../judge.ts";
import { LinkBox } from "../link-box.tsx";
import { jsonFile } from "../schema.ts";
import { withSettings } from "../settings.ts";
import { submissionOf, submissionStem } from "../submission.ts";
import { variantOf } from "../variant.ts";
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
  if (task.kind !== "goal") {
    if (task.kind === "number" && whyNotANumber(task, text)) return { isDone: false, text: "not a number" };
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

function TaskLine({ course, task }: { course: Course; task: Task }): JSX.Element {
  const standing = useStanding(course, task);
  return (
    <li>
      {task.title}: <b class={standing?.isDone ? "good" : "bad"}>{standing?.text ?? "…"}</b>
    </li>
  );
}

export function HandInDialog({ course, onClose }: { course: Course; onClose(): void }): JSX.Element {
  const { pool, assignment, work } = course;
  const answers = work.answers.value;
  const submission = useMemo(
    () => submissionOf(portableAssignment(pool, assignment), pool.core.catalog.engine, work.student, answers),
    [answers],
  );
  return (
    <Dialog title="Hand in" onClose={onClose}>
      <ol class="numbered">
        {assignment.tasks.map((task) => (
          <TaskLine key={task.id} {...{ course, task }} />
        ))}
      </ol>
      <p>
        <b>The lab sends nothing.</b> Save the file or copy the link, and hand it in where your instructor asked, as{" "}
        <b class="student-id">{work.student}</b>. Either one also reopens your work on another computer.
      </p>
      <p>
        <button
          type="button"
          class="primary"
          onClick={() => download(jsonFile(submission, submissionStem(assignment.id, work.student)))}
        >
          Save the submission
        </button>
      </p>
      <LinkBox document={submission} kind="submission" />
    </Dialog>
  );
}
