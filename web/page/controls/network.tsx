// A network's diagram, on which its layers and their widths are set.
import { cross, pairs, range } from "d3-array";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Kinded } from "../../lab/document/document.ts";
import { formatCount } from "../../lab/document/wording.ts";
import { MOST_HIDDEN_LAYERS, nextWidth } from "../../lab/moves/network-moves.ts";
import { type Change, Problem } from "./fields.tsx";
import "./network.css";

const MOST_UNITS_DRAWN = 8;
const HEIGHT = 64;

function Wiring({ widths }: { widths: number[] }): JSX.Element {
  const layers = widths.map((width, layer) => {
    const drawn = Math.min(width, MOST_UNITS_DRAWN);
    return range(drawn).map((unit) => `${layer + 0.5} ${HEIGHT * (0.5 + (unit - (drawn - 1) / 2) / MOST_UNITS_DRAWN)}`);
  });
  const wires = pairs(layers).flatMap(([from, to]) => cross(from, to, (a, b) => `M${a}L${b}`));
  const dotsOf = (some: string[][]): string => some.flatMap((units) => units.map((at) => `M${at}h0`)).join("");
  return (
    <svg viewBox={`0 0 ${widths.length} ${HEIGHT}`} preserveAspectRatio="none" height={HEIGHT} aria-hidden="true">
      <path class="wires" d={wires.join("")} />
      <path class="units" d={dotsOf(layers)} />
      <path class="units hidden-units" d={dotsOf(layers.slice(1, -1))} />
    </svg>
  );
}

function WidthBox({
  layer,
  width,
  onEnter,
}: {
  layer: number;
  width: number;
  onEnter(typed: string): void;
}): JSX.Element {
  const [draft, setDraft] = useState<string>();
  return (
    <input
      type="text"
      inputMode="numeric"
      aria-label={`Units in layer ${layer + 1}`}
      value={draft ?? width}
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onChange={({ currentTarget }) => {
        setDraft(undefined);
        onEnter(currentTarget.value);
      }}
    />
  );
}

interface DiagramProps {
  objective: Kinded;
  inputs: number;
  outputs: number;
  weights: number;
  onChange: Change<Kinded>;
}

export function NetworkDiagram({ objective, inputs, outputs, weights, onChange }: DiagramProps): JSX.Element {
  const hidden = objective.hidden as number[];
  const [refused, setRefused] = useState<{ of: Kinded; problem?: string }>();
  const reshape = (widths: number[]): void =>
    setRefused({ of: objective, problem: onChange({ ...objective, hidden: widths }) });
  const resize = (layer: number, width: number): void => reshape(hidden.map((old, at) => (at === layer ? width : old)));
  const type = (layer: number, width: number): void => {
    if (Number.isInteger(width) && width >= 1) resize(layer, width);
    else setRefused({ of: objective, problem: "A layer's width is a whole number of units, from 1 up." });
  };
  const stepper = (layer: number, direction: 1 | -1): JSX.Element => {
    const width = nextWidth(hidden[layer] as number, direction);
    return (
      <button
        type="button"
        aria-label={`${direction > 0 ? "More" : "Fewer"} units in layer ${layer + 1}`}
        disabled={width === undefined}
        onClick={() => resize(layer, width as number)}
      >
        {direction > 0 ? "+" : "−"}
      </button>
    );
  };
  return (
    <fieldset class="diagram" aria-label="Layers">
      <Wiring widths={[inputs, ...hidden, outputs]} />
      <div class="widths">
        <span class="hint">{inputs} in</span>
        {hidden.map((width, layer) => (
          <div key={layer}>
            {stepper(layer, -1)}
            <WidthBox layer={layer} width={width} onEnter={(typed) => type(layer, Number(typed))} />
            {stepper(layer, 1)}
          </div>
        ))}
        <span class="hint">{outputs} out</span>
      </div>
      <div class="depth">
        <span class="hint">{formatCount(weights)} weights</span>
        <button
          type="button"
          class="small"
          aria-label="Remove a layer"
          disabled={hidden.length === 0}
          onClick={() => reshape(hidden.slice(0, -1))}
        >
          − Layer
        </button>
        <button
          type="button"
          class="small"
          aria-label="Add a layer"
          disabled={hidden.length === MOST_HIDDEN_LAYERS}
          onClick={() => reshape([...hidden, hidden.at(-1) ?? 8])}
        >
          + Layer
        </button>
      </div>
      <Problem text={refused?.of === objective ? refused.problem : undefined} />
    </fieldset>
  );
}
