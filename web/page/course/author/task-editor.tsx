import type { JSX } from "preact";
import {
  type Assignment,
  type Goal,
  type GoalTask,
  isSolvedBySettings,
  MEASURES,
  type Measure,
  type NumberTask,
  type Task,
} from "../../../lab/course/assignment.ts";
import { describeGoal, measures } from "../../../lab/course/judge.ts";
import { changed, NO_RULE, withRule } from "../../../lab/course/rule-task.ts";
import { type Control, settingsOf, solutionFor } from "../../../lab/course/settings.ts";
import { withPlaceholder, writtenOut } from "../../../lab/course/task-text.ts";
import { textFaults } from "../../../lab/course/text-faults.ts";
import { textFor } from "../../../lab/course/variant.ts";
import { experimentText, titleOf } from "../../../lab/course/wording.ts";
import type { Catalog } from "../../../lab/document/catalog.ts";
import type { Experiment } from "../../../lab/document/document.ts";
import { Refusal } from "../../../lab/document/document.ts";
import { numbersOf } from "../../../lab/document/numbers-of.ts";
import { valueAt } from "../../../lab/document/paths.ts";
import { showNumber, withPowers } from "../../../lab/document/powers.ts";
import { methodNames } from "../../../lab/document/wording.ts";
import { CheckField, NumberField, Problem, SelectField } from "../../controls/fields.tsx";
import { useLab } from "../../state/lab.ts";
import { useJob } from "../../state/use-job.ts";
import { linkButton } from "../../ui/link-button.tsx";
import { ChoiceFields } from "./choice-fields.tsx";
import { FreeList, type TaskProps, VaryList, withFree } from "./path-lists.tsx";
import { portableTask, presentExperiment } from "./presets.ts";
import { FreeRuleFields, LimitField, RuleFields } from "./rule-fields.tsx";
import { MarkdownField, TitleField } from "./text-field.tsx";

/** Undefined until it is known, and for an experiment that is refused. */
function useHasMinimum(experiment: Experiment): boolean | undefined {
  const { pool } = useLab();
  const text = JSON.stringify(experiment);
  return useJob(text, async () => {
    try {
      const detached = await pool.data.detach(text);
      await pool.data.solve(detached);
      return !Number.isNaN(pool.core.reference(detached).minimum);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }).value;
}

function GoalFields({ task, onChange }: TaskProps & { task: GoalTask }): JSX.Element {
  const { goal, experiment } = task;
  const change = (fields: Goal): undefined => onChange({ ...task, goal: { ...goal, ...fields } });
  const lacksMinimum = useHasMinimum(experiment) === false;
  return (
    <section class="stack" aria-label="Goal">
      <h3>Goal</h3>
      {(!lacksMinimum || goal.gap !== undefined) && (
        <CheckField
          label="Reach a gap"
          checked={goal.gap !== undefined}
          onChange={(on) => change(on ? { gap: 1e-8, f: undefined } : { gap: undefined, within: undefined })}
        />
      )}
      {lacksMinimum && goal.gap !== undefined && (
        <Problem text="This function has no stated minimum, so it has no gap. Ask for a value of f, or state the minimum in the lab and take the experiment from there." />
      )}
      {goal.gap !== undefined && (
        <>
          <NumberField label="Gap at most" value={goal.gap} onChange={(gap) => change({ gap })} />
          <NumberField
            label="From step"
            whole
            value={goal.within ?? experiment.steps}
            onChange={(within) => change({ within: within === experiment.steps ? undefined : within })}
          />
        </>
      )}
      {(lacksMinimum || goal.f !== undefined) && (
        <CheckField
          label="Reach a value of f"
          checked={goal.f !== undefined}
          onChange={(on) => change(on ? { f: goal.gap ?? 0, gap: undefined, within: undefined } : { f: undefined })}
        />
      )}
      {goal.f !== undefined && <NumberField label="f at most" value={goal.f} onChange={(f) => change({ f })} />}
      <CheckField
        label="No run diverges"
        checked={goal.diverged === 0}
        onChange={(on) => change({ diverged: on ? 0 : undefined })}
      />
      <LimitField label="Gradients at most" value={goal.gradients} onChange={(gradients) => change({ gradients })} />
      <p class="hint">Students read: {withPowers(describeGoal(goal, experiment))}.</p>
    </section>
  );
}

const DERIVED = { name: "derived", title: "One that students derive" };

function NumberFields({ task, onChange }: TaskProps & { task: NumberTask }): JSX.Element {
  return (
    <>
      <SelectField
        label="Number"
        value={task.measure ?? DERIVED.name}
        choices={[...MEASURES.map((name) => ({ name, title: measures[name].title })), DERIVED]}
        onChange={(name) =>
          onChange({ ...task, measure: name === DERIVED.name ? undefined : (name as Measure), answer: undefined })
        }
      />
      {!task.measure && (
        <label class="stack">
          The answer, which students never get
          <textarea
            class="code-box"
            rows={2}
            spellcheck={false}
            placeholder="eigmax(A' @ A) / m"
            value={task.answer ?? ""}
            onInput={({ currentTarget }) => onChange({ ...task, answer: currentTarget.value })}
          />
        </label>
      )}
      <NumberField
        label="Tolerance, %"
        value={Number((100 * task.tolerance).toPrecision(12))}
        onChange={(percent) => onChange({ ...task, tolerance: percent / 100 })}
      />
    </>
  );
}

/** Moves an experiment, or a solution, between the task and the lab beside it. */
function Exchange({ task, onChange }: TaskProps): JSX.Element {
  const lab = useLab();
  const show = (experiment: Experiment): void => void lab.load(JSON.stringify({ ...experiment, title: task.title }));
  const takeExperiment = (): void => {
    const experiment = presentExperiment(lab);
    const exists = (path: string): boolean => valueAt(experiment, path) !== undefined;
    const method = Math.min(task.method, experiment.methods.length - 1);
    const next = { ...task, experiment, method, vary: task.vary.filter(({ path }) => exists(path)) };
    // The lab's rule is likely the solution, which stays in its own field.
    if (next.kind === "rule" && exists(`methods.${method}.text`)) next.experiment = withRule(next, experiment, NO_RULE);
    onChange(portableTask(lab, withFree(next, task.free.filter(exists))));
  };
  const showSolution = async (): Promise<void> => {
    try {
      const experiment = JSON.parse(await lab.pool.data.detach(JSON.stringify(task.experiment)));
      if (isSolvedBySettings(task)) show(changed(task.experiment, solutionFor(lab.pool.core, task, experiment)));
      if (task.kind === "rule") show(withRule(task, task.experiment, task.solution ?? ""));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      lab.say(error.message, true);
    }
  };
  return (
    <section class="stack" aria-label="Experiment">
      <h3>Experiment</h3>
      <p class="hint">{experimentText(lab.catalog, task.experiment)}</p>
      <p class="hint links">
        What students start from: {linkButton("show it in the lab", () => show(task.experiment))}{" "}
        {linkButton("take it from the lab", takeExperiment)}
      </p>
      {task.kind === "rule" && <p class="hint links">Your rule: {linkButton("show it in the lab", showSolution)}</p>}
      {isSolvedBySettings(task) && (
        <p class="hint links">
          Your solution: {linkButton("show it", showSolution)}
          {linkButton("take the lab's values", () =>
            onChange({ ...task, solution: JSON.parse(JSON.stringify(settingsOf(task, lab.experiment.value))) }),
          )}
        </p>
      )}
    </section>
  );
}

function placeholdersOf(catalog: Catalog, { tasks }: Assignment, task: Task): Control[] {
  const own = (path: string, title: string): Control => ({ path, title, group: "This task" });
  const { gap, f } = task.kind === "goal" ? task.goal : {};
  return [
    ...(task.kind === "number"
      ? [
          ...task.free.map((path) => own(`asked.${path}`, `${titleOf(catalog, task.experiment, path)}, as asked`)),
          ...(task.measure ? [own("task.measure", "The number to report")] : []),
          own("task.tolerance", "Tolerance"),
        ]
      : []),
    ...(gap === undefined ? [] : [own("goal.gap", "The goal's gap"), own("goal.within", "The goal's step")]),
    ...(f === undefined ? [] : [own("goal.f", "The goal's value of f")]),
    own("task.points", "Points"),
    own(`methods.${task.method}.kind`, "The method's name"),
    ...(task.experiment.objective.expression ? [own("objective.expression", "The function's formula")] : []),
    ...numbersOf(catalog, task.experiment).filter(({ path }) => !path.includes("*")),
    ...tasks.map(({ id, title }) => ({ path: `number.${id}`, title, group: "The number of a task" })),
  ];
}

/** Where an asked value changes and the text has the old one in digits, the text follows from then on. */
function withTextFollowing(before: Task, after: Task): Task {
  if (before.kind !== "number" || after.kind !== "number") return after;
  const text = Object.entries(before.solution ?? {}).reduce(
    (text, [path, old]) =>
      typeof old === "number" && old !== after.solution?.[path] ? withPlaceholder(text, old, `asked.${path}`) : text,
    after.text,
  );
  return { ...after, text };
}

export function TaskEditor({ assignment, task, onChange: put }: TaskProps & { assignment: Assignment }): JSX.Element {
  const { catalog } = useLab();
  const onChange = (next: Task): undefined => put(withTextFollowing(task, next));
  const preview = (text: string): string => textFor(writtenOut(text, assignment, task), task.experiment);
  const change = (fields: Partial<Task>): undefined => onChange({ ...task, ...fields } as Task);
  const names = methodNames(catalog, task.experiment, showNumber);
  return (
    <>
      <TitleField label="Task's title" text={task.title} onChange={(title) => change({ title })} />
      <NumberField label="Points" value={task.points} onChange={(points) => change({ points })} />
      <MarkdownField
        label="Task's text"
        text={task.text}
        preview={preview(task.text)}
        placeholders={placeholdersOf(catalog, assignment, task)}
        onChange={(text) => change({ text })}
      />
      {textFaults(catalog, assignment, task, task.experiment).map((fault) => (
        <p key={fault} class="problem">
          {fault}
        </p>
      ))}
      {task.kind === "goal" && <GoalFields {...{ task, onChange }} />}
      {task.kind === "goal" && <FreeRuleFields {...{ task, onChange }} />}
      {task.kind === "rule" && <RuleFields {...{ task, onChange }} />}
      {task.kind === "choice" && <ChoiceFields {...{ task, onChange }} />}
      {task.kind === "number" && <NumberFields {...{ task, onChange }} />}
      {task.kind === "written" && (
        <MarkdownField
          label="Marking guide, which students never get"
          text={task.guide ?? ""}
          preview={preview(task.guide ?? "")}
          onChange={(guide) => change({ guide })}
        />
      )}
      {task.kind !== "written" && task.kind !== "choice" && names.length > 1 && (
        <SelectField
          label="Judged method"
          value={String(task.method)}
          choices={names.map((title, at) => ({ name: String(at), title }))}
          onChange={(at) => change({ method: Number(at) })}
        />
      )}
      <Exchange {...{ task, onChange }} />
      {task.kind !== "rule" && <FreeList {...{ task, onChange }} />}
      <VaryList {...{ task, onChange }} />
    </>
  );
}
