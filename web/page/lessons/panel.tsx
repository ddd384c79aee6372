// A lesson's step, in the caption's place: predict, move, read why.
import "./lessons.css";
import { type ComponentChildren, Fragment, type JSX } from "preact";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";
import { computedPart } from "../../lab/document/document.ts";
import { withNumber } from "../../lab/document/numbers-of.ts";
import { withView } from "../../lab/document/view.ts";
import { withNumbers } from "../../lab/lessons/claims.ts";
import type { Step } from "../../lab/lessons/format.ts";
import { lessons, type Place, placeOf } from "../../lab/lessons/library.ts";
import { type NumberTask, type Task, type TextTask, taskOf, valuesAt } from "../../lab/lessons/move.ts";
import { withSetStepSizes } from "../../lab/moves/moves.ts";
import { NumberField } from "../controls/fields.tsx";
import { useLab } from "../state/lab.ts";
import { useJob } from "../state/use-job.ts";
import { IconButton } from "../ui/icon.tsx";
import { lazy } from "../ui/lazy.tsx";
import { Markdown } from "../ui/markdown.tsx";
import { progressOf, record } from "./progress.ts";
import { StepLink } from "./step-link.tsx";

const RuleText = lazy(async () => (await import("../controls/rule-editor.tsx")).RuleText);

function Prose({ text }: { text: string }): JSX.Element {
  return <Markdown text={withNumbers(text)} />;
}

function Prediction({ step, onPredict }: { step: Step; onPredict(): void }): JSX.Element {
  const id = useId();
  const { predicted, done } = progressOf(step);
  const predict = (choice: number): void => {
    if (done) return;
    record(step, { predicted: choice });
    onPredict();
  };
  return (
    <fieldset class="lesson-prediction" aria-labelledby={id}>
      <div id={id}>
        <Prose text={step.question} />
      </div>
      {step.choices.map((choice, at) => (
        <button
          key={choice}
          type="button"
          class={done && at === step.answer ? "is-answer" : ""}
          aria-pressed={at === predicted}
          aria-disabled={done}
          onClick={() => predict(at)}
        >
          <Prose text={choice} />
          {done && at === step.answer && <small>the answer</small>}
        </button>
      ))}
    </fieldset>
  );
}

interface MoveProps<T> {
  step: Step;
  task: T;
  onDone(): void;
}

function Instruction({
  task,
  onDone,
  children,
}: Omit<MoveProps<Task>, "step"> & { children: ComponentChildren }): JSX.Element {
  const lab = useLab();
  const doIt = (): void => {
    lab.editOrSay({ experiment: task.after });
    onDone();
  };
  return (
    <p class="lesson-instruction">
      <span>{children}</span>
      <button type="button" class="small" onClick={doIt}>
        Do it for me
      </button>
    </p>
  );
}

function Edit({ task, onDone }: MoveProps<TextTask>): JSX.Element {
  const isRule = useLab().experiment.value.methods[task.method]?.text !== undefined;
  return (
    <>
      <Instruction {...{ task, onDone }}>
        {task.edits.map(({ line, text }) => (
          <Fragment key={line}>
            Make line {line} read <code>{text}</code>{" "}
          </Fragment>
        ))}
      </Instruction>
      {isRule && <RuleText index={task.method} />}
    </>
  );
}

function Move({ step, task, onDone }: MoveProps<NumberTask>): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const { label, symbol, whole, stops, instruction, after, to } = task;
  const { path } = step.move;
  const [value] = valuesAt(lab.catalog, experiment, path);
  return (
    <>
      <Instruction {...{ task, onDone }}>
        Move <b>{`${label} ${symbol ?? ""}`.trim()}</b>
        {instruction}.
      </Instruction>
      {value !== undefined && (
        <NumberField
          {...{ label, symbol, whole, stops, value }}
          onChange={(moved) =>
            lab.edit({ experiment: withSetStepSizes(experiment, withNumber(lab.catalog, experiment, path, moved)) })
          }
        />
      )}
      {computedPart(withNumber(lab.catalog, experiment, path, to)) !== computedPart(after) && (
        <p class="hint">You have changed other settings, so your numbers may differ. “Do it for me” puts them back.</p>
      )}
    </>
  );
}

function Explanation({ step }: { step: Step }): JSX.Element {
  const { predicted } = progressOf(step);
  const verdict = predicted === step.answer ? "**As you predicted.** " : "**Not what you predicted.** ";
  return <Prose text={(predicted === undefined ? "" : verdict) + step.explanation} />;
}

function Onward({ lesson, step }: Place): JSX.Element {
  const nextStep = lesson.steps[lesson.steps.indexOf(step) + 1];
  const nextLesson = lessons[lessons.indexOf(lesson) + 1];
  const next = nextStep ?? nextLesson?.steps[0];
  if (!next) return <p class="hint">That was the last step. Examples has more to explore.</p>;
  return (
    <StepLink step={next} class="lesson-next">
      {nextStep ? "Next step" : `Next lesson: ${nextLesson?.title}`}
    </StepLink>
  );
}

function Heading({ lesson, step }: Place): JSX.Element {
  const lab = useLab();
  const heading = useRef<HTMLHeadingElement>(null);
  // The link that led here is gone, so the keyboard and the screen reader go on from the new step's top.
  useEffect(() => heading.current?.focus(), []);
  const leave = (): void => {
    lab.editOrSay({ experiment: withView({ ...lab.experiment.value, title: undefined }, { lesson: undefined }) });
  };
  return (
    <header>
      <h2 ref={heading} tabIndex={-1}>
        <small>{lesson.title}</small> {step.title}
      </h2>
      <nav aria-label="Steps">
        {lesson.steps.map((other, at) => (
          <StepLink
            key={other.id}
            step={other}
            class={progressOf(other).done ? "is-done" : ""}
            aria-label={`Step ${at + 1}: ${other.title}${progressOf(other).done ? ", done" : ""}`}
            aria-current={other === step ? "step" : undefined}
          >
            {at + 1}
          </StepLink>
        ))}
      </nav>
      <IconButton icon="close" label="Leave the lesson" onClick={leave} />
    </header>
  );
}

function StepPanel({ lesson, step }: Place): JSX.Element {
  const lab = useLab();
  const { value: task } = useJob(step.id, () => taskOf(lab.pool, step));
  const { predicted, done } = progressOf(step);
  const results = lab.results.value;
  const isPresent = results?.complete && results.experiment === lab.experiment.value;
  const isMoved = task?.isDone(lab.experiment.value, isPresent ? results.methods : undefined);
  const finish = (): void => void (isMoved && record(step, { done: true }));
  useLayoutEffect(finish, [isMoved]);
  // The explanation is of the moved chart. It stays while the reader slides back to compare, until the step starts anew.
  const hasMoved = useRef(false);
  hasMoved.current = isMoved || (hasMoved.current && location.hash !== `#lesson-${step.id}`);
  // What a press or a drag brought comes into sight once it is over, so the slider never moves under the finger.
  const outcome = useRef<HTMLDivElement>(null);
  const reveal = (): void => void requestAnimationFrame(() => outcome.current?.scrollIntoView({ block: "nearest" }));
  const onPredict = (): void => {
    // The move may date from before the progress was forgotten.
    finish();
    reveal();
  };
  return (
    <section class="card lesson" aria-label="Lesson">
      <Heading {...{ lesson, step }} />
      <div class="lesson-body">
        <div class="stack">
          <Prose text={step.setting} />
          <Prediction step={step} onPredict={onPredict} />
        </div>
        <div class="stack" ref={outcome} onChange={reveal}>
          {predicted === undefined && !done ? (
            <p class="lesson-waiting">Make your prediction. Then you try it here.</p>
          ) : (
            task &&
            ("edits" in task ? (
              <Edit {...{ step, task }} onDone={reveal} />
            ) : (
              <Move {...{ step, task }} onDone={reveal} />
            ))
          )}
          <div aria-live="polite">{done && hasMoved.current && <Explanation step={step} />}</div>
          {done && task && !hasMoved.current && (
            <p class="hint">You have done this step. Make the move again to see its explanation.</p>
          )}
          {done && <Onward {...{ lesson, step }} />}
        </div>
      </div>
    </section>
  );
}

/** `otherwise` is for a link from a copy of the lab that has other lessons. */
export function LessonPanel({ otherwise }: { otherwise: JSX.Element }): JSX.Element {
  const place = placeOf(useLab().view.value.lesson);
  return place ? <StepPanel key={place.step.id} {...place} /> : otherwise;
}
