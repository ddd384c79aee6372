import type { JSX } from "preact";
import { named } from "../../lab/document/catalog.ts";
import type { Experiment } from "../../lab/document/document.ts";
import { withView } from "../../lab/document/view.ts";
import { withOwnCaption } from "../../lab/moves/example-caption.ts";
import { withFittingReplicates } from "../../lab/moves/moves.ts";
import { useLab } from "../state/lab.ts";
import { Fold } from "../ui/fold.tsx";
import { type Change, NumberField } from "./fields.tsx";
import { ParameterFields } from "./parameters.tsx";

export function RunSettings(): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const fields = (names: string[], onChange: Change<Experiment>): JSX.Element => (
    <ParameterFields
      parameters={names.map((name) => named(lab.catalog.document, name))}
      object={experiment}
      onChange={onChange}
    />
  );
  const change: Change<Experiment> = (changed) => lab.edit(withFittingReplicates(experiment, changed));
  const newSeed = (): unknown =>
    change({ ...experiment, seed: crypto.getRandomValues(new Uint32Array(1))[0] as number });
  return (
    <section aria-label="More settings">
      <Fold summary="Steps, start and more">
        {fields(["steps"], change)}
        {fields(["replicates"], (changed) => lab.edit({ experiment: withView(changed, { replicatesChosen: true }) }))}
        <NumberField label="Seed" whole value={experiment.seed} onChange={(seed) => change({ ...experiment, seed })}>
          <button type="button" onClick={newSeed}>
            New seed
          </button>
        </NumberField>
        {fields(["targetGap", "tolerance"], change)}
        <h3>Start</h3>
        {fields(["start", "startMomentum"], change)}
        <h3>Title and notes</h3>
        {fields(["title", "notes"], (changed) => lab.edit({ experiment: withOwnCaption(experiment, changed) }))}
      </Fold>
    </section>
  );
}
