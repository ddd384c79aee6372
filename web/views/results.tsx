import type { JSX } from "preact";
import type { MethodResult } from "../engine/core.ts";
import { describeResult, formatCount, formatGap, resultHeads } from "../engine/wording.ts";
import { shownMethods } from "../figures/convergence.ts";
import { indexAtStep } from "../figures/curves.ts";
import { useLab } from "../state/lab.ts";
import { useRecording } from "../state/use-runs.ts";
import { lazy } from "../ui/lazy.tsx";
import { Swatch } from "../ui/swatch.tsx";
import { TableHead } from "../ui/table-head.tsx";

const Comparison = lazy(async () => (await import("./comparison.tsx")).Comparison);
const MinimumOffer = lazy(async () => (await import("../controls/formula.tsx")).MinimumOffer);

export function ResultsTable(): JSX.Element {
  const lab = useLab();
  const results = lab.results.value;
  const experiment = results?.experiment ?? lab.experiment.value;
  const reference = results?.reference ?? lab.reference.value;
  const heads = resultHeads(experiment, reference);
  const step = lab.timeline.step.value;
  const exact = useRecording(step === undefined || lab.timeline.playing.value ? undefined : { from: step, to: step });
  const stepHead = `At step ${formatCount(step ?? 0)}`;
  const atStep = (index: number, whole: MethodResult): string => {
    const own = exact.isCurrent ? exact.value?.[index]?.values.at(-1) : undefined;
    return formatGap(own ?? whole.values[indexAtStep(whole.steps, step ?? 0)] ?? Number.NaN, reference);
  };
  const rows = shownMethods(lab.catalog, experiment).flatMap((method) => {
    const result = results?.methods[method.index];
    return result ? [{ ...method, result, row: describeResult(result, experiment.replicates, reference) }] : [];
  });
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
            ...(step === undefined ? [] : [stepHead]),
          ]}
        />
        <tbody>
          {rows.map(({ index, name, colour, result, row }) => (
            <tr key={name}>
              <th scope="row">
                <Swatch colour={colour} /> {name}
              </th>
              <td data-head="Status" class={result.diverged + result.failed > 0 ? "bad" : ""}>
                {row.status}
              </td>
              <td data-head={heads.finalGap}>
                {row.finalGap} {row.interval && <small>({row.interval})</small>}
              </td>
              <td data-head={heads.stepsToTarget}>{row.stepsToTarget}</td>
              <td data-head="Measured rate">{row.rate}</td>
              {step !== undefined && <td data-head={stepHead}>{atStep(index, result)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      {results?.complete && experiment.replicates > 1 && <Comparison results={results} />}
      {experiment.objective.kind === "formula" && !lab.rules && <MinimumOffer />}
    </>
  );
}
