// What the course's files have in common: JSON with a kind and a version, refused by the field's path.
import * as z from "zod";
import { Refusal } from "../document/document.ts";

// The site's Content-Security-Policy forbids generated code.
z.config({ jitless: true });

export const VERSION = 1;

export const name = z
  .string()
  .regex(/^[a-z\d][\w-]{0,59}$/i, "must be 1 to 60 letters, digits, - or _, and start with a letter or a digit");

/** Undefined where the library's own wording is plain enough. */
function plainCause(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_type" && issue.expected === "int") return "must be a whole number";
  if (issue.code !== "too_small" && issue.code !== "too_big") return undefined;
  const [side, bound] = issue.code === "too_small" ? ["at least", issue.minimum] : ["at most", issue.maximum];
  if (issue.origin === "string") return `must have ${side} ${bound} character${bound === 1 ? "" : "s"}`;
  if (issue.origin === "array") return `must have ${side} ${bound} ${bound === 1 ? "entry" : "entries"}`;
  return issue.inclusive ? `must be ${side} ${bound}` : undefined;
}

export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value, { error: plainCause });
  if (!error) return data;
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  const cause = message.replace(/^Invalid input: (.*), received undefined$/, "is missing ($1)");
  throw new Refusal(`${path.join(".").slice(0, 120) || "document"}: ${cause.slice(0, 300)}.`);
}

/** The object in a file of this kind, its fields not yet checked. Throws a Refusal. */
export function parseCourseFile(text: string, kind: string, mostBytes: number): object {
  if (text.length > mostBytes) throw new Refusal(`${kind}: is larger than the limit of ${mostBytes / 1e6} MB.`);
  let document: { kind?: unknown; version?: unknown } | null;
  try {
    document = JSON.parse(text);
  } catch (error) {
    throw new Refusal(`${kind}: is not valid JSON: ${(error as Error).message.slice(0, 160)}`);
  }
  if (document?.kind !== kind) {
    const found = typeof document?.kind === "string" ? `, not ${JSON.stringify(document.kind.slice(0, 30))}` : "";
    throw new Refusal(`kind: must be "${kind}"${found}.`);
  }
  if (typeof document.version === "number" && document.version > VERSION)
    throw new Refusal(`version: this ${kind} is from a newer version of the lab. Update the lab to open it.`);
  if (isDeeperThan(document, DEEPEST)) throw new Refusal(`${kind}: is nested more than ${DEEPEST} deep.`);
  return document;
}

/** JSON.stringify overflows the stack long before JSON.parse does. */
const DEEPEST = 20;

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}

export function jsonFile(document: object, stem: string): File {
  return new File([JSON.stringify(document, null, 1), "\n"], `${stem}.json`, { type: "application/json" });
}

/** Any text as a part of a file's name. */
export const safeStem = (text: string): string => text.replace(/[^\p{L}\p{N}@_-]+/gu, "_");
