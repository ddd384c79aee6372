import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Subject } from "../export/subject.ts";
import { IconButton } from "../ui/icon.tsx";
import { lazy } from "../ui/lazy.tsx";

const ExportDialog = lazy(async () => (await import("./export-dialog.tsx")).ExportDialog);

/** The name of the chart whose export dialog is open. */
const exporting = signal<string | undefined>(undefined);

export function exportChart(name: string | undefined): void {
  exporting.value = name;
}

export function ExportButton({ subject }: { subject: Subject }): JSX.Element {
  return (
    <>
      <IconButton icon="picture" label={`Export the ${subject.name} chart`} onClick={() => exportChart(subject.name)} />
      {exporting.value === subject.name && <ExportDialog subject={subject} onClose={() => exportChart(undefined)} />}
    </>
  );
}
