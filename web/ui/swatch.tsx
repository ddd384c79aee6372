import type { JSX } from "preact";
import { dashOf } from "../figures/palette.ts";
import { theme } from "./theme.ts";

/** A short piece of a curve's line. */
export function Swatch({ colour, dash = dashOf(colour) }: { colour: number; dash?: number[] }): JSX.Element {
  return (
    <svg class="swatch" viewBox="0 0 18 8" aria-hidden="true">
      <path d="M0 4h18" stroke={theme.value.colourOf(colour)} stroke-dasharray={dash.join(" ")} />
    </svg>
  );
}
