import type { JSX } from "preact";
import { named, type Slider } from "../engine/catalog.ts";
import type { Kinded } from "../engine/document.ts";
import { useLab } from "../state/lab.ts";
import { withNoise } from "../state/moves.ts";
import { CheckField, NumberField, SelectField } from "./fields.tsx";
import { stopsOf } from "./numbers.ts";
import { ParameterFields } from "./parameters.tsx";

export function NoiseControl(): JSX.Element {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const kinds = lab.catalog.noise.filter(({ name }) => name !== "none");
  const { noise } = experiment;
  const kind = named(kinds, noise.kind === "none" ? "multiplicative" : noise.kind);
  const { symbol, help, slider } = named(kind.parameters, "variance");
  const variance = Number(noise.variance ?? 0);
  const kineticVariance = noise.kineticVariance as number | undefined;
  const change = (fields: Partial<Kinded>): string | undefined => lab.edit(withNoise(lab.catalog, experiment, fields));
  // The box below stands for `kineticVariance`, unless a document gives it a value of its own.
  const others = kind.parameters.filter(
    ({ name }) => name !== "variance" && (name !== "kineticVariance" || kineticVariance),
  );
  return (
    <section class="stack" aria-label="Noise">
      <div class="lead">
        <NumberField
          label="Noise variance"
          {...{ symbol, help }}
          stops={stopsOf(slider as Slider)}
          value={variance}
          onChange={(value) => change({ variance: value })}
        />
      </div>
      {noise.kind !== "none" && (
        <>
          <SelectField
            label="Kind of noise"
            help={kind.help}
            value={kind.name}
            choices={kinds}
            onChange={(name) => change({ kind: name })}
          />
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
