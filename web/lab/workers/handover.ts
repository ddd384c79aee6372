// How a table, its minimum, its triangular factor and a problem's set-up reach an instance of the core.
import type { Table } from "../tables/table.ts";
import type { Core } from "./core.ts";

export type Message =
  | { kind: "open"; key: string; columns: string; rows: number }
  | { kind: "fill"; key: string; offset: number; values: Float64Array }
  | { kind: "forget"; key: string }
  | { kind: "remember"; text: string; solution: Float64Array }
  | { kind: "search"; text: string }
  | { kind: "takeFactor"; text: string; factor: Float64Array }
  | { kind: "giveFactor"; text: string }
  | { kind: "setUp"; text: string }
  | { kind: "takeSetUp"; text: string; numbers: Float64Array }
  | { kind: "giveSetUp"; text: string };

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

/** Works on the set-up for a while, and gives the share of it that is done. */
function setUp(core: Core, text: string): Float64Array {
  const deadline = performance.now() + SEARCH_MS;
  for (;;) {
    const share = core.setUp(text).advance();
    if (share === 1 || performance.now() > deadline) return Float64Array.of(share);
  }
}

/** Only "search", "setUp" and those that give have an answer. */
export function receive(core: Core, message: Message): Float64Array | undefined {
  if (message.kind === "search") return search(core, message.text);
  if (message.kind === "giveFactor") return core.api.packedFactor(core.open(message.text));
  if (message.kind === "setUp") return setUp(core, message.text);
  if (message.kind === "giveSetUp") return core.setUp(message.text).pack();
  if (message.kind === "takeSetUp") core.setUp(message.text).unpack(message.numbers);
  if (message.kind === "takeFactor") core.api.rememberFactor(core.open(message.text), message.factor);
  if (message.kind === "open") core.api.openTable(message.key, message.columns, message.rows);
  if (message.kind === "fill") core.api.fillTable(message.key, message.offset, message.values);
  if (message.kind === "forget") core.forgetTable(message.key);
  if (message.kind === "remember") core.api.rememberSolution(core.open(message.text), message.solution);
}

/** A worker, and what it has been given. */
export class Recipient {
  private readonly keys = new Set<string>();
  private solvedText?: string;
  private factorKey = "";
  private setUpKey = "";
  private queue: Promise<unknown> = Promise.resolve();

  constructor(readonly send: (message: Message, signal?: AbortSignal) => Promise<Float64Array | undefined>) {}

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

  /** Has it find the minimum, and gives that to `core`. */
  async search(core: Core, text: string, signal?: AbortSignal): Promise<void> {
    await this.shareFactor(core, text);
    let solution: Float64Array | undefined;
    while (!solution?.length) {
      signal?.throwIfAborted();
      solution = await this.send({ kind: "search", text }, signal);
    }
    if (core.api.lacksFactor(core.open(text))) {
      const factor = (await this.send({ kind: "giveFactor", text })) as Float64Array;
      if (factor.length > 0) receive(core, { kind: "takeFactor", text, factor });
    }
    receive(core, { kind: "remember", text, solution });
  }

  /** Gives it the factor that `core` has, if any. One serves every ridge. */
  async shareFactor(core: Core, text: string): Promise<void> {
    const key = core.api.factorKey(core.open(text));
    if (key === "" || key === this.factorKey) return;
    this.factorKey = key;
    await this.send({ kind: "takeFactor", text, factor: core.api.packedFactor(core.open(text)) });
  }

  /** Has it do the set-up, and gives that to `core`. */
  async setUp(core: Core, text: string, onProgress: (share: number) => void, signal?: AbortSignal): Promise<void> {
    for (let share = 0; share < 1; onProgress(share)) {
      signal?.throwIfAborted();
      share = (await this.send({ kind: "setUp", text }, signal))?.[0] as number;
    }
    const numbers = (await this.send({ kind: "giveSetUp", text })) as Float64Array;
    receive(core, { kind: "takeSetUp", text, numbers });
    this.setUpKey = core.api.setUpKey(core.open(text));
  }

  /** Gives it the set-up that `core` has done. One serves every method and step size. */
  async shareSetUp(core: Core, text: string): Promise<void> {
    const key = core.api.setUpKey(core.open(text));
    if (key === "" || key === this.setUpKey) return;
    this.setUpKey = key;
    await this.send({ kind: "takeSetUp", text, numbers: core.setUp(text).pack() });
  }

  async giveSolution(text: string, solution: Float64Array): Promise<void> {
    if (this.solvedText === text) return;
    this.solvedText = text;
    await this.send({ kind: "remember", text, solution });
  }
}
