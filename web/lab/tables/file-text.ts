/** The text of a table's file, in the encoding that the user chose. */
export function textOf(bytes: ArrayBuffer | Uint8Array, encoding?: string): string {
  const decoder = new TextDecoder(encoding);
  // Without `stream`, Node 20 reads Windows-1252 as Latin-1, and loses the euro sign.
  return decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" });
}
