// The instructor's copies that this browser keeps. Opening a file adds one, and never replaces another.
import { createStore, del, promisifyRequest, set, values } from "idb-keyval";
import type { Assignment } from "../../../lab/course/assignment.ts";
import { portableAssignment, readAssignment } from "../../../lab/course/assignment-file.ts";
import { Refusal } from "../../../lab/document/document.ts";
import type { Pool } from "../../../lab/workers/pool.ts";

export interface Draft {
  key: string;
  savedAt: number;
  /** Which opening of the editor wrote it. */
  writer?: string;
  /** It may be unfinished, so it is checked before each use. */
  assignment: Assignment;
}

export const teachingStore = (name: string): ReturnType<typeof createStore> => createStore(`hdlab-${name}`, name);

const store = teachingStore("assignments");

export const randomName = (): string => (crypto.getRandomValues(new Uint32Array(1))[0] as number).toString(36);

/** A new id with the same stem: "damping" and "damping-x7k2p9" both give "damping-" and a new ending. */
export const idLike = (id: string): string =>
  `${id.replace(/-(?=[a-z]*\d)[a-z\d]{5,7}$/, "").slice(0, 50)}-${randomName()}`;

/** The latest first; none where storage is blocked. */
export async function keptDrafts(): Promise<Draft[]> {
  try {
    return (await values<Draft>(store)).sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
}

/**
 * Keeps an edit of the draft that was `opened`. If another tab has changed that since, both stay: the edit gets a key of
 * its own. Returns the key, or undefined where storage is full or blocked.
 */
export async function keepEdit(edit: Required<Draft>, opened: Draft): Promise<string | undefined> {
  try {
    return await store("readwrite", async (drafts) => {
      const kept = await promisifyRequest<Draft | undefined>(drafts.get(edit.key));
      const isOurs = !kept || kept.writer === edit.writer || kept.savedAt === opened.savedAt;
      const key = isOurs ? edit.key : `${edit.key}-${edit.writer}`;
      drafts.put({ ...edit, key }, key);
      await promisifyRequest(drafts.transaction);
      return key;
    });
  } catch {
    return undefined;
  }
}

export const removeDraft = ({ key }: Draft): Promise<void> => del(key, store);

/** A draft is kept as it was typed, and a file as it was checked, with its defaults written out. So both are read. */
async function checkedText(pool: Pool, assignment: Assignment): Promise<string | undefined> {
  try {
    return JSON.stringify(portableAssignment(pool, await readAssignment(pool, JSON.stringify(assignment))));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/** The kept draft that is the same as this assignment, else a new one. */
export async function draftOf(pool: Pool, detached: Assignment): Promise<Draft> {
  const assignment = portableAssignment(pool, detached);
  const namesakes = (await keptDrafts()).filter((draft) => draft.assignment.id === assignment.id);
  const [wanted, ...kept] = await Promise.all(
    [assignment, ...namesakes.map((draft) => draft.assignment)].map((one) => checkedText(pool, one)),
  );
  const same = namesakes[kept.indexOf(wanted)];
  if (same) return same;
  const draft = { key: randomName(), savedAt: Date.now(), assignment };
  try {
    await set(draft.key, draft, store);
  } catch {
    // It came from a file, so nothing is lost where storage is blocked.
  }
  return draft;
}

export const draftName = ({ assignment, savedAt }: Draft): string =>
  `${assignment.title || "Untitled"} (${assignment.id}, ${new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })})`;
