// The tables that the lab's documents name: finding them, keeping them for a reload, and finding their minima.
import { signal } from "@preact/signals";
import {
  computedPart,
  type Experiment,
  type Kinded,
  MissingData,
  type OwnData,
  ownDataOf,
} from "../../lab/document/document.ts";
import type { Pool } from "../../lab/workers/pool.ts";
import { isEmbedded } from "./embedding.ts";

/** What the table dialog is open for. With no field, it is to open a new table. */
export interface TableRequest {
  file?: Blob;
  /** To choose this regression's columns. */
  present?: Kinded;
  /** To supply the table that this document leaves out. */
  missing?: { text: string; reference: OwnData };
}

const PROGRESS_MS = 200;

export class Tables {
  readonly ready = signal<Experiment>(undefined as never);
  /** The share of a long set-up that is done, while there is one. */
  readonly setUp = signal<number | "cancelled" | undefined>(undefined);
  private preparing?: AbortController;
  private shelved?: string;

  constructor(
    private readonly pool: Pool,
    private readonly say: (text: string) => void,
  ) {}

  /** The document as the core reads it, with its table in the pool. Throws a Refusal, or MissingData. */
  async atHand(text: string): Promise<string> {
    try {
      return await this.pool.data.detach(text);
    } catch (error) {
      const isFound =
        error instanceof MissingData && (await (await import("./table-shelf.ts")).unshelve(this.pool, error.reference));
      if (!isFound) throw error;
      return text;
    }
  }

  async prepare(experiment: Experiment): Promise<void> {
    this.preparing?.abort();
    const preparing = new AbortController();
    const abort = preparing.signal;
    this.preparing = preparing;
    this.shelve(ownDataOf(experiment));
    // The runner waits for the same search, and reports a failure.
    const text = computedPart(experiment);
    this.setUp.value = undefined;
    if (!this.pool.data.isSolved(text)) {
      let share = 0;
      const showing = setInterval(() => abort.aborted || Object.assign(this.setUp, { value: share }), PROGRESS_MS);
      await this.pool.data
        .solve(text, abort, (done) => {
          share = Math.max(share, done);
        })
        .catch(() => preparing.abort());
      clearInterval(showing);
    }
    if (this.preparing === preparing) this.setUp.value = undefined;
    if (!abort.aborted) this.ready.value = experiment;
  }

  cancel(): void {
    this.preparing?.abort();
    this.preparing = undefined;
    this.setUp.value = "cancelled";
  }

  private shelve(own: OwnData | undefined): void {
    if (isEmbedded || !own || own.digest === this.shelved) return;
    this.shelved = own.digest;
    import("./table-shelf.ts")
      .then(({ shelve }) => shelve(this.pool, own))
      .catch(() => this.say("This browser cannot keep your table, so a reload will ask for its file again."));
  }
}
