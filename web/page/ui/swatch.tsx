import type { JSX } from "preact";
import { inkOf } from "../../lab/figures/inks.ts";
import { Marker } from "../../lab/figures/markers.tsx";
import { dashOf } from "../../lab/figures/palette.ts";
import { theme } from "./theme.ts";

/** A short piece of a curve's line, with its marker. */
export function Swatch({ colour, dash = dashOf(colour) }: { colour: number; dash?: number[] }): JSX.Element {
  const palette = { ...theme.value, scale: 1 };
  return (
    <svg class="swatch" viewBox="-11 -6 22 12" aria-hidden="true">
      <path d="M-11 0h22" stroke={inkOf(palette, colour)} stroke-width={2.5} stroke-dasharray={dash.join(" ")} />
      {colour >= 0 && <Marker at={[0, 0]} colour={colour} palette={palette} />}
    </svg>
  );
}
