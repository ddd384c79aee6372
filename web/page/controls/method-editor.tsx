import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { named } from "../../lab/document/catalog.ts";
import type { Method } from "../../lab/document/document.ts";
import { withMethod } from "../../lab/moves/moves.ts";
import { asRule } from "../../lab/moves/rule-moves.ts";
import { useLab } from "../state/lab.ts";
import { Fold } from "../ui/fold.tsx";
import { lazy } from "../ui/lazy.tsx";
import { linkButton } from "../ui/link-button.tsx";
import { CatalogMath } from "../ui/math.tsx";
import { Scroller } from "../ui/scroller.tsx";
import { KineticControl } from "./kinetic.tsx";
import { ParameterFields } from "./parameters.tsx";

const RuleEditor = lazy(async () => (await import("./rule-editor.tsx")).RuleEditor);

interface EditorProps {
  index: number;
  method: Method;
  /** It has just been added. */
  isNew?: boolean;
}

export function MethodEditor({ index, method, isNew }: EditorProps): JSX.Element {
  const lab = useLab();
  const kind = named(lab.catalog.method, method.kind);
  const change = (changed: Method): string | undefined => lab.edit(withMethod(lab.experiment.value, index, changed));
  const isRule = method.text !== undefined;
  const wasBuiltIn = useRef(!isRule).current;
  const main = kind.parameters.filter(({ name, type, optional }) => name === "text" || (type === "real" && !optional));
  const kinetic = kind.parameters.find(({ name }) => name === "kinetic");
  const common = lab.catalog.everyMethod.filter(({ name }) => name !== "noise" || kind.noisyGradients !== "none");
  const rest = [
    ...kind.parameters.filter((parameter) => !main.includes(parameter) && parameter !== kinetic),
    ...common,
  ];
  return (
    <div class="stack method-editor">
      {isRule ? (
        <RuleEditor index={index} takesFocus={isNew || wasBuiltIn} />
      ) : (
        <ParameterFields parameters={main} object={method} onChange={change} />
      )}
      {kinetic && method.kinetic && (
        <KineticControl
          index={index}
          parameter={kinetic}
          kinetic={method.kinetic}
          onChange={(changed) => change({ ...method, kinetic: changed })}
        />
      )}
      {kind.text && (
        <p class="hint links">
          {linkButton("Edit as a rule", () => lab.editOrSay(asRule(lab.pool.core, lab.experiment.value, index)))}
        </p>
      )}
      <Fold summary={isRule ? "Label, schedule and noise" : "Update rule and more"}>
        {!isRule && (
          <Scroller label="The update rule">
            <CatalogMath tex={kind.tex} />
          </Scroller>
        )}
        <p class="hint">{kind.help}</p>
        <ParameterFields parameters={rest} object={method} onChange={change} />
      </Fold>
    </div>
  );
}
