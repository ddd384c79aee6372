import { createReadStream } from "node:fs";
import { getSystemErrorMap } from "node:util";
import type { Command } from "commander";
import type { Core } from "../engine/core.ts";
import { type Experiment, Refusal } from "../engine/document.ts";
import type { Pool } from "../engine/pool.ts";
import { olderEngineNote } from "../engine/wording.ts";
import { documentText, refuseOversized } from "../share/file.ts";
import { decodeLink, looksLikeLink } from "../share/link.ts";

/** Turns the system's complaint about a file into a refusal. */
export function asRefusal(what: string): (error: unknown) => never {
  return (error) => {
    const [, cause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw cause ? new Refusal(`${what}: ${cause}`) : error;
  };
}

async function readBytes(core: Core, source: string): Promise<Blob> {
  const chunks: Buffer<ArrayBuffer>[] = [];
  let size = 0;
  try {
    for await (const chunk of source === "-" ? process.stdin : createReadStream(source)) {
      size += chunk.length;
      refuseOversized(core.catalog, size);
      chunks.push(chunk);
    }
  } catch (error) {
    asRefusal(`cannot read ${source.slice(0, 200)}`)(error);
  }
  return new Blob(chunks);
}

export type SourceOptions = object;

/** A subcommand that takes an experiment. */
export function experimentCommand(program: Command, name: string, description: string): Command {
  return program.command(name).description(description).argument("<source>", "a file, a link, or - for standard input");
}

/** The experiment as it goes into a link or a file. */
export async function portable(_pool: Pool, experiment: Experiment, _options: SourceOptions): Promise<Experiment> {
  return experiment;
}

/** The experiment in a file, a link or, for "-", standard input. */
export async function readExperiment({ core }: Pool, source: string, _options: SourceOptions): Promise<Experiment> {
  const text = looksLikeLink(source) ? decodeLink(source) : documentText(core.catalog, await readBytes(core, source));
  const experiment = core.read(await text);
  const note = olderEngineNote(core.catalog, experiment);
  if (note) console.error(`hdlab: ${note}`);
  return experiment;
}
