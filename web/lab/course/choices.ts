// A choice task's answers. A student's answer is the ids of the chosen ones, with spaces between them.
import CRC32 from "crc-32";
import { Refusal } from "../document/document.ts";
import type { Core } from "../workers/core.ts";
import type { Assignment, Choice, ChoiceTask, Task } from "./assignment.ts";

const hashOf = (text: string): string => (CRC32.str(text) >>> 0).toString(16).padStart(8, "0");

/** Gives each choice an id that tells nothing of its place. Throws a Refusal. */
export function readChoiceTask({ copy }: Assignment, task: ChoiceTask): ChoiceTask {
  const choices = task.choices.map((choice) => ({ ...choice, id: choice.id ?? hashOf(choice.text) }));
  const repeat = choices.findIndex(
    ({ id, text }, at) => choices.findIndex((other) => other.id === id || other.text === text) < at,
  );
  if (repeat >= 0) throw new Refusal(`choices.${repeat}: is the same as an earlier choice.`);
  const right = choices.filter((choice) => choice.right).length;
  if (copy === "instructor" && right === 0) throw new Refusal("choices: needs at least one that is marked as right.");
  if (task.several === false && right > 1)
    throw new Refusal("several: must be true, since more than one choice is right.");
  return { ...task, choices, several: task.several ?? right > 1 };
}

/** Without the marks, and without the instructor's order, which often has the right one first. */
export const openChoices = ({ choices }: ChoiceTask): Choice[] =>
  choices.map(({ id, text }) => ({ id, text })).sort((a, b) => (a.id < b.id ? -1 : 1));

export function shuffledFor(core: Core, { id }: Assignment, task: ChoiceTask, student: string): Choice[] {
  const place = (choice: Choice): number =>
    core.api.variantIndex([id, student, task.id, choice.id].join("\n"), 2 ** 30);
  return task.choices.toSorted((a, b) => place(a) - place(b));
}

export const chosenIn = (text: string): string[] => [...new Set(text.split(/\s+/).filter(Boolean))];

/** Undefined if the answer names a choice that the task no longer has. */
export function isRightChoice({ choices }: ChoiceTask, text: string): boolean | undefined {
  const chosen = chosenIn(text);
  if (!chosen.every((id) => choices.some((choice) => choice.id === id))) return undefined;
  return choices.every(({ id, right = false }) => right === chosen.includes(id));
}

/** A typed or chosen answer, for reading. */
export function answerText(task: Task, text = ""): string {
  if (task.kind !== "choice") return text;
  return chosenIn(text)
    .map((id) => task.choices.find((choice) => choice.id === id)?.text ?? "(a choice that has since changed)")
    .join("\n");
}
