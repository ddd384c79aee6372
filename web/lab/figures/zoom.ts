// Zooming and panning by buttons and keys. A zoom stays inside the whole picture.
import type { Range, Zoom } from "../document/view.ts";

const lengthOf = ([low, high]: Range): number => high - low;

function inside(low: number, length: number, [least, most]: Range): Range {
  const start = Math.max(least, Math.min(low, most - length));
  return [start, Math.min(most, start + length)];
}

/** Scaled about the low end of x and the top of y, where runs begin. Undefined once it holds the whole. */
export function scaled({ x, y }: Zoom, factor: number, whole: Zoom): Zoom | undefined {
  const [width, height] = [lengthOf(x) * factor, lengthOf(y) * factor];
  if (width >= lengthOf(whole.x) && height >= lengthOf(whole.y)) return undefined;
  return { x: inside(x[0], width, whole.x), y: inside(y[1] - height, height, whole.y) };
}

/** Moved by a quarter of its size. */
export function panned({ x, y }: Zoom, [right, down]: [number, number], whole: Zoom): Zoom {
  return {
    x: inside(x[0] + (right * lengthOf(x)) / 4, lengthOf(x), whole.x),
    y: inside(y[0] - (down * lengthOf(y)) / 4, lengthOf(y), whole.y),
  };
}
