// From what the instructor drops (files, folders, a course site's ZIP) to the texts of submissions.
import { type UnzipFileInfo, unzipSync } from "fflate";
import { Refusal } from "../../engine/document.ts";
import { decodeLink } from "../../share/link.ts";
import { MOST_SUBMISSION_BYTES } from "../submission.ts";

export interface Source {
  /** With its folders, which may name the student. */
  name: string;
  size: number;
  read(): Promise<Uint8Array>;
}

/** A submission's text, or why a file has none. */
export type Entry = { name: string } & ({ text: string; problem?: undefined } | { problem: string; text?: undefined });

const MOST_FILES = 10_000;
const MOST_ZIP_BYTES = 500_000_000;
const MOST_BYTES_IN_ALL = 300_000_000;
const MOST_LINKS_IN_A_FILE = 2000;
const OVERSIZED = `It is larger than the limit of ${MOST_SUBMISSION_BYTES / 1e6} MB.`;
/** What operating systems leave in folders. */
const LITTER = /(^|\/)(__MACOSX\/|\._[^/]*$|(\.DS_Store|Thumbs\.db|desktop\.ini)$)|\/$/i;
/** In plain text, wrapped by a mail program, or in the HTML page that a course site makes of a pasted link. */
const LINK = /#submission-\d+-[a-z2-7]*(?:\r?\n[a-z2-7]+(?=\r?\n|$))*/g;

const isZip = (name: string): boolean => /\.zip$/i.test(name);

class Intake {
  readonly entries: Entry[] = [];
  private bytes = 0;

  async add({ name, size, read }: Source, isInZip = false): Promise<void> {
    if (this.entries.length >= MOST_FILES) throw new Refusal(`There are more than ${MOST_FILES} files.`);
    if (size > (isZip(name) && !isInZip ? MOST_ZIP_BYTES : MOST_SUBMISSION_BYTES)) return this.report(name, OVERSIZED);
    let data: Uint8Array;
    try {
      data = await read();
    } catch (error) {
      return this.report(name, `It cannot be read: ${(error as Error).message}.`);
    }
    if (!isZip(name)) return this.addText(name, new TextDecoder().decode(data));
    // One level of nesting is a student who zipped their file.
    if (name.split(/\.zip\//i).length > 2) return this.report(name, "It is a ZIP within a ZIP within a ZIP.");
    return this.addZip(name, data, isInZip);
  }

  private report(name: string, problem: string): void {
    this.entries.push({ name, problem });
  }

  private keep(name: string, text: string): void {
    this.bytes += text.length;
    if (text.length > MOST_SUBMISSION_BYTES) this.report(name, OVERSIZED);
    else if (this.bytes > MOST_BYTES_IN_ALL)
      throw new Refusal(`The submissions hold more than ${MOST_BYTES_IN_ALL / 1e6} MB.`);
    else this.entries.push({ name, text });
  }

  private async addText(name: string, text: string): Promise<void> {
    if (/^\s*\{\s*"/.test(text)) return this.keep(name, text);
    const links = [...new Set(text.match(LINK))];
    if (links.length === 0 || links.length > MOST_LINKS_IN_A_FILE)
      return this.report(name, text.trim() ? "It is not a submission, nor a link to one." : "It is empty.");
    for (const [at, link] of links.entries()) {
      const place = links.length > 1 ? `${name}, link ${at + 1}` : name;
      const inner = await decodeLink(link, "submission").catch((error: Refusal) => this.report(place, error.message));
      if (inner !== undefined) this.keep(place, inner);
    }
  }

  private async addZip(name: string, data: Uint8Array, isStudents: boolean): Promise<void> {
    const files: UnzipFileInfo[] = [];
    try {
      unzipSync(data, { filter: (file) => !LITTER.test(file.name) && files.push(file) < 0 });
    } catch {
      return this.report(name, "This ZIP is damaged or cut off.");
    }
    const most = isStudents ? 20 : MOST_FILES;
    if (files.length > most) return this.report(name, `This ZIP has more than ${most} files.`);
    // One at a time, so that a damaged or huge file costs only itself.
    for (const file of files.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
      const read = async (): Promise<Uint8Array> =>
        unzipSync(data, { filter: (other) => other.name === file.name })[file.name] as Uint8Array;
      await this.add({ name: `${name}/${file.name}`, size: Math.max(file.size, file.originalSize), read }, true);
    }
  }
}

/** Every file gives at least one entry, apart from litter. Throws a Refusal only past the limits for a whole class. */
export async function takeIn(sources: Source[]): Promise<Entry[]> {
  const intake = new Intake();
  for (const source of sources.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    if (!LITTER.test(source.name)) await intake.add(source);
  }
  // The name of the class's one ZIP says nothing about who sent a file in it.
  const outer = sources.length === 1 && intake.entries.length > 1 ? `${sources[0]?.name}/` : "/";
  return intake.entries.map((entry) =>
    entry.name.startsWith(outer) ? { ...entry, name: entry.name.slice(outer.length) } : entry,
  );
}
