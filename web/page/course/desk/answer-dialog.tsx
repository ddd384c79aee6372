// One student's answer to one task, to look at and to mark.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { answerText } from "../../../lab/course/choices.ts";
import { freeRuleOf } from "../../../lab/course/rule-limits.ts";
import { settingsOf } from "../../../lab/course/settings.ts";
import { writtenOut } from "../../../lab/course/task-text.ts";
import { textFor } from "../../../lab/course/variant.ts";
import { experimentText, settingsText } from "../../../lab/course/wording.ts";
import { showNumber } from "../../../lab/document/powers.ts";
import { parseNumber } from "../../../lab/document/typed-numbers.ts";
import { answerFingerprint, LONGEST_COMMENT, type Mark } from "../../../lab/grading/marks.ts";
import type { Cell, Row } from "../../../lab/grading/sheet.ts";
import { Problem } from "../../controls/fields.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Fold } from "../../ui/fold.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import type { Desk } from "./desk.ts";
import { HandedInRule } from "./rule-groups.tsx";
import { StudentRun } from "./student-run.tsx";

function MarkFields({ desk, row, cell, onEnter }: { desk: Desk; row: Row; cell: Cell; onEnter(): void }): JSX.Element {
  const { task, score, mark } = cell;
  const [before] = useState(mark);
  const asBefore = String(before?.points ?? "");
  const [typed, setTyped] = useState(asBefore);
  const [problem, setProblem] = useState<string>();
  const decide = (change: Partial<Mark>): void =>
    void desk.decide({
      student: row.student,
      comment: "",
      ...mark,
      task: task.id,
      answer: answerFingerprint(task, score?.answer ?? {}),
      ...change,
    });
  const putBack = (): void => decide({ points: before?.points, ...(before && { answer: before.answer }) });
  const type = (text: string): void => {
    setTyped(text);
    let points: number | undefined;
    try {
      points = text.trim() === "" ? undefined : parseNumber(text);
    } catch {
      points = Number.NaN;
    }
    const isSound = points === undefined || (points >= 0 && points <= task.points);
    setProblem(isSound ? undefined : `Give 0 to ${task.points} points.`);
    // On the way to a refused "25" came "2", which nobody meant.
    if (isSound) decide({ points });
    else putBack();
  };
  const isChanged = before?.points !== undefined && typed !== asBefore;
  const press = (event: KeyboardEvent): void => {
    if (event.key === "Enter" && !problem) onEnter();
    if (event.key !== "Escape" || !isChanged) return;
    // The dialog stays open, to show the mark that is back.
    event.preventDefault();
    setTyped(asBefore);
    setProblem(undefined);
    putBack();
    requestAnimationFrame(() => (event.target as HTMLInputElement).select());
  };
  const usualHint =
    task.kind === "written" ? "Enter goes to the next student." : "Leave this empty to keep the computed score.";
  return (
    <>
      <label class="buttons">
        <b>Points, of {task.points}</b>
        <input
          type="text"
          class="points"
          inputMode="decimal"
          autocomplete="off"
          placeholder={String(score?.points ?? "")}
          value={typed}
          aria-invalid={problem !== undefined}
          ref={focusOnce}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onFocus={({ currentTarget }) => currentTarget.select()}
          onKeyDown={press}
        />
        <span class="hint">{isChanged ? `Escape puts back ${asBefore}.` : usualHint}</span>
      </label>
      <Problem text={problem} />
      <label class="stack">
        <b>Comment for the student</b>
        <textarea
          rows={2}
          maxLength={LONGEST_COMMENT}
          value={mark?.comment ?? ""}
          onInput={({ currentTarget }) => decide({ comment: currentTarget.value })}
        />
      </label>
    </>
  );
}

/** After the dialog has opened, which moves the focus itself. */
const focusOnce = (input: HTMLInputElement | null): void => queueMicrotask(() => input?.focus({ preventScroll: true }));

function Picks({ desk, row: { student, submissions, counted } }: { desk: Desk; row: Row }): JSX.Element {
  return (
    <fieldset class="stack">
      <legend>The submission that counts</legend>
      {submissions.map((one) => (
        <label key={one.file + one.fingerprint} class="check">
          <input
            type="radio"
            name="pick"
            checked={one === counted}
            onChange={() => desk.decide({ student, submission: one.fingerprint })}
          />
          {one.file}, saved {new Date(one.savedAt).toLocaleString()}
        </label>
      ))}
    </fieldset>
  );
}

interface AnswerDialogProps {
  desk: Desk;
  student: string;
  task: number;
  onStudent(student: string): void;
  onClose(): void;
}

export function AnswerDialog({ desk, student, task: at, onStudent, onClose }: AnswerDialogProps): JSX.Element | null {
  const { rows } = desk.sheet.value;
  const { catalog } = desk.pool.core;
  const index = rows.findIndex((other) => other.student === student);
  const row = rows[index];
  const cell = row?.cells[at];
  if (!row || !cell) return null;
  const { task, score } = cell;
  const experiment = score?.experiment;
  const freeRule = freeRuleOf(task);
  const rule = task.kind === "rule" ? score?.answer.text : freeRule && score?.answer.settings?.[freeRule];
  const asRead = (text: string): string =>
    textFor(writtenOut(text, desk.assignment, task), experiment ?? task.experiment);
  const previous = rows.slice(0, index).findLast(({ counted }) => counted);
  const next = rows.slice(index + 1).find(({ counted }) => counted);
  const goOn = (): void => (next ? onStudent(next.student) : onClose());
  return (
    <Dialog wide title={`${row.name ? `${row.name} (${student})` : student}: ${task.title}`} onClose={onClose}>
      <div class="marking">
        <div class="stack">
          {row.notes.map((note) => (
            <p key={note} class="problem">
              {note}
            </p>
          ))}
          {row.submissions.some((one) => one !== row.counted) && <Picks desk={desk} row={row} />}
          <Fold key={student} summary="The task">
            <Markdown text={asRead(task.text)} />
          </Fold>
          {typeof rule === "string" && <HandedInRule core={desk.pool.core} text={rule} />}
          {task.kind !== "rule" && score?.answer.text && <p class="written">{answerText(task, score.answer.text)}</p>}
          {task.kind === "goal" && experiment && task.free.some((path) => path !== freeRule) && (
            <p class="written">{settingsText(catalog, task.experiment, settingsOf(task, experiment))}</p>
          )}
          {!(task.kind === "written" && score?.answer.text) && (
            <p class="lines">
              {score?.text}{" "}
              {score?.expected !== undefined &&
                `${task.kind === "number" && task.measure ? "It gives" : "That is"} ${showNumber(score.expected, 6)}.`}
            </p>
          )}
          {task.kind === "written" && task.guide && (
            <div class="preview-text">
              <b>Marking guide</b>
              <Markdown text={asRead(task.guide)} />
            </div>
          )}
          <MarkFields key={`marks of ${student}`} {...{ desk, row, cell }} onEnter={goOn} />
          <p class="buttons">
            <button type="button" disabled={!previous} onClick={() => previous && onStudent(previous.student)}>
              Previous student
            </button>
            <button type="button" class="primary" onClick={goOn}>
              {next ? "Next student" : "Done"}
            </button>
          </p>
        </div>
        <div class="stack">
          {experiment && <p class="hint">{experimentText(catalog, experiment)}</p>}
          {experiment && <StudentRun key={student} pool={desk.pool} experiment={experiment} />}
        </div>
      </div>
    </Dialog>
  );
}
