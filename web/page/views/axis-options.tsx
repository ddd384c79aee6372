import type { JSX } from "preact";
import type { View } from "../../lab/document/view.ts";
import { CheckField, SelectField } from "../controls/fields.tsx";
import { useLab } from "../state/lab.ts";
import { withPlane } from "../state/use-landscape.ts";

export function AxisOptions(): JSX.Element {
  const lab = useLab();
  const view = lab.view.value;
  const look = (change: Partial<View>): void => lab.look({ ...change, zoom: undefined });
  const hasMinimizer = withPlane(lab, (plane) => plane.minimizers().length > 0);
  const measures = [
    { name: "", title: Number.isNaN(lab.reference.value.minimum) ? "f itself" : "Gap" },
    { name: "gradientNorm", title: "Gradient's norm" },
    ...(hasMinimizer || view.measure === "distance" ? [{ name: "distance", title: "Distance to the minimum" }] : []),
  ];
  const costs = [
    { name: "", title: "Steps" },
    { name: "gradients", title: "Gradient evaluations" },
    ...(lab.experiment.value.objective.data ? [{ name: "passes", title: "Passes over the data" }] : []),
  ];
  return (
    <div class="options">
      <SelectField
        label="Show"
        value={view.measure ?? ""}
        choices={measures}
        onChange={(name) => look({ measure: (name || undefined) as View["measure"] })}
      />
      <SelectField
        label="Against"
        value={view.cost ?? ""}
        choices={costs}
        onChange={(name) => look({ cost: (name || undefined) as View["cost"] })}
      />
      <CheckField label="Logarithmic" checked={view.logSteps === true} onChange={(logSteps) => look({ logSteps })} />
      {lab.experiment.value.replicates > 1 && (
        <CheckField
          label="Single replicates"
          checked={view.singles === true}
          onChange={(singles) => lab.look({ singles })}
        />
      )}
      {!hasMinimizer && <p class="hint">The distance to the minimum needs a stated minimizer.</p>}
    </div>
  );
}
