// One task, as a student works on it: a lab whose experiment is the variant with the student's settings.
import { computed, effect, signal } from "@preact/signals";
import type { Assignment, Settings, Task } from "../../../lab/course/assignment.ts";
import { freeRuleOf, refuseForbidden } from "../../../lab/course/rule-limits.ts";
import { aboutRule } from "../../../lab/course/rule-task.ts";
import { allowsKinetic, judgedAlone, refuseLongRun, settingsOf, withSettings } from "../../../lab/course/settings.ts";
import { variantOf } from "../../../lab/course/variant.ts";
import { computedPart, type Experiment, Refusal } from "../../../lab/document/document.ts";
import { valueAt } from "../../../lab/document/paths.ts";
import type { Move } from "../../../lab/moves/moves.ts";
import type { Pool } from "../../../lab/workers/pool.ts";
import { Lab } from "../../state/lab.ts";
import type { Keeper, Rules } from "../../state/rules.ts";
import type { Work } from "./work.ts";

type Saved = Settings | undefined;

export class Attempt implements Keeper, Rules {
  readonly variant: Experiment;
  private readonly past = signal<Saved[]>([]);
  private readonly future = signal<Saved[]>([]);
  readonly canUndo = computed(() => this.past.value.length > 0);
  readonly canRedo = computed(() => this.future.value.length > 0);
  /** Where the rule goes that the student writes. Only its own box changes it, so nothing else can lose it. */
  private readonly rulePath?: string;
  private readonly written = computed(() => this.work.answerTo(this.task.id).text ?? this.startingText);
  private readonly saved = computed((): Saved => {
    if (this.task.kind === "rule") return { [this.rulePath as string]: this.written.value };
    return this.work.answerTo(this.task.id).settings;
  });
  /** It stays in the lab while the student's text cannot be run. */
  private lastRule: Settings = {};
  /** What the lab was last given or has last written. */
  private shown: Saved;
  private view?: object;

  private constructor(
    private readonly pool: Pool,
    readonly assignment: Assignment,
    readonly task: Task,
    readonly work: Work,
  ) {
    this.variant = { ...variantOf(pool.core, assignment, task, work.student), title: task.title };
    this.rulePath = task.kind === "rule" ? `methods.${task.method}.text` : freeRuleOf(task);
  }

  static async open(
    pool: Pool,
    assignment: Assignment,
    task: Task,
    work: Work,
  ): Promise<{ attempt: Attempt; lab: Lab }> {
    const attempt = new Attempt(pool, assignment, task, work);
    const keeper = (onNavigate: () => void): Keeper => {
      attempt.shown = attempt.saved.peek();
      // Undo, another tab or an opened submission has changed the settings.
      effect(() => void (attempt.saved.value !== attempt.shown && queueMicrotask(onNavigate)));
      return attempt;
    };
    return { attempt, lab: await Lab.open(pool, keeper, attempt) };
  }

  /** The experiment that grading will run; or why the saved settings are refused, as a corrected assignment may do. */
  get graded(): Experiment | string {
    return this.allowed(this.saved.value ?? {});
  }

  get startingText(): string {
    const { task, rulePath, variant } = this;
    return task.kind === "rule" ? task.starter : rulePath ? String(valueAt(variant, rulePath)) : "";
  }

  get ruleText(): string {
    return String(this.saved.value?.[this.rulePath ?? ""] ?? this.startingText);
  }

  writeRule(text: string): void {
    const settings = { ...this.saved.peek(), [this.rulePath as string]: text };
    this.work.change(this.task.id, this.task.kind === "rule" ? { text } : { settings });
  }

  confine({ experiment }: Move): Move | string {
    const allowed = this.allowed({ ...settingsOf(this.task, experiment), ...this.ruleIn(this.present()) });
    if (typeof allowed === "string") return allowed;
    const sweep = this.offersTab("sweep") ? experiment.sweep : undefined;
    const isWhole = computedPart(allowed) === computedPart({ ...experiment, engine: allowed.engine });
    const changes = isWhole ? [] : ["The settings that this task locks were not changed."];
    return { experiment: { ...allowed, sweep, view: experiment.view }, changes };
  }

  offersTab(id: string): boolean {
    const tool = { sweep: "sweeps" as const, tune: "tuning" as const }[id];
    return !tool || this.assignment.allow.tools.includes(tool);
  }

  offersKinetic(kind: string): boolean {
    return allowsKinetic(this.assignment.allow, kind);
  }

  isStartFree(): boolean {
    return this.task.free.includes("start");
  }

  async read(): Promise<string> {
    this.shown = this.saved.peek();
    return JSON.stringify({ ...this.present(), view: this.view });
  }

  write(experiment: Experiment, { isNew }: { isNew: boolean }): void {
    this.view = experiment.view;
    const settings = settingsOf(this.task, experiment);
    // The lab also writes when only its view has changed, and when it has just been given settings.
    const inForce = settingsOf(this.task, this.pool.core.read(JSON.stringify(this.present())));
    if (this.shown !== this.saved.peek() || JSON.stringify(settings) === JSON.stringify(inForce)) return;
    if (isNew) this.remember();
    this.shown = this.withOwnRule(settings);
    this.work.change(this.task.id, { settings: this.shown });
  }

  flush(): void {}

  reset(): void {
    this.remember();
    this.work.change(this.task.id, { settings: this.withOwnRule(undefined) });
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private remember(): void {
    this.past.value = [...this.past.value, this.saved.value];
    this.future.value = [];
  }

  private travel(from: typeof this.past, to: typeof this.past): void {
    if (from.value.length === 0) return;
    const settings = from.value.at(-1);
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, this.saved.value];
    this.work.change(this.task.id, { settings: this.withOwnRule(settings) });
  }

  private withOwnRule(settings: Saved): Saved {
    return this.rulePath ? { ...settings, [this.rulePath]: this.ruleText } : settings;
  }

  private ruleIn(experiment: Experiment): Settings {
    return this.rulePath ? { [this.rulePath]: valueAt(experiment, this.rulePath) } : {};
  }

  private present(): Experiment {
    const { graded } = this;
    if (typeof graded !== "string") this.lastRule = this.ruleIn(graded);
    const standIn = { ...this.saved.value, ...this.ruleIn(this.variant), ...this.lastRule };
    const shown = typeof graded === "string" ? this.allowed(standIn) : graded;
    return typeof shown === "string" ? this.variant : shown;
  }

  private allowed(settings: Settings): Experiment | string {
    const { core } = this.pool;
    try {
      const open = this.task.kind === "rule" ? { ...this.task, free: [this.rulePath as string] } : this.task;
      const experiment = withSettings(core.catalog, this.assignment, open, this.variant, settings);
      core.open(computedPart(experiment));
      refuseLongRun(core, computedPart(judgedAlone(this.task, experiment)));
      refuseForbidden(core, this.task, experiment);
      return experiment;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return aboutRule(error.message);
    }
  }
}
