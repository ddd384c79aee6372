// How a table and its minimum reach an instance of the core.
import type { Table } from "../tables/table.ts";
import type { Core } from "./core.ts";

export type Message =
  | { kind: "open"; key: string; columns: string; rows: number }
  | { kind: "fill"; key: string; offset: number; values: Float64Array }
  | { kind: "forget"; key: string }
  | { kind: "remember"; text: string; solution: Float64Array }
  | { kind: "search"; text: string };

/** A table, with its columns as the core reads them. */
export interface Held {
  table: Table;
  columns: string;
}

const VALUES_IN_A_MESSAGE = 1 << 18;
const SEARCH_MS = 20;

export function* messagesOf(key: string, { table, columns }: Held): Generator<Message> {
  yield { kind: "open", key, columns, rows: table.rows };
  for (let offset = 0; offset < table.values.length; offset += VALUES_IN_A_MESSAGE) {
    yield { kind: "fill", key, offset, values: table.values.slice(offset, offset + VALUES_IN_A_MESSAGE) };
  }
}

/** Looks for the minimum for a while. The result is empty until it is found. */
function search(core: Core, text: string): Float64Array {
  const deadline = performance.now() + SEARCH_MS;
  for (;;) {
    core.api.advanceSolution(core.open(text));
    const solution = core.api.packedSolution(core.open(text));
    if (solution.length > 0 || performance.now() > deadline) return solution;
  }
}

/** Only "search" has an answer. */
export function receive(core: Core, message: Message): Float64Array | undefined {
  if (message.kind === "search") return search(core, message.text);
  if (message.kind === "open") core.api.openTable(message.key, message.columns, message.rows);
  if (message.kind === "fill") core.api.fillTable(message.key, message.offset, message.values);
  if (message.kind === "forget") core.forgetTable(message.key);
  if (message.kind === "remember") core.api.rememberSolution(core.open(message.text), message.solution);
}

/** A worker, and what it has been given. */
export class Recipient {
  private readonly keys = new Set<string>();
  private solvedText?: string;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(readonly send: (message: Message) => Promise<Float64Array | undefined>) {}

  /** Gives it the table at `key` unless it has it, and takes away those that are no longer `held`. */
  giveTable(key: string, held: ReadonlyMap<string, Held>): Promise<unknown> {
    const wanted = held.get(key) as Held;
    this.queue = this.queue.then(async () => {
      for (const old of this.keys) {
        if (old === key || held.has(old)) continue;
        this.keys.delete(old);
        await this.send({ kind: "forget", key: old });
      }
      if (this.keys.has(key)) return;
      for (const message of messagesOf(key, wanted)) await this.send(message);
      this.keys.add(key);
    });
    return this.queue;
  }

  async giveSolution(text: string, solution: Float64Array): Promise<void> {
    if (this.solvedText === text) return;
    this.solvedText = text;
    await this.send({ kind: "remember", text, solution });
  }
}
