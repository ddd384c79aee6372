// A pool's tables, and what is found once for an experiment: its minimum and its constants.
// Documents name a table; its rows stay here.
import { takesData } from "../document/catalog.ts";
import type { Reading } from "../document/document.ts";
import { type DataReference, type Experiment, MissingData, type OwnData, Refusal } from "../document/document.ts";
import { digestOf } from "../tables/digest.ts";
import { inSlices } from "../tables/slices.ts";
import type { Table } from "../tables/table.ts";
import { untilAborted } from "./aborts.ts";
import type { Core } from "./core.ts";
import { type Held, messagesOf, type Recipient, receive } from "./handover.ts";

/** The limit for a file with its rows inline. The core's own limit is for the rest of a document. */
export const MOST_BYTES_WITH_DATA = 500_000_000;

// Past either, the tables used longest ago are forgotten, but never the last two.
const MOST_TABLES = 64;
const MOST_VALUES = 2.5e7;

/** Lends a worker for a job on `text` of that length; none if the calling thread should do it. */
export type Lender = (
  text: string,
  seconds: number,
  use: (worker: Recipient | undefined) => Promise<void>,
  signal?: AbortSignal,
) => Promise<void>;

/** Constants that take less than this are computed when they are first needed. A search takes longer. */
const UNNOTICED_SECONDS = 0.002;

const mayNeedSetUp = (text: string): boolean => text.includes('"problem"') || text.includes('"penalty"');

const GENERATED_COLUMNS = [{ name: "x1" }, { name: "x2" }, { name: "label" }];

const keyOf = (reference: DataReference): string => ("name" in reference ? reference.name : reference.digest);

export class DataStore {
  /** The most recently used is last. */
  private readonly held = new Map<string, Held>();
  private tools?: typeof import("../tables/table.ts");
  private additions: Promise<unknown> = Promise.resolve();
  private searches: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly core: Core,
    private readonly lend: Lender,
  ) {}

  /** Makes a table of the user's own known. It must not change afterwards. */
  async add(table: Table, reading?: Reading): Promise<OwnData> {
    const digest = await digestOf(table);
    await this.hold(digest, table);
    const isChosen = reading !== undefined && JSON.stringify(reading) !== "{}";
    return { digest, columns: table.columns.map(({ name }) => name), ...(isChosen && { reading }) };
  }

  tableOf(reference: DataReference): Table | undefined {
    if (!this.isGenerated(reference)) return this.use(keyOf(reference))?.table;
    const values = this.core.api.generatedValues(JSON.stringify(reference));
    return { columns: GENERATED_COLUMNS, rows: values.length / GENERATED_COLUMNS.length, values };
  }

  /** Any document's text as one that the core reads, with its table loaded. Throws a Refusal, or MissingData. */
  async detach(text: string): Promise<string> {
    if (!text.includes('"data"')) return text;
    let document: { objective?: { kind?: unknown; data?: unknown; features?: unknown }; dimension?: unknown } | null;
    try {
      document = JSON.parse(text);
    } catch (error) {
      throw new Refusal(`document: is not valid JSON: ${(error as Error).message.slice(0, 240)}`);
    }
    const objective = document?.objective;
    const data = objective?.data;
    // The core refuses the rest, in its own words.
    if (!objective || !takesData(this.core.catalog, objective.kind) || typeof data !== "object" || data === null)
      return text;
    if ("rows" in data || !("name" in data || "digest" in data)) {
      const { reading, ...rows } = data as { reading?: Reading };
      // A saved document states its coordinates, and so has settled which columns are text.
      const readsNumbers = objective.features === undefined || document?.dimension === undefined;
      objective.data = await this.add((await this.loadTools()).tableFromRows(rows, { readsNumbers }), reading);
      try {
        return JSON.stringify(document);
      } catch {
        // JSON.stringify runs out of stack long before JSON.parse does.
        throw new Refusal("document: is nested too deeply.");
      }
    }
    const key = keyOf(data as DataReference);
    if (typeof key !== "string" || this.use(key) || this.isGenerated(data as DataReference)) return text;
    if (!("name" in data)) throw new MissingData(data as OwnData);
    await this.hold(key, await shippedTable(key, this.core.catalog.generated));
    return text;
  }

  /** The experiment with the user's own rows inline. A shipped table stays a name. */
  attach(experiment: Experiment): Experiment {
    const data = experiment.objective.data as DataReference | undefined;
    if (!data || !("digest" in data)) return experiment;
    const table = this.tableOf(data);
    if (!table || !this.tools) throw new MissingData(data);
    const inline = { ...this.tools.rowsOfTable(table), ...(data.reading && { reading: data.reading }) };
    return { ...experiment, objective: { ...experiment.objective, data: inline } };
  }

  /** How many numbers the document's table holds; 0 if it has none. */
  sizeOf(text: string): number {
    return this.use(this.keyIn(text))?.table.values.length ?? 0;
  }

  /** Whether `reference` and the rest will be quick on this thread. */
  isSolved(text: string): boolean {
    return this.isTableSolved(text) && this.isSetUp(text);
  }

  /** Finds f* and the constants of the document's own setting, unless they are known. Searches take turns. */
  async solve(text: string, signal?: AbortSignal, onProgress: (share: number) => void = () => {}): Promise<void> {
    if (this.isSolved(text)) return;
    const turn = this.searches.then(async () => {
      signal?.throwIfAborted();
      if (!this.isTableSolved(text)) await this.solveTable(text, signal);
      if (!this.isSetUp(text)) await this.setUp(text, onProgress, signal);
    });
    this.searches = turn.catch(() => {});
    await untilAborted(turn, signal);
  }

  /** Gives a worker all that `solve` has found, and the table. */
  async supply(worker: Recipient, text: string): Promise<void> {
    await this.supplyTable(worker, text);
    if (mayNeedSetUp(text)) await worker.shareSetUp(this.core, text);
  }

  private isTableSolved(text: string): boolean {
    if (!this.keyIn(text)) return true;
    const { api } = this.core;
    const isKnown = !api.seeksMinimum(this.core.open(text)) || this.solutionOf(text).length > 0;
    return isKnown && api.buildDesign(this.core.open(text));
  }

  private isSetUp(text: string): boolean {
    return !mayNeedSetUp(text) || this.core.api.secondsToSetUp(this.core.open(text)) < UNNOTICED_SECONDS;
  }

  private async solveTable(text: string, signal?: AbortSignal): Promise<void> {
    const { core } = this;
    await inSlices(() => core.api.buildDesign(core.open(text)), signal);
    if (this.isTableSolved(text)) return;
    await this.lend(
      text,
      core.api.secondsToSolve(core.open(text)),
      async (worker) => {
        if (!worker) return inSlices(() => Boolean(receive(core, { kind: "search", text })?.length), signal);
        await worker.giveTable(this.keyIn(text), this.held);
        await worker.search(core, text, signal);
      },
      signal,
    );
  }

  private setUp(text: string, onProgress: (share: number) => void, signal?: AbortSignal): Promise<void> {
    const { core } = this;
    const advanceHere = (): boolean => {
      const share = receive(core, { kind: "setUp", text })?.[0] as number;
      onProgress(share);
      return share === 1;
    };
    return this.lend(
      text,
      core.api.secondsToSetUp(core.open(text)),
      async (worker) => {
        if (!worker) return inSlices(advanceHere, signal);
        await this.supplyTable(worker, text);
        await worker.setUp(core, text, onProgress, signal);
      },
      signal,
    );
  }

  /** The table, with the factor and the minimum of a regression. */
  private async supplyTable(worker: Recipient, text: string): Promise<void> {
    if (this.sizeOf(text) === 0) return;
    const solution = this.solutionOf(text);
    await worker.giveTable(this.keyIn(text), this.held);
    await worker.shareFactor(this.core, text);
    if (solution.length > 0) await worker.giveSolution(text, solution);
  }

  private isGenerated(reference: DataReference): boolean {
    return "name" in reference && this.core.catalog.generated.some(({ name }) => name === reference.name);
  }

  private keyIn(text: string): string {
    return text.includes('"data"') ? this.core.api.tableKey(this.core.open(text)) : "";
  }

  private solutionOf(text: string): Float64Array {
    return this.core.api.packedSolution(this.core.open(text));
  }

  private use(key: string): Held | undefined {
    const found = this.held.get(key);
    if (found && this.held.delete(key)) this.held.set(key, found);
    return found;
  }

  private async loadTools(): Promise<typeof import("../tables/table.ts")> {
    this.tools ??= await import("../tables/table.ts");
    return this.tools;
  }

  private hold(key: string, table: Table): Promise<void> {
    const turn = this.additions.then(async () => {
      if (this.use(key)) return;
      const { looksLikeIdentifier } = await this.loadTools();
      const columns: object[] = [];
      await inSlices(() => {
        const identifier = looksLikeIdentifier(table, columns.length);
        return columns.push({ ...table.columns[columns.length], identifier }) === table.columns.length;
      });
      this.makeRoom(table.values.length);
      const held = { table, columns: JSON.stringify(columns) };
      const messages = messagesOf(key, held);
      await inSlices(() => {
        const { done, value } = messages.next();
        if (!done) receive(this.core, value);
        return done === true;
      });
      this.held.set(key, held);
    });
    this.additions = turn.catch(() => {});
    return turn;
  }

  private makeRoom(needed: number): void {
    let values = [...this.held.values()].reduce((sum, { table }) => sum + table.values.length, needed);
    for (const [key, { table }] of this.held) {
      if (this.held.size < 2 || (values <= MOST_VALUES && this.held.size < MOST_TABLES)) return;
      values -= table.values.length;
      this.held.delete(key);
      this.core.forgetTable(key);
    }
  }
}

async function shippedTable(name: string, generated: { name: string }[]): Promise<Table> {
  const { datasets } = await import("../tables/datasets.ts");
  const found = datasets.find((dataset) => dataset.name === name);
  if (found) return found.load();
  const allowed = [...datasets, ...generated].map((dataset) => dataset.name).join(", ");
  throw new Refusal(`objective.data.name: unknown data set ${JSON.stringify(name.slice(0, 60))}. Allowed: ${allowed}.`);
}
