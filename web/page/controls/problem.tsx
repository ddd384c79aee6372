import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { named } from "../../lab/document/catalog.ts";
import type { DataReference, Kinded } from "../../lab/document/document.ts";
import { parametersOf } from "../../lab/document/texts.ts";
import { dimensionStops, stopsOf } from "../../lab/document/typed-numbers.ts";
import { stemOf } from "../../lab/links/file.ts";
import { refusalOf, withTypedProblem } from "../../lab/moves/problem-moves.ts";
import { type Constant, describeProblem } from "../../lab/runs/problem.ts";
import { datasets } from "../../lab/tables/datasets.ts";
import { useLab } from "../state/lab.ts";
import { chooseDataset, editRegression } from "../state/regression-moves.ts";
import { download } from "../ui/download.ts";
import { Fold } from "../ui/fold.tsx";
import { linkButton } from "../ui/link-button.tsx";
import { TableHead } from "../ui/table-head.tsx";
import { type Change, CheckField, NumberField, SelectField } from "./fields.tsx";
import { ParameterFields } from "./parameters.tsx";
import { TextEditor } from "./text-editor.tsx";

type Numbers = Record<string, number>;

const [NO_TABLE, OWN, ANOTHER] = ["none", "own", "another"];

/** A size has whole stops, a positive number two decades to either side, and any other a range about 0. */
function stopsFor(value: number, isSize: boolean): number[] {
  if (isSize) return dimensionStops(Math.max(16, 8 * value));
  const decade = 10 ** Math.round(Math.log10(Math.abs(value) || 1));
  return value > 0
    ? stopsOf({ low: decade / 100, high: decade * 100, logarithmic: true, reachesZero: false })
    : stopsOf({ low: -5 * decade, high: 5 * decade, logarithmic: false, reachesZero: false });
}

function ParameterSlider({ name, onChange }: { name: string; onChange: Change<Kinded> }): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const { objective } = experiment;
  const parameters = objective.parameters as Numbers;
  const value = parameters[name] as number;
  const at = (other: number): Kinded => ({ ...objective, parameters: { ...parameters, [name]: other } });
  // The range follows the text alone, so that it holds still under the hand.
  const [whole, stops] = useMemo(() => {
    const isSize = refusalOf(lab.pool.core, { ...experiment, objective: at(value + 0.5) }) !== undefined;
    return [isSize, stopsFor(value, isSize)];
  }, [objective.text]);
  return (
    <NumberField label={`Parameter ${name}`} {...{ value, whole, stops }} onChange={(other) => onChange(at(other))} />
  );
}

function TableChoice(): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const { objective } = experiment;
  const reference = objective.data as DataReference | undefined;
  const dataset = datasets.find(({ name }) => reference && "name" in reference && name === reference.name);
  const choose = (name: string): string | undefined => {
    const { kind, text, parameters, seed, minimum } = objective;
    if (name === NO_TABLE)
      return lab.edit(withTypedProblem(lab.pool.core, experiment, { kind, text, parameters, seed, minimum }));
    const chosen = datasets.find((other) => other.name === name);
    if (chosen) void chooseDataset(lab, chosen);
    else lab.tableRequest.value = {};
    return undefined;
  };
  const choices = [
    { name: NO_TABLE, title: "No table" },
    ...datasets,
    ...(reference && !dataset ? [{ name: OWN, title: "Your table" }] : []),
    { name: ANOTHER, title: "Open your own table…", waitsForEnter: true },
  ];
  return (
    <>
      <SelectField
        label="Data"
        value={dataset?.name ?? (reference ? OWN : NO_TABLE)}
        {...{ choices }}
        onChange={choose}
      />
      {reference && (
        <>
          <ParameterFields
            parameters={[named(named(lab.catalog.objective, "problem").parameters, "standardize")]}
            object={objective}
            onChange={(changed) => editRegression(lab, changed)}
          />
          <p class="hint">
            The text can read the matrix <code>features</code> and the vector <code>target</code>.{" "}
            {linkButton("Choose the target and features", () =>
              Object.assign(lab.tableRequest, { value: { present: objective } }),
            )}
          </p>
        </>
      )}
    </>
  );
}

export function Constants(): JSX.Element | null {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const { constants } = describeProblem(lab.pool.core, experiment);
  const save = async (constant: Constant): Promise<void> => {
    const { constantCsv } = await import("../../lab/export/csv.ts");
    await lab.pool.data.solve(lab.computedText.value);
    download(
      new File([constantCsv(lab.pool.core, experiment, constant)], `${stemOf(experiment)}-${constant.name}.csv`),
    );
  };
  if (constants.length === 0) return null;
  return (
    <table class="figures" aria-label="Constants">
      <TableHead heads={["Constant", "Size", "CSV"]} />
      <tbody>
        {constants.map((constant) => (
          <tr key={constant.name}>
            <th scope="row">{constant.name}</th>
            <td>{constant.size.replace(/^a (vector of length )?| matrix$/g, "")}</td>
            <td>
              <button
                type="button"
                class="link"
                aria-label={`Save ${constant.name} as CSV`}
                onClick={() => save(constant)}
              >
                Save
              </button>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function ProblemControl(): JSX.Element | null {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const { objective } = experiment;
  // A parameter that is deleted and typed again gets its value back.
  const known = useMemo<Numbers>(() => ({}), []);
  if (objective.kind !== "problem") return null;
  const parameters = (objective.parameters ?? {}) as Numbers;
  Object.assign(known, parameters);
  const adjust: Change<Kinded> = (changed) => lab.edit({ experiment: { ...experiment, objective: changed } });
  const fields = named(lab.catalog.objective, "problem").parameters;
  return (
    <>
      <TextEditor
        genre="problem"
        label="The problem"
        text={objective.text as string}
        given={objective.data ? ["features", "target"] : []}
        onChange={(text, reading) => {
          const present = lab.experiment.value;
          const values = parametersOf(reading, known, ["features", "target"]);
          return lab.edit(withTypedProblem(lab.pool.core, present, { ...present.objective, text, parameters: values }));
        }}
      />
      {Object.keys(parameters).map((name) => (
        <ParameterSlider key={name} name={name} onChange={adjust} />
      ))}
      <Fold summary="Minimum, seed, table and constants">
        <CheckField
          label="It is convex: find its minimum"
          help={named(fields, "minimum").help}
          checked={objective.minimum === "find"}
          onChange={(on) => {
            const refusal = adjust({ ...objective, minimum: on ? "find" : undefined });
            if (refusal) lab.say(refusal, true);
            return refusal;
          }}
        />
        <ParameterFields parameters={[named(fields, "seed")]} object={objective} onChange={adjust} />
        <TableChoice />
        <Constants />
      </Fold>
    </>
  );
}
