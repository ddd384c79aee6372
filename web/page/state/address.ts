// Keeps the address and the browser's history in step with the experiment.
import { signal } from "@preact/signals";
import { type Experiment, Refusal } from "../../lab/document/document.ts";
import { viewOf } from "../../lab/document/view.ts";
import { decodeLink, encodeFragment, LONGEST_FRAGMENT } from "../../lab/links/link.ts";
import type { Keeper, Writing } from "./rules.ts";

interface Entry {
  index: number;
  /** The document. Browsers keep it through a reload, also when it is too large for the address. A link that is still opening has none. */
  text?: string;
  /** There is an entry after this one, which a reload would otherwise forget. */
  hasNext?: boolean;
}

const TOO_LARGE = "too-large-for-a-link";
/** Safari refuses more than ten changes to its history a second. */
const WRITE_DELAY_MS = 200;
/** Browsers forget old entries, and a step to one of those never arrives. */
const LONGEST_TRAVEL_MS = 2000;

export class Address implements Keeper {
  readonly canUndo = signal(false);
  readonly canRedo = signal(false);
  private index = this.entry()?.index ?? 0;
  private lastIndex = this.index;
  private navigations = 0;
  private waiting?: Writing & { experiment: Experiment };
  private timer?: ReturnType<typeof setTimeout>;
  private writes: Promise<void> = Promise.resolve();

  constructor(onNavigate: () => void) {
    this.moveTo(this.index);
    addEventListener("popstate", () => {
      this.waiting = undefined;
      this.navigations++;
      // An entry without a state is a link that was pasted into this tab. It may be left before it has opened.
      if (!this.entry()) {
        this.lastIndex = this.index + 1;
        history.replaceState({ index: this.lastIndex } satisfies Entry, "");
      }
      this.moveTo((this.entry() as Entry).index);
      onNavigate();
    });
  }

  /** The document of the present entry; undefined for the bare page. Throws a Refusal. */
  async read(): Promise<string | undefined> {
    const text = this.entry()?.text;
    if (text || location.hash.length <= 1) return text;
    if (location.hash === `#${TOO_LARGE}`)
      throw new Refusal("That experiment was too large for a link. Ask for it as a file.");
    if (location.hash.startsWith("#lesson-"))
      return (await import("../../lab/lessons/library.ts")).linkedStep(location.hash);
    return decodeLink(location.hash);
  }

  isRevisit(): boolean {
    return this.entry()?.text !== undefined;
  }

  /** Writes a new entry or amends the present one: now, or once a stream of edits pauses. */
  write(experiment: Experiment, { isNew, soon, isAsRead }: Writing): void {
    if (isNew) this.flush();
    this.waiting = { experiment, isAsRead, isNew: isNew || (this.waiting?.isNew ?? false) };
    clearTimeout(this.timer);
    if (soon) this.timer = setTimeout(() => this.flush(), WRITE_DELAY_MS);
    else this.flush();
  }

  flush(): void {
    if (!this.waiting) return;
    const { experiment, isNew, isAsRead } = this.waiting;
    this.waiting = undefined;
    const { navigations } = this;
    this.enqueue(async () => {
      const fragment = await encodeFragment(experiment).catch(() => TOO_LARGE);
      // The entry that this was for has been left.
      if (navigations !== this.navigations) return;
      const text = JSON.stringify(experiment);
      const present = this.entry();
      if (isNew && present && !present.hasNext) history.replaceState({ ...present, hasNext: true }, "");
      const entry: Entry = { index: this.index + Number(isNew), text, hasNext: !isNew && this.index < this.lastIndex };
      // A lesson's short link stays until something is changed.
      const isUnchanged = present?.text === undefined ? isAsRead : present.text === text;
      const isShort = isUnchanged && location.hash === `#lesson-${viewOf(experiment).lesson}`;
      // A bare fragment keeps the path and the query, and is all that a file or a sandboxed frame may change.
      history[isNew ? "pushState" : "replaceState"](
        entry,
        "",
        isShort ? location.hash : `#${fragment.length <= LONGEST_FRAGMENT ? fragment : TOO_LARGE}`,
      );
      if (isNew) this.lastIndex = entry.index;
      this.moveTo(entry.index);
    });
  }

  undo(): void {
    this.flush();
    this.enqueue(() => this.index > 0 && this.travel(-1));
  }

  redo(): void {
    this.flush();
    this.enqueue(() => this.index < this.lastIndex && this.travel(1));
  }

  /** Settles on arrival, so that a second Undo knows where it stands and cannot leave the page. */
  private travel(steps: number): Promise<unknown> {
    history.go(steps);
    return new Promise((arrive) => {
      addEventListener("popstate", arrive, { once: true });
      setTimeout(arrive, LONGEST_TRAVEL_MS);
    });
  }

  private enqueue(action: () => unknown): void {
    this.writes = this.writes.then(async () => void (await action())).catch(reportError);
  }

  private moveTo(index: number): void {
    this.index = index;
    this.lastIndex = Math.max(this.lastIndex, this.entry()?.hasNext ? index + 1 : index);
    this.canUndo.value = index > 0;
    this.canRedo.value = index < this.lastIndex;
  }

  private entry(): Entry | undefined {
    return typeof history.state?.index === "number" ? history.state : undefined;
  }
}
