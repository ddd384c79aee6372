// The user's own tables, kept in this browser so that a reload or Back finds them. The address never holds rows.
import { createStore, delMany, get, set } from "idb-keyval";
import type { Table } from "../data/table.ts";
import type { OwnData } from "../engine/document.ts";
import type { Pool } from "../engine/pool.ts";

const MOST_KEPT = 8;
const RECENT = "recent";
const store = createStore("hdlab", "tables");

/** Rejects where storage is full or blocked. */
export async function shelve(pool: Pool, reference: OwnData): Promise<void> {
  const recent = (await get<string[]>(RECENT, store)) ?? [];
  if (!recent.includes(reference.digest)) await set(reference.digest, pool.data.tableOf(reference), store);
  const digests = [...new Set([reference.digest, ...recent])];
  await delMany(digests.splice(MOST_KEPT), store);
  await set(RECENT, digests, store);
}

/** True if the table was on the shelf, and is now in the pool. */
export async function unshelve(pool: Pool, { digest }: OwnData): Promise<boolean> {
  const table = await get<Table>(String(digest), store).catch(() => undefined);
  return table?.values !== undefined && (await pool.data.add(table)).digest === digest;
}
