// Who is in the class, and which of them an id means.
import { plainId } from "../course/variant.ts";
import { type ClassList, ID_HEAD, NAME_HEAD } from "./class-list.ts";

export interface Person {
  /** In the column that the class used. */
  id: string;
  name: string;
  /** The number that Canvas or Moodle puts in the names of this person's files. */
  canvas?: string;
  moodle?: string;
  group?: string;
  record: string[];
}

/** Brightspace writes "#" before each id. */
const withoutHash = (id: string): string => id.replace(/^#/, "");

export class Roster {
  readonly people: Person[];
  /** None of the ids that students gave is on it, as with Moodle's anonymous worksheet. */
  readonly knowsNoId: boolean;
  /** Null where several people share an id. */
  private readonly byId = new Map<string, Person | null>();
  private readonly byNumber = new Map<string, Person>();

  /** The ids that students gave decide which column they used. The other id columns still find a student. */
  constructor({ heads, records }: ClassList, given: string[]) {
    const width = heads.length || Math.max(...records.map(({ length }) => length));
    const all = Array.from({ length: width }, (_, at) => at);
    const headed = (pattern: RegExp): number[] => all.filter((at) => pattern.test(heads[at] ?? ""));
    const cellsOf = (at: number): string[] => records.map((record) => withoutHash(plainId(record[at] ?? "")));
    const wanted = new Set(given.map(withoutHash));
    const hits = (cells: string[]): number => new Set(cells.filter((cell) => wanted.has(cell))).size;
    const idColumns = headed(ID_HEAD);
    // A column under another heading counts if most of the class used it; a column of marks never will.
    const isUsed = (at: number): boolean => idColumns.length === 0 || 2 * hits(cellsOf(at)) > wanted.size;
    const whole = [...new Set([...idColumns, ...all.filter(isUsed)])].map(cellsOf);
    const beforeTheAt = whole.map((cells) => cells.map((cell) => /^(.+)@/.exec(cell)?.[1] ?? ""));
    const columns = [...whole, ...beforeTheAt].toSorted((a, b) => hits(b) - hits(a));
    this.knowsNoId = hits(columns[0] ?? []) === 0;

    const [canvas] = headed(/^SIS (User|Login) ID$|^Section$/i).length > 0 ? headed(/^ID$/i) : [];
    const [moodle] = headed(/^Identifier$/i);
    const [group] = headed(/^Group$/i);
    const names = headed(NAME_HEAD);
    this.people = records.map((record, row) => ({
      id: columns.map((cells) => cells[row]).find(Boolean) ?? "",
      name: names.flatMap((at) => record[at] || []).join(" "),
      canvas: record[canvas ?? -1],
      moodle: /\d+$/.exec(record[moodle ?? -1] ?? "")?.[0],
      group: record[group ?? -1],
      record,
    }));
    // With no header to say that a line is one student, two ids on it that were both handed in are two students.
    const isSecond = (cell: string, { id }: Person): boolean =>
      idColumns.length === 0 && wanted.has(id) && wanted.has(cell) && id.split("@")[0] !== cell.split("@")[0];
    for (const cells of columns.toReversed()) {
      const own = new Map<string, Person | null>();
      for (const [row, person] of this.people.entries()) {
        const cell = cells[row];
        if (cell && !isSecond(cell, person)) own.set(cell, own.has(cell) ? null : person);
      }
      for (const [id, person] of own) this.byId.set(id, person);
    }
    for (const person of this.people)
      for (const site of ["canvas", "moodle"] as const)
        if (person[site]) this.byNumber.set(`${site} ${person[site]}`, person);
  }

  find(id: string): Person | undefined {
    return this.byId.get(withoutHash(id)) ?? undefined;
  }

  /** Who has this number on a course site. */
  numbered({ site, number }: { site: string; number: string }): Person | undefined {
    return this.byNumber.get(`${site} ${number}`);
  }

  /** Every id that a student might give. */
  ids(): string[] {
    return [...this.byId.keys()];
  }

  whyNotFound(id: string): string {
    if (this.byId.has(id)) return `The id "${id}" is on the roster more than once.`;
    const bare = id.replace(/^0+/, "");
    const hint = this.byId.has(bare) ? ` It has "${bare}": a spreadsheet may have dropped the leading zeros.` : "";
    return `The id "${id}" is not on the roster.${hint}`;
  }
}
