import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { freshKind, named } from "../engine/catalog.ts";
import { asFormulas } from "../state/formula-moves.ts";
import { useLab } from "../state/lab.ts";
import { withObjective } from "../state/moves.ts";
import { lazy } from "../ui/lazy.tsx";
import { CatalogMath } from "../ui/math.tsx";
import { SelectField } from "./fields.tsx";
import { ParameterFields } from "./parameters.tsx";

const ObjectiveFormula = lazy(async () => (await import("./formula.tsx")).ObjectiveFormula);
const GalleryDialog = lazy(async () => (await import("../views/gallery.tsx")).GalleryDialog);
const SuggestionDialog = lazy(async () => (await import("./suggestion.tsx")).SuggestionDialog);

export function FunctionControl(): JSX.Element {
  const lab = useLab();
  const [dialog, setDialog] = useState<"gallery" | "suggestion">();
  const close = (): void => setDialog(undefined);
  const experiment = lab.experiment.value;
  const kinds = lab.catalog.objective;
  const kind = named(kinds, experiment.objective.kind);
  const isTyped = kind.name === "formula";
  const link = (label: string, onClick: () => void): JSX.Element => (
    <button type="button" class="link" onClick={onClick}>
      {label}
    </button>
  );
  return (
    <section class="stack" aria-label="Function">
      <div class="lead">
        <SelectField
          label="Function"
          help={kind.help}
          value={kind.name}
          choices={kinds.map(({ name, title, gallery }) => ({
            name,
            title,
            group: gallery ? "Test functions" : undefined,
          }))}
          onChange={(name) => lab.edit(withObjective(lab.catalog, experiment, freshKind(named(kinds, name))))}
        />
      </div>
      {isTyped ? <ObjectiveFormula /> : <CatalogMath tex={kind.tex} />}
      <p class="hint links">
        {link("Gallery", () => setDialog("gallery"))}
        {!isTyped && link("Edit as a formula", () => lab.editOrSay(asFormulas(lab.pool.core, experiment)))}
        {!kind.matchedTex && link("Suggest a kinetic energy", () => setDialog("suggestion"))}
        {kind.convex === false && <span>Not convex: outside the theory</span>}
      </p>
      {!isTyped && (
        <ParameterFields
          parameters={kind.parameters}
          object={experiment.objective}
          onChange={(objective) => lab.edit({ experiment: { ...experiment, objective }, mayRescue: true })}
        />
      )}
      {dialog === "gallery" && <GalleryDialog onClose={close} />}
      {dialog === "suggestion" && <SuggestionDialog onClose={close} />}
    </section>
  );
}
