// What is drawn of a network's predictions.
import { computedPart, type Experiment } from "../document/document.ts";
import { designOf } from "../runs/regression.ts";
import type { Core } from "../workers/core.ts";

export type Picture = InstanceType<Core["api"]["NetworkPicture"]>;
export type PictureKind = "boundary" | "curve" | "confusion" | "predicted";

/** A network's table, as its pictures show it. */
export interface Scenery {
  kind: PictureKind;
  /** Belongs to the core's heap: `delete` it after use. */
  picture: Picture;
  rows: ReturnType<Picture["rows"]>;
  /** The first of the rows that a fit is judged on: the held-out ones, if there are any. */
  firstJudged: number;
  /** Whether those are only some of their kind. */
  isSample: boolean;
  features: string[];
  target: string;
  labels?: string[];
  weights: number;
}

function kindOf(features: number, labels = 0): PictureKind {
  if (features === 2) return "boundary";
  if (features === 1 && labels <= 2) return "curve";
  return labels > 0 ? "confusion" : "predicted";
}

export function sceneryOf(core: Core, experiment: Experiment): Scenery {
  const text = computedPart(experiment);
  const { coordinates: features, labels, rowsUsed, rowsHeldOut } = designOf(core, text);
  const picture = new core.api.NetworkPicture(core.open(text));
  const rows = picture.rows();
  const firstJudged = rowsHeldOut > 0 ? rows.trained : 0;
  return {
    kind: kindOf(features.length, labels?.length),
    picture,
    rows,
    firstJudged,
    isSample: rows.targets.length - firstJudged < (rowsHeldOut || rowsUsed),
    features,
    target: experiment.objective.target as string,
    labels,
    weights: experiment.dimension,
  };
}

/** How many of the judged rows have each actual label (the outer index) and each predicted one. */
export function confusionOf({ rows, firstJudged, labels = [] }: Scenery, predictions: Float64Array): number[][] {
  const counts = labels.map(() => labels.map(() => 0));
  for (let row = firstJudged; row < predictions.length; row++) {
    const [line, predicted] = [counts[rows.targets[row] as number] as number[], predictions[row] as number];
    if (!Number.isNaN(predicted)) line[predicted] = (line[predicted] as number) + 1;
  }
  return counts;
}

/** The share of the judged rows that get their own label. */
export function accuracyOf({ rows, firstJudged }: Scenery, predictions: Float64Array): number {
  const judged = predictions.subarray(firstJudged);
  return judged.filter((label, at) => label === rows.targets[firstJudged + at]).length / judged.length;
}

type Rgb = [number, number, number];

/** Amber and blue come first, as they differ under every common kind of colour blindness. */
const LABEL_COLOURS: Rgb[] = [
  [230, 140, 0],
  [45, 115, 230],
  [20, 160, 120],
  [205, 85, 165],
  [130, 100, 220],
  [215, 70, 50],
  [140, 150, 30],
  [110, 125, 140],
];

const rgbOf = (label: number): Rgb => LABEL_COLOURS[label % LABEL_COLOURS.length] as Rgb;
export const labelColour = (label: number): string => `rgb(${rgbOf(label).join(" ")})`;

/** The opacity, of 255, where the network is certain. The dots must stand out on it. */
const FULL_TINT = 120;

/** The cells of a field as RGBA: each label's colour, which fades where the network is in doubt. */
export function fieldPixels(field: Float64Array): Uint8ClampedArray<ArrayBuffer> {
  const pixels = new Uint8ClampedArray(2 * field.length);
  for (let at = 0; at < field.length; at += 2) {
    const rgb = rgbOf(field[at] as number);
    for (let channel = 0; channel < 3; channel++) pixels[2 * at + channel] = rgb[channel] as number;
    pixels[2 * at + 3] = FULL_TINT * Math.sqrt(field[at + 1] as number);
  }
  return pixels;
}

/** The cells along a side of the field, so that the work for a picture stays about the same for any network. */
export function fieldSize({ weights }: Scenery, isPlaying: boolean): number {
  const [work, least, most] = isPlaying ? [3e5, 16, 36] : [1e7, 24, 72];
  return Math.min(Math.max(Math.round(Math.sqrt(work / weights)), least), most);
}
