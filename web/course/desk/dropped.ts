import type { Source } from "../grading/intake.ts";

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

/** Every dropped file, and every file in a dropped folder. Call it during the event. */
export async function droppedSources({ items }: DataTransfer): Promise<Source[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? sourcesIn(entry) : file ? [sourceOf(file)] : [];
  });
  return (await Promise.all(found)).flat();
}
