import "./common/course.css";
import shipped from "virtual:student-copies";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useLab } from "../state/lab.ts";
import { useJob } from "../state/use-job.ts";
import { ConfirmButton } from "../ui/confirm.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { openEditor } from "./author/editor.tsx";
import { newAssignment } from "./author/presets.ts";
import { type Draft, draftName, keptDrafts, randomName, removeDraft } from "./common/drafts.ts";
import { FileButton } from "./common/file-button.tsx";
import { goTo } from "./common/navigate.ts";
import { openCourseFile } from "./open-file.ts";

function DraftLine({ draft, onEdit, onRemoved }: { draft: Draft; onEdit(): void; onRemoved(): void }): JSX.Element {
  return (
    <li class="buttons">
      <span>{draftName(draft)}</span>
      <button type="button" class="small" onClick={onEdit}>
        Edit
      </button>
      <button type="button" class="small" onClick={() => goTo(`grading-${draft.key}`)}>
        Grade
      </button>
      <ConfirmButton
        label="Remove"
        class="small"
        question="Remove this assignment?"
        onConfirm={() => removeDraft(draft).then(onRemoved)}
      >
        <p>
          {draftName(draft)} will be removed from this browser. Without the instructor's copy as a file, you could not
          grade it.
        </p>
      </ConfirmButton>
    </li>
  );
}

export function AssignmentsDialog({ onClose }: { onClose(): void }): JSX.Element {
  const lab = useLab();
  const [removals, setRemovals] = useState(0);
  const drafts = useJob(String(removals), keptDrafts).value ?? [];
  const edit = (draft: Draft): void => {
    onClose();
    openEditor(draft);
  };
  const open = ([file]: File[]): void => {
    onClose();
    if (file) void openCourseFile(lab, file);
  };
  return (
    <Dialog title="Assignments" onClose={onClose}>
      <h3>For students</h3>
      <p class="buttons">
        <span>Follow your instructor's link, or</span>
        <FileButton label="Open an assignment or a submission" onFiles={open} />
      </p>
      <p class="buttons">
        <span>Practise on a lab:</span>
        {shipped.map((assignment) => (
          <button key={assignment.id} type="button" onClick={() => goTo("assignment", JSON.stringify(assignment))}>
            {assignment.title}
          </button>
        ))}
      </p>
      <h3>For instructors</h3>
      <p>
        Each student gets their own variant, and you grade the class by dropping its files on the page. Nothing goes to
        a server.
      </p>
      <p class="buttons">
        <button
          type="button"
          class="primary"
          onClick={() => edit({ key: randomName(), savedAt: Date.now(), assignment: newAssignment(lab) })}
        >
          Write one from this experiment
        </button>
        <FileButton label="Edit an instructor's copy" onFiles={open} />
        <button type="button" onClick={() => goTo("grading")}>
          Grade submissions
        </button>
      </p>
      {drafts.length > 0 && (
        <ul class="stack drafts" aria-label="Kept in this browser">
          {drafts.map((draft) => (
            <DraftLine
              key={draft.key}
              draft={draft}
              onEdit={() => edit(draft)}
              onRemoved={() => setRemovals(removals + 1)}
            />
          ))}
        </ul>
      )}
    </Dialog>
  );
}
