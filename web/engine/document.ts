// The experiment document, as the core returns it: every default is written out. See docs/format.md.

export type Value = number | boolean | string | number[] | Record<string, number> | Kinded | undefined;

/** An objective, kinetic energy, noise or start: a kind and that kind's parameters. */
export interface Kinded {
  kind: string;
  [parameter: string]: Value;
}

export interface Method extends Kinded {
  stepSize: number;
  kinetic?: Kinded;
  noise?: Kinded;
  label?: string;
}

export interface SweepAxis {
  path: string;
  values?: number[];
  from?: number;
  to?: number;
  count?: number;
  scale?: "linear" | "log";
}

export interface Experiment {
  version: number;
  engine: number;
  title?: string;
  notes?: string;
  objective: Kinded;
  dimension: number;
  start: Kinded;
  startMomentum: Kinded;
  noise: Kinded;
  steps: number;
  replicates: number;
  seed: number;
  tolerance: number;
  targetGap: number;
  methods: Method[];
  sweep?: SweepAxis[];
  /** The page's own state. The core does not look inside it. */
  view?: object;
}

/** Input that cannot be used. Its message is for the user. */
export class Refusal extends Error {}

/** The document without the fields that change no result. */
export function sweptPart(experiment: Experiment): string {
  const { title: _title, notes: _notes, view: _view, methods, ...rest } = experiment;
  return JSON.stringify({ ...rest, methods: methods.map(({ label: _label, ...method }) => method) });
}

/** The same without its sweep: the runs that the convergence chart shows. */
export function computedPart(experiment: Experiment): string {
  return sweptPart({ ...experiment, sweep: undefined });
}
