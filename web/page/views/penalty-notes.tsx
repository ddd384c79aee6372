// What the results add for a problem or under a penalty.
import type { JSX } from "preact";
import { computedPart } from "../../lab/document/document.ts";
import { formatCount } from "../../lab/document/wording.ts";
import { minimumNote } from "../../lab/runs/problem.ts";
import { positionAt } from "../../lab/runs/regression.ts";
import { useLab } from "../state/lab.ts";
import type { Results } from "../state/main-runs.ts";
import { useJob } from "../state/use-job.ts";
import { typeset } from "../ui/typeset.tsx";

export function MinimumNote({ results: { experiment, reference } }: { results: Results }): JSX.Element | null {
  const note = minimumNote(useLab().pool.core, experiment, reference);
  return note ? (
    <p class="hint" role="note">
      {typeset(note)}
    </p>
  ) : null;
}

/** How many coordinates are not 0 at the end of a method's first replicate. */
export function NonZero({ results, method }: { results: Results; method: number }): JSX.Element {
  const { pool } = useLab();
  const { experiment, complete } = results;
  const { value: x, isCurrent } = useJob(
    complete ? method + computedPart(experiment) : undefined,
    async (signal) => (await positionAt(pool, experiment, method, experiment.steps, signal)).x,
  );
  if (!x?.every(Number.isFinite) || !isCurrent) return <>–</>;
  return <>{`${formatCount(x.filter((entry) => entry !== 0).length)} of ${formatCount(x.length)}`}</>;
}
