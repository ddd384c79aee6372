import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { named } from "../../lab/document/catalog.ts";
import { asFormulas } from "../../lab/moves/formula-moves.ts";
import { withFunction } from "../../lab/moves/moves.ts";
import { type Lab, useLab } from "../state/lab.ts";
import { Fold } from "../ui/fold.tsx";
import { lazy } from "../ui/lazy.tsx";
import { linkButton } from "../ui/link-button.tsx";
import { CatalogMath } from "../ui/math.tsx";
import { Scroller } from "../ui/scroller.tsx";
import { SelectField } from "./fields.tsx";
import { ParameterFields } from "./parameters.tsx";

const ObjectiveFormula = lazy(async () => (await import("./formula.tsx")).ObjectiveFormula);
const GalleryDialog = lazy(async () => (await import("./gallery.tsx")).GalleryDialog);
const SuggestionDialog = lazy(async () => (await import("./suggestion.tsx")).SuggestionDialog);

const RegressionControl = lazy(async () => (await import("./regression.tsx")).RegressionControl);

async function startRegression(lab: Lab): Promise<void> {
  const from = lab.experiment.value.objective;
  const [{ datasets }, { chooseDataset }] = await Promise.all([
    import("../../lab/tables/datasets.ts"),
    import("../state/regression-moves.ts"),
  ]);
  if (datasets[0]) await chooseDataset(lab, datasets[0], from);
}

export function FunctionControl(): JSX.Element {
  const lab = useLab();
  const [dialog, setDialog] = useState<"gallery" | "suggestion">();
  const close = (): void => setDialog(undefined);
  const experiment = lab.experiment.value;
  const kinds = lab.catalog.objective;
  const kind = named(kinds, experiment.objective.kind);
  const isTyped = kind.name === "formula";
  const choose = (name: string): unknown =>
    named(kinds, name).needsData ? startRegression(lab) : lab.edit(withFunction(lab.catalog, experiment, name));
  const hasOwnControls = isTyped || kind.needsData;
  const links = (
    <p class="hint links">
      {linkButton("Gallery", () => setDialog("gallery"))}
      {!hasOwnControls && linkButton("Edit as a formula", () => lab.editOrSay(asFormulas(lab.pool.core, experiment)))}
      {!kind.matchedTex && linkButton("Suggest a kinetic energy", () => setDialog("suggestion"))}
    </p>
  );
  return (
    <section class="stack function" aria-label="Function">
      <div class="lead">
        <SelectField
          label="Function"
          help={kind.help}
          value={kind.name}
          choices={kinds.map(({ name, title, gallery, needsData }) => ({
            name,
            title,
            group: gallery ? "Test functions" : undefined,
            waitsForEnter: needsData,
          }))}
          onChange={choose}
        />
      </div>
      {isTyped ? (
        <ObjectiveFormula />
      ) : (
        <Scroller label="The formula of f">
          <CatalogMath tex={kind.tex} />
        </Scroller>
      )}
      {hasOwnControls ? (
        links
      ) : (
        <Fold summary={kind.parameters.length > 0 ? "Parameters and formula" : "Formula and more"}>
          <ParameterFields
            parameters={kind.parameters}
            object={experiment.objective}
            onChange={(objective) => lab.edit({ experiment: { ...experiment, objective } })}
          />
          {links}
        </Fold>
      )}
      {kind.convex === false && <p class="hint">Not convex: outside the theory</p>}
      {kind.needsData && <RegressionControl />}
      {dialog === "gallery" && <GalleryDialog onClose={close} />}
      {dialog === "suggestion" && <SuggestionDialog onClose={close} />}
    </section>
  );
}
