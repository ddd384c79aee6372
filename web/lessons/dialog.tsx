import type { JSX } from "preact";
import { Dialog } from "../ui/dialog.tsx";

export function LessonsDialog({ onClose }: { onClose(): void }): JSX.Element {
  return (
    <Dialog title="Lessons" onClose={onClose}>
      There are none in this version.
    </Dialog>
  );
}
