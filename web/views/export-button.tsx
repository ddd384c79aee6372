import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Subject } from "../export/subject.ts";
import { IconButton } from "../ui/icon.tsx";
import { lazy } from "../ui/lazy.tsx";

const ExportDialog = lazy(async () => (await import("./export-dialog.tsx")).ExportDialog);

/** Opens the export dialog for a chart; with a label, as a button with text. */
export function ExportButton({ subject, label }: { subject: Subject; label?: string }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      {label ? (
        <button type="button" onClick={() => setOpen(true)}>
          {label}
        </button>
      ) : (
        <IconButton icon="picture" label={`Export the ${subject.name} chart`} onClick={() => setOpen(true)} />
      )}
      {open && <ExportDialog subject={subject} onClose={() => setOpen(false)} />}
    </>
  );
}
