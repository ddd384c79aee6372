// The large slider, which moves one method's kinetic energy from the ordinary ball's, at 0, to the matched one, at 1.
// A power m of f is matched by the power 1 + 1/(m − 1) of k. At the position s, that power is 1 + (m − 1)^−s.
import type { Catalog } from "../document/catalog.ts";
import type { Experiment, Kinded, Method } from "../document/document.ts";
import { viewOf } from "../document/view.ts";
import { type Move, withKineticEnergy, withMethod } from "./moves.ts";

/** The slider goes this far past the matched energy. */
export const LAST_POSITION = 1.5;

/** For each function with a matched power: the kind of energy that holds it, and the powers that the two share. */
const FAMILIES: Record<string, { kind: string; powers: string[] }> = {
  "skewed-power": { kind: "separable-power", powers: ["power"] },
  "separable-power": { kind: "separable-power", powers: ["power"] },
  "power-tails": { kind: "power-tails", powers: ["far", "near", "norm"] },
};

export interface KineticSlider {
  /** The method that it moves. With none, a move adds one. */
  method?: number;
  /** The parameter of k that the slider's box shows, and its matched value. */
  lead: string;
  matched: number;
  /** That parameter's present value; undefined where the method's energy is of another kind. */
  power?: number;
}

const conjugateOf = (power: number): number => power / (power - 1);

export const positionOf = ({ matched }: KineticSlider, power: number): number =>
  matched === 2 ? 1 : Math.log(power - 1) / Math.log(matched - 1);

/** Rounded so that it reads well, except where it is matched. */
export const powerAt = (matched: number, position: number): number =>
  position === 1 ? matched : Number((1 + Number(((matched - 1) ** position).toPrecision(3))).toPrecision(14));

/** Undefined where the function has no matched power. */
export function kineticSliderOf(experiment: Experiment): KineticSlider | undefined {
  const { objective, methods } = experiment;
  const family = FAMILIES[objective.kind];
  if (!family) return undefined;
  const lead = family.powers.find((name) => objective[name] !== 2) ?? (family.powers[0] as string);
  const matched = conjugateOf(objective[lead] as number);
  const views = viewOf(experiment).methods;
  // One that is shown comes first, and of those one that is on the slider already, so that a drag keeps its method.
  const rankOf = (index: number): number =>
    2 * Number(views[index]?.hidden === true) +
    Number(!["matched", family.kind].includes(methods[index]?.kinetic?.kind as string));
  const [method] = [...methods.keys()].filter((index) => methods[index]?.kinetic).sort((a, b) => rankOf(a) - rankOf(b));
  const kinetic = methods[method ?? -1]?.kinetic;
  const powers: Record<string, unknown> = { matched, quadratic: 2, [family.kind]: kinetic?.[lead] };
  return { method, lead, matched, power: powers[kinetic?.kind ?? ""] as number | undefined };
}

/** The slider's energy with this value in its box. The energy's other powers go the same share of their way. */
export function withKineticPower(catalog: Catalog, before: Experiment, power: number): Move {
  const slider = kineticSliderOf(before) as KineticSlider;
  const { kind, powers } = FAMILIES[before.objective.kind] as (typeof FAMILIES)[string];
  // A power that is not above 1 has no position, and the core refuses it by name.
  const position = power > 1 ? positionOf(slider, power) : 0;
  const values = powers.map((name) => [
    name,
    name === slider.lead ? power : powerAt(conjugateOf(before.objective[name] as number), position),
  ]);
  const kinetic: Kinded = power === slider.matched ? { kind: "matched" } : { kind, ...Object.fromEntries(values) };
  if (slider.method === undefined) return withKineticEnergy(catalog, before, kinetic);
  return withMethod(before, slider.method, { ...(before.methods[slider.method] as Method), kinetic });
}
