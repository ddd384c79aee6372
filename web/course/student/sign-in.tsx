import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Problem } from "../../controls/fields.tsx";
import { counted } from "../../data/cells.ts";
import { Markdown } from "../../ui/markdown.tsx";
import { type Assignment, totalPoints } from "../assignment.ts";
import { FileButton } from "../file-button.tsx";
import { openFromFile } from "../navigate.ts";
import type { Submission } from "../submission.ts";
import { plainId, studentId } from "../variant.ts";
import { pointsText } from "../wording.ts";
import { Work } from "./work.ts";

interface SignInProps {
  assignment: Assignment;
  /** A submission that is being opened again. */
  opened?: Submission;
  onStart(work: Work): void;
}

function Reopen({ assignment, opened, onStart, onOther }: Required<SignInProps> & { onOther(): void }): JSX.Element {
  const work = useMemo(() => new Work(assignment, opened.student), []);
  const here = work.answers.peek();
  const differs = Object.entries(here).some(
    ([task, { settings, text }]) =>
      JSON.stringify([settings, text]) !== JSON.stringify([opened.answers[task]?.settings, opened.answers[task]?.text]),
  );
  const useOpened = (): void => {
    work.replace(opened.answers);
    onStart(work);
  };
  return (
    <div class="stack">
      <p>
        This is the submission of <b class="student-id">{opened.student}</b>, saved{" "}
        {new Date(opened.savedAt).toLocaleString()}.{differs && " This computer has other answers saved under that id."}
      </p>
      <p class="buttons">
        <button type="button" class="primary" onClick={differs ? () => onStart(work) : useOpened}>
          {differs ? "Keep the answers on this computer" : "That is my id: continue"}
        </button>
        {differs && (
          <button type="button" onClick={useOpened}>
            Replace them with the submission's
          </button>
        )}
        <button type="button" onClick={onOther}>
          That is not my id
        </button>
      </p>
    </div>
  );
}

function AskForId({ assignment, onStart }: SignInProps): JSX.Element {
  const [typed, setTyped] = useState("");
  const [isConfirming, setConfirming] = useState(false);
  const [problem, setProblem] = useState<string>();
  const next = (event: Event): void => {
    event.preventDefault();
    try {
      const student = studentId(typed);
      if (isConfirming) onStart(new Work(assignment, student));
      else setConfirming(true);
    } catch {
      setProblem("Type your id, of at most 100 characters.");
    }
  };
  return (
    <form class="stack" onSubmit={next}>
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
        <button type="submit" class="primary">
          {isConfirming ? "Yes, start" : "Continue"}
        </button>
        <FileButton
          label="Reopen a submission"
          onFiles={([file]) => file && openFromFile(file).catch((error: Error) => setProblem(error.message))}
        />
      </p>
    </form>
  );
}

export function SignIn({ assignment, opened, onStart }: SignInProps): JSX.Element {
  const [isOthers, setOthers] = useState(false);
  return (
    <main class="sheet sign-in">
      <h2>{assignment.title}</h2>
      <p class="hint">
        {counted(assignment.tasks.length, "task")}, {pointsText(totalPoints(assignment))}. Your work stays in this
        browser until you hand it in.
      </p>
      <Markdown text={assignment.text} />
      {opened && !isOthers ? (
        <Reopen {...{ assignment, opened, onStart }} onOther={() => setOthers(true)} />
      ) : (
        <AskForId {...{ assignment, onStart }} />
      )}
    </main>
  );
}
