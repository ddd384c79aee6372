import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { causeOf } from "../../lab/document/breakdown.ts";
import { curvesCsv, figureCsv, sweepCsv } from "../../lab/export/csv.ts";
import { latexTable } from "../../lab/export/latex.ts";
import { pythonScript } from "../../lab/export/python.ts";
import type { Subject } from "../../lab/export/subject.ts";
import { type Picture, pictureOf } from "../../lab/export/svg.tsx";
import { markdownTable, resultRows } from "../../lab/export/tables.ts";
import { stemOf } from "../../lab/links/file.ts";
import { linkIfItFits } from "../../lab/links/link.ts";
import { useLab } from "../state/lab.ts";
import { useJob } from "../state/use-job.ts";
import { copy } from "../ui/clipboard.ts";
import { Dialog } from "../ui/dialog.tsx";
import { download } from "../ui/download.ts";
import { pngOf } from "./png.ts";

export function ExportDialog({ subject, onClose }: { subject: Subject; onClose(): void }): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const results = lab.results.value;
  const [status, setStatus] = useState<{ text: string; copied?: string }>({ text: "" });
  const closing = useMemo(() => new AbortController(), []);
  useEffect(() => () => closing.abort(), []);

  // Nothing partial is exported. Runs that are under way when this opens go on, and the picture comes when they end.
  // While step sizes are being found, the results are complete, but are those of the experiment before.
  const isAtRest = results?.complete && lab.runner.activity.value.state === "idle";
  const isPartial = subject.isPartial || (!subject.sweep && !isAtRest);
  const { value: linked, isCurrent } = useJob(JSON.stringify(experiment), async () => ({
    link: await linkIfItFits(location.href, experiment),
  }));
  const made = useMemo(
    () =>
      linked && isCurrent && !isPartial
        ? { ...linked, picture: pictureOf(subject, experiment.title, linked.link) }
        : undefined,
    [subject, linked, isCurrent, isPartial],
  );
  const save = async (
    ending: string,
    content: () => Promise<Blob | Iterable<string>> | Iterable<string>,
  ): Promise<void> => {
    setStatus({ text: "Working…" });
    try {
      const parts = await content();
      download(
        new File(parts instanceof Blob ? [parts] : [...parts], `${stemOf(experiment)}-${subject.name}.${ending}`),
      );
      setStatus({ text: "" });
    } catch (error) {
      setStatus({ text: `That could not be saved: ${causeOf(error)}` });
    }
  };
  const offerText = async (what: string, text: string): Promise<void> =>
    setStatus({
      text: (await copy(text)) ? `${what} copied.` : "The browser did not allow copying. Copy it from here:",
      copied: text,
    });

  const isMain = subject.name === "convergence";
  const { sweep, curves } = subject;
  const table = (): string[][] =>
    results ? resultRows(lab.catalog, results.experiment, results.reference, results.methods) : [];
  const data = (): Promise<Iterable<string>> | Iterable<string> => {
    if (sweep) return sweepCsv(sweep.data);
    const onProgress = (share: number): void =>
      setStatus({ text: `Running every step again: ${Math.floor(share * 100)}%` });
    return isMain
      ? curvesCsv(lab.pool, experiment, { signal: closing.signal, onProgress })
      : figureCsv(curves as never);
  };
  const button = (label: string, action: () => unknown, enabled = made !== undefined): JSX.Element => (
    <button type="button" disabled={!enabled} onClick={action}>
      {label}
    </button>
  );
  const picture = made?.picture as Picture;
  return (
    <Dialog title={`Export the ${subject.name} chart`} onClose={onClose}>
      {isPartial && (
        <p role="status">
          This chart's runs have not finished, and it can be exported as soon as they have. If they were cancelled,
          close this and run them again.
        </p>
      )}
      {made && (
        <img
          class="preview"
          alt="The chart as it will be saved"
          src={`data:image/svg+xml,${encodeURIComponent(picture.svg)}`}
        />
      )}
      <div class="options">
        {button("PNG", () => save("png", () => pngOf(picture, made?.link)))}
        {button("SVG", () => save("svg", () => [picture.svg]))}
        {(curves || sweep) && button("CSV", () => save("csv", data))}
        <p class="hint">Pictures carry the experiment's link in their metadata. The PNG has 300 dots an inch.</p>
      </div>
      {isMain && (
        <div class="options">
          {button("Copy the table as LaTeX", () => offerText("LaTeX", latexTable(table())))}
          {button("Copy the table as Markdown", () => offerText("Markdown", markdownTable(table())))}
          {button("Copy as Python", async () => offerText("Python", await pythonScript(lab.pool, experiment)), true)}
        </div>
      )}
      <p role="status">{status.text}</p>
      {status.copied && <textarea class="code" readOnly rows={8} aria-label="Copied text" value={status.copied} />}
    </Dialog>
  );
}
