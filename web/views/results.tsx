import type { JSX } from "preact";
import { describeResult, formatNumber } from "../engine/wording.ts";
import { shownMethods } from "../figures/convergence.ts";
import { useLab } from "../state/lab.ts";
import { Swatch } from "../ui/swatch.tsx";

export function ResultsTable(): JSX.Element {
  const lab = useLab();
  const results = lab.results.value;
  const experiment = results?.experiment ?? lab.experiment.value;
  const gapHead = experiment.replicates > 1 ? "Median gap" : "Final gap";
  const targetHead = `Steps to ${formatNumber(experiment.targetGap)}`;
  return (
    <table class="results" aria-label="Results">
      <thead>
        <tr>
          <th scope="col">Method</th>
          <th scope="col">Status</th>
          <th scope="col">{gapHead}</th>
          <th scope="col">{targetHead}</th>
          <th scope="col" title="Fitted to the last three quarters of the run">
            Measured rate
          </th>
        </tr>
      </thead>
      <tbody>
        {shownMethods(lab.catalog, experiment, results?.methods ?? []).map(({ name, colour, result }) => {
          const row = describeResult(result, experiment.replicates);
          return (
            <tr key={name}>
              <th scope="row">
                <Swatch colour={colour} /> {name}
              </th>
              <td data-head="Status" class={result.diverged + result.failed > 0 ? "bad" : ""}>
                {row.status}
              </td>
              <td data-head={gapHead}>
                {row.finalGap} {row.spread && <small title="10% to 90%">({row.spread})</small>}
              </td>
              <td data-head={targetHead}>{row.stepsToTarget}</td>
              <td data-head="Measured rate">{row.rate}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
