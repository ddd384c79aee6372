import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Experiment } from "../../lab/document/document.ts";
import type { ShownMethod } from "../../lab/figures/convergence.ts";
import { updateFigure } from "../../lab/figures/updates.ts";
import { framesOf } from "../../lab/runs/film.ts";
import { ChartButtons } from "../charts/chart-buttons.tsx";
import { CurveChart } from "../charts/curve-chart.tsx";
import { SelectField } from "../controls/fields.tsx";
import { useLab } from "../state/lab.ts";
import { useTrainedNetwork } from "../state/use-network.ts";
import { useRecording } from "../state/use-runs.ts";
import { Label } from "../ui/labels.tsx";
import { Swatch } from "../ui/swatch.tsx";
import { alone } from "./focus.tsx";
import "./updates.css";

function Chart({
  experiment,
  method,
  layer,
}: {
  experiment: Experiment;
  method: ShownMethod;
  layer: number;
}): JSX.Element {
  const { timeline } = useLab();
  const { value, isCurrent } = useRecording(
    { curves: false, film: true, layer },
    alone(experiment.methods[method.index]),
  );
  const figure = useMemo(() => updateFigure(framesOf(value?.[0]?.film), experiment.steps), [value]);
  const name = `updates-${method.index + 1}`;
  return (
    <section aria-busy={!isCurrent}>
      <header>
        <Swatch colour={method.colour} />
        <h3>
          <Label text={method.name} />
        </h3>
        <ChartButtons subject={{ name, curves: figure, method: method.name, isPartial: !isCurrent }} />
      </header>
      <div class="tab-chart">
        <CurveChart
          unnamed
          figure={figure}
          step={timeline.step.value}
          description={`The singular values of each update of layer ${layer + 1} by ${method.name}`}
        />
      </div>
    </section>
  );
}

export function UpdatesTab(): JSX.Element | null {
  const lab = useLab();
  const { experiment, methods } = useTrainedNetwork();
  if (!experiment) return null;
  const sides = ["inputs", ...(experiment.objective.hidden as number[]).map((width) => `${width} units`), "output"];
  const choices = sides.slice(1).map((side, at) => ({ name: String(at), title: `${at + 1}: ${sides[at]} to ${side}` }));
  // The first layer between two hidden ones has the most to show.
  const layer = Math.min(lab.view.value.layer ?? (choices.length > 2 ? 1 : 0), choices.length - 1);
  return (
    <>
      <div class="options">
        <SelectField
          label="Layer"
          value={String(layer)}
          choices={choices}
          onChange={(name) => lab.look({ layer: Number(name) })}
        />
        <p class="hint">
          Each line is one singular value of the step's change to the weights, from the largest in teal to the smallest
          in amber. Where they lie far apart, a few directions take most of the step. The nuclear energy makes them
          equal.
        </p>
      </div>
      <div class="updates">
        {methods.map((method) => (
          <Chart key={method.index} {...{ experiment, method, layer }} />
        ))}
      </div>
    </>
  );
}
