// The experiment document, as the core returns it: every default is written out. See docs/format.md.
import type { Reading } from "../data/reading.ts";
import type { InlineRows } from "../data/table.ts";

/** The user's own table, left out of the document. */
export interface OwnData {
  digest: string;
  columns: string[];
  /** How its file is read, where the user chose. */
  reading?: Reading;
}

/** A regression's `data` as the core reads it: a shipped table, or the user's own. */
export type DataReference = { name: string } | OwnData;

export type Value =
  | number
  | boolean
  | string
  | number[]
  | string[]
  | Record<string, number>
  | Kinded
  | DataReference
  | InlineRows
  | undefined;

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

export function ownDataOf({ objective }: Experiment): OwnData | undefined {
  const data = objective.data as DataReference | undefined;
  return data && "digest" in data ? data : undefined;
}

/** Input that cannot be used. Its message is for the user. */
export class Refusal extends Error {}

/** The document names a table of the user's own that is not at hand. */
export class MissingData extends Refusal {
  constructor(readonly reference: OwnData) {
    super("objective.data: this experiment leaves out its table, so it needs the file that it was made with.");
  }
}

/** The document without the fields that change no result. */
export function sweptPart(experiment: Experiment): string {
  const { title: _title, notes: _notes, view: _view, methods, ...rest } = experiment;
  return JSON.stringify({ ...rest, methods: methods.map(({ label: _label, ...method }) => method) });
}

/** The same without its sweep: the runs that the convergence chart shows. */
export function computedPart(experiment: Experiment): string {
  return sweptPart({ ...experiment, sweep: undefined });
}
