// A spreadsheet's row of totals would be fitted as one huge observation, so it is refused.

import { Refusal } from "../engine/document.ts";
import { quoted } from "./cells.ts";
import type { TextRecord } from "./records.ts";
import { columnValues, type Table } from "./table.ts";

const TOTAL = /^((grand |sub-?)?totals?|totale|totaal|sum|summe|gesamt)( ?\(.*\))?:?$/i;
const AVERAGE = /^(average|avg|mean|median):?$/i;

function refuse(line: number, evidence: string): never {
  throw new Refusal(`Line ${line} looks like a row of totals, not of data: ${evidence}. Delete the line.`);
}

/** Watches the label that leads each row. One that recurs is an ordinary level, as "average" is among grades. */
export class SummaryRows {
  lastLine = 0;
  private readonly seen = new Map<string, { line: number; column: number; cell: string; count: number }>();

  add({ cells, line }: TextRecord): void {
    this.lastLine = line;
    const column = cells.findIndex(Boolean);
    const cell = cells[column] as string;
    if (!TOTAL.test(cell) && !AVERAGE.test(cell)) return;
    const key = cell.toLowerCase();
    this.seen.set(key, { line, column, cell, count: (this.seen.get(key)?.count ?? 0) + 1 });
  }

  refuseLabelled(): void {
    for (const { line, column, cell, count } of this.seen.values()) {
      const isSummary = /^sub/i.test(cell) || (count === 1 && (TOTAL.test(cell) || line === this.lastLine));
      if (isSummary) refuse(line, `column ${column + 1} says ${quoted(cell)}`);
    }
  }

  /** Without a label, every number of the last row must be the sum of three or more smaller ones above it. */
  refuseUnlabelled(table: Table): void {
    const filled = table.columns
      .map((column, index) => ({ ...column, values: columnValues(table, index) }))
      .filter(({ levels, values }) => !levels && !Number.isNaN(values.at(-1)));
    const isSum = ({ values }: { values: Float64Array }) => {
      const terms = values.subarray(0, -1).filter(Boolean);
      const sum = terms.reduce((total, term) => total + term, 0);
      const last = values.at(-1) as number;
      const isLargest = terms.length >= 3 && terms.every((term) => Math.abs(term) < Math.abs(last));
      return isLargest && Math.abs(sum - last) <= 1e-9 * Math.abs(last);
    };
    // One column of a short table can add up by chance.
    const [first] = filled;
    if (first && (filled.length > 1 || table.rows > 8) && filled.every(isSum)) {
      refuse(this.lastLine, `in column ${quoted(first.name)} it holds the sum of the rows above`);
    }
  }
}
