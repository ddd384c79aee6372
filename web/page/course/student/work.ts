// One student's answers to one assignment, stored in the browser as they go.
import { computed, signal } from "@preact/signals";
import * as z from "zod";
import type { Assignment } from "../../../lab/course/assignment.ts";
import { canonicalJson } from "../../../lab/course/canonical.ts";
import { name } from "../../../lab/course/schema.ts";
import { type Answer, answerSchema, answerTo, type Stamps, type Submission } from "../../../lab/course/submission.ts";
import { upgraded } from "../../../lab/course/upgrade.ts";
import {
  answerOf,
  broughtBack,
  contentOf,
  edited,
  merged,
  mergedKeepingAll,
  scoredPart,
  stampsOf,
  type Version,
  versionSchema,
  versionsOf,
} from "../../../lab/course/versions.ts";
import type { Core } from "../../../lab/workers/core.ts";
import { randomName } from "../common/drafts.ts";
import { isInFile, noteInFile } from "../common/not-in-file.tsx";

export type Answers = Record<string, Answer>;

/** The first release stored the answer alone, with no engine. */
const storedSchema = answerSchema.extend({ versions: z.array(versionSchema).optional().catch(undefined) });

export class Work {
  /** By task. Tasks that only another copy of the assignment has are here too, and are handed in with the rest. */
  private readonly versions = signal(new Map<string, Version[]>());
  readonly answers = computed<Answers>(() => this.ofEachTask(answerOf));
  /** The tasks whose latest answer the browser would not keep. */
  readonly unsaved = signal<string[]>([]);
  /** It changes when work is removed, so that a new answer is not taken for an early draft of the removed one. */
  private writer = randomName();

  constructor(
    private readonly core: Core,
    /** The copy that the student works in. */
    public assignment: Assignment,
    readonly student: string,
  ) {
    for (const task of this.storedTasks()) this.show(task, merged([], this.stored(task)));
  }

  answerTo(task: string): Answer {
    return answerTo({ answers: this.answers.value }, task);
  }

  versionsOf(task: string): Version[] {
    return this.versions.value.get(task) ?? [];
  }

  get stamps(): Record<string, Stamps> {
    return this.ofEachTask(stampsOf);
  }

  get isEmpty(): boolean {
    return this.versions.value.size === 0;
  }

  /** True if there are answers, and no submission that was saved or opened here has just these. */
  get isUnfiled(): boolean {
    const scored = this.scored(this.answers.value);
    return scored.length > 0 && !isInFile(this.keyOf(""), scored);
  }

  /** True if closing the page now would lose answers. */
  get wouldLose(): boolean {
    return this.unsaved.value.length > 0 && this.isUnfiled;
  }

  noteInFile({ answers }: Submission): void {
    const scored = this.scored(answers);
    if (String(scored) === String(this.scored(this.answers.value))) noteInFile(this.keyOf(""), scored);
  }

  change(task: string, change: Answer): void {
    this.put(task, edited(this.versionsOf(task), change, this.writer, new Date().toISOString()));
  }

  bringBack(task: string, version: Version): void {
    this.put(task, broughtBack(this.versionsOf(task), version, this.writer, new Date().toISOString()));
  }

  /** Merges a submission's answers with these. */
  open(opened: Submission): void {
    const submission = upgraded(this.core, opened);
    for (const [task, answer] of Object.entries(submission.answers)) {
      const theirs = versionsOf(answer, submission.stamps?.[task], submission.savedAt).map((version) => ({
        ...version,
        isFromFile: true,
      }));
      if (name.safeParse(task).success) this.put(task, mergedKeepingAll(this.versionsOf(task), theirs));
    }
    this.noteInFile(submission);
  }

  /** Takes up what another tab has stored or removed. */
  follow({ key, newValue }: Pick<StorageEvent, "key" | "newValue">): void {
    const task = this.taskOf(key);
    if (task === undefined) return;
    if (newValue !== null) this.put(task, this.versionsOf(task));
    else if (!this.unsaved.value.includes(task)) this.forget(task);
  }

  remove(): void {
    for (const task of this.storedTasks()) localStorage.removeItem(this.keyOf(task));
    noteInFile(this.keyOf(""));
    for (const task of this.versions.value.keys()) this.forget(task);
    this.unsaved.value = [];
  }

  private ofEachTask<T>(take: (versions: Version[]) => T): Record<string, T> {
    return Object.fromEntries([...this.versions.value].map(([task, versions]) => [task, take(versions)]));
  }

  private scored(answers: Answers): string[][] {
    return this.assignment.tasks
      .map((task) => [task.id, contentOf(answerTo({ answers }, task.id), scoredPart(task))])
      .filter(([, content]) => content);
  }

  /** Each task has a key of its own, so that two tabs on two tasks never write over each other. */
  private keyOf(task: string): string {
    return `hdlab-work ${this.assignment.id} ${task} ${this.student}`;
  }

  private taskOf(key: string | null): string | undefined {
    const task = key?.split(" ")[2];
    return task && this.keyOf(task) === key ? task : undefined;
  }

  private storedTasks(): string[] {
    try {
      return Object.keys(localStorage).flatMap((key) => this.taskOf(key) ?? []);
    } catch {
      return [];
    }
  }

  private stored(task: string): Version[] {
    try {
      const record = { engine: 1, ...JSON.parse(localStorage.getItem(this.keyOf(task)) ?? "{}") };
      const { versions, ...answer } = storedSchema.parse(upgraded(this.core, record));
      return versions ?? versionsOf(answer);
    } catch {
      // Blocked storage holds nothing. The first answer that cannot be stored brings the warning.
      return [];
    }
  }

  private show(task: string, versions: Version[]): void {
    const all = new Map(this.versions.peek());
    if (versions.length > 0) all.set(task, versions);
    else all.delete(task);
    this.versions.value = all;
  }

  private forget(task: string): void {
    this.show(task, []);
    this.writer = randomName();
  }

  /** What is stored is merged in, as another tab may have written since this one last heard from it. */
  private put(task: string, ours: Version[]): void {
    const stored = this.stored(task);
    const versions = merged(ours, stored);
    this.show(task, versions);
    const { engine } = this.core.catalog;
    const others = this.unsaved.value.filter((id) => id !== task);
    try {
      if (canonicalJson(versions) !== canonicalJson(stored))
        localStorage.setItem(this.keyOf(task), JSON.stringify({ ...answerOf(versions), versions, engine }));
      this.unsaved.value = others;
    } catch {
      this.unsaved.value = [...others, task];
    }
  }
}
