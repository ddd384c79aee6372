import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { named } from "../lab/document/catalog.ts";
import { useLab } from "./state/lab.ts";
import { lazy } from "./ui/lazy.tsx";

const LessonPanel = lazy(async () => (await import("./lessons/panel.tsx")).LessonPanel);

/** The experiment's title and notes, else a word on its function. A lesson's step takes their place. */
export function Caption({ onFigure }: { onFigure(): void }): JSX.Element {
  const lab = useLab();
  const { title, notes, objective } = lab.experiment.value;
  const kind = named(lab.catalog.objective, objective.kind);
  const { example, lesson, panels = 1 } = lab.view.value;
  const heading = title ?? kind.title;
  useEffect(() => {
    document.title = `${heading} · Hamiltonian Descent Lab`;
  }, [heading]);
  const caption = (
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
  return lesson ? <LessonPanel otherwise={caption} /> : caption;
}
