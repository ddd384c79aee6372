// A link's fragment is its kind, such as `experiment-1-`, and the document, deflated, in base 32. It has only letters, digits
// and inner hyphens, so mail and chat programs neither cut it short nor read it as mark-up.
import { base32nopad } from "@scure/base";
import { Refusal } from "../document/document.ts";

const KINDS = ["experiment", "assignment", "submission"] as const;
export type LinkKind = (typeof KINDS)[number];
const LINK_VERSION = 1;
/** Longer links are often cut by mail programs and web servers. */
export const LONGEST_SHARED_LINK = 8000;
/** Below what every browser allows in an address. */
export const LONGEST_FRAGMENT = 60_000;
const MOST_INFLATED_BYTES = 8_000_000;
/** Deflate expands at most a thousandfold, so small pieces let the limit stop it early. */
const PIECE_BYTES = 4096;

const DAMAGED = "This link is cut off or damaged. Copy the whole of it, or ask for it as a file.";
const TOO_LARGE = "This link holds more than the limit of 8 MB. Use a file instead.";

export async function encodeFragment(document: object, kind: LinkKind = "experiment"): Promise<string> {
  const plain = new Blob([JSON.stringify(document)]);
  if (plain.size > MOST_INFLATED_BYTES) throw new Refusal(TOO_LARGE);
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return `${kind}-${LINK_VERSION}-${base32nopad.encode(new Uint8Array(packed)).toLowerCase()}`;
}

async function inflate(packed: Uint8Array): Promise<string> {
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= packed.length) return controller.close();
      controller.enqueue(packed.slice(offset, offset + PIECE_BYTES));
      offset += PIECE_BYTES;
    },
  });
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > MOST_INFLATED_BYTES) return controller.error();
      controller.enqueue(chunk);
    },
  });
  try {
    return await new Response(pieces.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).text();
  } catch {
    throw new Refusal(size > MOST_INFLATED_BYTES ? TOO_LARGE : DAMAGED);
  }
}

export function looksLikeLink(text: string): boolean {
  return /^\s*<?(https?:\/\/|file:\/\/|#)|#(experiment|assignment|submission)-/i.test(text);
}

/** The document's text, from a link or its fragment. Throws a Refusal. */
export async function decodeLink(link: string, wanted: LinkKind = "experiment"): Promise<string> {
  if (link.length > 2 * MOST_INFLATED_BYTES) throw new Refusal(TOO_LARGE);
  // Mail wraps long lines, and a sentence may end right after a link.
  const fragment = link.slice(link.indexOf("#") + 1).replace(/\s|%20|%0[ad]/gi, "");
  const [, kind, version, payload = ""] = /^([a-z]+)-(\d+)-([a-z\d]*)[.,;:!?)\]>"']*$/i.exec(fragment) ?? [];
  if (!kind) throw new Refusal(DAMAGED);
  const known = KINDS.find((other) => other === kind.toLowerCase());
  if (!known || Number(version) > LINK_VERSION) {
    const what = `${kind.slice(0, 20)}, version ${Number(version)}`;
    throw new Refusal(`This link (${what}) is from a newer version of the lab. Update the lab to open it.`);
  }
  if (known !== wanted) throw new Refusal(`This link is of the kind "${known}", where "${wanted}" is needed.`);
  let packed: Uint8Array;
  try {
    packed = base32nopad.decode(payload.toUpperCase());
  } catch {
    throw new Refusal(DAMAGED);
  }
  return inflate(packed);
}

/** A page's address without its query, which may hold a course site's token for whoever is signed in. */
const bareAddress = (address: string): string => address.replace(/[?#].*/s, "");

/** A link to the page at this address. Undefined for a document that is too large for any link. */
export function linkIfItFits(address: string, document: object, kind?: LinkKind): Promise<string | undefined> {
  return encodeFragment(document, kind).then(
    (fragment) => linkTo(bareAddress(address), fragment),
    () => undefined,
  );
}

export function linkTo(base: string, fragment: string): string {
  return `${base.split("#")[0]}#${fragment}`;
}
