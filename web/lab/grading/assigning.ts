// Gives a file with a mistyped or false id to its owner.
import { plainId, studentId } from "../course/variant.ts";
import { Refusal } from "../document/document.ts";
import type { Graded } from "./grade.ts";
import { isMarkOf, isZeroForNothing, type Mark, type Marks, type Ownership, withDecision } from "./marks.ts";
import type { Origin } from "./ownership.ts";
import type { Sheet } from "./sheet.ts";

/** The decision that a file is this student's. Throws a Refusal. */
export function assignedTo({ roster }: Sheet, { student, fingerprint }: Graded, typed: string): Ownership {
  const id = studentId(typed);
  if (roster && !roster.find(id)) throw new Refusal(roster.whyNotFound(id));
  return { student, submission: fingerprint, owner: roster?.find(id)?.id ?? id };
}

/** The marks that were given for a file's answers, where they would otherwise stay behind with another student. */
function marksLeaving({ rows, roster }: Sheet, { submission, student, owner }: Ownership): [Mark[], string] {
  const from = rows.find(({ submissions }) => submissions.some(({ fingerprint }) => fingerprint === submission));
  const file = from?.submissions.find(({ fingerprint }) => fingerprint === submission);
  const to = owner || (roster?.find(student)?.id ?? student);
  // An id that is nobody's becomes an alias of the owner, whose row then finds its marks.
  if (!from || !file || (from.submissions.length === 1 && from.student === student && !roster?.find(student)))
    return [[], to];
  const target = rows.find((row) => row.student === to);
  const marks = from.cells.flatMap(({ task, mark }, at) => {
    const answered = from.submissions.filter(({ scores }) => mark && isMarkOf(mark, task, scores[at]?.answer ?? {}));
    const there = target?.cells[at]?.mark;
    const isFree = !there || isZeroForNothing(there);
    return mark && isFree && answered.length === 1 && answered[0] === file ? mark : [];
  });
  return [marks, to];
}

/** Assigns a file, or with an empty owner takes that back. The marks for its answers go with it. */
export function withOwner(marks: Marks, sheet: Sheet, ownership: Ownership): Marks {
  const [leaving, student] = marksLeaving(sheet, ownership);
  return leaving
    .flatMap((mark) => [
      { ...mark, points: undefined, comment: "" },
      { ...mark, student },
    ])
    .reduce(withDecision, withDecision(marks, ownership));
}

/** The files that a file's name or an id stands for, when they are to go to this owner. Throws a Refusal. */
export function filesMeant({ rows, origins, roster }: Sheet, from: string, typedOwner: string): Graded[] {
  const all = rows.flatMap(({ submissions }) => submissions);
  const named = all.filter(({ file }) => `/${file}`.endsWith(`/${from}`));
  if (named.length > 1) throw new Refusal(`--assign: ${named.length} files are named "${from}". Give its folder too.`);
  if (named.length > 0) return named;

  const id = plainId(from);
  const files = all.filter(({ student }) => student === id);
  if (files.length === 0) throw new Refusal(`--assign: no submission has the id or the name "${from}".`);
  const originOf = (one: Graded): Origin => origins.get(one) ?? {};
  const owner = roster?.find(plainId(typedOwner))?.id ?? plainId(typedOwner);
  // A file that the id's own student sent stays theirs.
  const rest = files.filter((one) => !originOf(one).owner || originOf(one).doubt);
  const sent = rest.filter((one) => originOf(one).owner === owner);
  if (sent.length > 0 && rest.every((one) => originOf(one).owner)) return sent;
  const senders = new Set(rest.map((one) => originOf(one).who));
  const isNobodys = roster && !roster.find(id);
  if (rest.length === 1 || (senders.size === 1 && (isNobodys || !senders.has(undefined)))) return rest;
  const why =
    rest.length === 0
      ? `every file with the id "${id}" was sent under that student's name`
      : `the files with the id "${id}" may be from different students`;
  const names = files.map(({ file }) => `"${file}"`).join(", ");
  throw new Refusal(`--assign: ${why}. Give FILE=OWNER for each that is to move, out of ${names}.`);
}
