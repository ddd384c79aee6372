import type { JSX } from "preact";
import { freshKind, named } from "../engine/catalog.ts";
import { useLab } from "../state/lab.ts";
import { withObjective } from "../state/moves.ts";
import { CatalogMath } from "../ui/math.tsx";
import { SelectField } from "./fields.tsx";
import { ParameterFields } from "./parameters.tsx";

export function FunctionControl(): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const kinds = lab.catalog.objective;
  const kind = named(kinds, experiment.objective.kind);
  return (
    <section class="stack" aria-label="Function">
      <div class="lead">
        <SelectField
          label="Function"
          help={kind.help}
          value={kind.name}
          choices={kinds}
          onChange={(name) => lab.edit(withObjective(lab.catalog, experiment, freshKind(named(kinds, name))))}
        />
      </div>
      <CatalogMath tex={kind.tex} />
      <ParameterFields
        parameters={kind.parameters}
        object={experiment.objective}
        onChange={(objective) => lab.edit({ experiment: { ...experiment, objective }, mayRescue: true })}
      />
    </section>
  );
}
