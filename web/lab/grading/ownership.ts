// Whether a file is from the student whose id is in it, by its sender or else by its name.
import type { Assignment } from "../course/assignment.ts";
import { plainId } from "../course/variant.ts";
import type { Person, Roster } from "./roster.ts";
import { hasSmallNumber, type Sender, senderOf } from "./sender.ts";

export interface Origin {
  /** The same for all files from one sender. Absent where nothing tells. */
  who?: string;
  /** The sender's name, unless that is a group's. */
  name?: string;
  group?: string;
  /** The id of the student who sent it, where that is known. */
  owner?: string;
  /** Why the id in it may be false. */
  doubt?: string;
  /** It is known to be somebody else's, so it does not count unless the instructor says so. */
  isAnothers?: boolean;
}

interface File {
  file: string;
  student: string;
}

const wordsOf = (text: string): string[] =>
  plainId(text)
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];
const squashed = (text: string): string => wordsOf(text).join("");

/** How many letters of a squashed name these words explain. Canvas writes "Doe, Jane" as "doejane". */
function fitOf(name: string, words: string[]): number {
  const found = words.filter((word) => name.includes(word));
  // A middle name may be missing on either side.
  return found.length >= Math.min(2, words.length) ? Math.min(name.length, found.join("").length) : 0;
}

const isNameOf = (name: string, person: Person): boolean =>
  name === "" || fitOf(squashed(name), wordsOf(person.name)) === squashed(name).length;

/** Who sent a file, where a Moodle worksheet has no ids to go by. A group's number is from another series. */
export function participantOf(path: string, roster: Roster): Person | undefined {
  const sender = senderOf(path);
  const person = sender?.site === "moodle" ? roster.numbered(sender) : undefined;
  return sender && person && (roster.knowsNoId || !person.name) && isNameOf(sender.name, person) ? person : undefined;
}

/** Shorter ids turn up in any file's name by chance. */
const SHORTEST_TELLING_ID = 3;
const GROUP_WORD = /^(default |lab |project )?(team|group|grupp|grupo|groep|equip|pair)/i;

export class Origins {
  /** Every id that is known, by its words. */
  private readonly ids: Map<string, string>;
  /** The ids in the files below each folder and ZIP. */
  private readonly below = new Map<string, Set<string>>();
  private readonly students: number;
  private readonly isMostlyCanvas: boolean;
  private readonly named: [Person, string[]][];
  private readonly likeliest = new Map<string, [Person | undefined, number]>();

  constructor(
    private readonly assignment: Assignment,
    files: File[],
    private readonly roster?: Roster,
  ) {
    const people = roster?.people ?? [];
    const all = [...files.map(({ student }) => student), ...people.map(({ id }) => id)];
    const telling = all.filter(({ length }) => length >= SHORTEST_TELLING_ID);
    this.ids = new Map(telling.map((id) => [wordsOf(id).join(" "), id]));
    this.named = people.filter(({ name }) => name).map((person) => [person, wordsOf(person.name)]);
    this.students = new Set(files.map(({ student }) => student)).size;
    this.isMostlyCanvas = 2 * files.filter(({ file }) => senderOf(file)?.site === "canvas").length > files.length;
    for (const { file, student } of files)
      for (const { index } of file.matchAll(/\//g)) {
        const folder = file.slice(0, index);
        this.below.set(folder, (this.below.get(folder) ?? new Set<string>()).add(student));
      }
  }

  of({ file, student }: File): Origin {
    const sender = senderOf(file, (zip) => this.isShared(zip));
    if (!sender || this.onlyLooksSent(sender, file, student)) return this.byPath(file, student);
    const origin = sender.site === "blackboard" ? this.byUsername(sender, student) : this.bySender(sender, student);
    return { who: `${sender.site} ${sender.number}${origin.group ? " group" : ""}`, ...origin };
  }

  /** It holds a class, so its name is not a student's. */
  private isShared(folder: string): boolean {
    const ids = this.below.get(folder)?.size ?? 0;
    return ids > 2 || (ids === 2 && this.students === 2 && this.below.size === folder.split("/").length);
  }

  /** Canvas's names are words and numbers, like "lab1_101_2_final.json" or "math_101_2027_late.json". */
  private onlyLooksSent(sender: Sender, file: string, student: string): boolean {
    if (sender.site !== "canvas" || !sender.name || this.roster?.numbered(sender)) return false;
    const { id, title } = this.assignment;
    if ([id, title, id + student, student + id].map(squashed).includes(squashed(sender.name))) return true;
    return hasSmallNumber(file, sender) && !this.isMostlyCanvas && !this.likeliestFor(sender.name)[0];
  }

  private likeliestFor(name: string): [Person | undefined, number] {
    let best = this.likeliest.get(name);
    if (best) return best;
    best = [undefined, 0];
    const letters = squashed(name);
    for (const [person, words] of this.named) {
      const fit = fitOf(letters, words);
      if (fit > best[1]) best = [person, fit];
    }
    this.likeliest.set(name, best);
    return best;
  }

  private idOf(text: string): string | undefined {
    return this.roster?.find(plainId(text))?.id ?? this.ids.get(wordsOf(text).join(" "));
  }

  private isSame(id: string, student: string): boolean {
    return id === student || this.roster?.find(student)?.id === (this.roster?.find(id)?.id ?? id);
  }

  private doubtOf(from: string, student: string): string {
    const name = this.roster?.find(student)?.name;
    return `The course site has this file from ${from}, but the id in it is "${student}"${name ? ` (${name})` : ""}.`;
  }

  /** An id that the roster lacks takes nobody's place, so its file is not held back. */
  private sentBy(owner: string, from: string, student: string): Origin {
    if (this.isSame(owner, student)) return { owner };
    return { owner, doubt: this.doubtOf(from, student), isAnothers: !this.roster || !!this.roster.find(student) };
  }

  /** Both the title and the username may have underscores. A group's name stands in the username's place. */
  private byUsername({ name }: Sender, student: string): Origin {
    for (const { index } of name.matchAll(/_/g)) {
      const username = name.slice(index + 1);
      const owner = GROUP_WORD.test(username) ? undefined : this.idOf(username);
      if (owner) return this.sentBy(owner, username, student);
    }
    const last = name.slice(name.lastIndexOf("_") + 1);
    return GROUP_WORD.test(last) ? { group: last } : {};
  }

  private bySender(sender: Sender, student: string): Origin {
    const { name } = sender;
    const claimed = this.roster?.find(student);
    const numbered = this.roster?.numbered(sender);
    const sentBy = ({ id }: Person): Origin => ({ name, ...this.sentBy(id, name || id, student) });
    // With no name to compare, only the usual words tell a group's file from its member's own.
    const isNameless = sender.site === "canvas" && !numbered?.name && !GROUP_WORD.test(name);
    if (numbered && (isNameless || isNameOf(name, numbered))) return sentBy(numbered);
    if (!name) return {};
    if (!numbered && claimed && isNameOf(name, claimed)) return { name, owner: claimed.id };

    const [likeliest, fit] = this.likeliestFor(name);
    const group = this.groupNamed(sender, likeliest);
    if (group !== undefined) {
      const isOutsider = claimed?.group && this.isGroup(group) && squashed(claimed.group) !== squashed(group);
      return isOutsider ? { group, doubt: this.doubtOf(group, student), isAnothers: true } : { group };
    }
    // Some sites' names are ids, or begin with one.
    const id = this.idOf(name) ?? this.idOf(name.split(" - ")[0] as string);
    if (id) return { name, ...this.sentBy(id, name, student) };
    const claimedFit = claimed ? fitOf(squashed(name), wordsOf(claimed.name)) : 0;
    if (numbered && sender.site === "canvas" && numbered === likeliest && claimedFit === 0) return sentBy(numbered);
    if (likeliest && fit > claimedFit) return sentBy(likeliest);
    if (!claimed?.name || claimedFit > 0) return { name };
    return { doubt: `Its sender, ${name}, is a group or has another name on the roster. It counts for "${student}".` };
  }

  private isGroup(name: string): boolean {
    return this.named.some(([{ group }]) => group && squashed(group) === squashed(name));
  }

  private groupNamed(sender: Sender, likeliest?: Person): string | undefined {
    const { name, site } = sender;
    if (likeliest && isNameOf(name, likeliest)) return undefined;
    // Canvas gives a group's file the number of one member, and Moodle the group's own.
    if (!likeliest && this.roster?.numbered(sender)) return name;
    // "Team 1 - Jane Doe" from Brightspace, and "Team 1-Jane Doe" from Moodle before version 4.1.
    for (const { index } of site === "canvas" ? [] : name.matchAll(/-/g)) {
      const [before, after] = [name.slice(0, index).trim(), name.slice(index + 1).trim()];
      if (likeliest && after && isNameOf(after, likeliest) && !this.idOf(before)) return before;
    }
    return GROUP_WORD.test(name) || this.isGroup(name) ? name : undefined;
  }

  /** For other sites, and for folders made by hand: "s042/…", "s042.json" and "lab-1-s042.json". */
  private byPath(path: string, student: string): Origin {
    const parts = path.split("/");
    const own = wordsOf(student).join(" ");
    const title = `${wordsOf(this.assignment.id).join(" ")} `;
    for (const [at, part] of parts.entries()) {
      const place = parts.slice(0, at + 1).join("/");
      if (this.isShared(place)) continue;
      const isFile = at === parts.length - 1;
      const stem = part.replace(isFile ? /\.\w+$/ : /\.zip$/i, "");
      const words = wordsOf(stem).join(" ");
      const whole = [words, words.startsWith(title) ? words.slice(title.length) : ""];
      // What follows another word may as well be a course's number, as in "math_101".
      const last = isFile ? [wordsOf(stem.slice(stem.lastIndexOf("_") + 1)).join(" ")] : [];
      for (const named of [...whole, ...last].filter((some) => !own.endsWith(some))) {
        const owner = this.ids.get(named);
        if (owner === undefined || this.isSame(owner, student)) continue;
        const doubt = `The file is named for "${owner}", but the id in it is "${student}".`;
        return { who: `student ${owner}`, owner, doubt, isAnothers: whole.includes(named) };
      }
    }
    return {};
  }
}
