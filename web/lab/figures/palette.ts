import { interpolateRgbBasis } from "d3-interpolate";

// The series are Okabe and Ito's colour-blind-safe hues, darkened or lightened to be legible as text.
const ON_LIGHT = ["#0069b4", "#00825c", "#c85200", "#b04a8c", "#927000", "#6a55c8", "#30363f", "#1a7f96"];
const ON_DARK = ["#5ab0f2", "#35c99a", "#ff9147", "#e78fc4", "#e6cf48", "#a999f7", "#dde1e7", "#72dbe8"];
/** Past the last colour they repeat, with dashes. */
const DASHES = [[], [7, 4], [2, 3]];

/** The ground from its lowest to its highest. It changes mostly in hue, so that every series stands out all over it. */
const GROUND_ON_LIGHT = ["#fffef5", "#fdf8cf", "#dcf3cd", "#bde8df", "#bcdaf2", "#cfd0f5"];
const GROUND_ON_DARK = ["#365232", "#1c4d44", "#14404f", "#172e50", "#1c1d40", "#18132a"];

export interface Palette {
  text: string;
  muted: string;
  grid: string;
  surface: string;
  terrain: string;
  font: string;
  /** How much larger than usual type and lines are. */
  scale: number;
  colourOf(colour: number): string;
  /** The ground's colour at a height from 0 to 1. */
  shadeOf(height: number): string;
}

export function groundShades(isDark: boolean): Palette["shadeOf"] {
  return interpolateRgbBasis(isDark ? GROUND_ON_DARK : GROUND_ON_LIGHT);
}

export function seriesColours(isDark: boolean): Palette["colourOf"] {
  return (colour) => (isDark ? ON_DARK : ON_LIGHT)[colour % ON_LIGHT.length] as string;
}

export function dashOf(colour: number): number[] {
  return DASHES[Math.floor(colour / ON_LIGHT.length) % DASHES.length] as number[];
}

/** For figures that leave the page. */
export const PRINT: Palette = {
  text: "#000000",
  muted: "#333333",
  grid: "#e2e2e2",
  surface: "#ffffff",
  terrain: "#4a6a94",
  font: "Helvetica, Arial, 'DejaVu Sans', sans-serif",
  scale: 1,
  colourOf: seriesColours(false),
  shadeOf: groundShades(false),
};
