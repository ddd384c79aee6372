// The document's `view`: the page's own state, which changes no result. The core passes it through
// unread, and anyone can write one, so every field is checked here before use.
import type { Experiment } from "./document.ts";
import { isScore, type ScoreName, scoresOf } from "./scores.ts";

export type Range = [low: number, high: number];

/** A part of a chart, in its drawn coordinates. */
export interface Zoom {
  x: Range;
  y: Range;
}

export interface MethodView {
  colour: number;
  hidden?: boolean;
  /** Who set the step size; "search" while the page is still finding it. Absent, it came with the document. */
  stepSizeBy?: "user" | "page" | "search";
  /** The page chose the kinetic energy in place of `matched`, and chooses again for another function. */
  standsIn?: boolean;
}

/** What the user calls a chart and its axes, in place of the usual words. */
export type Titles = Partial<Record<"title" | "x" | "y", string>>;

export const FIGURE_SIZES = { column: "One column", page: "Two columns", slide: "Slide" };
export const MOST_REFERENCES = 4;
export const LONGEST_LABEL = 200;

export interface View {
  methods: MethodView[];
  /** The example that the title and notes describe. */
  example?: string;
  /** The notes are an example's, under a title of the user's own. */
  exampleNotes?: boolean;
  /** How many panels that example has. */
  panels?: number;
  /** The lesson's step that stands in the caption's place, such as `flat-2`. */
  lesson?: string;
  replicatesChosen?: boolean;
  /** The dimension that was asked for, while the function forces another. */
  wantedDimension?: number;
  /** The points that were given, while the start and its momentum are cut, repeated or set aside to fit. */
  givenStart?: number[];
  givenMomentum?: number[];
  /** The stated minimum, where it is only the lowest f that a run reached with the present parameters. */
  lowestSeen?: number;
  zoom?: Zoom;
  /** The convergence chart's axes, where they are not the gap against steps. */
  measure?: "gradientNorm" | "distance" | "number" | ScoreName;
  /** The name, for the measure of a number that rules assign. */
  number?: string;
  cost?: "gradients" | "passes";
  logSteps?: boolean;
  singles?: boolean;
  /** Each curve shows its lowest value so far. */
  best?: boolean;
  /** Formulas in t, drawn over the convergence chart. */
  references?: string[];
  /** By the name of the chart. */
  titles?: Record<string, Titles>;
  /** The size of exported pictures. */
  size?: keyof typeof FIGURE_SIZES;
  /** The coordinates, from 0, that span the landscape. */
  plane?: [number, number];
  /** The landscape's camera follows the runs into the minimum. */
  follow?: boolean;
  /** The part of its plane that the landscape shows, where the user chose it. It overrides `follow`. */
  frame?: Zoom;
  /** The landscape is drawn in three dimensions. */
  relief?: boolean;
  /** The timeline's paused step. */
  step?: number;
  tab?: string;
  /** The method and the coordinate that the tabs look at. */
  focus?: number;
  coordinate?: number;
  /** The layer of a network, from 0, whose updates are shown. */
  layer?: number;
  /** The two methods that the results compare. */
  pair?: number[];
  /** What the sweep's chart shows. */
  figure?: string;
}

type Checks<T> = { [Key in keyof T]-?: (value: unknown) => boolean };

const isTrue = (value: unknown): boolean => value === true;
const isText = (value: unknown): boolean => typeof value === "string";
const isIndex = (value: unknown): boolean => Number.isInteger(value) && (value as number) >= 0;
const isPoint = (value: unknown): boolean => Array.isArray(value) && value.length > 0 && value.every(Number.isFinite);
const isPair = (value: unknown): value is number[] =>
  Array.isArray(value) && value.length === 2 && value.every(isIndex);
const isRange = (value: unknown, limit: number): boolean =>
  isPoint(value) && (value as Range).length === 2 && isOrdered(value as Range, limit);
const isOrdered = ([low, high]: Range, limit: number): boolean => -limit <= low && low < high && high <= limit;
const isZoomWithin =
  (limit: number) =>
  (value: unknown): boolean =>
    isRange((value as Zoom | null)?.x, limit) && isRange((value as Zoom).y, limit);

const isLabel = (value: unknown): boolean => typeof value === "string" && value.length <= LONGEST_LABEL;
const isRecordOf = (value: unknown, isSound: (entry: unknown) => boolean): boolean =>
  typeof value === "object" && value !== null && Object.values(value).every(isSound);

const methodChecks: Checks<MethodView> = {
  colour: isIndex,
  hidden: isTrue,
  stepSizeBy: (value) => value === "user" || value === "page" || value === "search",
  standsIn: isTrue,
};

const viewChecks: Checks<Omit<View, "methods">> = {
  example: isText,
  exampleNotes: isTrue,
  panels: isIndex,
  lesson: isText,
  replicatesChosen: isTrue,
  wantedDimension: (value) => isIndex(value) && value !== 0,
  givenStart: isPoint,
  givenMomentum: isPoint,
  lowestSeen: Number.isFinite,
  measure: (value) => value === "gradientNorm" || value === "distance" || value === "number" || isScore(value),
  number: isLabel,
  cost: (value) => value === "gradients" || value === "passes",
  logSteps: isTrue,
  singles: isTrue,
  best: isTrue,
  references: (value) => Array.isArray(value) && value.length <= MOST_REFERENCES && value.every(isLabel),
  titles: (value) => isRecordOf(value, (titles) => isRecordOf(titles, (text) => text === undefined || isLabel(text))),
  size: (value) => Object.keys(FIGURE_SIZES).includes(value as string),
  plane: (value) => isPair(value) && value[0] !== value[1],
  follow: isTrue,
  frame: isZoomWithin(1e300),
  relief: isTrue,
  step: isIndex,
  tab: isText,
  focus: isIndex,
  coordinate: isIndex,
  layer: isIndex,
  pair: isPair,
  figure: isText,
  zoom: isZoomWithin(1e9),
};

function soundFields<T>(value: unknown, checks: Checks<T>): Partial<T> {
  const given = Object(value) as Record<string, unknown>;
  const sound = Object.entries<(value: unknown) => boolean>(checks).filter(([key, isSound]) => isSound(given[key]));
  return Object.fromEntries(sound.map(([key]) => [key, given[key]])) as Partial<T>;
}

export function viewOf({ view, methods, dimension, objective, sweep }: Experiment): View {
  const given = (view as Partial<View> | undefined)?.methods;
  const fields = soundFields(view, viewChecks);
  if (fields.plane && (dimension <= 2 || Math.max(...fields.plane) >= dimension)) fields.plane = undefined;
  if (fields.cost === "passes" && !objective.data) fields.cost = undefined;
  // The first release had a tab for the relief.
  if (fields.tab === "surface") Object.assign(fields, { tab: "results", relief: true });
  if (isScore(fields.measure) && !scoresOf(objective).includes(fields.measure)) fields.measure = undefined;
  if (fields.measure === "number" && !(fields.number && methods.some(({ text }) => text))) fields.measure = undefined;
  if (sweep) fields.tab ??= "sweep";
  return {
    ...fields,
    methods: methods.map((_, index) => ({ colour: index, ...soundFields(given?.[index], methodChecks) })),
  };
}

/** What a run must record for the view's chart. */
export function measureOf({ measure, number = "" }: View): {
  measure: NonNullable<View["measure"]> | "gap";
  number: string;
} {
  return { measure: measure ?? "gap", number: measure === "number" ? number : "" };
}

export function withView(experiment: Experiment, change: Partial<View>): Experiment {
  return { ...experiment, view: { ...viewOf(experiment), ...change } };
}

export function withMethodView(experiment: Experiment, index: number, change: Partial<MethodView>): Experiment {
  const methods = viewOf(experiment).methods.map((method, at) => (at === index ? { ...method, ...change } : method));
  return withView(experiment, { methods });
}

/** The change to the view that gives one chart other titles. */
export function retitled({ titles }: View, chart: string, change: Titles): Partial<View> {
  return { titles: { ...titles, [chart]: { ...titles?.[chart], ...change } } };
}
