import type { JSX } from "preact";
import { CheckField, NumberField, SelectField } from "../../controls/fields.tsx";
import type { Experiment } from "../../engine/document.ts";
import { valueAt, withValue } from "../../engine/paths.ts";
import { methodNames } from "../../engine/wording.ts";
import { useLab } from "../../state/lab.ts";
import { linkButton } from "../../ui/link-button.tsx";
import { type Goal, type GoalTask, MEASURES, type Measure, type NumberTask, type Task } from "../assignment.ts";
import { describeGoal, measures } from "../judge.ts";
import { settingsOf } from "../settings.ts";
import { textFor } from "../variant.ts";
import { experimentText } from "../wording.ts";
import { FreeList, type TaskProps, VaryList, withFree } from "./path-lists.tsx";
import { portableTask, presentExperiment } from "./presets.ts";
import { MarkdownField, TitleField } from "./text-field.tsx";

function GoalFields({ task, onChange }: TaskProps & { task: GoalTask }): JSX.Element {
  const { goal, experiment } = task;
  const change = (fields: Goal): undefined => onChange({ ...task, goal: { ...goal, ...fields } });
  return (
    <section class="stack" aria-label="Goal">
      <h3>Goal</h3>
      <CheckField
        label="Reach a gap"
        checked={goal.gap !== undefined}
        onChange={(on) => change(on ? { gap: 1e-8 } : { gap: undefined, within: undefined })}
      />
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
      <CheckField
        label="No run diverges"
        checked={goal.diverged === 0}
        onChange={(on) => change({ diverged: on ? 0 : undefined })}
      />
      <p class="hint">Students read: {describeGoal(goal, experiment)}.</p>
    </section>
  );
}

function NumberFields({ task, onChange }: TaskProps & { task: NumberTask }): JSX.Element {
  return (
    <>
      <SelectField
        label="Number"
        value={task.measure}
        choices={MEASURES.map((name) => ({ name, title: measures[name].title }))}
        onChange={(measure) => onChange({ ...task, measure: measure as Measure })}
      />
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
    onChange(portableTask(lab, withFree(next, task.free.filter(exists))));
  };
  const solved = (solution: object): Experiment =>
    Object.entries(JSON.parse(textFor(JSON.stringify(solution), task.experiment))).reduce(
      (all, [path, value]) => withValue(all, path, value),
      task.experiment,
    );
  return (
    <section class="stack" aria-label="Experiment">
      <h3>Experiment</h3>
      <p class="hint">{experimentText(lab.catalog, task.experiment)}</p>
      <p class="hint links">
        What students start from: {linkButton("show it in the lab", () => show(task.experiment))}{" "}
        {linkButton("take it from the lab", takeExperiment)}
      </p>
      {task.kind !== "written" && (
        <p class="hint links">
          Your solution: {linkButton("show it", () => show(solved(task.solution ?? {})))}
          {linkButton("take the lab's values", () =>
            onChange({ ...task, solution: JSON.parse(JSON.stringify(settingsOf(task, lab.experiment.value))) }),
          )}
        </p>
      )}
    </section>
  );
}

export function TaskEditor({ task, onChange }: TaskProps): JSX.Element {
  const { catalog } = useLab();
  const change = (fields: Partial<Task>): undefined => onChange({ ...task, ...fields } as Task);
  const names = methodNames(catalog, task.experiment);
  return (
    <>
      <TitleField label="Task's title" text={task.title} onChange={(title) => change({ title })} />
      <NumberField label="Points" value={task.points} onChange={(points) => change({ points })} />
      <MarkdownField
        label="Task's text"
        text={task.text}
        preview={textFor(task.text, task.experiment)}
        onChange={(text) => change({ text })}
      />
      {task.kind === "goal" && <GoalFields {...{ task, onChange }} />}
      {task.kind === "number" && <NumberFields {...{ task, onChange }} />}
      {task.kind === "written" && (
        <MarkdownField
          label="Marking guide, which students never get"
          text={task.guide ?? ""}
          onChange={(guide) => change({ guide })}
        />
      )}
      {task.kind !== "written" && names.length > 1 && (
        <SelectField
          label="Judged method"
          value={String(task.method)}
          choices={names.map((title, at) => ({ name: String(at), title }))}
          onChange={(at) => change({ method: Number(at) })}
        />
      )}
      <Exchange {...{ task, onChange }} />
      <FreeList {...{ task, onChange }} />
      <VaryList {...{ task, onChange }} />
    </>
  );
}
