import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { named } from "../engine/catalog.ts";
import { useLab } from "../state/lab.ts";

/** The experiment's title and notes, else a word on its function. */
export function Caption({ onFigure }: { onFigure(): void }): JSX.Element {
  const lab = useLab();
  const { title, notes, objective } = lab.experiment.value;
  const kind = named(lab.catalog.objective, objective.kind);
  const { example, panels = 1 } = lab.view.value;
  const heading = title ?? kind.title;
  useEffect(() => {
    document.title = `${heading} · Hamiltonian Descent Lab`;
  }, [heading]);
  return (
    <section class="caption" aria-label="About this experiment">
      <h2>{heading}</h2>
      <p>
        {notes ?? kind.help}{" "}
        {example && panels > 1 && (
          <button type="button" class="link" onClick={onFigure}>
            See all {panels} panels
          </button>
        )}
      </p>
    </section>
  );
}
