import type { JSX } from "preact";
import { SCORES, scoresOf } from "../../lab/document/scores.ts";
import { LONGEST_LABEL, MOST_REFERENCES, retitled, type View } from "../../lab/document/view.ts";
import { readReference } from "../../lab/figures/references.ts";
import { assignedNumbers } from "../../lab/moves/rule-moves.ts";
import { BoxField, CheckField, SelectField } from "../controls/fields.tsx";
import { useLab } from "../state/lab.ts";
import { withPlane } from "../state/use-landscape.ts";

export function AxisOptions(): JSX.Element {
  const lab = useLab();
  const view = lab.view.value;
  const look = (change: Partial<View>): void => lab.look({ ...change, zoom: undefined });
  // A title of the user's own would be wrong for what the axis shows next.
  const lookAlong = (axis: "x" | "y", change: Partial<View>): void =>
    look({ ...change, ...(view.titles && retitled(view, "convergence", { [axis]: undefined })) });
  const drawReferences = (typed: string): string | undefined => {
    const references = typed.split(";").flatMap((formula) => formula.trim() || []);
    if (references.length > MOST_REFERENCES) return `There is room for ${MOST_REFERENCES} reference curves.`;
    for (const formula of references) {
      const reading = readReference(lab.pool.core, formula);
      if ("error" in reading) return `${formula}: ${reading.error}`;
    }
    lab.look({ references: references.length > 0 ? references : undefined });
  };
  const hasMinimizer = withPlane(lab, (plane) => plane.minimizers().length > 0);
  const { objective } = lab.experiment.value;
  const plotted = view.measure === "number" ? [view.number as string] : [];
  const measures = [
    { name: "", title: Number.isNaN(lab.reference.value.minimum) ? "f itself" : "Gap" },
    ...scoresOf(objective).map((name) => ({
      name,
      title: SCORES[name].title.replace(/^./, (first) => first.toUpperCase()),
    })),
    { name: "gradientNorm", title: "Gradient's norm" },
    ...(hasMinimizer || view.measure === "distance" ? [{ name: "distance", title: "Distance to the minimum" }] : []),
    ...[...new Set([...assignedNumbers(lab.pool.core, lab.experiment.value), ...plotted])].map((title) => ({
      name: `number ${title}`,
      title,
      group: "Numbers that rules assign",
    })),
  ];
  const costs = [
    { name: "", title: "Steps" },
    { name: "gradients", title: "Gradient evaluations" },
    ...(objective.data ? [{ name: "passes", title: "Passes over the data" }] : []),
  ];
  return (
    <div class="options">
      <SelectField
        label="Show"
        value={[view.measure ?? "", ...plotted].join(" ")}
        choices={measures}
        onChange={(name) => {
          const [measure, number] = name.split(" ");
          lookAlong("y", { measure: (measure || undefined) as View["measure"], number });
        }}
      />
      <SelectField
        label="Against"
        value={view.cost ?? ""}
        choices={costs}
        onChange={(name) => lookAlong("x", { cost: (name || undefined) as View["cost"] })}
      />
      <CheckField label="Logarithmic" checked={view.logSteps === true} onChange={(logSteps) => look({ logSteps })} />
      <CheckField label="Best so far" checked={view.best === true} onChange={(best) => lookAlong("y", { best })} />
      {lab.experiment.value.replicates > 1 && !view.best && (
        <CheckField
          label="Single replicates"
          checked={view.singles === true}
          onChange={(singles) => lab.look({ singles })}
        />
      )}
      <BoxField
        wide
        label="Reference curves"
        help="Formulas in t, the horizontal axis, with semicolons between them"
        placeholder="1/t^2; 0.9^t"
        longest={LONGEST_LABEL}
        text={view.references?.join("; ") ?? ""}
        onEnter={drawReferences}
      />
      {!hasMinimizer && !objective.data && <p class="hint">The distance to the minimum needs a stated minimizer.</p>}
    </div>
  );
}
