// Gives a file with a mistyped or false id to its owner.
import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { Refusal } from "../../../lab/document/document.ts";
import { assignedTo } from "../../../lab/grading/assigning.ts";
import type { Graded } from "../../../lab/grading/grade.ts";
import type { Sheet, Stray } from "../../../lab/grading/sheet.ts";
import { Problem } from "../../controls/fields.tsx";
import { Fold } from "../../ui/fold.tsx";
import type { Desk } from "./desk.ts";

/** More than this is a wrong roster, not a few slips. */
const MOST_SHOWN = 50;

/** Those who handed in nothing come first. */
function StudentList({ id, sheet: { rows, roster } }: { id: string; sheet: Sheet }): JSX.Element {
  const known = rows.filter(({ student }) => !roster || roster.find(student));
  return (
    <datalist id={id}>
      {known
        .toSorted((a, b) => Number(!!a.counted) - Number(!!b.counted))
        .map(({ student, name, counted }) => (
          <option key={student} value={student} label={`${name || student}${counted ? "" : " (no submission)"}`} />
        ))}
    </datalist>
  );
}

interface OwnerFormProps extends Stray {
  desk: Desk;
  list: string;
  onDone?(): void;
}

function OwnerForm({ desk, submission, likelyOwner = "", list, onDone }: OwnerFormProps): JSX.Element {
  const [typed, setTyped] = useState(likelyOwner);
  const [problem, setProblem] = useState<string>();
  const assign = (event: Event): void => {
    event.preventDefault();
    try {
      void desk.assign(assignedTo(desk.sheet.value, submission, typed));
      onDone?.();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setProblem(error.message);
    }
  };
  return (
    <form class="owner" onSubmit={assign}>
      <p class="buttons">
        <span>
          <b>{submission.file}</b>, with the id "{submission.student}", belongs to
        </span>
        <input
          type="text"
          list={list}
          autocomplete="off"
          placeholder="The owner's id"
          aria-label={`The owner of ${submission.file}`}
          value={typed}
          onInput={({ currentTarget }) => {
            setTyped(currentTarget.value);
            setProblem(undefined);
          }}
        />
        <button type="submit" disabled={!typed.trim()}>
          Assign
        </button>
      </p>
      <Problem text={problem} />
    </form>
  );
}

const keyOf = ({ file, fingerprint }: Graded): string => `${fingerprint} ${file}`;

export function Strays({ desk }: { desk: Desk }): JSX.Element {
  const sheet = desk.sheet.value;
  const list = useId();
  return (
    <>
      <p class="hint">
        An assigned file is still graded on the variant of the id in it, which is what the student saw.
      </p>
      {sheet.strays.slice(0, MOST_SHOWN).map((stray) => (
        <OwnerForm key={keyOf(stray.submission) + stray.likelyOwner} {...{ desk, list }} {...stray} />
      ))}
      {sheet.strays.length > MOST_SHOWN && (
        <p>There are {sheet.strays.length - MOST_SHOWN} more. Is this the right roster?</p>
      )}
      <StudentList id={list} sheet={sheet} />
    </>
  );
}

/** The files that were assigned, and a way to assign any other. */
export function Owners({ desk }: { desk: Desk }): JSX.Element {
  const sheet = desk.sheet.value;
  const list = useId();
  const [key, setKey] = useState("");
  const all = sheet.rows.flatMap(({ submissions }) => submissions);
  const chosen = all.find((one) => keyOf(one) === key);
  const undo = ({ student, fingerprint }: Graded): unknown =>
    desk.assign({ student, submission: fingerprint, owner: "" });
  return (
    <>
      {sheet.rows.flatMap(({ student, assigned }) =>
        [...assigned].map((one) => (
          <p key={keyOf(one)} class="buttons owner">
            <span>
              <b>{one.file}</b>, with the id "{one.student}", is assigned to {student}.
            </span>
            <button type="button" class="small" onClick={() => undo(one)}>
              Undo
            </button>
          </p>
        )),
      )}
      <Fold summary="Assign a file to another student">
        <select
          aria-label="The file to assign"
          value={key}
          onChange={({ currentTarget }) => setKey(currentTarget.value)}
        >
          <option value="">Choose a file…</option>
          {all.map((one) => (
            <option key={keyOf(one)} value={keyOf(one)}>
              {one.student}: {one.file}
            </option>
          ))}
        </select>
        {chosen && <OwnerForm key={key} {...{ desk, list }} submission={chosen} onDone={() => setKey("")} />}
        {chosen && <StudentList id={list} sheet={sheet} />}
      </Fold>
    </>
  );
}
