import { Refusal } from "../../../lab/document/document.ts";
import { NO_ROSTER, type Source, takeIn } from "../../../lab/grading/intake.ts";
import type { Desk } from "./desk.ts";

export const sourceOf = (file: File, name = file.webkitRelativePath || file.name): Source => ({
  name,
  size: file.size,
  read: async () => new Uint8Array(await file.arrayBuffer()),
});

async function sourcesIn(entry: FileSystemEntry): Promise<Source[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [sourceOf(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Source[] = [];
  // A folder is listed a hundred entries at a time.
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return found;
    found.push(...(await Promise.all(some.map(sourcesIn))).flat());
  }
}

/** A list among the files becomes the roster. Only one that comes by itself replaces a roster. Throws a Refusal. */
export async function addToDesk(desk: Desk, sources: Source[]): Promise<void> {
  const { entries, lists } = await takeIn(sources);
  const [only] = entries;
  if (sources.length === 1 && entries.length === 1 && only?.problem?.startsWith(NO_ROSTER))
    throw new Refusal(`${only.name}: ${only.problem}`);
  const offered = desk.kept.value.roster ? lists.filter(({ name }) => !name.includes("/")) : lists;
  if (offered.length === 1) await desk.setRoster(offered[0]?.list);
  if (entries.length > 0) await desk.add(entries);
  if (offered.length > 1)
    throw new Refusal(
      `Several files are class lists: ${offered.map(({ name }) => name).join(", ")}. Choose one as the roster.`,
    );
}

/** Every dropped file, and every file in a dropped folder. Call it during the event. */
export async function droppedSources({ items }: DataTransfer): Promise<Source[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? sourcesIn(entry) : file ? [sourceOf(file)] : [];
  });
  return (await Promise.all(found)).flat();
}
