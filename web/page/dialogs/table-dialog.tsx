import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { causeOf } from "../../lab/document/breakdown.ts";
import { type DataReference, type Kinded, type Reading, Refusal } from "../../lab/document/document.ts";
import { counted } from "../../lab/tables/cells.ts";
import type { ReadTable } from "../../lab/tables/parse.ts";
import { type Answer, keepAsData, Question, withAnswer } from "../../lab/tables/reading.ts";
import { Problem } from "../controls/fields.tsx";
import { useLab } from "../state/lab.ts";
import { modelOn } from "../state/regression-moves.ts";
import type { TableRequest } from "../state/tables.ts";
import { Dialog } from "../ui/dialog.tsx";
import { TableColumns } from "./table-columns.tsx";
import { TableReading } from "./table-reading.tsx";
import "./table-dialog.css";

/** A file, and what has come of reading it with these choices. */
interface Attempt {
  file: Blob;
  /** Counts the files, so that each has controls of its own. */
  turn: number;
  reading: Reading;
  isReading?: boolean;
  problem?: string;
  answers?: Answer[];
  found?: ReadTable["found"];
  objective?: Kinded;
  notes?: string[];
}

export function TableDialog({ request: { file, present, missing } }: { request: TableRequest }): JSX.Element {
  const lab = useLab();
  const [attempt, setAttempt] = useState<Attempt>();
  const close = (): void => void Object.assign(lab.tableRequest, { value: undefined });

  // A reading that is under way counts for nothing once another has begun, or the dialog is closed.
  const latest = useRef<Attempt>(null);
  useLayoutEffect(() => () => void Object.assign(latest, { current: null }), []);
  const read = async (begun: Attempt): Promise<void> => {
    latest.current = begun;
    setAttempt((before) => ({ ...(before?.turn === begun.turn && before), ...begun, isReading: true }));
    try {
      const { table, notes, found, reading } = await lab.pool.readTable(begun.file, begun.reading, missing?.reference);
      const data = await lab.pool.data.add(table, reading);
      if (latest.current !== begun) return;
      if (!missing) {
        const answers = found.totals.length > 0 ? [keepAsData(...found.totals)] : [];
        return setAttempt({
          ...begun,
          found,
          notes,
          answers,
          objective: modelOn(lab.experiment.value.objective, data),
        });
      }
      if (data.digest !== missing.reference.digest) {
        const problem = "That is not the table that this experiment was made with, or it was read in another way.";
        return setAttempt({ ...begun, reading, found, problem });
      }
      close();
      await lab.load(missing.text);
    } catch (error) {
      if (latest.current !== begun) return;
      setAttempt({
        ...begun,
        problem: error instanceof Refusal ? error.message : `The table could not be read (${causeOf(error)}).`,
        answers: error instanceof Question ? error.answers : [],
      });
    }
  };
  const take = (source: Blob): Promise<void> =>
    read({ file: source, turn: (latest.current?.turn ?? 0) + 1, reading: {} });
  const reread = (reading: Reading): void =>
    void (attempt && read({ file: attempt.file, turn: attempt.turn, reading }));
  useEffect(() => void (file && take(file)), [file]);

  const paste = (event: ClipboardEvent): void => {
    event.preventDefault();
    void take(event.clipboardData?.files[0] ?? new Blob([event.clipboardData?.getData("text") ?? ""]));
  };
  const objective = attempt ? attempt.objective : present;
  const table = objective && lab.pool.data.tableOf(objective.data as DataReference);
  const columns = Array.isArray(missing?.reference.columns)
    ? ` Its columns are ${missing.reference.columns.slice(0, 12).join(", ")}.`
    : "";
  return (
    <Dialog
      wide={Boolean(present ?? attempt)}
      title={missing ? "This experiment needs its table" : present ? "Target and features" : "Your own table"}
      onClose={close}
    >
      {missing && <p>The link leaves out the data that it was made with. Open the same file here.{columns}</p>}
      {!present && (
        <div class="options">
          <input
            type="file"
            aria-label="Choose a table"
            onChange={({ currentTarget }) => currentTarget.files?.[0] && take(currentTarget.files[0])}
          />
          <input type="text" aria-label="Paste a table" placeholder="or paste it here" value="" onPaste={paste} />
          <p class="hint">
            CSV, TSV or columns between spaces; you can also drop it on the page. <b>It never leaves your browser.</b>
          </p>
        </div>
      )}
      {attempt && (
        <TableReading
          key={attempt.turn}
          file={attempt.file}
          reading={attempt.reading}
          found={attempt.found}
          onChange={reread}
        />
      )}
      {attempt?.isReading && <progress aria-label="Reading the table" />}
      <Problem text={attempt?.problem} />
      {table && (
        <p>
          {counted(table.rows, "row")} and {counted(table.columns.length, "column")}. {attempt?.notes?.join(" ")}
        </p>
      )}
      {attempt?.answers?.[0] && (
        <div class="options">
          {attempt.answers.map((answer) => (
            <button key={answer.title} type="button" onClick={() => reread(withAnswer(attempt.reading, answer))}>
              {answer.title}
            </button>
          ))}
        </div>
      )}
      {table && (
        <TableColumns
          key={JSON.stringify([attempt?.turn, table.columns.map(({ name }) => name)])}
          table={table}
          objective={objective}
          isStale={attempt?.isReading}
          onDone={close}
        />
      )}
    </Dialog>
  );
}
