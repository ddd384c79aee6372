// Named experiments, kept in this browser. Each has keys of its own and is written in one transaction, so two tabs
// cannot overwrite each other, and full storage leaves nothing half written.
import { createStore, delMany, getMany, keys, setMany } from "idb-keyval";
import { type Experiment, ownDataOf } from "../../lab/document/document.ts";
import type { Table } from "../../lab/tables/table.ts";
import type { Pool } from "../../lab/workers/pool.ts";

export interface Kept {
  id: string;
  name: string;
  /** In milliseconds since 1970. */
  keptAt: number;
  hasTable: boolean;
  text: string;
}

const store = createStore("hdlab-kept", "experiments");
/** Tables are stored apart, so that listing reads none. */
const TABLE = "table of ";
const CHANGES = "hdlab-kept";

function announce(): void {
  const channel = new BroadcastChannel(CHANGES);
  channel.postMessage("changed");
  channel.close();
}

/** Calls back after a change in this tab or another, until the returned function is called. */
export function watchKept(onChange: () => void): () => void {
  const channel = new BroadcastChannel(CHANGES);
  channel.onmessage = onChange;
  return () => channel.close();
}

/** The newest first. */
export async function listKept(): Promise<Kept[]> {
  const ids = (await keys<string>(store)).filter((key) => !key.startsWith(TABLE));
  const found = await getMany<Kept | undefined>(ids, store);
  return found.filter((kept) => kept !== undefined).sort((a, b) => b.keptAt - a.keptAt);
}

export async function keep(pool: Pool, experiment: Experiment, name: string): Promise<void> {
  const own = ownDataOf(experiment);
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const kept: Kept = { id, name, keptAt: Date.now(), hasTable: own !== undefined, text: JSON.stringify(experiment) };
  await setMany(
    [
      [id, kept],
      [TABLE + id, own && pool.data.tableOf(own)],
    ],
    store,
  );
  announce();
}

/** The document's text, with its table given to the pool. */
export async function textOfKept(pool: Pool, { id, text }: Kept): Promise<string> {
  const [table] = await getMany<Table | undefined>([TABLE + id], store);
  if (table) await pool.data.add(table);
  return text;
}

export async function discard({ id }: Kept): Promise<void> {
  await delMany([id, TABLE + id], store);
  announce();
}
