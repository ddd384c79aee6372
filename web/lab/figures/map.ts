// A two-axis sweep as cells of colour. Positions are in cells, so every value gets the same room.

import { extent } from "d3-array";
import { interpolateViridis } from "d3-scale-chromatic";
import { showNumber } from "../document/powers.ts";
import type { Range } from "../document/view.ts";
import { formatShare } from "../document/wording.ts";
import { coarsestStride, type MethodCells } from "../runs/sweep.ts";
import { shownMethods } from "./convergence.ts";
import { type Axis, drawn, opened, type Tick } from "./curves.ts";
import type { Palette } from "./palette.ts";
import { type Quantity, quantityAxis, type SweepData, type SweepFigureName, sweptAxis } from "./sweep.ts";
import { ticksOf } from "./ticks.ts";

export const DIVERGED = "diverged";
const NO_VALUE = "#b9bec6";
const GROWN = "#d9b8b0";
const SHADES = 48;

export interface MapFigure {
  x: Axis;
  y: Axis;
  columns: number;
  rows: number;
  /** Undefined while nothing is known of the cell or of one that stands in for it. */
  fillOf(cell: number): string | undefined;
  valueAt(cell: number): string;
  describe(cell: number): string;
  /** The colour bar: shades from the low end of its range to the high. */
  scale?: { axis: Axis; range: Range; shades: string[] };
  /** A method's cells also bear the marker of its `colour`. */
  keys: { name: string; fill: string; colour?: number }[];
  /** A line over the map, in cells. */
  overlay?: { name: string; points: [number, number][] };
}

type SweptAxis = ReturnType<typeof sweptAxis>;

/** Where a value falls among the axis's cells; NaN outside them. */
export function positionOf(axis: SweptAxis, value: number): number {
  const at = drawn(axis, value);
  for (let cell = 0; cell < axis.values.length; cell++) {
    const [from, to] = [drawn(axis, axis.values[cell] as number), drawn(axis, axis.values[cell + 1] ?? Number.NaN)];
    if (at === from) return cell + 0.5;
    if ((at - from) * (at - to) < 0) return cell + 0.5 + (at - from) / (to - from);
  }
  return Number.NaN;
}

function inCells(axis: SweptAxis): Axis {
  const [low = 0, high = 0] = extent(axis.values, (value) => drawn(axis, value));
  const ticks: Tick[] =
    axis.values.length <= 8
      ? Array.from(axis.values, (value, cell) => ({ value: cell + 0.5, label: showNumber(value) }))
      : ticksOf(axis, [low, high], 6).map(({ value, label }) => ({
          value: positionOf(axis, Number((axis.logarithmic ? 10 ** value : value).toPrecision(12))),
          label,
        }));
  return { title: axis.title, logarithmic: false, ticks: ticks.filter(({ value }) => !Number.isNaN(value)) };
}

/** The cell itself if it is done, else the cell of a coarser pass that covers it. */
function standInFor({ grid }: SweepData, isDone: (cell: number) => boolean): (cell: number) => number | undefined {
  const [rows, coarsest] = [grid.second.length, coarsestStride(grid)];
  return (cell) => {
    const [i, j] = [Math.floor(cell / rows), cell % rows];
    for (let stride = 1; stride <= coarsest; stride *= 2) {
      const candidate = (i - (i % stride)) * rows + j - (j % stride);
      if (isDone(candidate)) return candidate;
    }
    return undefined;
  };
}

type Colouring = Pick<MapFigure, "scale" | "keys"> & {
  isDone(cell: number): boolean;
  fill(cell: number): string;
  text(cell: number): string;
};

function byQuantity(data: SweepData, quantity: Quantity, cells: MethodCells): Colouring {
  const axis = quantityAxis(data, quantity);
  const values = cells[quantity];
  const hasDiverged = (cell: number): boolean =>
    quantity !== "diverged" && cells.gap[cell] === Number.POSITIVE_INFINITY;
  // Runs on their way to overflow would use up the scale, so they get a colour of their own.
  const hasGrown = (cell: number): boolean =>
    (quantity === "gap" || quantity === "rate") && !hasDiverged(cell) && (cells.rise[cell] as number) > 0;
  const missed = (cell: number): boolean => !hasDiverged(cell) && values[cell] === Number.POSITIVE_INFINITY;
  // One plain loop, as there may be 262,144 cells.
  let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  let [anyDiverged, anyGrown, anyMissed] = [false, false, false];
  for (let cell = 0; cell < values.length; cell++) {
    const value = values[cell] as number;
    anyDiverged ||= hasDiverged(cell);
    anyMissed ||= missed(cell);
    if (hasGrown(cell)) anyGrown = true;
    else if ((value < least || value > most) && Number.isFinite(drawn(axis, value))) {
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
  }
  const hasScale = least <= most;
  const [low, high] =
    quantity === "diverged" || !hasScale ? [0, 1] : opened(axis, [drawn(axis, least), drawn(axis, most)]);
  // Bright is good.
  const shades = Array.from({ length: SHADES }, (_, shade) =>
    interpolateViridis(quantity === "rate" ? shade / (SHADES - 1) : 1 - shade / (SHADES - 1)),
  );
  return {
    scale: hasScale ? { axis, range: [low, high], shades } : undefined,
    keys: [
      ...(anyDiverged ? [{ name: "diverged", fill: DIVERGED }] : []),
      ...(anyGrown ? [{ name: "ended above its start", fill: GROWN }] : []),
      ...(anyMissed ? [{ name: "target not reached", fill: NO_VALUE }] : []),
    ],
    isDone: (cell) => !Number.isNaN(cells.gap[cell]),
    fill(cell) {
      if (hasDiverged(cell)) return DIVERGED;
      if (hasGrown(cell)) return GROWN;
      const shade = Math.floor(((drawn(axis, values[cell] as number) - low) / (high - low)) * SHADES);
      return missed(cell) ? NO_VALUE : (shades[Math.min(Math.max(shade, 0), SHADES - 1)] ?? NO_VALUE);
    },
    text(cell) {
      if (hasDiverged(cell) || missed(cell)) return missed(cell) ? "target not reached" : "diverged";
      const value = values[cell] as number;
      return quantity === "diverged" ? formatShare(value, 1) : showNumber(value);
    },
  };
}

/** The fewest steps to the target wins; where none reaches it, the lowest final gap. */
function byWinner(data: SweepData, palette: Palette): Colouring {
  const entrants = shownMethods(data.catalog, data.experiment).map((method) => ({
    ...method,
    ...(data.methods[method.index] as MethodCells),
  }));
  const winnerOf = (cell: number): { name: string; fill: string } => {
    const quantity = entrants.some(({ stepsToTarget }) => Number.isFinite(stepsToTarget[cell]))
      ? "stepsToTarget"
      : "gap";
    const best = Math.min(...entrants.map((entrant) => entrant[quantity][cell] as number));
    const [winner, equal] = entrants.filter((entrant) => entrant[quantity][cell] === best);
    if (!winner || best === Number.POSITIVE_INFINITY) return { name: "all diverged", fill: DIVERGED };
    return equal ? { name: "a tie", fill: NO_VALUE } : { name: winner.name, fill: palette.colourOf(winner.colour) };
  };
  const keys = entrants.map(({ name, colour }) => ({ name, colour, fill: palette.colourOf(colour) }));
  return {
    keys: [...keys, { name: "a tie", fill: NO_VALUE }, { name: "all diverged", fill: DIVERGED }],
    isDone: (cell) => entrants.every(({ gap }) => !Number.isNaN(gap[cell])),
    fill: (cell) => winnerOf(cell).fill,
    text: (cell) => winnerOf(cell).name,
  };
}

/** Where one axis is an exponent of f and the other the same exponent of k, the line on which they are conjugate. */
function conjugateLine({ experiment: { sweep = [] } }: SweepData, x: SweptAxis, y: SweptAxis): MapFigure["overlay"] {
  const paths = sweep
    .map(({ path }) => path)
    .sort()
    .join(" ");
  if (!/^methods\.[\d*]+\.kinetic\.(power|near|far) objective\.\1$/.test(paths)) return undefined;
  const points = Array.from(x.values, (a, cell): [number, number] => [cell + 0.5, positionOf(y, a / (a - 1))]);
  return { name: "1/a + 1/b = 1", points: points.filter(([, row]) => !Number.isNaN(row)) };
}

export function sweepMap(data: SweepData, name: SweepFigureName, method: number, palette: Palette): MapFigure {
  const [x, y] = [sweptAxis(data, 0), sweptAxis(data, 1)];
  const { scale, keys, isDone, fill, text } =
    name === "winner"
      ? byWinner(data, palette)
      : byQuantity(data, name as Quantity, data.methods[method] as MethodCells);
  const standIn = standInFor(data, isDone);
  const rows = y.values.length;
  const valueAt = (cell: number): string => (isDone(cell) ? text(cell) : "not yet run");
  return {
    x: inCells(x),
    y: inCells(y),
    columns: x.values.length,
    rows,
    scale,
    keys,
    overlay: conjugateLine(data, x, y),
    fillOf(cell) {
      const known = standIn(cell);
      return known === undefined ? undefined : fill(known);
    },
    valueAt,
    describe(cell) {
      const quantity = scale && /^-?\d/.test(valueAt(cell)) ? `${scale.axis.title} ` : "";
      const [across, up] = [x.values[Math.floor(cell / rows)] as number, y.values[cell % rows] as number];
      return `${x.title} = ${showNumber(across)}, ${y.title} = ${showNumber(up)}: ${quantity}${valueAt(cell)}`;
    },
  };
}
