// Turns the cells of a text column into indices into its sorted levels.

import { quoted } from "./cells.ts";

const folded = (spelling: string) =>
  spelling
    .normalize("NFKC")
    .toLowerCase()
    .replace(/(?<=\p{L})\.$/u, "");

export class Labels {
  private readonly indices = new Map<string, number>();
  private readonly counts: number[] = [];

  constructor(private readonly isMissing: (cell: string) => boolean) {}

  get size(): number {
    return this.counts.length;
  }

  /** Returns a provisional index, which `finish` replaces. */
  add(cell: string): number {
    if (this.isMissing(cell)) return Number.NaN;
    const index = this.indices.get(cell) ?? this.counts.length;
    if (index === this.counts.length) this.indices.set(cell, index);
    this.counts[index] = (this.counts[index] ?? 0) + 1;
    return index;
  }

  /** Spellings that differ only in case or a last full stop are one level: the commonest, then the first by code unit. */
  finish(values: Float64Array, name: string, notes: string[]): string[] {
    const spellings = [...this.indices.keys()];
    const count = (spelling: string) => this.counts[this.indices.get(spelling) as number] as number;
    const chosen = new Map<string, string>();
    let merged: string | undefined;
    for (const spelling of spellings.toSorted()) {
      const rival = chosen.get(folded(spelling));
      if (rival) merged ??= `${quoted(rival)} and ${quoted(spelling)}`;
      if (!rival || count(spelling) > count(rival)) chosen.set(folded(spelling), spelling);
    }
    if (merged) notes.push(`Column ${quoted(name)}: spellings such as ${merged} were read as one label.`);
    const levels = [...chosen.values()].sort();
    const levelOf = new Map(levels.map((level, index) => [folded(level), index]));
    const final = spellings.map((spelling) => levelOf.get(folded(spelling)));
    values.set(values.map((index) => final[index] ?? Number.NaN));
    // A copy, because a slice of the file's text would keep all of it in memory.
    return structuredClone(levels);
  }
}
