import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { named } from "../engine/catalog.ts";
import type { Example } from "../examples/example.ts";
import { paperExamples } from "../examples/paper.ts";
import { useLab } from "../state/lab.ts";

/** The experiment's title and notes, else a word on its function. */
export function Caption({ onFigure }: { onFigure(example: Example): void }): JSX.Element {
  const lab = useLab();
  const { title, notes, objective } = lab.experiment.value;
  const kind = named(lab.catalog.objective, objective.kind);
  const figure = paperExamples.find(({ id, panels }) => id === lab.view.value.example && panels.length > 1);
  const heading = title ?? kind.title;
  useEffect(() => {
    document.title = `${heading} · Hamiltonian Descent Lab`;
  }, [heading]);
  return (
    <section class="caption" aria-label="About this experiment">
      <h2>{heading}</h2>
      <p>
        {notes ?? kind.help}{" "}
        {figure && (
          <button type="button" class="link" onClick={() => onFigure(figure)}>
            See all {figure.panels.length} panels
          </button>
        )}
      </p>
    </section>
  );
}
