import type { JSX } from "preact";
import { named } from "../../lab/document/catalog.ts";
import { computedPart, type Experiment } from "../../lab/document/document.ts";
import { numbersOf, titleOfPath } from "../../lab/document/numbers-of.ts";
import { showNumber } from "../../lab/document/powers.ts";
import { useLab } from "../state/lab.ts";

const MOST_DIFFERENCES = 4;

/** How the pinned experiment differs from the present one, and the way back to it. */
export function PinNote({ pinned }: { pinned: Experiment }): JSX.Element {
  const lab = useLab();
  const { catalog } = lab;
  const present = lab.experiment.value;
  if (computedPart(pinned) === lab.computedText.value)
    return <p class="hint">These results are pinned. Change something, and they stay beside the new ones.</p>;

  const now = numbersOf(catalog, present);
  const differences = numbersOf(catalog, pinned).flatMap(({ path, title, group, value }) => {
    const other = now.find((number) => number.path === path && number.title === title && number.group === group);
    if (!other || other.value === value || path.includes("*")) return [];
    return [`${titleOfPath(catalog, pinned, path)} was ${showNumber(value, 10)}`];
  });
  if (pinned.noise.kind !== present.noise.kind) differences.unshift(`the noise was ${pinned.noise.kind}`);
  if (pinned.objective.kind !== present.objective.kind)
    differences.unshift(`the function was ${named(catalog.objective, pinned.objective.kind).title}`);
  return (
    <p class="hint">
      {differences.length > 0 && `When pinned, ${differences.slice(0, MOST_DIFFERENCES).join("; ")}`}
      {differences.length > MOST_DIFFERENCES ? "; and more. " : differences.length > 0 && ". "}
      <button type="button" class="link" onClick={() => lab.load(JSON.stringify(pinned))}>
        Go back to the pinned experiment
      </button>
    </p>
  );
}
