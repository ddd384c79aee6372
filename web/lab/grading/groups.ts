// The rules of a class, grouped by the iterates that they give, and the comment that a group shares.
import { answerFingerprint, LONGEST_COMMENT, type Mark } from "./marks.ts";
import type { Cell, Sheet } from "./sheet.ts";

export interface Member {
  student: string;
  cell: Cell;
}

/** The largest group first. Rules that could not be run are grouped by the reason. */
export function groupsOf({ rows }: Sheet, task: number): Member[][] {
  const groups = new Map<string, Member[]>();
  for (const { student, cells } of rows) {
    const cell = cells[task] as Cell;
    if (!cell.score?.answer.text?.trim()) continue;
    const key = cell.score.group ?? cell.score.text;
    groups.set(key, [...(groups.get(key) ?? []), { student, cell }]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

/** The first lines, as far as they are the same for every member who has a comment. */
export function sharedComment(group: Member[]): string {
  const [first = [], ...others] = group.flatMap(({ cell: { mark } }) =>
    mark?.comment ? [mark.comment.split("\n")] : [],
  );
  const end = first.findIndex((line, at) => others.some((lines) => lines[at] !== line));
  return first.slice(0, end < 0 ? undefined : end).join("\n");
}

/** The members' marks with another shared comment. What was written to one student stays, and so do points. */
export function withSharedComment(group: Member[], comment: string): Mark[] {
  const { length } = sharedComment(group);
  return group.map(({ student, cell: { task, score, mark } }) => {
    const own = (mark?.comment ?? "").slice(length).replace(/^\n/, "");
    const shared = comment.slice(0, Math.max(0, LONGEST_COMMENT - own.length - 1));
    return {
      student,
      task: task.id,
      answer: answerFingerprint(task, score?.answer ?? {}),
      ...mark,
      comment: [shared, own].filter(Boolean).join("\n"),
    };
  });
}
