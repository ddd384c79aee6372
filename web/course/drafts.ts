// The instructor's copies that this browser keeps. Opening a file adds one, and never replaces another.
import { createStore, del, set, values } from "idb-keyval";
import type { Pool } from "../engine/pool.ts";
import type { Assignment } from "./assignment.ts";
import { portableAssignment } from "./assignment-file.ts";

export interface Draft {
  key: string;
  savedAt: number;
  /** It may be unfinished, so it is checked before each use. */
  assignment: Assignment;
}

export const teachingStore = (name: string): ReturnType<typeof createStore> => createStore(`hdlab-${name}`, name);

const store = teachingStore("assignments");

export const randomName = (): string => (crypto.getRandomValues(new Uint32Array(1))[0] as number).toString(36);

/** The latest first; none where storage is blocked. */
export async function keptDrafts(): Promise<Draft[]> {
  try {
    return (await values<Draft>(store)).sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
}

/** False where storage is full or blocked. */
export async function keepDraft(draft: Draft): Promise<boolean> {
  try {
    await set(draft.key, draft, store);
    return true;
  } catch {
    return false;
  }
}

export const removeDraft = ({ key }: Draft): Promise<void> => del(key, store);

/** The kept draft that is the same as this assignment, else a new one. */
export async function draftOf(pool: Pool, detached: Assignment): Promise<Draft> {
  const assignment = portableAssignment(pool, detached);
  const same = (await keptDrafts()).find((draft) => JSON.stringify(draft.assignment) === JSON.stringify(assignment));
  const draft = same ?? { key: randomName(), savedAt: Date.now(), assignment };
  await keepDraft(draft);
  return draft;
}

export const draftName = ({ assignment, savedAt }: Draft): string =>
  `${assignment.title || "Untitled"} (${new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })})`;
