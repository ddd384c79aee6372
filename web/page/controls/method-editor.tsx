import type { JSX } from "preact";
import { named } from "../../lab/document/catalog.ts";
import type { Method } from "../../lab/document/document.ts";
import { withMethod } from "../../lab/moves/moves.ts";
import { useLab } from "../state/lab.ts";
import { Fold } from "../ui/fold.tsx";
import { CatalogMath } from "../ui/math.tsx";
import { Scroller } from "../ui/scroller.tsx";
import { KineticControl } from "./kinetic.tsx";
import { ParameterFields } from "./parameters.tsx";

export function MethodEditor({ index, method }: { index: number; method: Method }): JSX.Element {
  const lab = useLab();
  const kind = named(lab.catalog.method, method.kind);
  const change = (changed: Method): string | undefined => lab.edit(withMethod(lab.experiment.value, index, changed));
  const main = kind.parameters.filter(({ type, optional }) => type === "real" && !optional);
  const kinetic = kind.parameters.find(({ name }) => name === "kinetic");
  const common = lab.catalog.everyMethod.filter(({ name }) => name !== "noise" || kind.noisyGradients !== "none");
  const rest = [
    ...kind.parameters.filter((parameter) => !main.includes(parameter) && parameter !== kinetic),
    ...common,
  ];
  return (
    <div class="stack method-editor">
      <ParameterFields parameters={main} object={method} onChange={change} />
      {kinetic && method.kinetic && (
        <KineticControl
          index={index}
          parameter={kinetic}
          kinetic={method.kinetic}
          onChange={(changed) => change({ ...method, kinetic: changed })}
        />
      )}
      <Fold summary="Update rule and more">
        <Scroller label="The update rule">
          <CatalogMath tex={kind.tex} />
        </Scroller>
        <p class="hint">{kind.help}</p>
        <ParameterFields parameters={rest} object={method} onChange={change} />
      </Fold>
    </div>
  );
}
