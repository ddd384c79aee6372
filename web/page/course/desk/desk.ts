// The grading page's state. The class's files, roster and marks are stored in the browser by the assignment's id.
import { computed, signal } from "@preact/signals";
import { delMany, getMany, update } from "idb-keyval";
import type { Assignment } from "../../../lab/course/assignment.ts";
import { withOwner } from "../../../lab/grading/assigning.ts";
import type { ClassList } from "../../../lab/grading/class-list.ts";
import { type Grading, gradeAll } from "../../../lab/grading/grade.ts";
import type { Entry } from "../../../lab/grading/intake.ts";
import {
  type Conflict,
  countOf,
  type Decision,
  type Marks,
  merged,
  noMarks,
  type Ownership,
  refiled,
  withDecision,
} from "../../../lab/grading/marks.ts";
import { sheetOf } from "../../../lab/grading/sheet.ts";
import type { Pool } from "../../../lab/workers/pool.ts";
import { askToPersist } from "../../ui/persist.ts";
import { teachingStore } from "../common/drafts.ts";
import { isInFile, noteInFile } from "../common/not-in-file.tsx";

const store = teachingStore("grading");

interface Kept {
  entries: Entry[];
  roster: ClassList | undefined;
  marks: Marks;
}

const PARTS = ["entries", "roster", "marks"] as const;

interface Change {
  part: keyof Kept;
  /** Making it twice does no more than making it once. */
  change(old: never): unknown;
}

export class Desk {
  readonly kept;
  /** The share that is graded, while grading is under way. */
  readonly progress = signal<number | undefined>(undefined);
  readonly isKept = signal(true);
  readonly failure = signal<string | undefined>(undefined);
  private readonly grading = signal<Grading>({ graded: [], rejected: [] });
  readonly sheet = computed(() =>
    sheetOf(this.assignment, this.grading.value, this.kept.value.marks, this.kept.value.roster),
  );
  private job?: AbortController;
  /** Changes that the store does not have: it has yet to take them, or has refused them. */
  private unwritten: Change[] = [];
  private readonly otherTabs: BroadcastChannel;

  private constructor(
    readonly pool: Pool,
    readonly assignment: Assignment,
  ) {
    this.kept = signal<Kept>(this.nothing());
    this.otherTabs = new BroadcastChannel(`hdlab-grading ${assignment.id}`);
    this.otherTabs.onmessage = async ({ data }: MessageEvent<(keyof Kept)[]>) => {
      await this.load(data);
      if (data.includes("entries")) await this.grade();
    };
  }

  /** A corrected copy takes over from the `former` desk whatever the browser has not stored. */
  static async open(pool: Pool, assignment: Assignment, former?: Desk): Promise<Desk> {
    const desk = new Desk(pool, assignment);
    if (former) former.otherTabs.onmessage = null;
    former?.job?.abort();
    if (former?.assignment.id === assignment.id) {
      desk.unwritten = former.isKept.value ? [] : former.unwritten;
      desk.isKept.value = former.isKept.value;
    }
    await desk.load(PARTS);
    void desk.grade();
    return desk;
  }

  get hasMarks(): boolean {
    return countOf(this.kept.value.marks) > 0;
  }

  get hasUnfiledMarks(): boolean {
    return this.hasMarks && !isInFile(this.keyOf("marks"), this.kept.value.marks);
  }

  /** True if closing the page now would lose marks. */
  get wouldLose(): boolean {
    return this.unwritten.some(({ part }) => part === "marks") && this.hasUnfiledMarks;
  }

  noteMarksInFile(): void {
    noteInFile(this.keyOf("marks"), this.kept.value.marks);
  }

  /** Late submissions join the others. A file that is already there is not added again. */
  add(entries: Entry[]): Promise<void> {
    return this.changeEntries((old) => {
      const names = new Set(entries.map(({ name }) => name));
      const stays = old.filter(
        ({ name, text }) =>
          !names.has(name) || (text && !entries.some((other) => other.name === name && other.text === text)),
      );
      return [...stays, ...entries];
    });
  }

  async setRoster(roster: ClassList | undefined): Promise<void> {
    const ids = this.givenIds();
    await Promise.all([
      ids.size > 0 && this.change("marks", (marks) => refiled(marks, ids)),
      this.change("roster", () => roster),
    ]);
  }

  decide(...decisions: Decision[]): Promise<void> {
    const ids = this.givenIds();
    const filed = decisions.map((one) => ({ ...one, student: ids.get(one.student) ?? one.student }));
    return this.change("marks", (marks) => filed.reduce(withDecision, refiled(marks, ids)));
  }

  assign(ownership: Ownership): Promise<void> {
    const sheet = this.sheet.value;
    return this.change("marks", (marks) => withOwner(marks, sheet, ownership));
  }

  async merge(theirs: Marks): Promise<Conflict[]> {
    const ids = this.givenIds();
    const mergedInto = (ours: Marks) => merged(refiled(ours, ids), refiled(theirs, ids));
    const { conflicts } = mergedInto(this.kept.value.marks);
    const wasEmpty = !this.hasMarks;
    await this.change("marks", (marks) => mergedInto(marks).marks);
    if (wasEmpty) this.noteMarksInFile();
    return conflicts;
  }

  removeSubmissions(): Promise<void> {
    return this.changeEntries(() => []);
  }

  async removeAll(): Promise<void> {
    this.kept.value = this.nothing();
    this.unwritten = [];
    noteInFile(this.keyOf("marks"));
    try {
      await delMany(
        PARTS.map((part) => this.keyOf(part)),
        store,
      );
      this.otherTabs.postMessage(PARTS);
    } catch {
      this.isKept.value = false;
    }
    await this.grade();
  }

  /**
   * For each id that only the roster knows, the one that the student gave. Marks are filed under that, so that they
   * find the submission with another roster, or with none.
   */
  private givenIds(): Map<string, string> {
    const { rows } = this.sheet.value;
    const ids = new Map<string, string>();
    for (const { student, submissions, assigned, aliases } of rows) {
      const [alias] = aliases;
      if (alias && assigned.size === 0 && submissions.every((one) => one.student === alias)) ids.set(student, alias);
    }
    return ids;
  }

  private nothing(): Kept {
    return { entries: [], roster: undefined, marks: noMarks(this.assignment) };
  }

  private keyOf(part: string): string {
    return `${this.assignment.id} ${part}`;
  }

  /** A part as it is stored, with this page's unwritten changes. */
  private withUnwritten<Part extends keyof Kept>(part: Part, stored?: Kept[Part]): Kept[Part] {
    const changes = this.unwritten.filter((one) => one.part === part);
    return changes.reduce((value, { change }) => change(value as never) as Kept[Part], stored ?? this.nothing()[part]);
  }

  private show<Part extends keyof Kept>(part: Part, value: Kept[Part]): void {
    this.kept.value = { ...this.kept.value, [part]: value };
  }

  private async load(parts: readonly (keyof Kept)[]): Promise<void> {
    let stored: (Kept[keyof Kept] | undefined)[] = [];
    try {
      stored = await getMany(
        parts.map((part) => this.keyOf(part)),
        store,
      );
    } catch {
      this.isKept.value = false;
    }
    for (const [at, part] of parts.entries()) this.show(part, this.withUnwritten(part, stored[at]));
  }

  /** The change is made to what is stored, so that a second tab's marks are kept too. */
  private async change<Part extends keyof Kept>(part: Part, change: (old: Kept[Part]) => Kept[Part]): Promise<void> {
    if (!this.hasMarks) askToPersist();
    this.unwritten = [...this.unwritten, { part, change }];
    this.show(part, change(this.kept.value[part]));
    let written = this.unwritten;
    let stored = this.kept.value[part];
    const write = (old?: Kept[Part]): Kept[Part] => {
      written = this.unwritten.filter((one) => one.part === part);
      stored = this.withUnwritten(part, old);
      return stored;
    };
    try {
      await update(this.keyOf(part), write, store);
    } catch {
      this.isKept.value = false;
      return;
    }
    this.unwritten = this.unwritten.filter((one) => !written.includes(one));
    if (this.unwritten.length === 0) this.isKept.value = true;
    this.show(part, this.withUnwritten(part, stored));
    this.otherTabs.postMessage([part]);
  }

  /** The former files' scores are withdrawn at once, so that they cannot be exported while the store is written. */
  private async changeEntries(change: (old: Entry[]) => Entry[]): Promise<void> {
    this.job?.abort();
    this.progress.value = 0;
    await this.change("entries", change);
    await this.grade();
  }

  private async grade(): Promise<void> {
    this.job?.abort();
    this.job = new AbortController();
    const { signal: abort } = this.job;
    const onProgress = (share: number): void => {
      if (!abort.aborted) this.progress.value = Math.floor(100 * share) / 100;
    };
    onProgress(0);
    const grading = await gradeAll(this.pool, this.assignment, this.kept.value.entries, {
      signal: abort,
      onProgress,
    }).catch((error: Error) => error);
    if (abort.aborted) return;
    this.failure.value =
      grading instanceof Error ? `Grading stopped: ${grading.message} Reload to try again.` : undefined;
    if (!(grading instanceof Error)) this.grading.value = grading;
    this.progress.value = undefined;
  }
}
