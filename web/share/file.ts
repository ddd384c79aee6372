import type { Catalog } from "../engine/catalog.ts";
import { type Experiment, Refusal } from "../engine/document.ts";
import { decodeLink, looksLikeLink } from "./link.ts";

export function refuseOversized({ mostDocumentBytes }: Catalog, bytes: number): void {
  if (bytes > mostDocumentBytes)
    throw new Refusal(`document: is larger than the limit of ${mostDocumentBytes / 1e6} MB.`);
}

/** The document's text, from a file that holds it or a link to it. */
export async function documentText(catalog: Catalog, file: Blob): Promise<string> {
  refuseOversized(catalog, file.size);
  const text = await file.text();
  return !/^\s*\{/.test(text) && looksLikeLink(text) ? decodeLink(text) : text;
}

/** A file name's stem, from the title. */
export function stemOf({ title }: Experiment): string {
  return (
    title
      ?.toLowerCase()
      .match(/[\p{L}\d]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "experiment"
  );
}

export function fileOf(experiment: Experiment): File {
  return new File([`${JSON.stringify(experiment, null, 2)}\n`], `${stemOf(experiment)}.json`, {
    type: "application/json",
  });
}
