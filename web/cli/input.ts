import { createReadStream } from "node:fs";
import type { Command } from "commander";
import { takesData } from "../lab/document/catalog.ts";
import {
  type Experiment,
  MissingData,
  type OwnData,
  ownDataOf,
  type Reading,
  Refusal,
} from "../lab/document/document.ts";
import { olderEngineNote } from "../lab/document/wording.ts";
import { documentIn, refuseOversized, utf8Text } from "../lab/links/file.ts";
import { decodeLink, looksLikeLink } from "../lab/links/link.ts";
import { designOf } from "../lab/runs/regression.ts";
import { Question } from "../lab/tables/reading.ts";
import type { Core } from "../lab/workers/core.ts";
import type { Pool } from "../lab/workers/pool.ts";
import { asRefusal, STANDARD } from "./files.ts";
import { askedWithOptions, readingIn, type TableOptions, tableOptions } from "./table-options.ts";

export const tell = (note: string): void => console.error(`hdlab: ${note.replace(/\p{Cc}/gu, " ")}`);

async function readBytes(source: string, field: string): Promise<Uint8Array> {
  const chunks: Buffer<ArrayBuffer>[] = [];
  let size = 0;
  try {
    for await (const chunk of source === STANDARD ? process.stdin : createReadStream(source)) {
      size += chunk.length;
      refuseOversized(field, size);
      chunks.push(chunk);
    }
  } catch (error) {
    asRefusal(`cannot read ${source.slice(0, 200)}`)(error);
  }
  return Buffer.concat(chunks);
}

export const readText = async (source: string, field: string): Promise<string> =>
  utf8Text(await readBytes(source, field), field);

/** The document with the table of a CSV file. If it names one that it left out, this must be the same. */
async function withTable(pool: Pool, text: string, path: string, choices: Reading): Promise<string> {
  let document: { objective?: { kind?: unknown; data?: Partial<OwnData> } } | null;
  try {
    document = JSON.parse(text);
  } catch {
    // The core says what is wrong with it.
    return text;
  }
  if (!document?.objective || !takesData(pool.core.catalog, document.objective.kind))
    throw new Refusal('--data: the experiment\'s objective must be {"kind": "regression"}, "network" or "problem".');
  const { tableInFile } = await import("../lab/tables/file.ts");
  // The choices that came with inline rows were made for another file.
  const wants = Object.hasOwn(Object(document.objective.data), "rows") ? undefined : document.objective.data;
  const { table, notes, reading } = await tableInFile(await readBytes(path, "--data"), choices, wants).catch(
    (error) => {
      throw error instanceof Question ? new Refusal(askedWithOptions(error)) : error;
    },
  );
  for (const note of notes) tell(note);
  const data = await pool.data.add(table, reading);
  if ((document.objective.data?.digest ?? data.digest) !== data.digest) {
    throw new Refusal(`--data: ${path.slice(0, 200)} is not the table that this experiment was made with.`);
  }
  document.objective.data = data;
  return JSON.stringify(document);
}

function notesOnData(core: Core, text: string): string[] {
  const { identifiers, rowsDropped, rowsUsed } = designOf(core, text);
  const names = identifiers.map((name) => JSON.stringify(name)).join(", ");
  return [
    ...(names ? [`left out of the features, as names or ids: ${names}.`] : []),
    ...(rowsDropped > 0 ? [`left out ${rowsDropped} of ${rowsDropped + rowsUsed} rows, for missing values.`] : []),
  ];
}

export interface SourceOptions extends TableOptions {
  data?: string;
  /** Only `link` has it. */
  includeData?: boolean;
}

/** Those that were read with their rows inline. */
const inlineDigests = new Set<string>();

/** A subcommand that takes an experiment. */
export function experimentCommand(program: Command, name: string, description: string): Command {
  const command = program
    .command(name)
    .description(description)
    .argument("<source>", "a file, a link, or - for standard input")
    .option("--data <file>", "a table for a regression, a network or a problem: CSV, TSV or columns between spaces");
  for (const option of tableOptions()) command.addOption(option);
  return command;
}

/** The experiment as it goes into a link or a file. A link holds the user's rows if asked to, a file if its source did. */
export async function portable(
  pool: Pool,
  experiment: Experiment,
  { includeData }: SourceOptions,
): Promise<Experiment> {
  const digest = ownDataOf(experiment)?.digest;
  if (digest === undefined) return experiment;
  if (includeData ?? inlineDigests.has(digest)) return pool.data.attach(experiment);
  const way = includeData === false ? " --include-data puts it in the link." : "";
  tell(`your table is left out, so whoever opens this needs its file.${way}`);
  return experiment;
}

/** The experiment in a file, a link or, for "-", standard input. Its table, if it has one, is in `pool.data`. */
export async function readExperiment(pool: Pool, source: string, options: SourceOptions): Promise<Experiment> {
  const { core } = pool;
  const { data } = options;
  const reading = readingIn(options);
  const [choice] = Object.keys(reading);
  if (choice && data === undefined)
    throw new Refusal(`--${choice}: says how a table is read, so it needs --data FILE.`);
  const given = await (looksLikeLink(source) ? decodeLink(source) : documentIn(await readText(source, "document")));
  const whole = data === undefined ? given : await withTable(pool, given, data, reading);
  const text = await pool.data.detach(whole).catch((error) => {
    throw error instanceof MissingData ? new Refusal(`${error.message} Give it with --data FILE.`) : error;
  });
  const experiment = core.read(text);
  if (text !== whole) inlineDigests.add((experiment.objective.data as OwnData).digest);
  const notes = [
    olderEngineNote(core.catalog, experiment),
    ...(experiment.objective.data ? notesOnData(core, text) : []),
  ];
  for (const note of notes) if (note) tell(note);
  return experiment;
}
