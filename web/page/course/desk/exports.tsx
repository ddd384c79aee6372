import { strToU8, zipSync } from "fflate";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Refusal } from "../../../lab/document/document.ts";
import { type ListFile, readClassListFile } from "../../../lab/grading/class-list.ts";
import { columnsNamed, gradeColumns, NoMaximum, parseMaximum, takesNewColumn } from "../../../lab/grading/columns.ts";
import { type Filled, type FillOptions, filledGradebook } from "../../../lab/grading/gradebook.ts";
import { feedbackFiles, gradescopeFiles, scoresCsv } from "../../../lab/grading/reports.ts";
import type { Sheet } from "../../../lab/grading/sheet.ts";
import { counted } from "../../../lab/tables/cells.ts";
import { CheckField, Problem, SelectField } from "../../controls/fields.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { download } from "../../ui/download.ts";
import { FileButton } from "../common/file-button.tsx";
import type { Desk } from "./desk.ts";

/** Runs an action, and shows its refusal. */
export type Trying = (action: () => Promise<unknown>) => Promise<void>;

function filledOrRefused(sheet: Sheet, list: ListFile, options: FillOptions, typedMaximum = ""): Filled | Refusal {
  try {
    const maximum = typedMaximum.trim() ? parseMaximum(typedMaximum) : undefined;
    return filledGradebook(sheet, list, { ...options, maximum });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error;
  }
}

function GradebookDialog({
  sheet,
  list,
  name,
  onClose,
}: {
  sheet: Sheet;
  list: ListFile;
  name: string;
  onClose(): void;
}): JSX.Element {
  const { title } = sheet.assignment;
  const [named, another] = columnsNamed(list, title);
  const [column, setColumn] = useState(named && !another ? named : title);
  const [maximum, setMaximum] = useState("");
  const [partial, setPartial] = useState(false);
  const [replace, setReplace] = useState(false);
  const asksMaximum = useMemo(() => filledOrRefused(sheet, list, { column }) instanceof NoMaximum, [column]);
  const filled = useMemo(
    () => filledOrRefused(sheet, list, { column, partial, replace }, maximum),
    [sheet, column, partial, replace, maximum],
  );
  const choose = (head: string): void => {
    setColumn(head);
    setMaximum("");
    setReplace(false);
  };
  const other =
    named && !another
      ? []
      : [{ name: title, title: takesNewColumn(list) && !named ? `A new one: ${title}` : "Choose…" }];
  return (
    <Dialog title="Fill in a gradebook" onClose={onClose}>
      <SelectField
        label="Column"
        value={column}
        choices={[...other, ...gradeColumns(list).map((head) => ({ name: head, title: head }))]}
        onChange={choose}
      />
      {asksMaximum && (
        <label class="buttons">
          On the course site, this column is out of
          <input
            type="text"
            class="maximum"
            inputMode="decimal"
            autocomplete="off"
            value={maximum}
            onInput={({ currentTarget }) => setMaximum(currentTarget.value)}
          />
        </label>
      )}
      {sheet.rows.some(({ waiting }) => waiting > 0) && (
        <CheckField
          label="Also fill in totals that lack a written answer's score"
          checked={partial}
          onChange={setPartial}
        />
      )}
      {filled instanceof Refusal ? (
        <Problem text={filled.message} />
      ) : (
        <>
          {filled.differing > 0 && (
            <CheckField label="Replace existing scores that differ" checked={replace} onChange={setReplace} />
          )}
          {sheet.reports.length > 0 && (
            <p class="bad">
              Before you import it, read the {counted(sheet.reports.length, "note")} under "To look at".
            </p>
          )}
          {filled.notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
          <p>
            <button
              type="button"
              class="primary"
              onClick={() =>
                download(new File([filled.text], name.replace(/(\.\w+)?$/, "-filled.csv"), { type: "text/csv" }))
              }
            >
              Save the filled gradebook
            </button>
          </p>
        </>
      )}
    </Dialog>
  );
}

export function Exports({ desk, trying }: { desk: Desk; trying: Trying }): JSX.Element {
  const sheet = desk.sheet.value;
  const { id } = sheet.assignment;
  const [book, setBook] = useState<{ list: ListFile; name: string }>();
  const openBook = async (file: File): Promise<void> => {
    const list = await readClassListFile(file);
    // Senders are checked against it, as they are by the command line.
    if (!desk.kept.value.roster) await desk.setRoster(list);
    setBook({ list, name: file.name });
  };
  const saveZip = (name: string, files: [string, string][]): void => {
    const zip = zipSync(Object.fromEntries(files.map(([path, text]) => [path, strToU8(text)])));
    download(new File([zip as Uint8Array<ArrayBuffer>], `${id}-${name}.zip`, { type: "application/zip" }));
  };
  return (
    <p class="buttons">
      <button
        type="button"
        onClick={() => download(new File([scoresCsv(sheet)], `${id}-scores.csv`, { type: "text/csv" }))}
      >
        Scores as CSV
      </button>
      <FileButton label="Fill in a gradebook" onFiles={([file]) => file && trying(() => openBook(file))} />
      <button type="button" onClick={() => saveZip("feedback", feedbackFiles(sheet))}>
        Feedback files
      </button>
      <button type="button" onClick={() => saveZip("gradescope", gradescopeFiles(sheet))}>
        Gradescope results
      </button>
      {book && <GradebookDialog sheet={sheet} {...book} onClose={() => setBook(undefined)} />}
    </p>
  );
}
