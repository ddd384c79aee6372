// From a file's bytes to its table.

import { type OwnData, type Reading, Refusal } from "../document/document.ts";
import { digestOf } from "./digest.ts";
import { textOf } from "./file-text.ts";
import { findLayout } from "./layout.ts";
import { type ReadTable, readTable } from "./parse.ts";
import { checkedReading, SEPARATOR_NAMES } from "./reading.ts";
import { openTable } from "./source.ts";

export interface ReadFile extends ReadTable {
  /** The choices that gave this table. */
  reading: Reading;
}

function readFile(bytes: Uint8Array, reading: Reading): ReadFile {
  return { ...readTable(textOf(bytes, reading.encoding), reading), reading };
}

/**
 * The file's table. If an experiment `wants` one, this is it wherever a reading gives its digest: that of `choices`,
 * the stored one, the usual one, or that of engine 1. Failing that, it is what the choices give. Throws a Refusal.
 */
export async function tableInFile(bytes: Uint8Array, choices: Reading, wants?: Partial<OwnData>): Promise<ReadFile> {
  const stored = checkedReading(wants?.reading);
  const first = { ...stored, ...choices };
  if (wants?.digest === undefined) return readFile(bytes, first);

  // Links of engine 1 store no choices. Its reader kept comments and totals, and gave a table of text a header.
  const keepingAll = SEPARATOR_NAMES.filter((name) => name !== "spaces").map((separator) => ({
    separator,
    keep: "1-",
  }));
  const readings: Reading[] = [first, stored, choices, {}, ...(wants.reading ? [] : keepingAll)];
  const tried = new Set<string>();
  for (const reading of readings) {
    if (tried.has(JSON.stringify(reading))) continue;
    tried.add(JSON.stringify(reading));
    try {
      if (reading.keep === "1-" && !reading.header) {
        const { first, hasHeader } = findLayout(openTable(textOf(bytes), reading, []), reading, []);
        if (!hasHeader) readings.push({ ...reading, header: first.line });
      }
      const read = readFile(bytes, reading);
      if ((await digestOf(read.table)) === wants.digest) return read;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return readFile(bytes, first);
}
