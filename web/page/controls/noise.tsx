import type { JSX } from "preact";
import { type Kind, named, type Slider } from "../../lab/document/catalog.ts";
import type { Kinded } from "../../lab/document/document.ts";
import { hasRows } from "../../lab/document/problems.ts";
import { dimensionStops, stopsOf } from "../../lab/document/typed-numbers.ts";
import { withNoise } from "../../lab/moves/moves.ts";
import { isNoisy } from "../../lab/moves/randomness.ts";
import { rowsOf } from "../../lab/runs/regression.ts";
import { useLab } from "../state/lab.ts";
import { CheckField, NumberField, SelectField } from "./fields.tsx";
import { ParameterFields } from "./parameters.tsx";

interface LevelProps {
  kind: Kind;
  noise: Kinded;
  change(fields: Partial<Kinded>): string | undefined;
}

/** The slider's far end is the whole table, which means exact gradients. */
function BatchSize({ kind, noise, change }: LevelProps): JSX.Element {
  const lab = useLab();
  const rows = rowsOf(lab.pool.core, lab.experiment.value);
  const { label, symbol, help, slider } = named(kind.parameters, "size");
  const stops = [...dimensionStops(slider?.high ?? 1).filter((size) => size < rows), rows];
  return (
    <>
      <div class="lead">
        <NumberField
          {...{ label, symbol, help, stops }}
          whole
          value={Number(noise.size ?? rows)}
          onChange={(size) => change(size === rows ? { kind: "none" } : { kind: kind.name, size })}
        />
      </div>
      {noise.kind === "none" && <p class="hint">All rows: exact gradients. Fewer bring noise.</p>}
    </>
  );
}

function Variance({ kind, noise, change }: LevelProps): JSX.Element {
  const { symbol, help, slider } = named(kind.parameters, "variance");
  return (
    <div class="lead">
      <NumberField
        label="Noise variance"
        {...{ symbol, help }}
        stops={stopsOf(slider as Slider)}
        value={Number(noise.variance ?? 0)}
        onChange={(variance) => change({ variance })}
      />
    </div>
  );
}

export function NoiseControl({ levelOnly }: { levelOnly?: boolean }): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const { noise } = experiment;
  const hasData = hasRows(lab.catalog, experiment.objective);
  const kinds = lab.catalog.noise.filter(({ name, needsData }) => name !== "none" && (hasData || !needsData));
  const kind = named(kinds, noise.kind === "none" ? (hasData ? "minibatch" : "multiplicative") : noise.kind);
  const kineticVariance = noise.kineticVariance as number | undefined;
  const change = (fields: Partial<Kinded>): string | undefined => lab.edit(withNoise(lab.catalog, experiment, fields));
  // The box below stands for `kineticVariance`, unless a document gives it a value of its own.
  const others = kind.parameters.filter(
    ({ name }) => name !== "variance" && (name !== "kineticVariance" || kineticVariance),
  );
  const Level = kind.needsData ? BatchSize : Variance;
  // With data, the list of kinds is also the way back to minibatches.
  const hasMore = (hasData ? noise.kind !== "none" : isNoisy(noise)) && !levelOnly;
  return (
    <section class="stack" aria-label="Noise">
      <Level {...{ kind, noise, change }} />
      {hasMore && (
        <SelectField
          label="Kind of noise"
          help={kind.help}
          value={kind.name}
          choices={kinds}
          onChange={(name) => change({ kind: name })}
        />
      )}
      {hasMore && !kind.needsData && (
        <>
          <CheckField
            label="The explicit methods also get noise on ∇k"
            help="As in the paper. The other methods have noise on ∇f alone."
            checked={kineticVariance !== 0}
            onChange={(on) => change({ kineticVariance: on ? undefined : 0 })}
          />
          <ParameterFields parameters={others} object={noise} onChange={change} />
        </>
      )}
    </section>
  );
}
