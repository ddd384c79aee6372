import type { JSX } from "preact";
import { totalPoints } from "../../../lab/course/assignment.ts";
import { type Cell, describeSummary, type Sheet, summaryOf } from "../../../lab/grading/sheet.ts";

function toneOf({ task, score, points }: Cell): string {
  if (points === undefined) return score ? "is-waiting" : "";
  return points >= task.points ? "is-full" : points === 0 ? "is-zero" : "";
}

export function ClassTable({
  sheet,
  onOpen,
}: {
  sheet: Sheet;
  onOpen(student: string, task: number): void;
}): JSX.Element {
  const { assignment, rows } = sheet;
  return (
    <div class="class-table">
      <table aria-label="Scores">
        <thead>
          <tr>
            <th scope="col">Student</th>
            {assignment.tasks.map(({ id, title, points }, at) => (
              <th key={id} scope="col">
                {at + 1}. {title} <small>of {points}</small>
              </th>
            ))}
            <th scope="col">
              Total <small>of {totalPoints(assignment)}</small>
            </th>
            <th scope="col">Notes</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ student, name, cells, total, waiting, notes }) => (
            <tr key={student}>
              <th scope="row">
                {student} <small>{name}</small>
              </th>
              {cells.map((cell, at) => {
                const text = `${cell.points ?? (cell.score ? "Score" : "–")}${cell.mark ? " ✎" : ""}`;
                return (
                  <td key={cell.task.id}>
                    <button
                      type="button"
                      class={toneOf(cell)}
                      aria-label={`${text}: ${student}, task ${at + 1}`}
                      onClick={() => onOpen(student, at)}
                    >
                      {text}
                    </button>
                  </td>
                );
              })}
              <td>
                <b>{total ?? "–"}</b>
                {waiting > 0 && " + ?"}
              </td>
              <td class="hint">
                {notes.map((note) => (
                  <div key={note}>{note}</div>
                ))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function ClassSummary({ sheet }: { sheet: Sheet }): JSX.Element {
  return (
    <ul class="class-summary" aria-label="Tasks, hardest first">
      {summaryOf(sheet).map((summary) => (
        <li key={summary.task.id}>
          <span>{summary.task.title}</span>
          <meter value={summary.share || 0} aria-label={summary.task.title} />
          <span class="hint">{describeSummary(summary)}</span>
        </li>
      ))}
    </ul>
  );
}
