import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { ChoiceTask, GoalTask } from "../../../lab/course/assignment.ts";
import { chosenIn, shuffledFor } from "../../../lab/course/choices.ts";
import { Unfinished } from "../../../lab/course/clock.ts";
import { describeGoal, judgeGoal, runTask } from "../../../lab/course/judge.ts";
import { freeRuleOf } from "../../../lab/course/rule-limits.ts";
import { LONGEST_ANSWER } from "../../../lab/course/submission.ts";
import { textFor } from "../../../lab/course/variant.ts";
import { pointsText } from "../../../lab/course/wording.ts";
import { computedPart } from "../../../lab/document/document.ts";
import { withPowers } from "../../../lab/document/powers.ts";
import { Problem } from "../../controls/fields.tsx";
import { useLab } from "../../state/lab.ts";
import { useJob } from "../../state/use-job.ts";
import { Markdown } from "../../ui/markdown.tsx";
import type { Attempt } from "./attempt.ts";
import { FreeControls } from "./free-controls.tsx";
import { NumberAnswer } from "./number-answer.tsx";
import { ProblemView } from "./problem-view.tsx";
import { OwnRule, RuleAnswer } from "./rule-answer.tsx";

function GoalStatus({ attempt, task }: { attempt: Attempt; task: GoalTask }): JSX.Element {
  const lab = useLab();
  const results = lab.results.value;
  const experiment = lab.experiment.value;
  const result = results?.complete && results.experiment === experiment ? results.methods[task.method] : undefined;
  const { graded } = attempt;
  // The chart's results do not tell the gradients at every step, so that takes a run of its own.
  const counted = task.goal.gradients !== undefined && typeof graded !== "string" ? graded : undefined;
  const own = useJob(counted && computedPart(counted), async (signal) => {
    try {
      return counted && judgeGoal(task.goal, await runTask(lab.pool, task, counted, { signal }), counted);
    } catch (error) {
      if (!(error instanceof Unfinished)) throw error;
      return { passed: false, text: error.message };
    }
  });
  const ofRun = counted ? (own.isCurrent ? own.value : undefined) : result && judgeGoal(task.goal, result, experiment);
  const lead = freeRuleOf(task) ? "" : "Your saved settings are not allowed: ";
  const verdict = typeof graded === "string" ? { passed: false, text: lead + graded } : ofRun;
  return (
    <div class={`verdict ${verdict ? (verdict.passed ? "is-met" : "is-missed") : ""}`}>
      <p>Goal: {withPowers(describeGoal(task.goal, experiment))}.</p>
      {task.hasHidden && <p>In grading, your rule must meet it on hidden problems too.</p>}
      <p role="status">
        <b>{verdict ? (verdict.passed ? "✓ Goal met." : "Not yet.") : "Running…"}</b> {withPowers(verdict?.text ?? "")}
      </p>
    </div>
  );
}

function ChoiceAnswer({ attempt: { work, assignment }, task }: { attempt: Attempt; task: ChoiceTask }): JSX.Element {
  const { core } = useLab().pool;
  const name = useId();
  const chosen = chosenIn(work.answerTo(task.id).text ?? "").filter((id) => task.choices.some((one) => one.id === id));
  const pick = (id: string, on: boolean): void => {
    const others = task.several ? chosen.filter((other) => other !== id) : [];
    work.change(task.id, { text: [...others, ...(on ? [id] : [])].sort().join(" ") });
  };
  return (
    <fieldset class="stack choices">
      <legend>{task.several ? "Pick all that are right" : "Pick one"}</legend>
      {shuffledFor(core, assignment, task, work.student).map(({ id, text }) => (
        <label key={id} class="check">
          <input
            type={task.several ? "checkbox" : "radio"}
            name={name}
            checked={chosen.includes(id)}
            onChange={({ currentTarget }) => pick(id, currentTarget.checked)}
          />
          <Markdown text={text} />
        </label>
      ))}
      <p class="hint">The page does not say whether it is right.</p>
    </fieldset>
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
      <ProblemView />
      <FreeControls attempt={attempt} />
      {freeRuleOf(task) && <OwnRule attempt={attempt} />}
      {task.kind === "rule" && <RuleAnswer {...{ attempt, task }} />}
      {task.kind === "choice" && <ChoiceAnswer {...{ attempt, task }} />}
      {task.kind === "goal" && <GoalStatus {...{ attempt, task }} />}
      {task.kind === "number" && <NumberAnswer {...{ attempt, task }} />}
      {task.kind === "written" && <WrittenAnswer attempt={attempt} />}
    </>
  );
}
