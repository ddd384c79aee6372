// What the API and the command line both ask of their options.

export const MOST_WORKERS = 256;

export const BASE_RULE = "must be a whole address, such as https://example.org/lab/.";

/** The address of a lab, written out in full; undefined if `text` is none. */
export function baseIn(text: string): string | undefined {
  try {
    return /^(https?|file):/i.test(text) ? new URL(text).href : undefined;
  } catch {
    return undefined;
  }
}
