import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { type Assignment, totalPoints } from "../../../lab/course/assignment.ts";
import { plainId, studentId } from "../../../lab/course/variant.ts";
import { pointsText } from "../../../lab/course/wording.ts";
import { counted } from "../../../lab/tables/cells.ts";
import { Problem } from "../../controls/fields.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { FileButton } from "../common/file-button.tsx";

interface AskForIdProps {
  onStart(student: string): void;
  onFile(file?: File): void;
}

export function AskForId({ onStart, onFile }: AskForIdProps): JSX.Element {
  const [typed, setTyped] = useState("");
  const [isConfirming, setConfirming] = useState(false);
  const [problem, setProblem] = useState<string>();
  const next = (event: Event): void => {
    event.preventDefault();
    try {
      const student = studentId(typed);
      if (isConfirming) onStart(student);
      else setConfirming(true);
    } catch {
      setProblem("Type your id, of at most 100 characters.");
    }
  };
  return (
    // Neither a held Enter nor a double click has read the question.
    <form
      class="stack"
      onSubmit={next}
      onKeyDown={(event) => event.key === "Enter" && event.repeat && event.preventDefault()}
    >
      <label class="stack">
        <b>Your student id</b>
        <input
          type="text"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={typed}
          onInput={({ currentTarget }) => {
            setTyped(currentTarget.value);
            setConfirming(false);
            setProblem(undefined);
          }}
        />
      </label>
      <Problem text={problem} />
      <p role="status">
        {isConfirming ? (
          <>
            Is <b class="student-id">{plainId(typed)}</b> right? Another id gets other numbers, so work done under a
            wrong one cannot be moved.
          </>
        ) : (
          "It picks your own version of each task. Type it as your instructor asked, with any leading zeros."
        )}
      </p>
      <p class="buttons">
        <button type="submit" class="primary" onClick={(event) => event.detail > 1 && event.preventDefault()}>
          {isConfirming ? "Yes, start" : "Continue"}
        </button>
        <FileButton label="Reopen a submission" onFiles={([file]) => onFile(file)} />
      </p>
    </form>
  );
}

export function SignIn({ assignment, children }: { assignment: Assignment; children: ComponentChildren }): JSX.Element {
  return (
    <main class="sheet sign-in">
      <h2>{assignment.title}</h2>
      <p class="hint">
        {counted(assignment.tasks.length, "task")}, {pointsText(totalPoints(assignment))}. This browser stores your work
        as you go, but may clear it: Safari does after a week without a visit. Save a file whenever you stop.
      </p>
      <Markdown text={assignment.text} />
      {children}
    </main>
  );
}
