// A preview of a table, in which its target and features are chosen.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Kinded } from "../../lab/document/document.ts";
import { formatCount } from "../../lab/document/wording.ts";
import { columnValues, countMissing, looksLikeIdentifier, type Table } from "../../lab/tables/table.ts";
import { CheckField, Problem, SelectField } from "../controls/fields.tsx";
import { useLab } from "../state/lab.ts";
import { editRegression } from "../state/regression-moves.ts";
import { Scroller } from "../ui/scroller.tsx";

const PREVIEW_ROWS = 5;

function hasTwoValues(values: Float64Array): boolean {
  const seen = new Set<number>();
  return values.every((value) => Number.isNaN(value) || seen.add(value).size <= 2) && seen.size === 2;
}

interface ColumnsProps {
  table: Table;
  /** The objective so far: its data, and any choices already made. */
  objective: Kinded;
  /** The file is being read again. */
  isStale?: boolean;
  onDone(): void;
}

export function TableColumns({ table, objective, isStale, onDone }: ColumnsProps): JSX.Element {
  const lab = useLab();
  const columns = useMemo(
    () =>
      table.columns.map((column, index) => {
        const values = columnValues(table, index);
        return { ...column, values, missing: countMissing(values), isIdentifier: looksLikeIdentifier(table, index) };
      }),
    [table],
  );
  const names = columns.map(({ name }) => name);
  const [target, setTarget] = useState((objective.target ?? names.at(-1)) as string);
  const [features, setFeatures] = useState(
    objective.features
      ? [...(objective.features as string[]), target]
      : columns.filter(({ isIdentifier }) => !isIdentifier).map(({ name }) => name),
  );
  const [dropMissing, setDropMissing] = useState(objective.dropMissing === true);
  const [problem, setProblem] = useState<string>();

  const used = columns.filter(({ name }) => name === target || features.includes(name));
  const incomplete = used.filter(({ missing }) => missing > 0);
  const identifiers = columns.filter(
    ({ name, isIdentifier }) => isIdentifier && name !== target && !features.includes(name),
  );
  const use = (): void => {
    const { values, levels } = columns[names.indexOf(target)] as (typeof columns)[number];
    const isLabels = hasTwoValues(values) || (objective.kind === "network" && levels !== undefined);
    const loss = target === objective.target ? objective.loss : isLabels ? "logistic" : "squared";
    const chosen = used.map(({ name }) => name).filter((name) => name !== target);
    const refusal = editRegression(lab, { ...objective, loss, target, features: chosen, dropMissing });
    if (refusal) setProblem(refusal.replace(/^objective[\w.]*: /, ""));
    else onDone();
  };
  return (
    <>
      <div class="options">
        <SelectField
          label="Target"
          value={target}
          choices={names.map((name) => ({ name, title: name }))}
          onChange={setTarget}
        />
        <p class="hint">Ticked columns are the features. A text column takes one coordinate for each of its values.</p>
      </div>
      <Scroller label="Preview" class="table-preview">
        <table class="figures" aria-label="The first rows">
          <thead>
            <tr>
              {columns.map(({ name, levels }) => (
                <th key={name} scope="col">
                  {name === target ? (
                    name
                  ) : (
                    <CheckField
                      label={name}
                      checked={features.includes(name)}
                      onChange={(on) =>
                        setFeatures(on ? [...features, name] : features.filter((other) => other !== name))
                      }
                    />
                  )}
                  <span class="hint">
                    {name === target ? " (target)" : levels ? `text, ${formatCount(levels.length)} values` : "number"}
                  </span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {Array.from({ length: Math.min(PREVIEW_ROWS, table.rows) }, (_, row) => (
              <tr key={row}>
                {columns.map(({ name, levels, values }) => (
                  <td key={name}>
                    {Number.isNaN(values[row]) ? (
                      <i>missing</i>
                    ) : (
                      (levels?.[values[row] as number] ?? String(values[row]))
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      {identifiers.length > 0 && <p>Left out, as names or ids: {identifiers.map(({ name }) => name).join(", ")}.</p>}
      {incomplete.length > 0 && (
        <CheckField
          label={`Leave out the rows that lack a value (${incomplete
            .slice(0, 5)
            .map(({ name, missing }) => `${formatCount(missing)} in ${name}`)
            .join(", ")}${incomplete.length > 5 ? ", …" : ""})`}
          checked={dropMissing}
          onChange={setDropMissing}
        />
      )}
      <Problem text={problem} />
      <p>
        <button
          type="button"
          class="primary"
          disabled={isStale || (incomplete.length > 0 && !dropMissing)}
          onClick={use}
        >
          Use this table
        </button>
      </p>
    </>
  );
}
