import type { JSX } from "preact";
import { named } from "../engine/catalog.ts";
import { useLab } from "../state/lab.ts";
import { nearestDimension, withDimension } from "../state/moves.ts";
import { NumberField } from "./fields.tsx";
import { dimensionStops } from "./numbers.ts";

export function DimensionControl(): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const { label, symbol, slider } = named(lab.catalog.document, "dimension");
  const { dimensions } = named(lab.catalog.objective, experiment.objective.kind);
  const stops = dimensionStops(slider?.high ?? 1).filter((stop) => nearestDimension(dimensions, stop) === stop);
  return (
    <section class="lead">
      <NumberField
        {...{ label, symbol, stops }}
        whole
        value={experiment.dimension}
        onChange={(dimension) => lab.edit(withDimension(lab.catalog, experiment, dimension))}
      />
    </section>
  );
}
