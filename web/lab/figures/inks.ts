// Curves that are not methods keep out of the methods' colours. Theirs are numbered below 0.
import { interpolateRgb, interpolateRgbBasis } from "d3-interpolate";
import type { Palette } from "./palette.ts";

export const NEUTRAL = -1;

/** One of an ordered family of curves, from the first at 0 to the last at 1. */
export const shade = (share: number): number => -2 - share;

const ramp = interpolateRgbBasis(["#00b7c3", "#3f6df6", "#c03ae0", "#f43f5e", "#f59e0b"]);

export function inkOf(palette: Palette, colour: number): string {
  if (colour >= 0) return palette.colourOf(colour);
  // A part of the text's colour makes it legible on either background.
  return colour === NEUTRAL ? palette.muted : interpolateRgb(ramp(-2 - colour), palette.text)(0.2);
}
