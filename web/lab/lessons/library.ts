// Every Markdown file in web/lessons is a lesson.
import { Refusal } from "../document/document.ts";
import { type Lesson, readLesson, type Step } from "./format.ts";

const sources = import.meta.glob<string>("../../lessons/*.md", { query: "?raw", import: "default", eager: true });

/** In the order of their files' numbers. */
export const lessons: Lesson[] = [];
/** Why files were left out. One malformed lesson does not take the others with it. */
export const problems: string[] = [];

for (const path of Object.keys(sources).sort(new Intl.Collator("en", { numeric: true }).compare)) {
  try {
    const lesson = readLesson(path.slice(path.lastIndexOf("/") + 1), sources[path] as string);
    const twin = placeOf(lesson.steps[0]?.id)?.lesson;
    if (twin) throw new Refusal(`${lesson.file}: name: ${twin.file} has the same one.`);
    lessons.push(lesson);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    problems.push(error.message);
  }
}

export interface Place {
  lesson: Lesson;
  step: Step;
}

export function placeOf(id: string | undefined): Place | undefined {
  return lessons.flatMap((lesson) => lesson.steps.map((step) => ({ lesson, step }))).find(({ step }) => step.id === id);
}

/** The document that `#lesson-NAME-STEP` opens. With no number it is the first step's. Throws a Refusal. */
export function linkedStep(fragment: string): string {
  const id = /^#lesson-([a-z\d-]*)/.exec(fragment.toLowerCase())?.[1];
  const place = placeOf(id) ?? placeOf(`${id}-1`);
  if (!place) throw new Refusal("This copy of the lab has no such lesson or step. Choose Lessons to see the list.");
  return place.step.text;
}
