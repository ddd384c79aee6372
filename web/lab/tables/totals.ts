// A spreadsheet's totals and averages would be fitted as observations. Their numbers give them away.

import { isWord, listed, quoted } from "./cells.ts";
import { keepAsData, leaveOut, Question } from "./reading.ts";
import type { TextRecord } from "./records.ts";
import { type Column, chanceOfSum, matchOf, Tally } from "./summary-numbers.ts";
import type { Survey } from "./survey.ts";

const MOST_SUMMARY_ROWS = 10;
const MOST_LABELLED_ROWS = 1000;
/** Rows are left out if chance is less likely than the first to have given their numbers, and asked about below the second. */
const CERTAIN = 1e-4;
const DOUBTFUL = 0.02;
/** The same for a row that may be anywhere. */
const DOUBTFUL_WITHIN = 1e-3;
const WEAK = 0.1;
/** What a median or a quartile among the summaries costs them, as its numbers are not checked. */
const UNMATCHED = 100;
/** A label never leaves a row out. It raises the question where the numbers no longer add up. */
const TOTAL = /^(grand |sub-?)?(totals?|sum)\b/i;
const AVERAGE = /^(average|mean|median)\b/i;

interface Row extends TextRecord {
  row: number;
}

const labelOf = ({ cells }: TextRecord): string => cells.find(Boolean) ?? "";

const linesOf = (rows: Row[]): number[] => rows.map(({ line }) => line);
const untallied = (numbers: Float64Array[]): Column[] => numbers.map((values) => ({ values, tally: new Tally() }));

function tallyRow(columns: Column[], row: number): void {
  for (const { values, tally } of columns) tally.add(values[row] as number);
}

/** Each row that sums those since the last such row. Failing that, the first row if it sums the rest. */
function sumsWithin(numbers: Float64Array[]): number[] {
  const rows = numbers[0]?.length ?? 0;
  const sums: number[] = [];
  let above = untallied(numbers);
  for (let row = 0; row < rows && sums.length < MOST_LABELLED_ROWS; row++) {
    if (chanceOfSum(above, row) < DOUBTFUL_WITHIN) {
      sums.push(row);
      above = untallied(numbers);
    } else tallyRow(above, row);
  }
  if (sums.length > 0) return sums;
  const below = untallied(numbers);
  for (let row = 1; row < rows; row++) tallyRow(below, row);
  return chanceOfSum(below, 0) < DOUBTFUL_WITHIN ? [0] : [];
}

function ask(lines: number[], evidence: string): never {
  const subject = lines.length > 1 ? `Lines ${listed(lines)} look like rows` : `Line ${lines[0]} looks like a row`;
  throw new Question(`${subject} of totals or averages: ${evidence}. Is that data?`, [
    leaveOut(...lines),
    keepAsData(...lines),
  ]);
}

export class SummaryRows {
  private readonly tail: Row[] = [];
  private readonly totals: Row[] = [];
  private readonly lineOfRow: number[] = [];

  constructor(
    private readonly surveys: Survey[],
    private readonly isKept: (line: number) => boolean,
  ) {}

  add(record: TextRecord, row: number): void {
    this.lineOfRow.push(record.line);
    if (this.isKept(record.line)) return;
    const { cells, line, hasBrokenQuote } = record;
    const seen = { cells, line, hasBrokenQuote, row };
    if (this.tail.push(seen) > MOST_SUMMARY_ROWS) this.tail.shift();
    if (this.totals.length < MOST_LABELLED_ROWS && TOTAL.test(labelOf(record))) this.totals.push(seen);
  }

  /** The last lines, if they clearly sum up the rest. Throws a Question if they may. */
  atEnd(numbers: Float64Array[]): number[] {
    const tail = this.tail.filter(
      ({ row }, at) => row >= 2 && row === (numbers[0]?.length ?? 0) - this.tail.length + at,
    );
    const columns = untallied(numbers);
    let tallied = 0;
    const candidates = tail.map(({ row: rowsAbove }, at) => {
      while (tallied < rowsAbove) tallyRow(columns, tallied++);
      return { rows: tail.slice(at), chance: this.chanceOf(tail.slice(at), columns) };
    });
    // More rows are taken only on much better evidence.
    let best: (typeof candidates)[number] | undefined;
    for (const candidate of candidates.reverse()) {
      if (candidate.chance < (best ? best.chance / 20 : DOUBTFUL)) best = candidate;
    }
    if (!best) return [];
    if (best.chance < CERTAIN && best.rows.every((row) => this.standsOut(row))) return linesOf(best.rows);
    return ask(linesOf(best.rows), "the numbers follow from the rows above");
  }

  /** Asks about subtotals, and totals that no longer add up. A firm called Total, with ordinary numbers, is data. */
  askAboutOthers(numbers: Float64Array[]): void {
    const sums = sumsWithin(numbers)
      .map((row) => this.lineOfRow[row] as number)
      .filter((line) => !this.isKept(line));
    if (sums.length > 0) ask(sums, "the numbers are the sums of other rows");
    const { totals } = this;
    const labelled = new Set(totals.map(({ row }) => row));
    const topsColumn = (values: Float64Array): boolean => {
      const largest = values.reduce(
        (most, value, row) => (labelled.has(row) ? most : Math.max(most, Math.abs(value) || 0)),
        0,
      );
      return totals.some(({ row }) => Math.abs(values[row] as number) > largest);
    };
    const [total] = totals;
    const areFew = totals.length <= (numbers[0]?.length ?? 0) / 2 && totals.length < MOST_LABELLED_ROWS;
    if (total && areFew && numbers.some(topsColumn))
      ask(linesOf(totals), `line ${total.line} says ${quoted(labelOf(total))}, and no other row has as large a number`);
    const last = this.tail.at(-1);
    if (last && AVERAGE.test(labelOf(last)) && this.standsOut(last))
      ask([last.line], `it says ${quoted(labelOf(last))}`);
  }

  /** It has a word that its column has not had, or a gap where the rest of the column is full. */
  private standsOut({ cells, line }: Row): boolean {
    const top = this.tail[0]?.line ?? line;
    return this.surveys.some(({ distinctWords, firstGap, isBlank, words, numbers }, position) => {
      const cell = cells[position] as string;
      if (!cell) return !isBlank && firstGap >= Math.max(top, line - MOST_SUMMARY_ROWS);
      // Among names, a number such as the 25% of a quartile is a label too.
      return (
        (isWord(cell) || (words > numbers && cell.endsWith("%"))) && (distinctWords.get(cell)?.line ?? line) === line
      );
    });
  }

  /** That these last rows of data would match the tallied rows so well. */
  private chanceOf(rows: Row[], columns: Column[]): number {
    const [first] = rows as [Row];
    if (!rows.every((row) => this.standsOut(row))) {
      if (rows.length > 1) return 1;
      const { whole = 1, isSum } = matchOf(columns, first.row, first.row);
      return isSum || whole < CERTAIN ? whole : 1;
    }
    let chance = 1;
    for (const row of rows) {
      const { whole, partial = UNMATCHED } = matchOf(columns, row.row, first.row);
      // A small table's row often matches something, and many such rows are no better evidence than one.
      const own = Math.min(whole ?? UNMATCHED, partial);
      // The floor keeps the product of many rows from reaching 0, where none could be compared.
      chance *= own < WEAK ? Math.max(1e-30, own) : Math.max(1, own);
    }
    return chance;
  }
}
