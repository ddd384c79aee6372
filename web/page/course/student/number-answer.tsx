import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { NumberTask } from "../../../lab/course/assignment.ts";
import { evaluated } from "../../../lab/course/expressions.ts";
import { measures, typedNumber, whyNotANumber } from "../../../lab/course/judge.ts";
import { Refusal } from "../../../lab/document/document.ts";
import { showNumber } from "../../../lab/document/powers.ts";
import { Problem } from "../../controls/fields.tsx";
import { useLab } from "../../state/lab.ts";
import { Fold } from "../../ui/fold.tsx";
import type { Attempt } from "./attempt.ts";

/** Each task's lines stay while the page is open. */
const scratch = new WeakMap<Attempt, string>();

function Calculator({ attempt }: { attempt: Attempt }): JSX.Element {
  const { pool, experiment } = useLab();
  const [result, setResult] = useState<number | string>();
  const workOut = (): void => {
    try {
      setResult(evaluated(pool.core, experiment.value, attempt.task.method, scratch.get(attempt) ?? ""));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setResult(error.message);
    }
  };
  return (
    <Fold summary="Calculator">
      <label class="stack">
        <span class="hint">
          Write an expression in the problem's constants. It can use @ for a matrix product, ' for a transpose, and
          functions such as sum, norm, solve, eigmin and eigmax. Earlier lines can assign names. It is not handed in.
        </span>
        <textarea
          class="code-box"
          rows={3}
          spellcheck={false}
          autocapitalize="off"
          maxLength={2000}
          value={scratch.get(attempt) ?? ""}
          onInput={({ currentTarget }) => {
            scratch.set(attempt, currentTarget.value);
            setResult(undefined);
          }}
        />
      </label>
      <p class="buttons">
        <button type="button" class="small" onClick={workOut}>
          Work it out
        </button>
        <output>{typeof result === "number" && showNumber(result, 8)}</output>
      </p>
      <Problem text={typeof result === "string" ? result : undefined} />
    </Fold>
  );
}

export function NumberAnswer({ attempt, task }: { attempt: Attempt; task: NumberTask }): JSX.Element {
  const { core } = useLab().pool;
  const id = useId();
  const { text = "" } = attempt.work.answerTo(task.id);
  const problem = whyNotANumber(core, task, text);
  const isExpression = !problem && text.trim() !== "" && Number.isNaN(Number(text));
  return (
    <>
      {!task.measure && <Calculator attempt={attempt} />}
      <div class="stack answer">
        <label for={id}>Your answer{task.measure && `: ${measures[task.measure].title.toLowerCase()}`}</label>
        <input
          id={id}
          type="text"
          autocomplete="off"
          maxLength={100}
          value={text}
          aria-invalid={problem !== undefined}
          onInput={({ currentTarget }) => attempt.work.change(task.id, { text: currentTarget.value })}
        />
        <Problem text={problem} />
        <p class="hint">
          {isExpression && `That is ${showNumber(typedNumber(core, task, text), 6)}. `}The page does not say whether it
          is right.
        </p>
      </div>
    </>
  );
}
