// The instructor's marks as a file: saving it, and merging another's.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { jsonFile } from "../../../lab/course/schema.ts";
import { type Conflict, describeDecision, keyOf, MOST_MARKS_BYTES, readMarks } from "../../../lab/grading/marks.ts";
import { download } from "../../ui/download.ts";
import { FileButton } from "../common/file-button.tsx";
import { NotInFile } from "../common/not-in-file.tsx";
import type { Desk } from "./desk.ts";
import type { Trying } from "./exports.tsx";

function saveMarks(desk: Desk): void {
  download(jsonFile(desk.kept.value.marks, `${desk.assignment.id}-marks`));
  desk.noteMarksInFile();
}

export function UnfiledMarks({ desk }: { desk: Desk }): JSX.Element | null {
  return desk.hasUnfiledMarks ? <NotInFile what="marks" onSave={() => saveMarks(desk)} /> : null;
}

export function MarksFile({ desk, trying }: { desk: Desk; trying: Trying }): JSX.Element {
  const [conflicts, setConflicts] = useState<Conflict[]>();
  const merge = async (file: File): Promise<void> =>
    setConflicts(await desk.merge(readMarks(await file.slice(0, MOST_MARKS_BYTES + 1).text(), desk.assignment)));
  const takeTheirs = (conflict: Conflict): void => {
    void desk.decide(conflict.theirs);
    setConflicts(conflicts?.filter((other) => other !== conflict));
  };
  return (
    <>
      <p class="hint">
        Your scores, comments and picks are stored in this browser. Save them as a file to keep them, or to share the
        marking.
      </p>
      <p class="buttons">
        <button type="button" onClick={() => saveMarks(desk)}>
          Save my marks
        </button>
        <FileButton label="Merge a marks file" onFiles={([file]) => file && trying(() => merge(file))} />
      </p>
      <p role="status">
        {conflicts &&
          (conflicts.length > 0 ? "The marks were merged. Where they differed, yours were kept:" : "Merged.")}
      </p>
      {conflicts?.map((conflict) => (
        <p key={keyOf(conflict.ours)} class="buttons">
          <span>
            {conflict.ours.student}
            {"task" in conflict.ours && `, ${conflict.ours.task}`}: yours {describeDecision(conflict.ours)}; theirs{" "}
            {describeDecision(conflict.theirs)}.
          </span>
          <button type="button" class="small" onClick={() => takeTheirs(conflict)}>
            Use theirs
          </button>
        </p>
      ))}
    </>
  );
}
