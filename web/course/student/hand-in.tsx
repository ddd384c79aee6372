import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Dialog } from "../../ui/dialog.tsx";
import { download } from "../../ui/download.ts";
import type { Task } from "../assignment.ts";
import { portableAssignment } from "../assignment-file.ts";
import { LinkBox } from "../link-box.tsx";
import { jsonFile } from "../schema.ts";
import { submissionOf, submissionStem } from "../submission.ts";
import { type Course, useStanding } from "./standing.ts";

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
