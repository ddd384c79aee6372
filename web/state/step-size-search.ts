// Finds step sizes for the methods that an edit leaves without a working one.
import type { Experiment } from "../engine/document.ts";
import { formatNumber, methodNames } from "../engine/wording.ts";
import type { Lab } from "./lab.ts";
import type { Results } from "./main-runs.ts";
import { findStepSizes, methodsToRescue } from "./step-sizes.ts";

export class StepSizeSearch {
  /** The methods that the search under way is for. */
  methods: number[] = [];
  /** Whether step sizes may be replaced if the next results show them to diverge. */
  mayRescue = false;
  private searching?: AbortController;

  constructor(
    private readonly lab: Pick<Lab, "pool" | "catalog" | "runner" | "notice" | "say">,
    private readonly onFound: (stepSizes: Map<number, number>) => void,
  ) {}

  /** Drops any search, then runs the experiment, or first searches for these methods. */
  follow(experiment: Experiment, methods: number[]): void {
    this.searching?.abort();
    this.methods = methods;
    if (methods.length === 0) this.lab.runner.show(experiment);
    else void this.search(experiment);
  }

  rescue({ experiment, methods }: Results): void {
    const diverged = this.mayRescue ? methodsToRescue(experiment, methods) : [];
    this.mayRescue = false;
    if (diverged.length > 0) this.follow(experiment, diverged);
  }

  private async search(experiment: Experiment): Promise<void> {
    const { lab } = this;
    this.searching = new AbortController();
    const abort = this.searching.signal;
    lab.runner.suspend({ state: "tuning" });
    const found = await findStepSizes(lab.pool, experiment, this.methods, abort).catch(() => new Map<number, number>());
    if (abort.aborted) return;
    const names = methodNames(lab.catalog, experiment);
    const changed = [...found].filter(([index, stepSize]) => stepSize !== experiment.methods[index]?.stepSize);
    if (changed.length > 0) {
      const list = changed.map(([index, stepSize]) => `${names[index]} ${formatNumber(stepSize)}`).join(", ");
      const earlier = lab.notice.value?.text.replace(/ ?Step sizes that work here:.*/, "") ?? "";
      lab.say(`${earlier} Step sizes that work here: ${list}.`.trim());
    }
    this.onFound(found);
  }
}
