import type { JSX } from "preact";
import { showNumber } from "../../lab/document/powers.ts";
import { counted, formatCount } from "../../lab/document/wording.ts";
import type { FitFigure } from "../../lab/figures/fit-svg.tsx";
import { stemOf } from "../../lab/links/file.ts";
import type { Coefficient } from "../../lab/runs/regression.ts";
import { isEmbedded } from "../state/embedding.ts";
import { useLab } from "../state/lab.ts";
import { download } from "../ui/download.ts";
import { Scroller } from "../ui/scroller.tsx";
import { TableHead } from "../ui/table-head.tsx";

const MOST_LISTED = 100;
const MOST_NAMED = 20;
const DIGITS = 5;

export function FitCoefficients({ fit, coefficients }: { fit: FitFigure; coefficients: Coefficient[] }): JSX.Element {
  const lab = useLab();
  const { method, step, target, labels } = fit;
  const hasBest = coefficients[0]?.best !== undefined;
  const save = async (): Promise<void> => {
    const { coefficientsCsv } = await import("../../lab/export/csv.ts");
    const name = `${stemOf(lab.experiment.value)}-coefficients.csv`;
    download(new File([...coefficientsCsv(coefficients, method, step)], name));
  };
  const isSparse = lab.experiment.value.penalty?.kind.startsWith("l1");
  const columns = coefficients.filter(({ name }) => name !== "intercept" && !name.endsWith("(baseline)"));
  const kept = columns.filter(({ value }) => value !== 0).map(({ name }) => name);
  const unlisted = coefficients.length - MOST_LISTED;
  return (
    <div class="stack">
      {isSparse && (
        <p role="note">
          <b>
            Kept {formatCount(kept.length)} of {counted(columns.length, "column")}
          </b>
          {kept.length > 0 && `: ${kept.slice(0, MOST_NAMED).join(", ")}${kept.length > MOST_NAMED ? ", …" : ""}`}
        </p>
      )}
      <Scroller label="Coefficients">
        <table class="figures" aria-label="Coefficients">
          <TableHead heads={["Column", `At step ${formatCount(step)}`, ...(hasBest ? ["At the minimum"] : [])]} />
          <tbody>
            {coefficients.slice(0, MOST_LISTED).map(({ name, value, best }, at) => (
              <tr key={at}>
                <th scope="row">{name}</th>
                <td>{showNumber(value, DIGITS)}</td>
                {best !== undefined && <td>{showNumber(best, DIGITS)}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="hint">
        Each coefficient is what one unit of its column, as in the table, adds to{" "}
        {labels ? `the log-odds of ${labels[1]}` : target}.
        {coefficients.some(({ name }) => name.endsWith("(baseline)")) &&
          " A text column's values are compared with its baseline."}
        {unlisted > 0 && ` The CSV has the other ${formatCount(unlisted)} too.`}
      </p>
      {!isEmbedded && (
        <p>
          <button type="button" onClick={save}>
            Save the coefficients as CSV
          </button>
        </p>
      )}
    </div>
  );
}
