// The page's state. Data goes one way: a move → the checked document → the address and the runner → views.
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { knownCause } from "../../lab/document/breakdown.ts";
import type { Catalog } from "../../lab/document/catalog.ts";
import { inPageWords } from "../../lab/document/control-names.ts";
import { computedPart, type Experiment, MissingData, Refusal } from "../../lab/document/document.ts";
import { type View, viewOf, withView } from "../../lab/document/view.ts";
import { olderEngineNote, type Reference } from "../../lab/document/wording.ts";
import { exampleText } from "../../lab/examples/example.ts";
import { opening } from "../../lab/examples/opening.ts";
import { withTrueCaption } from "../../lab/moves/example-caption.ts";
import { withMatchedParameters } from "../../lab/moves/matched-parameters.ts";
import type { Move } from "../../lab/moves/moves.ts";
import { withoutSearch, withStaleStepSizesMarked } from "../../lab/moves/step-sizes.ts";
import type { Pool } from "../../lab/workers/pool.ts";
import { isEmbedded } from "./embedding.ts";
import { Gestures } from "./gestures.ts";
import { type MainRuns, mainRuns, type Results } from "./main-runs.ts";
import type { Keeper, Rules } from "./rules.ts";
import { Runner } from "./runner.ts";
import { StepSizeSearch } from "./step-size-search.ts";
import { type TableRequest, Tables } from "./tables.ts";
import { Timeline } from "./timeline.ts";

export interface Notice {
  text: string;
  isError?: boolean;
}

const LOWERED = "A run went below the minimum that the lab had found, so the lab searched again from there.";
const NOT_OPENED = "That experiment was not opened, because its table is missing. The page shows another one.";

/** A view that spells out its defaults is the same as one that leaves them out. */
const isSameDocument = (a: Experiment, b: Experiment): boolean =>
  JSON.stringify(withView(a, {})) === JSON.stringify(withView(b, {}));

export class Lab {
  readonly catalog: Catalog;
  readonly experiment = signal<Experiment>(undefined as never);
  readonly view = computed<View>(() => viewOf(this.experiment.value));
  /** Changes only when a result could. */
  readonly computedText = computed<string>(() => computedPart(this.experiment.value));
  readonly notice = signal<Notice | undefined>(undefined);
  readonly address: Keeper;
  readonly runner: Runner<MainRuns>;
  readonly tableRequest = signal<TableRequest | undefined>(undefined);
  /** The latest experiment whose minimum is at hand. It lags only while that is being found. */
  readonly ready: ReadonlySignal<Experiment>;
  readonly setUp: Tables["setUp"];
  readonly readyText = computed<string>(() => computedPart(this.ready.value));
  readonly reference = computed<Reference>(() => this.pool.core.reference(this.readyText.value));

  /** The latest results, with the present labels and view if they are of the present experiment. */
  readonly results = computed<Results | undefined>(() => {
    const results = this.runner.results.value;
    const isPresent = results && computedPart(results.experiment) === this.computedText.value;
    return isPresent ? { ...results, experiment: this.experiment.value } : results;
  });

  /** Earlier results that the chart and the table keep beside the present ones. */
  readonly pinned = signal<Results | undefined>(undefined);

  readonly timeline: Timeline = new Timeline(this);

  private readonly gestures = new Gestures(() => this.address.flush());
  private recordedGesture?: object;
  private openings = 0;
  private readonly tables: Tables;
  private readonly search: StepSizeSearch = new StepSizeSearch(this, (settled) => this.amend(settled));

  private constructor(
    readonly pool: Pool,
    keeper: (onNavigate: () => void) => Keeper,
    readonly rules?: Rules,
  ) {
    this.address = keeper(() => void this.followAddress());
    this.catalog = pool.core.catalog;
    this.tables = new Tables(pool, (text) => this.say(text));
    this.ready = this.tables.ready;
    this.setUp = this.tables.setUp;
    this.tables.ready.value = pool.core.read(exampleText(opening));
    this.runner = new Runner(pool, mainRuns(pool, !rules), (results) => {
      this.search.afterRun();
      this.takeLowerMinimum(results);
    });
    let asked: TableRequest["missing"];
    this.tableRequest.subscribe((request) => {
      if (asked && !request && !pool.data.tableOf(asked.reference)) this.say(NOT_OPENED, true);
      asked = request?.missing;
    });
  }

  static async open(pool: Pool, keeper: (onNavigate: () => void) => Keeper, rules?: Rules): Promise<Lab> {
    const lab = new Lab(pool, keeper, rules);
    await lab.followAddress();
    return lab;
  }

  /** Makes a move, as one step of the history. If the core refuses it, nothing changes and the reason is returned. */
  edit(wanted: Move): string | undefined {
    const before = this.experiment.value;
    const move = this.rules?.confine(wanted) ?? wanted;
    if (typeof move === "string") return inPageWords(this.catalog, move, wanted.experiment);
    const { changes = [], keepsStepSizes } = move;
    const experiment = this.rules || keepsStepSizes ? move.experiment : withMatchedParameters(before, move.experiment);
    let next: Experiment;
    try {
      next = this.pool.core.read(JSON.stringify({ ...experiment, engine: this.catalog.engine }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // An edit elsewhere is not held up by a sweep that it leaves without meaning.
      if (!error.message.startsWith("sweep") || experiment.sweep !== before.sweep)
        return inPageWords(this.catalog, error.message, experiment);
      return this.edit({
        ...move,
        experiment: { ...experiment, sweep: undefined },
        changes: [...changes, "The sweep no longer fits, so it was removed."],
      });
    }
    // In an assignment, finding step sizes is the student's work.
    if (this.rules || keepsStepSizes) next = withoutSearch(next);
    else next = withStaleStepSizesMarked(this.catalog, before, next);
    if (isSameDocument(next, before)) {
      if (changes.length > 0) this.say(changes.join(" "));
      return undefined;
    }
    // Opening a sweep's cell, or taking back what was typed, leaves an example's claims true.
    if (!keepsStepSizes) next = withTrueCaption(before, next);
    if (next.steps !== before.steps) next = withView(next, { zoom: undefined });
    const gesture = this.gestures.current;
    const isNew = !gesture || gesture !== this.recordedGesture;
    this.recordedGesture = gesture;
    // A frame shares its history with the page around it, whose Back must stay its own.
    this.address.write(next, { isNew: isNew && !isEmbedded, soon: gesture !== undefined });
    if (isNew || changes.length > 0) this.say(changes.join(" "));
    this.adopt(next);
    return undefined;
  }

  /** The same, for a control that has no place of its own for a refusal. */
  editOrSay(move: Move): void {
    const refusal = this.edit(move);
    if (refusal) this.say(refusal, true);
  }

  /** Changes how the experiment is shown, without a step in the history. */
  look(change: Partial<View>): void {
    this.experiment.value = withView(this.experiment.value, change);
    this.address.write(this.experiment.value, { isNew: false, soon: true });
  }

  /** Replaces the experiment with a document from outside. A refusal is shown, and the experiment stays. */
  async load(text: string | Promise<string>): Promise<void> {
    if (await this.tryToAdopt(text)) this.address.write(this.experiment.value, { isNew: !isEmbedded });
  }

  /** Stops the set-up and all that waits for it, until `resume` or the next edit. */
  cancelSetUp(): void {
    this.search.stop();
    this.runner.suspend({ state: "idle" });
    this.runner.results.value = undefined;
    this.tables.cancel();
  }

  resume(): void {
    this.adopt(this.experiment.value);
  }

  say(text: string, isError = false): void {
    this.notice.value = text ? { text: isError ? inPageWords(this.catalog, text) : text, isError } : undefined;
  }

  private async followAddress(): Promise<void> {
    const fallback = exampleText(opening);
    const turn = this.openings + 1;
    const adopted = await this.tryToAdopt(
      this.address.read().then((text) => text ?? fallback),
      this.address.isRevisit?.(),
    );
    if (!adopted && this.openings !== turn && this.experiment.peek()) return;
    // A first link that cannot be opened stays in the address, where it can be mended or copied.
    if (!adopted && !this.experiment.peek()) this.adopt(this.pool.core.read(fallback));
    else this.address.write(this.experiment.value, { isNew: false, isAsRead: adopted });
  }

  /** Only a step of the user's own history `resumes` a search: a link or a file runs with the step sizes that it has. */
  private async tryToAdopt(text: string | Promise<string>, resumes = false): Promise<boolean> {
    const turn = ++this.openings;
    try {
      const detached = await this.tables.atHand(await text);
      // A document that had to wait for its table gives way to one that was opened since.
      if (turn !== this.openings) return false;
      const experiment = this.pool.core.read(detached);
      this.say(olderEngineNote(this.catalog, experiment) ?? "");
      this.adopt(resumes ? experiment : withoutSearch(experiment));
      return true;
    } catch (error) {
      const cause = knownCause(error);
      if (!(error instanceof Refusal) && !cause) throw error;
      if (turn !== this.openings) return false;
      if (error instanceof MissingData)
        this.tableRequest.value = { missing: { text: await text, reference: error.reference } };
      else this.say(error instanceof Refusal ? error.message : `That could not be opened: ${cause}.`, true);
      return false;
    }
  }

  private adopt(experiment: Experiment): void {
    batch(() => {
      this.experiment.value = experiment;
      void this.tables.prepare(experiment);
      this.search.follow(experiment, this.gestures.isDragging);
    });
  }

  private takeLowerMinimum({ experiment, lowered }: Results): void {
    if (!lowered || computedPart(experiment) !== this.computedText.value) return;
    const before = this.experiment.value;
    const next = withView({ ...before, objective: lowered.objective }, { lowestSeen: viewOf(lowered).lowestSeen });
    this.say(LOWERED);
    this.amend(withStaleStepSizesMarked(this.catalog, before, this.pool.core.read(JSON.stringify(next))));
  }

  /** Takes in what the page has worked out for the last edit, as part of the same step of the history. */
  private amend(settled: Experiment): void {
    this.adopt(settled);
    this.address.write(settled, { isNew: false, soon: this.gestures.current !== undefined });
  }
}

export const LabContext = createContext<Lab>(undefined as never);

export function useLab(): Lab {
  return useContext(LabContext);
}
