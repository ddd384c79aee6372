import type { JSX } from "preact";
import { isOpening } from "../../lab/examples/opening.ts";
import { useLab } from "../state/lab.ts";

/** What follows the opening race. It lies in a corner that the example's own curves leave free. */
export function Invitation(): JSX.Element | null {
  const lab = useLab();
  const { title, notes } = lab.experiment.value;
  const { example, zoom, measure, logSteps } = lab.view.value;
  const isAsOpened = isOpening(example, title) && notes && !zoom && !measure && !logSteps;
  if (!isAsOpened || lab.timeline.step.value !== undefined) return null;
  return (
    <a class="invitation" href="#lesson-flat-1">
      <span>Why does it win?</span> <b>Start the first lesson</b>
    </a>
  );
}
