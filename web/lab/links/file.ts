import { type Experiment, Refusal } from "../document/document.ts";
import { MOST_BYTES_WITH_DATA } from "../workers/data.ts";
import { decodeLink, type LinkKind, looksLikeLink } from "./link.ts";

/** The core has a smaller limit of its own for a document's fields other than its rows. */
export function refuseOversized(field: string, bytes: number): void {
  if (bytes > MOST_BYTES_WITH_DATA)
    throw new Refusal(`${field}: is larger than the limit of ${MOST_BYTES_WITH_DATA / 1e6} MB.`);
}

export function utf8Text(bytes: Uint8Array | ArrayBuffer, field: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(`${field}: is not UTF-8 text. Save the file with the encoding UTF-8.`);
  }
}

const looksLikeJson = (text: string): boolean => /^\s*\{/.test(text);

/** True for an assignment or a submission, a link to one, or a ZIP of them. */
export async function holdsCourseWork(file: File): Promise<boolean> {
  return (
    /\.zip$/i.test(file.name) ||
    /"kind"\s*:\s*"(assignment|submission)"|#(assignment|submission)-/i.test(await file.slice(0, 1e6).text())
  );
}

/** False for what may be a table. */
export async function holdsExperiment(file: File): Promise<boolean> {
  const start = await file.slice(0, 1000).text();
  return /\.json$/i.test(file.name) || looksLikeJson(start) || /#experiment-/i.test(start);
}

/** The document's text, from a file's text, which holds it or a link to it. */
export const documentIn = async (text: string, kind?: LinkKind): Promise<string> =>
  !looksLikeJson(text) && looksLikeLink(text) ? decodeLink(text, kind) : text;

export async function documentText(file: Blob): Promise<string> {
  refuseOversized("document", file.size);
  return documentIn(utf8Text(await file.arrayBuffer(), "document"));
}

/** A file name's stem, from the title. */
export function stemOf({ title }: { title?: string }): string {
  return (
    title
      ?.toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "experiment"
  );
}

export function fileOf(experiment: Experiment): File {
  // Indenting would put each number of a table on a line of its own.
  const indent = Object.hasOwn(Object(experiment.objective.data), "rows") ? 0 : 2;
  return new File([JSON.stringify(experiment, null, indent), "\n"], `${stemOf(experiment)}.json`, {
    type: "application/json",
  });
}
