import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Subject } from "../../lab/export/subject.ts";
import { isEmbedded } from "../state/embedding.ts";
import { IconButton } from "../ui/icon.tsx";
import { lazy } from "../ui/lazy.tsx";

const ExportDialog = lazy(async () => (await import("./export-dialog.tsx")).ExportDialog);
const ReadingDialog = lazy(async () => (await import("./reading-dialog.tsx")).ReadingDialog);

/** The name of the chart whose export dialog is open. */
const exporting = signal<string | undefined>(undefined);

export function exportChart(name: string | undefined): void {
  exporting.value = name;
}

export function ReadingButton({ subject }: { subject: Subject }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <IconButton icon="table" label={`The ${subject.name} chart in words and numbers`} onClick={() => setOpen(true)} />
      {isOpen && <ReadingDialog subject={subject} onClose={() => setOpen(false)} />}
    </>
  );
}

/** Reads a chart out, and exports it. A bare drawing has nothing to read: its view must hold a table of its own. */
export function ChartButtons({ subject }: { subject: Subject }): JSX.Element {
  const { name, curves, plane, fit, sweep } = subject;
  return (
    <div class="chart-buttons">
      {(curves ?? plane ?? fit ?? sweep) && <ReadingButton subject={subject} />}
      {!isEmbedded && (
        <IconButton icon="picture" label={`Export the ${name} chart`} onClick={() => exportChart(name)} />
      )}
      {exporting.value === name && <ExportDialog subject={subject} onClose={() => exportChart(undefined)} />}
    </div>
  );
}
