/** The text of a table's file, in the encoding that the user chose. */
export const textOf = (bytes: ArrayBuffer | Uint8Array, encoding?: string): string =>
  new TextDecoder(encoding).decode(bytes);
