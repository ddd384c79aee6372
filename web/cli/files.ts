// Every file that a command writes: checked against its inputs before any work, and replaced whole or not at all.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { type BigIntStats, constants, fstatSync } from "node:fs";
import { access, chmod, readlink, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, join, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { Refusal } from "../lab/document/document.ts";

/** As an input it is standard input, and as an output standard output. */
export const STANDARD = "-";

/** Paths, under the names that messages give them: `{ "--csv": options.csv }`. */
export type Paths = Record<string, string | string[] | undefined>;

/** Turns the system's complaint about a file into a refusal. */
export function asRefusal(what: string): (error: unknown) => never {
  return (error) => {
    const [, cause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw cause ? new Refusal(`${what}: ${cause}`) : error;
  };
}

const statOf = (path: string): Promise<BigIntStats | undefined> => stat(path, { bigint: true }).catch(() => undefined);

/** Where a write to `path` lands once every link is followed, though the file or its folder may not exist yet. */
async function landingOf(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ENOENT" || dirname(path) === path) throw error;
    const folder = await landingOf(dirname(path));
    const target = await readlink(path).catch(() => undefined);
    if (target === undefined) return join(folder, basename(path));
    return landingOf(isAbsolute(target) ? target : folder + sep + target);
  }
}

/** The same for all paths and links to one file. A device or a pipe has none, since writing to it destroys nothing. */
const identityOf = (found?: BigIntStats): string | undefined =>
  found?.isFile() ? `${found.dev}:${found.ino}` : undefined;

/** Refuses a path that cannot be written, and returns its identity. */
async function checkWritable(name: string, path: string, makesFolders: boolean): Promise<string | undefined> {
  if (path === STANDARD) return identityOf(fstatSync(1, { bigint: true })) ?? STANDARD;
  if (path === "") throw new Refusal(`${name}: needs the name of a file.`);
  const refuse = asRefusal(`${name}: cannot write ${path}`);
  const found = await statOf(path);
  if (found?.isDirectory() || path.endsWith("/") || path.endsWith(sep))
    throw new Refusal(`${name}: ${path} is a folder. Name a file.`);
  if (found) await access(path, constants.W_OK).catch(refuse);
  if (found && !found.isFile()) return undefined;
  const landing = await landingOf(path).catch(refuse);
  let folder = dirname(landing);
  while (!(await statOf(folder))) {
    if (!makesFolders)
      throw new Refusal(`${name}: cannot write ${path}, since its folder does not exist. Make it first.`);
    folder = dirname(folder);
  }
  await access(folder, constants.W_OK).catch(refuse);
  // The usual file systems of macOS and Windows ignore letter case.
  return identityOf(found) ?? (process.platform === "linux" ? landing : landing.toLowerCase());
}

const listed = (paths: Paths): [name: string, path: string][] =>
  Object.entries(paths).flatMap(([name, given]) => [given ?? []].flat().map((path): [string, string] => [name, path]));

/**
 * Refuses an output that is one of the inputs or of the other outputs, by whatever path, or that cannot be written.
 * With `makesFolders` a missing folder is no fault, since the caller will make it.
 */
export async function checkOutputs(outputs: Paths, inputs: Paths, { makesFolders = false } = {}): Promise<void> {
  const read = new Map<string | undefined, string>();
  for (const [name, path] of listed(inputs))
    read.set(identityOf(path === STANDARD ? fstatSync(0, { bigint: true }) : await statOf(path)), name);
  const written = new Map<string, string>();
  for (const [name, path] of listed(outputs)) {
    const identity = await checkWritable(name, path, makesFolders);
    if (identity === undefined) continue;
    const place = path === STANDARD ? "standard output" : path;
    if (read.has(identity))
      throw new Refusal(
        `${name}: ${place} is also an input (${read.get(identity)}), and would be lost. Name another file.`,
      );
    if (written.has(identity))
      throw new Refusal(
        `${written.get(identity)} and ${name} would both write to ${place}. Give each a file of its own.`,
      );
    written.set(identity, name);
  }
}

export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

async function replace(path: string, content: string | Iterable<string>): Promise<void> {
  const found = await statOf(path);
  if (found && !found.isFile()) return writeFile(path, content);
  const landing = await landingOf(path);
  const temporary = join(dirname(landing), `.hdlab-${randomUUID()}.tmp`);
  const mode = found && Number(found.mode) & 0o777;
  try {
    await writeFile(temporary, content, { flag: "wx", mode });
    // The umask may have taken permissions away.
    if (mode !== undefined) await chmod(temporary, mode);
    await rename(temporary, landing);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** Writes an output that `checkOutputs` has passed. If that fails, an older file of the same name stays as it was. */
export async function save(path: string, content: string | Iterable<string>): Promise<void> {
  if (path !== STANDARD) return replace(path, content).catch(asRefusal(`cannot write ${path}`));
  for (const piece of typeof content === "string" ? [content] : content) await write(piece);
}
