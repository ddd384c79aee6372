// The versions of one task's answer, from any number of tabs and computers. Each counts the edits that led to it (a
// version vector), so whether one grew out of another does not depend on any clock.
import CRC32 from "crc-32";
import * as z from "zod";
import type { Task } from "./assignment.ts";
import { canonicalJson } from "./canonical.ts";
import { type Answer, answerSchema, type Stamp, type Stamps, stampSchema } from "./submission.ts";

/** The two are merged apart, so that moving a slider on one computer does not undo a number typed on another. */
const PARTS = ["settings", "text"] as const;
export type Part = (typeof PARTS)[number];

export const scoredPart = ({ kind }: Task): Part => (kind === "goal" ? "settings" : "text");

export const versionSchema = stampSchema.extend({
  part: z.enum(PARTS),
  /** It has that part alone. */
  answer: answerSchema,
  /** It stays when a later version replaces it. Others go, or every keystroke would leave one. */
  isKept: z.boolean(),
  /** This browser has it only from a submission that was opened. */
  isFromFile: z.boolean().optional(),
});

export type Version = z.infer<typeof versionSchema>;

/** The same for equal answers, and empty for a blank one. */
export function contentOf(answer: Answer, part: Part): string {
  if (part === "text") return answer.text?.trim() ? answer.text : "";
  return answer.settings ? canonicalJson(answer.settings) : "";
}

const content = ({ answer, part }: Version): string => contentOf(answer, part);
const identity = ({ part, answer, edits }: Version): string => canonicalJson([part, answer, edits]);
const timeOf = ({ at }: Version): number => Date.parse(at ?? "") || 0;
const kept = (version: Version): Version => ({ ...version, isKept: true });

const includes = (later: Version, earlier: Version): boolean =>
  Object.entries(earlier.edits).every(([writer, count]) => (later.edits[writer] ?? 0) >= count);

const isReplaced = (version: Version, all: Version[]): boolean =>
  all.some((other) => other.part === version.part && includes(other, version) && !includes(version, other));

function editsOfAll(versions: Version[]): Stamp["edits"] {
  const edits: Stamp["edits"] = {};
  for (const version of versions)
    for (const [writer, count] of Object.entries(version.edits)) edits[writer] = Math.max(edits[writer] ?? 0, count);
  return edits;
}

/** An answer from a file or from storage. One with no stamp follows from nothing else, and dates from `savedAt`. */
export function versionsOf(answer: Answer, stamps: Stamps = {}, savedAt?: string): Version[] {
  return PARTS.flatMap((part) => {
    const text = contentOf(answer, part);
    const stamp = stamps[part] ?? (text && { at: savedAt, edits: { [CRC32.str(text)]: 1 } });
    return stamp ? { ...stamp, part, answer: { [part]: answer[part] }, isKept: false } : [];
  });
}

/** The versions of both, the latest first. Neither the order nor the grouping of merges matters. */
export function merged(ours: Version[], theirs: Version[]): Version[] {
  const byIdentity = new Map<string, Version>();
  for (const version of [...ours, ...theirs]) {
    const twin = byIdentity.get(identity(version)) ?? version;
    const { at } = timeOf(version) > timeOf(twin) ? version : twin;
    const isFromFile = twin.isFromFile && version.isFromFile;
    byIdentity.set(identity(version), { ...twin, at, isKept: twin.isKept || version.isKept, isFromFile });
  }
  const all = [...byIdentity]
    .sort(([first, a], [second, b]) => timeOf(b) - timeOf(a) || (first < second ? -1 : 1))
    .map(([, version]) => version);
  return all.filter((version) => version.isKept || !isReplaced(version, all));
}

/** The merge for an opened submission, after which every answer of either side can be brought back. */
export const mergedKeepingAll = (ours: Version[], theirs: Version[]): Version[] =>
  merged(ours.map(kept), theirs.map(kept));

const unreplaced = (versions: Version[], part: Part): Version[] =>
  versions.filter((version) => version.part === part && !isReplaced(version, versions));

const distinct = (versions: Version[]): Version[] =>
  versions.filter((one, at) => content(one) && versions.findIndex((other) => content(other) === content(one)) === at);

/** The answers that nothing has replaced, the latest first. Two or more are a conflict. A blank is never one. */
export const rivalsOf = (versions: Version[], part: Part): Version[] => distinct(unreplaced(versions, part));

/** Replaced answers that can be brought back. */
export function earlierOf(versions: Version[], part: Part): Version[] {
  const rivals = rivalsOf(versions, part);
  return distinct([...rivals, ...versions.filter((version) => version.part === part)]).slice(rivals.length);
}

const currentOf = (versions: Version[], part: Part): Version | undefined =>
  rivalsOf(versions, part)[0] ?? unreplaced(versions, part)[0];

/** The answer that is shown and handed in. */
export const answerOf = (versions: Version[]): Answer =>
  Object.assign({}, ...PARTS.map((part) => currentOf(versions, part)?.answer));

/** What a submission says of that answer's past. It does not claim to follow from a rival. */
export function stampsOf(versions: Version[]): Stamps {
  const stamps: Stamps = {};
  for (const part of PARTS) {
    const current = currentOf(versions, part);
    const alike = unreplaced(versions, part).filter((one) => ["", current && content(current)].includes(content(one)));
    if (current) stamps[part] = { at: current.at, edits: editsOfAll(alike) };
  }
  return stamps;
}

/** The student's own change. It settles any conflict, whose answers stay as earlier ones. */
export function edited(versions: Version[], change: Answer, writer: string, at: string): Version[] {
  return PARTS.filter((part) => part in change).reduce((all, part) => {
    const edits = editsOfAll(all.filter((version) => version.part === part));
    edits[writer] = (edits[writer] ?? 0) + 1;
    const version = { part, answer: { [part]: change[part] }, at, edits, isKept: false };
    return merged([version], rivalsOf(all, part).length > 1 ? all.map(kept) : all);
  }, versions);
}

/** Puts a rival or an earlier answer in force, and keeps the one that it replaces. */
export const broughtBack = (versions: Version[], { part, answer }: Version, writer: string, at: string): Version[] =>
  edited(versions.map(kept), { [part]: answer[part] }, writer, at);
