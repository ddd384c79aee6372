// A submission that is opened again: whose it is, and which copy of the assignment its answers go into.
import type { JSX } from "preact";
import type { Assignment } from "../../../lab/course/assignment.ts";
import type { Submission } from "../../../lab/course/submission.ts";
import { counted } from "../../../lab/tables/cells.ts";
import { answeredBeyond } from "./copies.ts";
import { timeText } from "./other-answers.tsx";

export interface Opened {
  submission: Submission;
  /** The copy that it carries, if the page has another. */
  carried?: Assignment;
  /** The copy that this browser opened before, if the page has the submission's and the two differ. */
  remembered?: Assignment;
}

interface ReopenProps {
  assignment: Assignment;
  opened: Opened;
  onContinue(): void;
  onCopy(copy: Assignment): void;
  onCancel(): void;
}

export function Reopen({ assignment, opened, onContinue, onCopy, onCancel }: ReopenProps): JSX.Element {
  const { submission, carried, remembered } = opened;
  const other = carried ?? remembered;
  const beyond = answeredBeyond(assignment, submission);
  const titles = other?.tasks.filter(({ id }) => beyond.includes(id)).map(({ title }) => `“${title}”`) ?? [];
  return (
    <div class="stack">
      <p>
        This is the submission of <b class="student-id">{submission.student}</b>, saved {timeText(submission.savedAt)}.
        Its answers will be merged with any that this browser has under that id.
      </p>
      {beyond.length > 0 && (
        <p class="problem">
          You answered {titles.length === beyond.length ? titles.join(" and ") : counted(beyond.length, "task")}, which
          the version shown here does not have. What you wrote is kept and handed in, but you will not see it.{" "}
          {titles.length > 0
            ? "Use the other version, unless your instructor has taken that out."
            : "To see it, open your instructor's latest link."}
        </p>
      )}
      {other && (
        <p>
          {carried
            ? "It was made with another version of the assignment. Its answers go into the version that is shown here."
            : "This is the version of the assignment that it was made with, but this browser has also opened another."}{" "}
          <button type="button" class="link" onClick={() => onCopy(other)}>
            Use the other version, with {counted(other.tasks.length, "task")}
          </button>
        </p>
      )}
      <p class="buttons">
        <button type="button" class="primary" onClick={onContinue}>
          That is my id: continue
        </button>
        <button type="button" onClick={onCancel}>
          That is not my id
        </button>
      </p>
    </div>
  );
}
