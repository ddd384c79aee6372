import type { JSX } from "preact";
import { named } from "../../lab/document/catalog.ts";
import { penaltyOf } from "../../lab/document/problems.ts";
import { withPenalty } from "../../lab/moves/problem-moves.ts";
import { describeProblem } from "../../lab/runs/problem.ts";
import { useLab } from "../state/lab.ts";
import { CatalogMath } from "../ui/math.tsx";
import { Scroller } from "../ui/scroller.tsx";
import { SelectField } from "./fields.tsx";
import { ParameterFields } from "./parameters.tsx";

export function PenaltyChoice(): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  if (experiment.objective.kind === "problem" && describeProblem(lab.pool.core, experiment).hasOwnPenalty)
    return <p class="hint">The text assigns a penalty h of its own, so no other can be added.</p>;
  const kind = named(lab.catalog.penalty, experiment.penalty?.kind ?? "none");
  return (
    <SelectField
      label="Penalty"
      help={kind.help}
      value={kind.name}
      choices={lab.catalog.penalty}
      onChange={(name) => lab.edit(withPenalty(lab.pool.core, experiment, name))}
    />
  );
}

/** The formula and the numbers of the penalty in force. */
export function PenaltyNumbers(): JSX.Element | null {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const penalty = penaltyOf(experiment);
  if (!penalty) return null;
  const { tex, parameters } = named(lab.catalog.penalty, penalty.kind);
  return (
    <>
      <Scroller label="The formula of the penalty">
        <CatalogMath tex={tex} />
      </Scroller>
      <ParameterFields
        parameters={parameters}
        object={penalty}
        onChange={(changed) => lab.edit({ experiment: { ...experiment, penalty: changed } })}
      />
    </>
  );
}
