// Whom the course site says a file is from, and whether that agrees with the id inside it.
import { plainId } from "../variant.ts";
import type { Person, Roster } from "./roster.ts";

export interface Sender {
  site: "canvas" | "moodle";
  name: string;
  number: string;
}

/** The first match counts: a student chooses the end of a file's name, but not its beginning. */
export function senderOf(path: string): Sender | undefined {
  for (const part of path.split("/")) {
    const [, name, number, moodle] =
      /^(.*?)_(?:late_)?(\d+)_(?:(assignsubmission_)|\d+_|text\.html|link\.html)/i.exec(part) ?? [];
    // Canvas makes no folders.
    if (name !== undefined && number && (moodle || part.includes(".")))
      return { site: moodle ? "moodle" : "canvas", name, number };
  }
}

const wordsOf = (text: string): string[] =>
  plainId(text)
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Canvas writes "Doe, Jane" as "doejane". A middle name may be missing on either side. */
function nameFit(sender: Sender, person: Person): number {
  const squashed = wordsOf(sender.name).join("");
  const words = wordsOf(person.name);
  const found = words.filter((word) => squashed.includes(word));
  return found.length >= Math.min(2, words.length) ? found.join("").length : 0;
}

export interface Disagreement {
  text: string;
  /** The file is known to be somebody else's, so it does not count unless the instructor picks it. */
  isCertain: boolean;
}

function againstSender(sender: Sender, student: string, roster: Roster): Disagreement | undefined {
  const claimed = roster.find(student);
  const text = `The course site has this file from ${sender.name}, but the id in it is "${student}"${claimed?.name ? ` (${claimed.name})` : ""}.`;
  const numbered = roster.people.find((person) => person[sender.site] === sender.number);
  if (numbered) return numbered === claimed ? undefined : { text, isCertain: claimed !== undefined };
  if (!claimed?.name || /^participant$/i.test(sender.name)) return undefined;
  const fit = nameFit(sender, claimed);
  if (fit === wordsOf(sender.name).join("").length) return undefined;
  const isAnothers = roster.people.some((person) => nameFit(sender, person) > fit);
  return isAnothers || fit === 0 ? { text, isCertain: isAnothers } : undefined;
}

export interface Class {
  assignment: string;
  roster?: Roster;
  /** Every id that is known, by its words. */
  ids: Map<string, string>;
}

/** Shorter ids turn up in any file's name by chance. */
const SHORTEST_TELLING_ID = 3;

export function classOf(assignment: string, given: string[], roster?: Roster): Class {
  const all = [...given, ...(roster?.people.map(({ id }) => id) ?? [])];
  const telling = all.filter(({ length }) => length >= SHORTEST_TELLING_ID);
  return { assignment, roster, ids: new Map(telling.map((id) => [wordsOf(id).join(" "), id])) };
}

/** For other sites, and for folders made by hand, which name files by id. */
function againstIds(path: string, student: string, { assignment, roster, ids }: Class): Disagreement | undefined {
  const isAnothers = (id?: string): boolean =>
    id !== undefined && id !== student && (!roster?.find(id) || roster.find(id) !== roster.find(student));
  const parts = path.replace(/\.\w+$/, "").split(/\/|_attempt_.*/);
  // A whole part of the path, alone or after a title: "s042/…", "Lab 1_s042_attempt_…", "lab-1-s042.json".
  const named = parts.flatMap((part) => [
    part,
    part.slice(part.lastIndexOf("_") + 1),
    part.replace(`${assignment}-`, ""),
  ]);
  const own = wordsOf(student).join(" ");
  const other = named
    .map((part) => wordsOf(part).join(" "))
    .filter((words) => !own.endsWith(words))
    .map((words) => ids.get(words))
    .find(isAnothers);
  return other === undefined
    ? undefined
    : { text: `The file is named for "${other}", but the id in it is "${student}".`, isCertain: true };
}

export function disagreementOf(path: string, student: string, group: Class): Disagreement | undefined {
  const sender = senderOf(path);
  if (!sender) return againstIds(path, student, group);
  if (group.roster?.people.some((person) => person.name || person[sender.site]))
    return againstSender(sender, student, group.roster);
  // With no names to go by, some sites' names are ids.
  return againstIds(sender.name, student, group);
}
