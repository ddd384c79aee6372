import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { named } from "../lab/document/catalog.ts";
import { isOpening } from "../lab/examples/opening.ts";
import { isEditedExample } from "../lab/moves/example-caption.ts";
import { useLab } from "./state/lab.ts";
import { Label } from "./ui/labels.tsx";
import { lazy } from "./ui/lazy.tsx";
import { linkButton } from "./ui/link-button.tsx";

const SET_ASIDE = "This example has been edited. The original, with its description, is under Examples.";

const SENTENCE =
  "A playground for optimization: roll a ball downhill, change how it moves, and see it get there far sooner.";

const LessonPanel = lazy(async () => (await import("./lessons/panel.tsx")).LessonPanel);

/** The experiment's title and notes, else a word on its function. A lesson's step takes their place. */
export function Caption({ onFigure }: { onFigure(): void }): JSX.Element {
  const lab = useLab();
  const { title, notes, objective } = lab.experiment.value;
  const kind = named(lab.catalog.objective, objective.kind);
  const { example, lesson, panels = 1 } = lab.view.value;
  const heading = title ?? kind.title;
  useEffect(() => {
    document.title = `${isOpening(example, title) ? "" : `${heading} · `}Hamiltonian Descent Lab`;
  }, [heading, example]);
  const isEdited = isEditedExample(lab.experiment.value);
  const words = (text: string): JSX.Element => (
    <>
      <h2>
        <Label text={heading} />
      </h2>
      <p>
        {text} {example && panels > 1 && linkButton(`See all ${panels} panels`, onFigure)}
      </p>
    </>
  );
  // The example's caption keeps its room after an edit, so that nothing moves under a dragging hand.
  const unedited = useRef<JSX.Element | undefined>(undefined);
  if (!isEdited) unedited.current = words(notes ?? kind.help);
  const caption = isOpening(example, title) ? (
    <section class="caption" aria-label="About the lab">
      <h2 class="sentence">{SENTENCE}</h2>
    </section>
  ) : (
    <section class="caption" aria-label="About this experiment">
      <div>{words(isEdited ? SET_ASIDE : (notes ?? kind.help))}</div>
      {isEdited && <div class="keeps-room">{unedited.current}</div>}
    </section>
  );
  return lesson ? <LessonPanel otherwise={caption} /> : caption;
}
