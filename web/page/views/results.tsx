import type { JSX } from "preact";
import { computedPart } from "../../lab/document/document.ts";
import { withPowers } from "../../lab/document/powers.ts";
import { penaltyOf } from "../../lab/document/problems.ts";
import { describeResult, formatCount, formatGap, raisedTargetNote, resultHeads } from "../../lab/document/wording.ts";
import { shownMethods } from "../../lab/figures/convergence.ts";
import { indexAtStep } from "../../lab/figures/curves.ts";
import type { MethodResult } from "../../lab/workers/core.ts";
import { useLab } from "../state/lab.ts";
import type { Results } from "../state/main-runs.ts";
import { useRecording } from "../state/use-runs.ts";
import { Label } from "../ui/labels.tsx";
import { lazy } from "../ui/lazy.tsx";
import { Swatch } from "../ui/swatch.tsx";
import { TableHead } from "../ui/table-head.tsx";
import { typeset } from "../ui/typeset.tsx";

const Comparison = lazy(async () => (await import("./comparison.tsx")).Comparison);
const PinNote = lazy(async () => (await import("./pin-note.tsx")).PinNote);
const MinimumNote = lazy(async () => (await import("./penalty-notes.tsx")).MinimumNote);
const NonZero = lazy(async () => (await import("./penalty-notes.tsx")).NonZero);
const MinimumOffer = lazy(async () => (await import("../controls/formula.tsx")).MinimumOffer);

export function ResultsTable(): JSX.Element {
  const lab = useLab();
  const results = lab.results.value;
  const experiment = results?.experiment ?? lab.experiment.value;
  const reference = results?.reference ?? lab.reference.value;
  const heads = resultHeads(experiment, reference);
  const raised = raisedTargetNote(experiment, reference);
  const penalty = penaltyOf(experiment);
  const sparseHead = penalty?.kind.startsWith("l1") && `Non-zero${experiment.replicates > 1 ? ", first run" : ""}`;
  // The table holds still while the run plays.
  const step = lab.timeline.playing.value ? undefined : lab.timeline.step.value;
  const exact = useRecording(step === undefined ? undefined : { from: step, to: step });
  const stepHead = `At step ${formatCount(step ?? 0)}`;
  const atStep = (index: number, whole: MethodResult): string => {
    const own = exact.isCurrent ? exact.value?.[index]?.values.at(-1) : undefined;
    const gap = own ?? whole.values[indexAtStep(whole.steps, step ?? 0)] ?? Number.NaN;
    // A curve reads +∞ once its run is lost, whichever way f went.
    return gap === Number.POSITIVE_INFINITY ? "–" : formatGap(gap, reference);
  };
  const rowsOf = (of: Results | undefined, isPinned: boolean) =>
    (of ? shownMethods(lab.catalog, of.experiment) : []).flatMap((method) => {
      const result = of?.methods[method.index];
      if (!result) return [];
      return [{ ...method, isPinned, result, row: describeResult(result, of.experiment.replicates, of.reference) }];
    });
  const pinned = lab.pinned.value;
  const present = rowsOf(results, false);
  const earlier = pinned && computedPart(pinned.experiment) !== computedPart(experiment) ? rowsOf(pinned, true) : [];
  // A pinned row goes under the method of its colour, if that is still there.
  const placeOf = (colour: number): number => present.findIndex((row) => row.colour === colour) + 1 || Number.MAX_VALUE;
  const rows = [...present, ...earlier].sort((a, b) => placeOf(a.colour) - placeOf(b.colour));
  const pinnedHeads = pinned && resultHeads(pinned.experiment, pinned.reference);
  /** Says so where a pinned figure is of another kind than its column's. */
  const kindOf = (head: keyof typeof heads): JSX.Element | false =>
    pinnedHeads?.[head] !== heads[head] && <small> ({pinnedHeads?.[head].toLowerCase()})</small>;
  return (
    <>
      <table class="results" aria-label="Results">
        <TableHead
          heads={[
            "Method",
            "Status",
            heads.finalGap,
            heads.stepsToTarget,
            "Measured rate",
            ...(sparseHead ? [sparseHead] : []),
            ...(step === undefined ? [] : [stepHead]),
          ]}
        />
        <tbody>
          {rows.map(({ index, name, colour, isPinned, result, row }) => (
            <tr key={`${isPinned}${name}`} class={isPinned ? "pinned" : undefined}>
              <th scope="row">
                <Swatch colour={colour} /> <Label text={name} />
                {isPinned && ", pinned"}
              </th>
              <td data-head="Status" class={result.diverged + result.failed > 0 ? "bad" : ""}>
                {typeset(row.status)}
              </td>
              <td data-head={withPowers(heads.finalGap)}>
                {typeset(row.finalGap)} {row.interval && <small>({typeset(row.interval)})</small>}
                {isPinned && kindOf("finalGap")}
              </td>
              <td data-head={withPowers(heads.stepsToTarget)}>
                {row.stepsToTarget}
                {isPinned && kindOf("stepsToTarget")}
              </td>
              <td data-head="Measured rate">{typeset(row.rate)}</td>
              {sparseHead && (
                <td data-head={sparseHead}>
                  <NonZero results={(isPinned ? pinned : results) as Results} method={index} />
                </td>
              )}
              {step !== undefined && <td data-head={stepHead}>{isPinned ? "–" : typeset(atStep(index, result))}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {results && (penalty || experiment.objective.kind === "problem") && <MinimumNote results={results} />}
      {raised && <p class="hint">{typeset(raised)}</p>}
      {pinned && <PinNote pinned={pinned.experiment} />}
      {results?.complete && experiment.replicates > 1 && <Comparison results={results} />}
      {experiment.objective.kind === "formula" && !penalty && !lab.rules && <MinimumOffer />}
    </>
  );
}
