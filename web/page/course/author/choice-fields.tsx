import type { JSX } from "preact";
import type { Choice, ChoiceTask } from "../../../lab/course/assignment.ts";
import { CheckField } from "../../controls/fields.tsx";
import { Item, type TaskProps } from "./path-lists.tsx";
import { newChoice } from "./presets.ts";
import { MarkdownField } from "./text-field.tsx";

export function ChoiceFields({ task, onChange }: TaskProps & { task: ChoiceTask }): JSX.Element {
  const { choices, several = false } = task;
  const put = (changed: Choice[]): undefined =>
    onChange({ ...task, choices: changed, several: several || changed.filter(({ right }) => right).length > 1 });
  return (
    <section class="stack" aria-label="Choices">
      <h3>Choices, which each student gets in another order</h3>
      {choices.map((choice, at) => (
        <Item key={choice.id} title={`Choice ${at + 1}`} onRemove={() => put(choices.toSpliced(at, 1))}>
          <MarkdownField
            label="Text"
            text={choice.text}
            onChange={(text) => put(choices.with(at, { ...choice, text }))}
          />
          <CheckField
            label="It is right"
            checked={choice.right === true}
            onChange={(right) => put(choices.with(at, { ...choice, right }))}
          />
        </Item>
      ))}
      <p>
        <button type="button" class="small" onClick={() => put([...choices, newChoice("")])}>
          + Add a choice
        </button>
      </p>
      <CheckField
        label="Students may pick several"
        checked={several}
        onChange={(on) => onChange({ ...task, several: on })}
      />
    </section>
  );
}
