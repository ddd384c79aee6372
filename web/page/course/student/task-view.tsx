import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { GoalTask, NumberTask } from "../../../lab/course/assignment.ts";
import { describeGoal, judgeGoal, measures, whyNotANumber } from "../../../lab/course/judge.ts";
import { LONGEST_ANSWER } from "../../../lab/course/submission.ts";
import { textFor } from "../../../lab/course/variant.ts";
import { pointsText } from "../../../lab/course/wording.ts";
import { withPowers } from "../../../lab/document/powers.ts";
import { Problem } from "../../controls/fields.tsx";
import { useLab } from "../../state/lab.ts";
import { Markdown } from "../../ui/markdown.tsx";
import type { Attempt } from "./attempt.ts";
import { FreeControls } from "./free-controls.tsx";

function GoalStatus({ attempt, task }: { attempt: Attempt; task: GoalTask }): JSX.Element {
  const lab = useLab();
  const results = lab.results.value;
  const experiment = lab.experiment.value;
  const result = results?.complete && results.experiment === experiment ? results.methods[task.method] : undefined;
  const { graded } = attempt;
  const verdict =
    typeof graded === "string"
      ? { passed: false, text: `Your saved settings are not allowed: ${graded}` }
      : result && judgeGoal(task.goal, result, experiment);
  return (
    <div class={`verdict ${verdict ? (verdict.passed ? "is-met" : "is-missed") : ""}`}>
      <p>Goal: {withPowers(describeGoal(task.goal, experiment))}.</p>
      <p role="status">
        <b>{verdict ? (verdict.passed ? "✓ Goal met." : "Not yet.") : "Running…"}</b> {withPowers(verdict?.text ?? "")}
      </p>
    </div>
  );
}

function NumberAnswer({ attempt: { work }, task }: { attempt: Attempt; task: NumberTask }): JSX.Element {
  const id = useId();
  const { text = "" } = work.answerTo(task.id);
  const problem = whyNotANumber(task, text);
  return (
    <div class="stack answer">
      <label for={id}>Your answer: {measures[task.measure].title.toLowerCase()}</label>
      <input
        id={id}
        type="text"
        autocomplete="off"
        maxLength={60}
        value={text}
        aria-invalid={problem !== undefined}
        onInput={({ currentTarget }) => work.change(task.id, { text: currentTarget.value })}
      />
      <Problem text={problem} />
      <p class="hint">The page does not say whether it is right.</p>
    </div>
  );
}

function WrittenAnswer({ attempt: { work, task } }: { attempt: Attempt }): JSX.Element {
  const id = useId();
  const { text = "" } = work.answerTo(task.id);
  return (
    <div class="stack answer">
      <label for={id}>Your answer</label>
      <textarea
        id={id}
        rows={8}
        autocomplete="off"
        maxLength={LONGEST_ANSWER}
        value={text}
        onInput={({ currentTarget }) => work.change(task.id, { text: currentTarget.value })}
      />
      {text.length >= LONGEST_ANSWER && <Problem text={`An answer has at most ${LONGEST_ANSWER} characters.`} />}
    </div>
  );
}

export function TaskView({ attempt }: { attempt: Attempt }): JSX.Element {
  const { task, variant } = attempt;
  return (
    <>
      <h2 tabIndex={-1}>
        {task.title} <small>{pointsText(task.points)}</small>
      </h2>
      <Markdown text={textFor(task.text, variant)} />
      <FreeControls attempt={attempt} />
      {task.kind === "goal" && <GoalStatus {...{ attempt, task }} />}
      {task.kind === "number" && <NumberAnswer {...{ attempt, task }} />}
      {task.kind === "written" && <WrittenAnswer attempt={attempt} />}
    </>
  );
}
