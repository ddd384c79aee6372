// Finds the step sizes that a document is waiting for, and decides what the runner shows meanwhile.

import { causeOf } from "../../lab/document/breakdown.ts";
import type { Experiment } from "../../lab/document/document.ts";
import { showNumber } from "../../lab/document/powers.ts";
import { methodNames } from "../../lab/document/wording.ts";
import { awaitingSearch, findStepSize, searchKeyOf, withStepSizes } from "../../lab/moves/step-sizes.ts";
import type { Lab } from "./lab.ts";

/** During a drag, a search starts once the value has rested for this long. */
const REST_MS = 50;
const MOST_REMEMBERED_LETTERS = 1e6;
const ANNOUNCEMENT = "Step sizes chosen for this problem:";

export class StepSizeSearch {
  private searching?: AbortController;
  /** Step sizes by their problem, so that coming back to one takes no time. */
  private readonly remembered = new Map<string, number>();
  private rememberedLetters = 0;

  constructor(
    private readonly lab: Pick<Lab, "pool" | "catalog" | "experiment" | "runner" | "notice" | "say">,
    private readonly onFound: (experiment: Experiment) => void,
  ) {}

  /**
   * Drops any search, then runs the experiment, after the search that it asks for. A drag cannot wait for that,
   * so it runs at once with the step sizes that it has.
   */
  follow(experiment: Experiment, isDragged: boolean): void {
    const { runner } = this.lab;
    this.stop();
    const methods = awaitingSearch(experiment);
    if (methods.length > 0 && !isDragged) runner.suspend({ state: "tuning" });
    else runner.show(experiment);
    if (methods.length === 0) {
      if (runner.activity.peek().state === "tuning") runner.halt({ state: "idle" });
      return;
    }
    this.searching = new AbortController();
    void this.search(experiment, methods, isDragged, this.searching.signal);
  }

  stop(): void {
    this.searching?.abort();
    this.searching = undefined;
  }

  /** Results that were run during a search are not the last word, so the page goes on saying that it is busy. */
  afterRun(): void {
    if (this.searching) this.lab.runner.halt({ state: "tuning" });
  }

  private async search(experiment: Experiment, methods: number[], waits: boolean, abort: AbortSignal): Promise<void> {
    const { lab } = this;
    // Even a small search waits for a task of its own, so that it never holds up the control that asked for it.
    const rested = new Promise((resume) => setTimeout(resume, waits ? REST_MS : 0));
    const find = async (index: number): Promise<[number, number]> => {
      const key = searchKeyOf(lab.catalog, experiment, index);
      const known = this.remembered.get(key);
      return [
        index,
        known ?? this.remember(key, await rested.then(() => findStepSize(lab.pool, experiment, index, abort))),
      ];
    };
    try {
      const found = new Map(await Promise.all(methods.map(find)));
      if (abort.aborted) return;
      const settled = withStepSizes(lab.experiment.peek(), found);
      this.announce(experiment, settled);
      this.onFound(settled);
    } catch (error) {
      if (abort.aborted) return;
      this.stop();
      lab.say(
        `No step sizes could be found (${causeOf(error)}), so the last ones are used until your next change.`,
        true,
      );
      lab.runner.suspend({ state: "idle" });
      lab.runner.show(experiment);
    }
  }

  private remember(key: string, stepSize: number): number {
    this.rememberedLetters += key.length;
    if (this.rememberedLetters > MOST_REMEMBERED_LETTERS) {
      this.remembered.clear();
      this.rememberedLetters = key.length;
    }
    this.remembered.set(key, stepSize);
    return stepSize;
  }

  private announce(before: Experiment, settled: Experiment): void {
    const { catalog, notice } = this.lab;
    const methods = awaitingSearch(before);
    const sizeOf = (experiment: Experiment, index: number): number => experiment.methods[index]?.stepSize as number;
    if (notice.peek()?.isError || methods.every((index) => sizeOf(before, index) === sizeOf(settled, index))) return;
    const names = methodNames(catalog, settled, showNumber);
    const list = methods.map((index) => `${names[index]} ${showNumber(sizeOf(settled, index))}`).join(", ");
    this.lab.say(`${notice.peek()?.text.split(ANNOUNCEMENT)[0]?.trim() ?? ""} ${ANNOUNCEMENT} ${list}.`.trim());
  }
}
