// Browsers clear their storage, so only a file keeps work. This tracks which work has gone into one.
import "./course.css";
import { signal } from "@preact/signals";
import CRC32 from "crc-32";
import type { JSX } from "preact";

const PREFIX = "hdlab-filed ";

/** By the work's name, the checksum of what was last put in a file. It stands in where storage is blocked. */
const noted = signal<Record<string, string | undefined>>({});

window.addEventListener("storage", ({ key, newValue }) => {
  if (key?.startsWith(PREFIX)) noted.value = { ...noted.value, [key]: newValue ?? undefined };
});

const checksumOf = (content: unknown): string => String(CRC32.str(JSON.stringify(content)));

/** Call it when `content` is saved as a file or read from one, and with no content when the work is removed. */
export function noteInFile(name: string, content?: unknown): void {
  const checksum = content === undefined ? undefined : checksumOf(content);
  noted.value = { ...noted.value, [PREFIX + name]: checksum };
  try {
    if (checksum) localStorage.setItem(PREFIX + name, checksum);
    else localStorage.removeItem(PREFIX + name);
  } catch {
    // The signal still has it.
  }
}

export function isInFile(name: string, content: unknown): boolean {
  try {
    return (noted.value[PREFIX + name] ?? localStorage.getItem(PREFIX + name)) === checksumOf(content);
  } catch {
    return false;
  }
}

/** `what` is a plural, such as "marks". Show it while `isInFile` is false. */
export function NotInFile({ what, onSave }: { what: string; onSave(): void }): JSX.Element {
  return (
    <p class="not-in-file">
      <span>Your latest {what} are not yet in a file, and a browser may clear what it stores.</span>
      <button type="button" class="small" onClick={onSave}>
        Save a file
      </button>
    </p>
  );
}
