import type { JSX } from "preact";
import { formatCount, formatShares } from "../../lab/document/wording.ts";
import { shownMethods } from "../../lab/figures/convergence.ts";
import { Options } from "../controls/fields.tsx";
import { useLab } from "../state/lab.ts";
import type { Results } from "../state/main-runs.ts";

/** Two methods replicate by replicate, which is fair because they meet the same draws. */
export function Comparison({ results: { experiment, methods } }: { results: Results }): JSX.Element {
  const lab = useLab();
  const { catalog, pool } = lab;
  const shown = shownMethods(catalog, experiment);
  const picked = lab.view.value.pair ?? [0, 1];
  const intervals = experiment.replicates >= 6 && "In brackets: the median's 95% confidence interval. ";
  const pair = picked.map(
    (index, side) => (shown.find((method) => method.index === index) ?? shown[side])?.index ?? -1,
  );
  const [first, second] = pair.map((index) => methods[index]?.finalGaps);
  if (!first || !second) return <p class="hint">{intervals}</p>;

  const [ahead, behind] = [pool.core.api.countAhead(first, second), pool.core.api.countAhead(second, first)];
  const ties = experiment.replicates - ahead - behind;
  const [aheadShare, tiedShare] = formatShares([ahead, ties, behind]);
  const select = (side: number): JSX.Element => (
    <select
      aria-label={`Compared method ${side + 1}`}
      value={pair[side]}
      onChange={({ currentTarget }) => lab.look({ pair: pair.with(side, Number(currentTarget.value)) })}
    >
      <Options choices={shown.map(({ index, name }) => ({ name: String(index), title: name }))} />
    </select>
  );
  return (
    <p class="hint comparison">
      {intervals}On the same draws, {select(0)} ends ahead of {select(1)}{" "}
      <b>
        in {aheadShare} of {formatCount(experiment.replicates)} replicates
      </b>
      {ties > 0 && `, and ties in ${tiedShare}`}.
    </p>
  );
}
