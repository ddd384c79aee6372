import type { JSX } from "preact";
import { freshKind, named, type Parameter } from "../../lab/document/catalog.ts";
import type { Kinded } from "../../lab/document/document.ts";
import { useLab } from "../state/lab.ts";
import { lazy } from "../ui/lazy.tsx";
import { CatalogMath } from "../ui/math.tsx";
import { Scroller } from "../ui/scroller.tsx";
import { type Change, SelectField } from "./fields.tsx";
import { ParameterFields } from "./parameters.tsx";

const KineticFormula = lazy(async () => (await import("./formula.tsx")).KineticFormula);

interface KineticProps {
  index: number;
  parameter: Parameter;
  kinetic: Kinded;
  onChange: Change<Kinded>;
}

export function KineticControl({
  index,
  parameter: { label, symbol, help },
  kinetic,
  onChange,
}: KineticProps): JSX.Element {
  const { catalog, experiment, computedText, pool, rules } = useLab();
  const { matchedTex } = named(catalog.objective, experiment.value.objective.kind);
  const choices = catalog.kinetic.filter(
    ({ name }) => name === kinetic.kind || ((name !== "matched" || matchedTex) && (rules?.offersKinetic(name) ?? true)),
  );
  const kind = named(choices, kinetic.kind);
  // A formula starts as the energy that the method has.
  const choose = (name: string): string | undefined =>
    onChange(
      name === "formula"
        ? JSON.parse(pool.core.api.kineticAsFormula(pool.core.open(computedText.value), index))
        : freshKind(named(choices, name)),
    );
  return (
    <>
      <SelectField {...{ label, symbol, help, choices }} value={kind.name} onChange={choose} />
      {kind.name === "formula" ? (
        <KineticFormula index={index} formula={kinetic} onChange={onChange} />
      ) : (
        <>
          <Scroller label="The kinetic energy">
            <CatalogMath tex={kind.name === "matched" ? matchedTex : kind.tex} />
          </Scroller>
          <p class="hint">{kind.help}</p>
          <ParameterFields parameters={kind.parameters} object={kinetic} onChange={onChange} />
        </>
      )}
    </>
  );
}
