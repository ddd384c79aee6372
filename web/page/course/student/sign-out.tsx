import type { JSX } from "preact";
import { ConfirmButton } from "../../ui/confirm.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { UnfiledAnswers } from "./hand-in.tsx";
import type { Course } from "./standing.ts";

interface SignOutProps {
  course: Course;
  onLeave(): void;
  onClose(): void;
}

export function SignOutDialog({ course, onLeave, onClose }: SignOutProps): JSX.Element {
  const { work } = course;
  const remove = (): void => {
    work.remove();
    onLeave();
  };
  return (
    <Dialog title="Sign out" onClose={onClose}>
      <p>
        {work.unsaved.value.length > 0
          ? "This browser cannot store your work, so it will be gone when this page closes."
          : "Signing out leaves your work in this browser, for whoever types your id."}{" "}
        On a shared computer, save your submission, take the file with you, and then remove your work.
      </p>
      <UnfiledAnswers course={course} />
      <div class="buttons">
        <button type="button" class="primary" onClick={onLeave}>
          Sign out
        </button>
        {!work.isEmpty && (
          <ConfirmButton label="Remove my work and sign out" question="Remove your work?" onConfirm={remove}>
            <p>
              Your answers, and any earlier ones, will be removed from this browser. That cannot be undone.{" "}
              {work.isUnfiled
                ? "Unless you have handed in their link, this is the only copy."
                : "Check that you have your submission, and that you have handed it in."}
            </p>
            <UnfiledAnswers course={course} />
          </ConfirmButton>
        )}
      </div>
    </Dialog>
  );
}
