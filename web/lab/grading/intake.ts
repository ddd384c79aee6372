// From what the instructor drops (files, folders, a course site's ZIP) to the texts of submissions.

import { MOST_SUBMISSION_BYTES } from "../course/submission.ts";
import { Refusal } from "../document/document.ts";
import { decodeLink } from "../links/link.ts";
import { classListIn, isSitesOwn } from "./class-files.ts";
import { type ListFile, listText, MOST_LIST_BYTES } from "./class-list.ts";
import { filesInZip } from "./unzip.ts";

export interface Source {
  /** With its folders, which may name the student. */
  name: string;
  size: number;
  read(): Promise<Uint8Array>;
}

/** A submission's text, or why a file has none. */
export type Entry = { name: string } & ({ text: string; problem?: undefined } | { problem: string; text?: undefined });

/** A roster or a gradebook that came with the submissions. */
export interface FoundList {
  name: string;
  list: ListFile;
}

const NO_SUBMISSION = "It is not a submission, nor a link to one.";
export const NO_ROSTER = "It is not a submission, and cannot be read as a roster.";
const MOST_FILES = 10_000;
const MOST_ZIP_BYTES = 500_000_000;
const MOST_BYTES_IN_ALL = 300_000_000;
const MOST_LINKS_IN_A_FILE = 2000;
const largerThan = (bytes: number): string => `It is larger than the limit of ${bytes / 1e6} MB.`;
/** What operating systems leave in folders. */
const LITTER = /(^|\/)(__MACOSX\/|\._[^/]*$|(\.DS_Store|Thumbs\.db|desktop\.ini)$)|\/$/i;
/** In plain text, wrapped by a mail program, or in the HTML page that a course site makes of a pasted link. */
const LINK = /#submission-\d+-[a-z2-7]*(?:\r?\n[a-z2-7]+(?=\r?\n|$))*/g;

const isZip = (name: string): boolean => /\.zip$/i.test(name);

class Intake {
  readonly entries: Entry[] = [];
  readonly lists: FoundList[] = [];
  private bytes = 0;
  private files = 0;

  async add({ name, size, read }: Source, isInZip = false): Promise<void> {
    if (!isZip(name)) this.files++;
    if (Math.max(this.files, this.entries.length + 1) > MOST_FILES)
      throw new Refusal(`There are more than ${MOST_FILES} files.`);
    const most = isZip(name) ? MOST_ZIP_BYTES : /\.[ct]sv$/i.test(name) ? MOST_LIST_BYTES : MOST_SUBMISSION_BYTES;
    const limit = isInZip ? MOST_SUBMISSION_BYTES : most;
    if (size > limit) return this.report(name, largerThan(limit));
    let data: Uint8Array;
    try {
      data = await read();
    } catch (error) {
      return this.report(name, `It cannot be read: ${(error as Error).message}.`);
    }
    if (!isZip(name)) return this.addText(name, data);
    // One level of nesting is a student who zipped their file.
    if (name.split(/\.zip\//i).length > 2) return this.report(name, "It is a ZIP within a ZIP within a ZIP.");
    return this.addZip(name, data, isInZip);
  }

  private report(name: string, problem: string): void {
    this.entries.push({ name, problem });
  }

  private keep(name: string, text: string): void {
    this.bytes += text.length;
    if (text.length > MOST_SUBMISSION_BYTES) this.report(name, largerThan(MOST_SUBMISSION_BYTES));
    else if (this.bytes > MOST_BYTES_IN_ALL)
      throw new Refusal(`The submissions hold more than ${MOST_BYTES_IN_ALL / 1e6} MB.`);
    else this.entries.push({ name, text });
  }

  private async addText(name: string, data: Uint8Array): Promise<void> {
    const text = new TextDecoder().decode(data);
    if (/^\s*\{\s*"/.test(text)) return this.keep(name, text);
    const links = [...new Set(text.match(LINK))];
    if (links.length === 0) return this.addOther(name, listText(data));
    if (links.length > MOST_LINKS_IN_A_FILE)
      return this.report(name, `It has more than ${MOST_LINKS_IN_A_FILE} links.`);
    for (const [at, link] of links.entries()) {
      const place = links.length > 1 ? `${name}, link ${at + 1}` : name;
      const inner = await decodeLink(link, "submission").catch((error: Refusal) => this.report(place, error.message));
      if (inner !== undefined) this.keep(place, inner);
    }
  }

  private addOther(name: string, text: string): void {
    try {
      const list = classListIn(name, text);
      if (list) this.lists.push({ name, list });
      else this.report(name, text.trim() ? NO_SUBMISSION : "It is empty.");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.report(name, `${NO_ROSTER} ${error.message}`);
    }
  }

  private async addZip(name: string, data: Uint8Array, isStudents: boolean): Promise<void> {
    const files = filesInZip(data, MOST_SUBMISSION_BYTES)?.filter((file) => !LITTER.test(file.name));
    if (!files) return this.report(name, "This ZIP is damaged or cut off.");
    const most = isStudents ? 20 : MOST_FILES;
    if (files.length > most) return this.report(name, `This ZIP has more than ${most} files.`);
    for (const file of files) await this.add({ ...file, name: `${name}/${file.name}` }, true);
  }
}

/**
 * Every file gives at least one entry or a list, apart from litter and the course site's own files. Throws a Refusal
 * only past the limits for a whole class.
 */
export async function takeIn(sources: Source[]): Promise<{ entries: Entry[]; lists: FoundList[] }> {
  const intake = new Intake();
  for (const source of sources.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    if (!LITTER.test(source.name)) await intake.add(source);
  }
  // The name of the class's one ZIP says nothing about who sent a file in it.
  const [only, ...others] = sources.filter(({ name }) => !intake.lists.some((list) => list.name === name));
  const outer = others.length === 0 && intake.entries.length > 1 ? `${only?.name}/` : "/";
  const isOwn = isSitesOwn(intake.entries.map(({ name }) => name));
  const entries = intake.entries
    .filter(({ name, problem }) => !(problem === NO_SUBMISSION && isOwn(name)))
    .map((entry) => (entry.name.startsWith(outer) ? { ...entry, name: entry.name.slice(outer.length) } : entry));
  return { entries, lists: intake.lists };
}
