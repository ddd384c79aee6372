import type { JSX } from "preact";
import { named } from "../../lab/document/catalog.ts";
import { computedPart, type DataReference, type Kinded } from "../../lab/document/document.ts";
import { penaltyOf } from "../../lab/document/problems.ts";
import { formatCount } from "../../lab/document/wording.ts";
import { withFittingEnergies } from "../../lab/moves/moves.ts";
import { designOf } from "../../lab/runs/regression.ts";
import { datasets } from "../../lab/tables/datasets.ts";
import { useLab } from "../state/lab.ts";
import { chooseDataset, editRegression } from "../state/regression-moves.ts";
import { Fold } from "../ui/fold.tsx";
import { type Change, SelectField } from "./fields.tsx";
import { NetworkDiagram } from "./network.tsx";
import { ParameterFields } from "./parameters.tsx";

const OWN = "own";
const ANOTHER = "another";

export function RegressionControl(): JSX.Element | null {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const { objective } = experiment;
  if (!objective.data || objective.kind === "problem") return null;
  const reference = objective.data as DataReference;
  const dataset = datasets.find(({ name }) => "name" in reference && name === reference.name);
  const set = lab.catalog.generated.find(({ name }) => "name" in reference && name === reference.name);
  const isNetwork = objective.kind === "network";
  const { parameters } = named(lab.catalog.objective, objective.kind);
  const fields = (names: string[], onChange: Change<Kinded>): JSX.Element => (
    <ParameterFields parameters={names.map((name) => named(parameters, name))} object={objective} onChange={onChange} />
  );
  const reshape: Change<Kinded> = (changed) => editRegression(lab, changed);
  const adjust: Change<Kinded> = (changed) =>
    lab.edit(withFittingEnergies(lab.catalog, { ...experiment, objective: changed }));
  const sets = lab.catalog.generated.map(({ name, title }) => ({
    name,
    title,
    loss: "logistic" as const,
    group: "Generated",
  }));
  const choose = (name: string): void => {
    const chosen = [...datasets, ...sets].find((other) => other.name === name);
    if (chosen) void chooseDataset(lab, chosen);
    else lab.tableRequest.value = {};
  };
  const choices = [
    ...datasets,
    ...sets,
    ...(dataset || set ? [] : [{ name: OWN, title: "Your table" }]),
    { name: ANOTHER, title: "Open your own table…", waitsForEnter: true },
  ];
  const lossFields = [fields(["loss"], reshape), objective.loss === "power" && fields(["power"], adjust)];
  const ready = lab.ready.value;
  const design = ready.objective.kind === objective.kind ? designOf(lab.pool.core, computedPart(ready)) : undefined;
  return (
    <>
      <SelectField label="Data" value={(dataset ?? set)?.name ?? OWN} choices={choices} onChange={choose} />
      {isNetwork && design && (
        <NetworkDiagram
          objective={objective}
          inputs={design.coordinates.length}
          outputs={design.labels && design.labels.length > 2 ? design.labels.length : 1}
          weights={experiment.dimension}
          onChange={reshape}
        />
      )}
      {!isNetwork && lossFields}
      {design?.whyNoMinimum && !penaltyOf(experiment) && (
        <p class="hint" role="note">
          <b>No minimum exists, so the chart shows f.</b> {design.whyNoMinimum}
        </p>
      )}
      <Fold
        summary={`${design ? `${formatCount(design.rowsUsed)} rows${design.rowsDropped > 0 ? ` (${formatCount(design.rowsDropped)} left out)` : ""}, ` : ""}${set ? "scatter" : dataset ? "source" : "columns"}${isNetwork ? ", loss" : ""} and ridge`}
      >
        {set && (
          <ParameterFields
            parameters={set.parameters}
            object={reference}
            onChange={(data) => adjust({ ...objective, data })}
          />
        )}
        {isNetwork && [fields(["activation"], adjust), lossFields]}
        {fields(["holdout"], adjust)}
        {fields(["ridge"], adjust)}
        {fields(isNetwork ? ["standardize"] : ["standardize", "intercept"], reshape)}
        <p class="hint">
          {dataset
            ? `${dataset.about} ${dataset.source} Licence: ${dataset.licence}.`
            : (set?.help ?? "Your table stays in this browser.")}
          {design && design.identifiers.length > 0 && ` Left out, as names or ids: ${design.identifiers.join(", ")}.`}{" "}
          <button
            type="button"
            class="link"
            onClick={() => Object.assign(lab.tableRequest, { value: { present: objective } })}
          >
            Choose the target and features
          </button>
        </p>
      </Fold>
    </>
  );
}
