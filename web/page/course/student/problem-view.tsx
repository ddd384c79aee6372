// The student's own problem, typeset, with its data to download.
import type { JSX } from "preact";
import { named } from "../../../lab/document/catalog.ts";
import type { DataReference, Kinded } from "../../../lab/document/document.ts";
import { numbersOf } from "../../../lab/document/numbers-of.ts";
import { showNumber } from "../../../lab/document/powers.ts";
import { stemOf } from "../../../lab/links/file.ts";
import { Constants } from "../../controls/problem.tsx";
import { useLab } from "../../state/lab.ts";
import { download } from "../../ui/download.ts";
import { Fold } from "../../ui/fold.tsx";
import { linkButton } from "../../ui/link-button.tsx";
import { Tex } from "../../ui/tex.tsx";
import { TypesetText } from "../common/typeset.tsx";

function Objective(): JSX.Element {
  const { pool, catalog, experiment } = useLab();
  const { objective, dimension } = experiment.value;
  if (objective.kind === "problem")
    return <TypesetText core={pool.core} text={String(objective.text)} label="The problem's text" isProblem />;
  const formula =
    objective.kind === "formula" && pool.core.api.describeFormula(String(objective.expression), false, dimension);
  return (
    <Tex tex={formula && "tex" in formula ? `f = ${formula.tex}` : named(catalog.objective, objective.kind).tex} />
  );
}

export function ProblemView(): JSX.Element {
  const { pool, catalog, experiment: present } = useLab();
  const experiment = present.value;
  const { objective, dimension, penalty } = experiment;
  const numbers = numbersOf(catalog, experiment)
    .filter(({ path }) => /^(objective|penalty)\./.test(path) && !/\.(seed|minimum)$/.test(path))
    .map(({ title, value }) => `${title.replace(/^[^:]*: /, "")} = ${showNumber(value, 6)}`);
  const facts = [`${objective.kind === "problem" ? "n" : "d"} = ${dimension}`, ...numbers].join(", ");
  const data = objective.data as DataReference | undefined;
  const saveTable = async (): Promise<void> => {
    const [{ rowsOfTable }, { csvText }] = await Promise.all([
      import("../../../lab/tables/table.ts"),
      import("../../../lab/grading/reports.ts"),
    ]);
    const table = data && pool.data.tableOf(data);
    if (!table) return;
    const { columns, rows } = rowsOfTable(table);
    download(new File([csvText([columns, ...rows])], `${stemOf(experiment)}-data.csv`));
  };
  const penaltyKind = (penalty as Kinded | undefined)?.kind ?? "none";
  return (
    <section class="stack own-problem" aria-label="Your problem">
      <h3>Your problem</h3>
      <Objective />
      {penaltyKind !== "none" && <Tex tex={named(catalog.penalty, penaltyKind).tex} />}
      <p class="hint">
        {facts}.{typeof objective.loss === "string" && ` The loss is ${objective.loss}.`}
        {typeof objective.target === "string" && ` The target is “${objective.target}”.`}
        {objective.standardize === true && " The features are standardized."}{" "}
        {data && linkButton("Save the table as CSV", saveTable)}
      </p>
      {objective.kind === "problem" && (
        <Fold summary="Its text and its data">
          <pre class="plain-text">{String(objective.text)}</pre>
          <Constants />
        </Fold>
      )}
    </section>
  );
}
