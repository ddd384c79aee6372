// Loaded on demand, with the parser.
import { readTable } from "../data/parse.ts";
import type { Table } from "../data/table.ts";

const UTF_16_BY_MARK: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

/** The table in a file's bytes. Beside UTF-8, spreadsheets write UTF-16 with its mark, and Windows-1252. */
export function readTableFile(bytes: Uint8Array): { table: Table; notes: string[] } {
  let text: string;
  try {
    text = new TextDecoder(UTF_16_BY_MARK[bytes.subarray(0, 2).join()] ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    const { table, notes } = readTable(new TextDecoder("windows-1252").decode(bytes));
    return { table, notes: ["The file is not UTF-8, so it was read as Windows-1252.", ...notes] };
  }
  return readTable(text);
}
