// The grading page's state. The class's files, roster and marks are kept in the browser by the assignment's id.
import { computed, signal } from "@preact/signals";
import { delMany, get, update } from "idb-keyval";
import type { Pool } from "../../engine/pool.ts";
import type { Assignment } from "../assignment.ts";
import { teachingStore } from "../drafts.ts";
import type { ClassList } from "../grading/class-list.ts";
import { type Grading, gradeAll } from "../grading/grade.ts";
import type { Entry } from "../grading/intake.ts";
import { type Conflict, type Decision, type Marks, merged, noMarks, withDecision } from "../grading/marks.ts";
import { sheetOf } from "../grading/sheet.ts";

const store = teachingStore("grading");

interface Kept {
  entries: Entry[];
  roster: ClassList | undefined;
  marks: Marks;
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
  private writing = 0;

  private constructor(
    readonly pool: Pool,
    readonly assignment: Assignment,
  ) {
    this.kept = signal<Kept>(this.nothing());
  }

  static async open(pool: Pool, assignment: Assignment): Promise<Desk> {
    const desk = new Desk(pool, assignment);
    try {
      const [entries = [], roster, marks = noMarks(assignment)] = await Promise.all(
        ["entries", "roster", "marks"].map((part) => get(desk.keyOf(part), store)),
      );
      desk.kept.value = { entries, roster, marks };
    } catch {
      desk.isKept.value = false;
    }
    void desk.grade();
    return desk;
  }

  /** True if closing the page now would lose marks. */
  get wouldLose(): boolean {
    const { scores, picks } = this.kept.value.marks;
    return (this.writing > 0 || !this.isKept.value) && scores.length + picks.length > 0;
  }

  /** Late submissions join the others. A file that is already there is not added again. */
  async add(entries: Entry[]): Promise<void> {
    await this.change("entries", (old) => {
      const names = new Set(entries.map(({ name }) => name));
      const stays = old.filter(
        ({ name, text }) =>
          !names.has(name) || (text && !entries.some((other) => other.name === name && other.text === text)),
      );
      return [...stays, ...entries];
    });
    await this.grade();
  }

  setRoster(roster: ClassList | undefined): Promise<void> {
    return this.change("roster", () => roster);
  }

  decide(decision: Decision): Promise<void> {
    return this.change("marks", (marks) => withDecision(marks, decision));
  }

  async merge(theirs: Marks): Promise<Conflict[]> {
    const { conflicts } = merged(this.kept.value.marks, theirs);
    await this.change("marks", (marks) => merged(marks, theirs).marks);
    return conflicts;
  }

  async removeSubmissions(): Promise<void> {
    await this.change("entries", () => []);
    await this.grade();
  }

  async removeAll(): Promise<void> {
    this.kept.value = this.nothing();
    if (this.isKept.value)
      await delMany(
        Object.keys(this.kept.value).map((part) => this.keyOf(part)),
        store,
      );
    await this.grade();
  }

  private nothing(): Kept {
    return { entries: [], roster: undefined, marks: noMarks(this.assignment) };
  }

  private keyOf(part: string): string {
    return `${this.assignment.id} ${part}`;
  }

  /** The change is made to what is stored, so that a second tab's marks are kept too. */
  private async change<Part extends keyof Kept>(part: Part, changed: (old: Kept[Part]) => Kept[Part]): Promise<void> {
    const show = (value: Kept[Part]): void => {
      this.kept.value = { ...this.kept.value, [part]: value };
    };
    let stored = changed(this.kept.value[part]);
    show(stored);
    this.writing++;
    try {
      // After a failure the store lacks some changes, so this page's state is written whole.
      const isWhole = !this.isKept.value;
      await update<Kept[Part]>(this.keyOf(part), (old) => (stored = old && !isWhole ? changed(old) : stored), store);
      if (this.writing === 1) show(stored);
    } catch {
      this.isKept.value = false;
    }
    this.writing--;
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
