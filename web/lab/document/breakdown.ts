// Failures that are no fault of the input, in plain words. Each is a clause, to stand within a sentence.

export const NO_MEMORY = "there is not enough memory; fewer replicates, dimensions or rows need less";
export const NOT_LOADED = "a part of the lab could not be loaded; check your connection";

/** Its message is for the user. */
export class Breakdown extends Error {}

// Browsers tell these apart by their wording alone.
const OF_MEMORY = /out of memory|enough memory|OOM|allocation failed|not allocate|memory limit/;
const OF_LOADING = /dynamically imported module|Importing a module|preload CSS|not be loaded/;

const textOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Undefined for any other failure. */
export function knownCause(error: unknown): string | undefined {
  if (error instanceof Breakdown) return error.message;
  // The core returns its refusals, so the exception that leaves it is std::bad_alloc.
  if (error instanceof WebAssembly.Exception || OF_MEMORY.test(textOf(error))) return NO_MEMORY;
  return OF_LOADING.test(textOf(error)) ? NOT_LOADED : undefined;
}

export function causeOf(error: unknown): string {
  return knownCause(error) ?? textOf(error);
}
