import type { ReadonlySignal } from "@preact/signals";
import type { Experiment } from "../../lab/document/document.ts";
import type { Move } from "../../lab/moves/moves.ts";

export interface Writing {
  /** It is a new step of the history. */
  isNew: boolean;
  /** It may wait until a stream of edits pauses. */
  soon?: boolean;
  /** The experiment is the one that `read` gave. */
  isAsRead?: boolean;
}

/** Where the experiment is kept between edits: the address, or a student's saved work. */
export interface Keeper {
  readonly canUndo: ReadonlySignal<boolean>;
  readonly canRedo: ReadonlySignal<boolean>;
  /** The document to open; undefined for the opening example. Throws a Refusal. */
  read(): Promise<string | undefined>;
  /** True if that document is one that this page wrote, and not a link from outside. */
  isRevisit?(): boolean;
  write(experiment: Experiment, how: Writing): void;
  flush(): void;
  undo(): void;
  redo(): void;
}

/** What an assignment allows. The open lab has no rules. */
export interface Rules {
  /** The part of a move that is allowed, or why none is. */
  confine(move: Move): Move | string;
  offersTab(id: string): boolean;
  offersKinetic(kind: string): boolean;
  isStartFree(): boolean;
}
