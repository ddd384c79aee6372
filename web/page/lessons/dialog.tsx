import "./lessons.css";
import type { JSX } from "preact";
import type { Lesson, Step } from "../../lab/lessons/format.ts";
import { lessons, problems } from "../../lab/lessons/library.ts";
import { Problem } from "../controls/fields.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { forgetProgress, progressOf } from "./progress.ts";
import { StepLink } from "./step-link.tsx";

function Entry({ lesson, onFollow }: { lesson: Lesson; onFollow(): void }): JSX.Element {
  const { title, summary, steps } = lesson;
  const left = steps.filter((step) => !progressOf(step).done);
  const done = steps.length - left.length;
  return (
    <StepLink step={left[0] ?? (steps[0] as Step)} onFollow={onFollow}>
      <b>
        {lessons.indexOf(lesson) + 1}. {title}
      </b>
      <small class={left.length === 0 ? "is-done" : ""}>
        {done === 0 ? `${steps.length} steps` : `${done} of ${steps.length} done`}
      </small>
      <span>{summary}</span>
    </StepLink>
  );
}

export function LessonsDialog({ onClose }: { onClose(): void }): JSX.Element {
  return (
    <Dialog title="Lessons" onClose={onClose}>
      <p>In each step you predict, move one slider, and read why. You need only calculus.</p>
      <ul class="choices lesson-list">
        {lessons.map((lesson) => (
          <li key={lesson.file}>
            <Entry lesson={lesson} onFollow={onClose} />
          </li>
        ))}
      </ul>
      {problems.map((problem) => (
        <Problem key={problem} text={problem} />
      ))}
      <p class="hint">
        Your progress is stored in this browser only, which may clear it.{" "}
        <button type="button" class="link" onClick={forgetProgress}>
          Forget my progress
        </button>
      </p>
    </Dialog>
  );
}
