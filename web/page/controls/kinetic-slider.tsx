import type { JSX } from "preact";
import { named } from "../../lab/document/catalog.ts";
import { showNumber } from "../../lab/document/powers.ts";
import { penaltyOf } from "../../lab/document/problems.ts";
import { exactText, parseNumber } from "../../lab/document/typed-numbers.ts";
import { methodNames } from "../../lab/document/wording.ts";
import {
  kineticSliderOf,
  LAST_POSITION,
  positionOf,
  powerAt,
  withKineticPower,
} from "../../lab/moves/kinetic-slider.ts";
import { useLab } from "../state/lab.ts";
import { Label } from "../ui/labels.tsx";
import { theme } from "../ui/theme.ts";
import { BoxField } from "./fields.tsx";

/** The slider's stops from the ordinary ball to the matched energy. */
const STOPS = 40;

/** The graph of |p|^power, up to the picture's top. */
function bowlOf(power: number): string {
  const points = Array.from({ length: 41 }, (_, i) => i / 20 - 1);
  return points.map((p) => `${(30 + 26 * p).toFixed(1)},${(42 - 38 * Math.abs(p) ** power).toFixed(1)}`).join(" ");
}

function Picture({ power, ink }: { power?: number; ink: string }): JSX.Element {
  return (
    <svg viewBox="0 0 60 46" aria-hidden="true">
      <polyline points={bowlOf(2)} class="ball" />
      {power && <polyline points={bowlOf(power)} stroke={ink} stroke-width={2.5} />}
      <text x={30} y={14}>
        k(p)
      </text>
    </svg>
  );
}

/** The large slider. An assignment has none, as finding the matched energy may be the student's task. */
export function KineticSlider(): JSX.Element | null {
  const lab = useLab();
  const experiment = lab.experiment.value;
  const slider = kineticSliderOf(experiment);
  if (!slider || lab.rules || (slider.method === undefined && penaltyOf(experiment))) return null;
  const { method, lead, matched, power } = slider;
  const { symbol } = named(
    named(lab.catalog.kinetic, lead === "power" ? "separable-power" : "power-tails").parameters,
    lead,
  );
  const owner = method === undefined ? undefined : methodNames(lab.catalog, experiment, showNumber)[method];
  const ink = theme.value.colourOf(lab.view.value.methods[method ?? -1]?.colour ?? 0);
  const move = (wanted: number) => withKineticPower(lab.catalog, lab.experiment.value, wanted);
  const meaning = power === matched ? ", matched" : power === 2 ? ", the ordinary ball" : "";
  return (
    <section class={power === undefined ? "kinetic is-off" : "kinetic"} aria-label="Kinetic energy">
      <Picture power={power} ink={ink} />
      <p>
        <b>Kinetic energy</b>{" "}
        <span>
          <Label text={owner ? `of ${owner}` : "of a method that it adds"} />
        </span>
      </p>
      <div class="track">
        <input
          type="range"
          aria-label="Kinetic energy, from the ordinary ball to matched"
          aria-valuetext={power === undefined ? "another energy" : `power ${exactText(power)}${meaning}`}
          min={0}
          max={STOPS * LAST_POSITION}
          value={Math.round(STOPS * positionOf(slider, power ?? 2))}
          disabled={matched === 2}
          onInput={({ currentTarget }) => lab.editOrSay(move(powerAt(matched, currentTarget.valueAsNumber / STOPS)))}
        />
        <div class="scale" aria-hidden="true">
          <span class={power === 2 && matched !== 2 ? "is-here" : undefined}>{matched !== 2 && "ordinary ball"}</span>
          <span class={power === matched ? "is-here" : undefined}>
            {matched === 2 ? "the ball is matched" : "matched"}
          </span>
          <span>{matched !== 2 && "too far"}</span>
        </div>
      </div>
      <BoxField
        label="Exponent"
        symbol={symbol}
        text={power === undefined ? "" : exactText(power)}
        onEnter={(typed) => lab.edit(move(parseNumber(typed)))}
      />
    </section>
  );
}
