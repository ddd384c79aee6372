import { strToU8, zipSync } from "fflate";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { CheckField, Problem, SelectField } from "../../controls/fields.tsx";
import { Refusal } from "../../engine/document.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { download } from "../../ui/download.ts";
import { FileButton } from "../file-button.tsx";
import { type ClassList, readClassListFile } from "../grading/class-list.ts";
import { columnNamed, filledGradebook, gradeColumns, takesNewColumn } from "../grading/gradebook.ts";
import { feedbackFiles, gradescopeFiles, scoresCsv } from "../grading/reports.ts";
import type { Sheet } from "../grading/sheet.ts";

/** Runs an action, and shows its refusal. */
export type Trying = (action: () => Promise<unknown>) => Promise<void>;

function GradebookDialog({
  sheet,
  list,
  name,
  onClose,
}: {
  sheet: Sheet;
  list: ClassList;
  name: string;
  onClose(): void;
}): JSX.Element {
  const { title } = sheet.assignment;
  const [column, setColumn] = useState(columnNamed(list, title) ?? title);
  const [partial, setPartial] = useState(false);
  const filled = useMemo(() => {
    try {
      return filledGradebook(sheet, list, { column, partial });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return error.message;
    }
  }, [sheet, column, partial]);
  const other = columnNamed(list, title)
    ? []
    : [{ name: title, title: takesNewColumn(list) ? `A new one: ${title}` : "Choose…" }];
  return (
    <Dialog title="Fill in a gradebook" onClose={onClose}>
      <SelectField
        label="Column"
        value={column}
        choices={[...other, ...gradeColumns(list).map((head) => ({ name: head, title: head }))]}
        onChange={setColumn}
      />
      {sheet.rows.some(({ waiting }) => waiting > 0) && (
        <CheckField
          label="Also fill in totals that lack a written answer's score"
          checked={partial}
          onChange={setPartial}
        />
      )}
      {typeof filled === "string" ? (
        <Problem text={filled} />
      ) : (
        <>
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

export function Exports({ sheet, trying }: { sheet: Sheet; trying: Trying }): JSX.Element {
  const { id } = sheet.assignment;
  const [book, setBook] = useState<{ list: ClassList; name: string }>();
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
      <FileButton
        label="Fill in a Canvas or Moodle gradebook"
        onFiles={([file]) =>
          file && trying(async () => setBook({ list: await readClassListFile(file), name: file.name }))
        }
      />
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
