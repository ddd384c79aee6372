import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { named } from "../../lab/document/catalog.ts";
import { penaltyOf } from "../../lab/document/problems.ts";
import { asFormulas } from "../../lab/moves/formula-moves.ts";
import { useLab } from "../state/lab.ts";
import { Fold } from "../ui/fold.tsx";
import { Icon } from "../ui/icon.tsx";
import { lazy } from "../ui/lazy.tsx";
import { linkButton } from "../ui/link-button.tsx";
import { CatalogMath } from "../ui/math.tsx";
import { Scroller } from "../ui/scroller.tsx";
import { ParameterFields } from "./parameters.tsx";

const ObjectiveFormula = lazy(async () => (await import("./formula.tsx")).ObjectiveFormula);
const GalleryDialog = lazy(async () => (await import("./gallery.tsx")).GalleryDialog);
const SuggestionDialog = lazy(async () => (await import("./suggestion.tsx")).SuggestionDialog);
const PenaltyChoice = lazy(async () => (await import("./penalty.tsx")).PenaltyChoice);
const PenaltyNumbers = lazy(async () => (await import("./penalty.tsx")).PenaltyNumbers);
const ProblemControl = lazy(async () => (await import("./problem.tsx")).ProblemControl);
const RegressionControl = lazy(async () => (await import("./regression.tsx")).RegressionControl);

export function FunctionControl(): JSX.Element {
  const lab = useLab();
  const [dialog, setDialog] = useState<"gallery" | "suggestion">();
  const close = (): void => setDialog(undefined);
  const experiment = lab.experiment.value;
  const kind = named(lab.catalog.objective, experiment.objective.kind);
  const isTyped = kind.name === "formula";
  const isProblem = kind.name === "problem";
  const hasOwnControls = isTyped || isProblem || kind.needsData;
  const penalty = penaltyOf(experiment);
  const links = (
    <p class="hint links">
      {!hasOwnControls && linkButton("Edit as a formula", () => lab.editOrSay(asFormulas(lab.pool.core, experiment)))}
      {!kind.matchedTex &&
        !penalty &&
        kind.name !== "network" &&
        linkButton("Suggest a kinetic energy", () => setDialog("suggestion"))}
    </p>
  );
  return (
    <section class="stack function" aria-label="Function">
      <div class="chooser">
        <b aria-hidden="true">Function</b>
        <button
          type="button"
          aria-haspopup="dialog"
          aria-label={`Function: ${kind.title}`}
          title={kind.help}
          onClick={() => setDialog("gallery")}
        >
          <span>{kind.title}</span>
          <Icon name="gallery" />
        </button>
      </div>
      {isTyped ? (
        <ObjectiveFormula />
      ) : isProblem ? (
        <ProblemControl />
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
          <PenaltyChoice />
          {links}
        </Fold>
      )}
      {kind.convex === false && <p class="hint">Not convex: outside the theory</p>}
      {kind.needsData && <RegressionControl />}
      {hasOwnControls && (
        <Fold summary="Penalty or constraint">
          <PenaltyChoice />
        </Fold>
      )}
      {penalty && <PenaltyNumbers />}
      {dialog === "gallery" && <GalleryDialog onClose={close} />}
      {dialog === "suggestion" && <SuggestionDialog onClose={close} />}
    </section>
  );
}
