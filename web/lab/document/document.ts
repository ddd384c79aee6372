// The experiment document, as the core returns it: every default is written out. See docs/reference/format.md.

export interface InlineRows {
  columns: string[];
  rows: (number | string | null)[][];
}

export type DecimalMark = "point" | "comma";
export type SeparatorName = "comma" | "semicolon" | "tab" | "bar" | "spaces";

/** How a table's file is read. The reader settles each choice that is absent. */
export interface Reading {
  /** A label that TextDecoder knows. */
  encoding?: string;
  separator?: SeparatorName;
  decimal?: DecimalMark;
  /** Its line, or 0 for none. */
  header?: number;
  /** What stands for a missing value, besides an empty cell. */
  missing?: string[];
  /** Lines to leave out, such as "1-3,40". */
  skip?: string;
  /** Lines to read though they look like comments or totals. */
  keep?: string;
}

/** The user's own table, left out of the document. */
export interface OwnData {
  digest: string;
  columns: string[];
  /** How its file is read, where the user chose. */
  reading?: Reading;
}

/** An objective's `data` as the core reads it: a shipped table, a generated set, or the user's own table. */
export type DataReference = { name: string; seed?: number; noise?: number } | OwnData;

export type Value =
  | number
  | boolean
  | string
  | number[]
  | string[]
  | Record<string, number>
  | Record<string, number[]>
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
  /** Only a rule has these three. A range is the two ends of a parameter's slider, or of that of `eps`. */
  text?: string;
  parameters?: Record<string, number>;
  ranges?: Record<string, number[]>;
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
  penalty?: Kinded;
  dimension: number;
  start: Kinded;
  startMomentum: Kinded;
  noise: Kinded;
  steps: number;
  replicates: number;
  seed: number;
  tolerance: number;
  targetGap: number;
  exactTarget?: boolean;
  methods: Method[];
  sweep?: SweepAxis[];
  /** The page's own state. The core does not look inside it. */
  view?: object;
}

/** How one run ended. */
export interface Run {
  /** Only in a sweep: its index on each axis. */
  cell?: number[];
  /** Only in a sweep: the cell's f*. */
  minimum?: number;
  method: number;
  replicate: number;
  status: "running" | "completed" | "converged" | "diverged" | "failed";
  /** Why it failed. */
  reason?: string;
  steps: number;
  f: number;
  /** Not finite if `targetGap` was not reached. */
  stepsToTarget: number;
  gradientEvaluations: number;
  /** A rule's calls of f away from x, if it made any. */
  functionEvaluations?: number;
  x?: number[];
}

/** One method's gap at each recorded step; over several replicates, its median. */
export interface Curve extends Pick<Run, "cell" | "method"> {
  steps: number[];
  gradientEvaluations: number[];
  /** f itself, if no minimum is stated. */
  gap: number[];
  /** Only with several replicates: the 10% and 90% quantiles. */
  low?: number[];
  high?: number[];
}

/** The point of one method's first replicate at each recorded step. */
export interface Path extends Pick<Run, "cell" | "method"> {
  steps: number[];
  x: number[][];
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
