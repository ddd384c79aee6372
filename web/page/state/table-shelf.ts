// The user's own tables, kept in this browser so that a reload or Back finds them. The address never holds rows.
import { createStore, delMany, get, set } from "idb-keyval";
import type { OwnData } from "../../lab/document/document.ts";
import { inSlices } from "../../lab/tables/slices.ts";
import type { Table } from "../../lab/tables/table.ts";
import type { Pool } from "../../lab/workers/pool.ts";

/** The browser copies an array in one go on the page's thread, but reads and writes a blob elsewhere. */
type Shelved = Omit<Table, "values"> & { values: Blob };

const MOST_KEPT = 8;
const RECENT = "recent";
const VALUES_AT_ONCE = 1 << 17;
const store = createStore("hdlab", "tables");

async function packed({ values, ...shape }: Table): Promise<Shelved> {
  const parts: Blob[] = [];
  await inSlices(() => {
    const from = parts.length * VALUES_AT_ONCE;
    parts.push(new Blob([values.slice(from, from + VALUES_AT_ONCE)]));
    return from + VALUES_AT_ONCE >= values.length;
  });
  return { ...shape, values: new Blob(parts) };
}

async function unpacked(digest: string): Promise<Table> {
  const { values, ...shape } = (await get(digest, store)) as Shelved;
  return { ...shape, values: new Float64Array(await values.arrayBuffer()) };
}

/** Rejects where storage is full or blocked. */
export async function shelve(pool: Pool, reference: OwnData): Promise<void> {
  const table = pool.data.tableOf(reference) as Table;
  const recent = (await get<string[]>(RECENT, store)) ?? [];
  if (!recent.includes(reference.digest)) await set(reference.digest, await packed(table), store);
  const digests = [...new Set([reference.digest, ...recent])];
  await delMany(digests.splice(MOST_KEPT), store);
  await set(RECENT, digests, store);
}

/** True if the table was on the shelf, and is now in the pool. */
export async function unshelve(pool: Pool, { digest }: OwnData): Promise<boolean> {
  const table = await unpacked(String(digest)).catch(() => undefined);
  return table !== undefined && (await pool.data.add(table)).digest === digest;
}
