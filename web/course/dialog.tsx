import type { JSX } from "preact";
import { Dialog } from "../ui/dialog.tsx";

export function AssignmentsDialog({ onClose }: { onClose(): void }): JSX.Element {
  return (
    <Dialog title="Assignments" onClose={onClose}>
      There are none in this version.
    </Dialog>
  );
}
