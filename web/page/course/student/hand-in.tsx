import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Task } from "../../../lab/course/assignment.ts";
import { portableAssignment } from "../../../lab/course/assignment-file.ts";
import { jsonFile } from "../../../lab/course/schema.ts";
import { type Submission, submissionOf, submissionStem } from "../../../lab/course/submission.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { download } from "../../ui/download.ts";
import { LinkBox } from "../common/link-box.tsx";
import { NotInFile } from "../common/not-in-file.tsx";
import { hasConflict } from "./other-answers.tsx";
import { type Course, useStanding } from "./standing.ts";

function submissionFrom({ pool, assignment, work }: Course): Submission {
  const handout = portableAssignment(pool, assignment);
  return { ...submissionOf(handout, pool.core.catalog.engine, work.student, work.answers.value), stamps: work.stamps };
}

function save(course: Course): void {
  const submission = submissionFrom(course);
  download(jsonFile(submission, submissionStem(course.assignment.id, course.work.student)));
  course.work.noteInFile(submission);
}

export function UnfiledAnswers({ course }: { course: Course }): JSX.Element | null {
  return course.work.isUnfiled ? <NotInFile what="answers" onSave={() => save(course)} /> : null;
}

function TaskLine({ course, task }: { course: Course; task: Task }): JSX.Element {
  const standing = useStanding(course, task);
  return (
    <li>
      {task.title}: <b class={standing?.isDone ? "good" : "bad"}>{standing?.text ?? "…"}</b>
      {hasConflict(course, task) && <span class="bad">, but you have yet to choose between its answers</span>}
    </li>
  );
}

export function HandInDialog({ course, onClose }: { course: Course; onClose(): void }): JSX.Element {
  const { assignment, work } = course;
  const submission = useMemo(() => submissionFrom(course), [work.answers.value]);
  return (
    <Dialog title="Hand in" onClose={onClose}>
      <ol class="numbered">
        {assignment.tasks.map((task) => (
          <TaskLine key={task.id} {...{ course, task }} />
        ))}
      </ol>
      <p>
        <b>The lab sends nothing.</b> Save the file, and hand it in where your instructor asked, as{" "}
        <b class="student-id">{work.student}</b>. It also reopens your work on another computer. A link, if one is shown
        below, does the same.
      </p>
      <p>
        <button type="button" class="primary" onClick={() => save(course)}>
          Save the submission
        </button>
      </p>
      <LinkBox document={submission} kind="submission" />
    </Dialog>
  );
}
