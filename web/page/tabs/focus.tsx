// Views of one method and one coordinate share the choice of which.
import { least } from "d3-array";
import type { ComponentChildren, JSX } from "preact";
import { named } from "../../lab/document/catalog.ts";
import type { Experiment, Method } from "../../lab/document/document.ts";
import { penaltyOf } from "../../lab/document/problems.ts";
import { type ShownMethod, shownMethods } from "../../lab/figures/convergence.ts";
import { factsOf } from "../../lab/moves/rule-moves.ts";
import type { Core } from "../../lab/workers/core.ts";
import { NumberField, SelectField } from "../controls/fields.tsx";
import { useLab } from "../state/lab.ts";

export interface Focus extends ShownMethod {
  method: Method;
  coordinate: number;
  choices: ShownMethod[];
}

export function hasMomentum(core: Core, experiment: Experiment, index: number): boolean {
  const { kind, text } = experiment.methods[index] as Method;
  return text === undefined
    ? named(core.catalog.method, kind).hamiltonian
    : factsOf(core, experiment, index).hasMomentum;
}

/** The chosen method if it suits the view, else the first of least `rank` that does. */
export function useFocus(
  suits: typeof hasMomentum = () => true,
  rank: (index: number) => number = () => 0,
): Focus | undefined {
  const lab = useLab();
  const experiment = lab.results.value?.experiment ?? lab.experiment.value;
  const { focus, coordinate = 0 } = lab.view.value;
  const choices = shownMethods(lab.catalog, experiment).filter(({ index }) => suits(lab.pool.core, experiment, index));
  const chosen =
    choices.find(({ index }) => index === focus) ?? least(choices, ({ index }) => rank(index)) ?? choices[0];
  return (
    chosen && {
      ...chosen,
      method: experiment.methods[chosen.index] as Method,
      coordinate: Math.min(coordinate, experiment.dimension - 1),
      choices,
    }
  );
}

/** The first replicate of one method. */
export function alone(method: Method | undefined): (experiment: Experiment) => Experiment {
  return (experiment) => ({ ...experiment, replicates: 1, methods: method ? [method] : experiment.methods });
}

/** The flow that a method with momentum takes steps along, reported at the same times. */
export function flowOf({ stepSize, damping, kinetic = { kind: "quadratic" } }: Method): Method {
  return { kind: "flow", stepSize, damping, kinetic };
}

export function FocusOptions({
  focus,
  withCoordinate,
  children,
}: {
  focus: Focus;
  withCoordinate?: boolean;
  children?: ComponentChildren;
}): JSX.Element {
  const lab = useLab();
  const { dimension } = lab.experiment.value;
  const chooseCoordinate = (chosen: number): string | undefined =>
    Number.isInteger(chosen) && chosen >= 1 && chosen <= dimension
      ? void lab.look({ coordinate: chosen - 1 })
      : `Coordinates run from 1 to ${dimension}.`;
  return (
    <div class="options">
      <SelectField
        label="Method"
        value={String(focus.index)}
        choices={focus.choices.map(({ index, name }) => ({ name: String(index), title: name }))}
        onChange={(index) => lab.look({ focus: Number(index) })}
      />
      {withCoordinate && dimension > 1 && (
        <NumberField label="Coordinate" whole value={focus.coordinate + 1} onChange={chooseCoordinate} />
      )}
      {children}
    </div>
  );
}

export function OutsideTheory(): JSX.Element {
  return (
    <p class="coverage" role="status">
      The theory does not cover a penalty or a constraint. It is about minimizing a differentiable f over all of space.
    </p>
  );
}

export function NeedsMomentum(): JSX.Element {
  const { experiment, rules } = useLab();
  if (penaltyOf(experiment.value))
    return <p class="hint">This view is about Hamiltonian methods, which do not run under a penalty.</p>;
  return (
    <p class="hint">
      This view is about momentum and its kinetic energy. {rules ? "None of the methods shown is" : "Add or show"} a
      Hamiltonian method, momentum, or a rule that has a state p and calls gradk.
    </p>
  );
}
