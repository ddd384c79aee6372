// A task's rules, grouped by their iterates, so that one comment serves all who made the same mistake.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { groupsOf, type Member, sharedComment, withSharedComment } from "../../../lab/grading/groups.ts";
import { LONGEST_COMMENT } from "../../../lab/grading/marks.ts";
import { counted } from "../../../lab/tables/cells.ts";
import type { Core } from "../../../lab/workers/core.ts";
import { Fold } from "../../ui/fold.tsx";
import { linkButton } from "../../ui/link-button.tsx";
import { TypesetText } from "../common/typeset.tsx";
import type { Desk } from "./desk.ts";

/** Typeset, with the text as it was typed behind it. */
export function HandedInRule({ core, text }: { core: Core; text: string }): JSX.Element {
  const typed = <pre class="plain-text">{text}</pre>;
  if (core.api.readText(text, false).error) return typed;
  return (
    <>
      <TypesetText {...{ core, text }} label="The student's rule" />
      <Fold summary="As it was typed">{typed}</Fold>
    </>
  );
}

function Group({ desk, group, onOpen }: { desk: Desk; group: Member[]; onOpen(student: string): void }): JSX.Element {
  const { task, score } = (group[0] as Member).cell;
  const shared = sharedComment(group);
  const [typed, setTyped] = useState(shared);
  useLayoutEffect(() => setTyped(shared), [shared]);
  const isGiven = typed === shared && group.every(({ cell }) => !shared || cell.mark?.comment);
  const give = (): void => void desk.decide(...withSharedComment(group, typed));
  return (
    <li class="rule-group">
      <div class="stack">
        <b>
          {counted(group.length, "student")}, with {score?.points ?? "?"} of {task.points}
        </b>
        <HandedInRule core={desk.pool.core} text={score?.answer.text ?? ""} />
      </div>
      <div class="stack">
        <p class="hint lines">{score?.text}</p>
        <p class="hint links">{group.map(({ student }) => linkButton(student, () => onOpen(student)))}</p>
        <label class="stack">
          Comment for this group
          <textarea
            rows={2}
            maxLength={LONGEST_COMMENT}
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
            onChange={give}
          />
        </label>
        <p>
          <button type="button" class="small" disabled={isGiven} onClick={give}>
            {isGiven && shared ? "✓ Everyone in the group has it" : "Give it to the group"}
          </button>
        </p>
      </div>
    </li>
  );
}

export function RuleGroups({ desk, onOpen }: { desk: Desk; onOpen(student: string, task: number): void }): JSX.Element {
  const sheet = desk.sheet.value;
  return (
    <>
      <p class="hint">The rules in a group give the same iterates on the public problem, and one of them is shown.</p>
      {sheet.assignment.tasks.map(({ id, kind, title }, at) => {
        const groups = kind === "rule" ? groupsOf(sheet, at) : [];
        return (
          groups.length > 0 && (
            <Fold key={id} summary={`${at + 1}. ${title}: ${counted(groups.length, "group")}`}>
              <ul class="stack">
                {groups.map((group) => (
                  <Group key={group[0]?.student} {...{ desk, group }} onOpen={(student) => onOpen(student, at)} />
                ))}
              </ul>
            </Fold>
          )
        );
      })}
    </>
  );
}
