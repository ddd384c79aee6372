import thumbnails from "virtual:thumbnails";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { methodNames } from "../../lab/document/wording.ts";
import { type Example, exampleText } from "../../lab/examples/example.ts";
import { exampleGroups, examples } from "../../lab/examples/index.ts";
import { opening } from "../../lab/examples/opening.ts";
import { convergenceFigure } from "../../lab/figures/convergence.ts";
import { THUMBNAIL, type Thumbnail, ThumbnailContent } from "../../lab/figures/thumbnail-svg.tsx";
import { summarize } from "../../lab/runs/summarize.ts";
import { ReadingButton } from "../charts/chart-buttons.tsx";
import { CurveChart, Legend } from "../charts/curve-chart.tsx";
import { useLab } from "../state/lab.ts";
import { useJob } from "../state/use-job.ts";
import { Dialog } from "../ui/dialog.tsx";
import { theme } from "../ui/theme.ts";
import "../style/cards.css";

export function ExamplesDialog({ onClose, onFigure }: { onClose(): void; onFigure(): void }): JSX.Element {
  const lab = useLab();
  const choose = async (example: Example): Promise<void> => {
    await lab.load(exampleText(example));
    if (example.panels.length > 1) onFigure();
    else onClose();
  };
  return (
    <Dialog wide title="Examples" onClose={onClose}>
      <div class="card-groups">
        {Object.entries(exampleGroups).map(([heading, group]) => (
          <section key={heading} style={{ "--cards": group.length }}>
            <h3>{heading}</h3>
            <ul class="cards">
              {group.map((example) => (
                <li key={example.id}>
                  <button type="button" title={example.notes} onClick={() => choose(example)}>
                    <svg viewBox={`0 0 ${THUMBNAIL.width} ${THUMBNAIL.height}`} aria-hidden="true">
                      <ThumbnailContent thumbnail={thumbnails[example.id] as Thumbnail} palette={theme.value} />
                    </svg>
                    <b>{example.question ?? example.title}</b>
                    <span>{example === opening ? "The opening race" : example.title}</span>
                  </button>
                </li>
              ))}
            </ul>
          </section>
        ))}
      </div>
    </Dialog>
  );
}

interface PanelProps {
  text: string;
  label: string;
  /** The names in the shared legend. A panel with other methods names its own curves. */
  legend: string[];
  onOpen(): void;
}

function Panel({ text, label, legend, onOpen }: PanelProps): JSX.Element {
  const { pool } = useLab();
  const experiment = useMemo(() => pool.core.read(text), [text]);
  const { value: results } = useJob(text, (signal) => summarize(pool, experiment, { signal }));
  const figure = useMemo(
    () => convergenceFigure(pool.core, experiment, pool.core.reference(text), results ?? []),
    [results],
  );
  return (
    <li class="panel" aria-busy={!results}>
      <div class="panel-head">
        <h3>{label}</h3>
        <ReadingButton subject={{ name: label, curves: figure }} />
        <button type="button" class="small" aria-label={`Open ${label}`} onClick={onOpen}>
          Open
        </button>
      </div>
      <CurveChart
        unnamed={figure.curves.every(({ name, colour }) => name === legend[colour])}
        figure={figure}
        description={`The gap at each step, for ${label}`}
      />
    </li>
  );
}

/** All the panels of the present example at once. */
export function FigureDialog({ onClose }: { onClose(): void }): JSX.Element | null {
  const lab = useLab();
  const example = examples.find(({ id, panels }) => id === lab.view.value.example && panels.length > 1);
  if (!example) return null;
  const names = methodNames(lab.catalog, lab.pool.core.read(exampleText(example)));
  const open = (text: string): void => {
    void lab.load(text);
    onClose();
  };
  return (
    <Dialog wide title={example.title} onClose={onClose}>
      <p>{example.notes}</p>
      <Legend curves={names.map((name, colour) => ({ name, colour }))} />
      <ul class="panels" style={{ "--columns": example.columns ?? example.panels.length }}>
        {example.panels.map(({ label }, panel) => (
          <Panel
            key={label}
            label={label}
            legend={names}
            text={exampleText(example, panel)}
            onOpen={() => open(exampleText(example, panel))}
          />
        ))}
      </ul>
    </Dialog>
  );
}
