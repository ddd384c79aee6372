import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { named } from "../../lab/document/catalog.ts";
import { dimensionStops } from "../../lab/document/typed-numbers.ts";
import { readFormula } from "../../lab/moves/formula-moves.ts";
import { nearestDimension, withDimension } from "../../lab/moves/moves.ts";
import { useLab } from "../state/lab.ts";
import { NumberField } from "./fields.tsx";

export function DimensionControl(): JSX.Element | null {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const { label, symbol, slider } = named(lab.catalog.document, "dimension");
  const { dimensions, needsData } = named(lab.catalog.objective, experiment.objective.kind);
  const { objective, methods, dimension } = experiment;
  const formulas = [objective, ...methods.map(({ kinetic }) => kinetic)].filter((part) => part?.kind === "formula");
  const least = useMemo(() => {
    const readings = formulas.map((part) =>
      readFormula(lab.pool.core, part?.expression as string, part !== objective, dimension),
    );
    return Math.max(dimensions.least, ...readings.map((reading) => ("tex" in reading ? reading.leastDimension : 1)));
  }, [JSON.stringify([formulas, dimensions])]);
  // A network's diagram sets and shows its size.
  if (objective.kind === "network") return null;
  const most = Math.min(dimensions.most, ...methods.map(({ kind }) => named(lab.catalog.method, kind).mostDimensions));
  const nearest = (wanted: number): number =>
    needsData ? dimension : nearestDimension({ ...dimensions, least, most }, wanted);
  const stops = dimensionStops(slider?.high ?? 1).filter((stop) => nearest(stop) === stop);
  return (
    <section class="lead">
      <NumberField
        {...{ label, symbol, stops }}
        whole
        value={experiment.dimension}
        onChange={(wanted) => lab.edit(withDimension(lab.catalog, experiment, wanted, nearest(wanted)))}
      />
    </section>
  );
}
