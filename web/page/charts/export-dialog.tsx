import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { causeOf } from "../../lab/document/breakdown.ts";
import { formatNumber } from "../../lab/document/wording.ts";
import { curvesCsv, figureCsv, pathsCsv, sweepCsv, trailsCsv } from "../../lab/export/csv.ts";
import { latexTable } from "../../lab/export/latex.ts";
import { pythonScript } from "../../lab/export/python.ts";
import type { Subject } from "../../lab/export/subject.ts";
import { type Picture, pictureOf } from "../../lab/export/svg.tsx";
import { markdownTable, resultRows } from "../../lab/export/tables.ts";
import type { PlaneFigure } from "../../lab/figures/plane-svg.tsx";
import { stemOf } from "../../lab/links/file.ts";
import { linkIfItFits } from "../../lab/links/link.ts";
import { useLab } from "../state/lab.ts";
import { useJob } from "../state/use-job.ts";
import { copy } from "../ui/clipboard.ts";
import { Dialog } from "../ui/dialog.tsx";
import { download } from "../ui/download.ts";
import { FigureOptions } from "./figure-options.tsx";
import { pngOf } from "./png.ts";
import "../style/export.css";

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
  const view = lab.view.value;
  // The preview does not wait for the link, which takes a moment after each key.
  const preview = useMemo(
    () => (isPartial ? undefined : pictureOf(subject, experiment.title, undefined, view)),
    [subject, isPartial, view],
  );
  const link = linked?.link;
  const picture = (): Picture => pictureOf(subject, experiment.title, link, view);
  const save = async (
    ending: string,
    content: () => Promise<Blob | Iterable<string>> | Iterable<string>,
  ): Promise<void> => {
    setStatus({ text: "Working…" });
    try {
      const parts = await content();
      download(new File(parts instanceof Blob ? [parts] : [...parts], `${stemOf(experiment)}-${ending}`));
      setStatus({ text: "" });
    } catch (error) {
      setStatus({ text: `That could not be saved: ${causeOf(error)}` });
    }
  };
  const offerText = async (what: string, text: string, note = ""): Promise<void> =>
    setStatus({
      text: ((await copy(text))
        ? `${what} copied. ${note}`
        : `${note} The browser did not allow copying. Copy it from here:`
      ).trim(),
      copied: text,
    });
  const offerPython = async (): Promise<void> => {
    const { script, note } = await pythonScript(lab.pool, experiment);
    await offerText("Python", script, note);
  };

  const isMain = subject.name === "convergence";
  const { sweep, curves, plane } = subject;
  const table = (): string[][] =>
    results ? resultRows(lab.catalog, results.experiment, results.reference, results.methods) : [];
  const onProgress = (share: number): void =>
    setStatus({ text: `Running every step again: ${Math.floor(share * 100)}%` });
  const rerun = { signal: closing.signal, onProgress };
  const paths = (): Promise<Iterable<string>> => pathsCsv(lab.pool, { ...experiment, sweep: undefined }, rerun);
  const data = (): Promise<Iterable<string>> | Iterable<string> => {
    if (sweep) return sweepCsv(sweep.data);
    if (isMain) return curvesCsv(lab.pool, experiment, rerun);
    return curves ? figureCsv(curves) : trailsCsv(plane as PlaneFigure);
  };
  const button = (label: string, action: () => unknown, enabled = !isPartial && isCurrent): JSX.Element => (
    <button type="button" disabled={!enabled} onClick={action}>
      {label}
    </button>
  );
  return (
    <Dialog wide title={`Export the ${subject.name} chart`} onClose={onClose}>
      {isPartial && (
        <p role="status">
          This chart's runs have not finished, and it can be exported as soon as they have. If they were cancelled,
          close this and run them again.
        </p>
      )}
      <div class="export">
        <div class="export-sheet">
          {preview && (
            <img
              class="preview"
              alt="The chart as it will be saved"
              src={`data:image/svg+xml,${encodeURIComponent(preview.svg)}`}
            />
          )}
        </div>
        <FigureOptions subject={subject} />
      </div>
      <div class="options">
        {button("PNG", () => save(`${subject.name}.png`, () => pngOf(picture(), link)))}
        {button("SVG", () => save(`${subject.name}.svg`, () => [picture().svg]))}
        {(curves || sweep || subject.name === "phase") && button("CSV", () => save(`${subject.name}.csv`, data))}
        {(isMain || ["landscape", "surface"].includes(subject.name)) &&
          button("Paths as CSV", () => save("paths.csv", paths))}
        <p class="hint">
          {preview && `${[preview.width, preview.height].map((inches) => formatNumber(inches)).join(" × ")} inches. `}
          Pictures carry the experiment's link in their metadata. The PNG has 300 dots an inch.
        </p>
      </div>
      {isMain && (
        <div class="options">
          {button("Copy the table as LaTeX", () => offerText("LaTeX", latexTable(table())))}
          {button("Copy the table as Markdown", () => offerText("Markdown", markdownTable(table())))}
          {button("Copy as Python", offerPython, true)}
        </div>
      )}
      <p role="status">{status.text}</p>
      {status.copied && <textarea class="code" readOnly rows={8} aria-label="Copied text" value={status.copied} />}
    </Dialog>
  );
}
