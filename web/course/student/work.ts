// One student's answers to one assignment, saved in the browser as they go.
import { signal } from "@preact/signals";
import type { Assignment } from "../assignment.ts";
import { type Answer, answerSchema, answerTo } from "../submission.ts";

export type Answers = Record<string, Answer>;

export class Work {
  readonly answers = signal<Answers>({});
  /** The tasks whose latest answer the browser would not keep. */
  readonly unsaved = signal<string[]>([]);

  constructor(
    private readonly assignment: Assignment,
    readonly student: string,
  ) {
    for (const { id } of assignment.tasks) this.load(id);
  }

  answerTo(task: string): Answer {
    return answerTo({ answers: this.answers.value }, task);
  }

  /** Takes up what another tab has saved. */
  follow({ key }: StorageEvent): void {
    const task = this.assignment.tasks.find(({ id }) => this.keyOf(id) === key);
    if (task) this.load(task.id);
  }

  change(task: string, change: Answer): void {
    this.put(task, { ...this.answerTo(task), ...change });
  }

  /** With no answers, this removes the work from the browser. */
  replace(answers: Answers): void {
    for (const { id } of this.assignment.tasks) this.put(id, Object.hasOwn(answers, id) ? answers[id] : undefined);
  }

  /** Each task has a key of its own, so that two tabs on two tasks never write over each other. */
  private keyOf(task: string): string {
    return `hdlab-work ${this.assignment.id} ${task} ${this.student}`;
  }

  private show(task: string, answer?: Answer): void {
    const { [task]: _, ...others } = this.answers.peek();
    this.answers.value = answer ? { ...others, [task]: answer } : others;
  }

  private load(task: string): void {
    try {
      this.show(task, answerSchema.safeParse(JSON.parse(localStorage.getItem(this.keyOf(task)) ?? "null")).data);
    } catch {
      // Blocked storage holds nothing. The first answer that cannot be saved brings the warning.
    }
  }

  private put(task: string, answer?: Answer): void {
    this.show(task, answer);
    const others = this.unsaved.value.filter((id) => id !== task);
    try {
      if (answer) localStorage.setItem(this.keyOf(task), JSON.stringify(answer));
      else localStorage.removeItem(this.keyOf(task));
      this.unsaved.value = others;
    } catch {
      this.unsaved.value = answer ? [...others, task] : others;
    }
  }
}
